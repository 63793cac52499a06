"""The pocket calculator. It opens from Equations' list, so it has no app.txt for the launcher."""
