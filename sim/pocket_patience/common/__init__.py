"""What every other part needs: the error for bad input, paths, and reading and writing files."""
