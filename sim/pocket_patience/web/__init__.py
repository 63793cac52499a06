"""The handheld as a static web page: `page/` is its own code, and `inside/` runs in Pyodide."""
