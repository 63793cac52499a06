"""The Python that runs in the page, under Pyodide. It needs nothing of the browser."""
