"""Reads Python's source without running it."""

import ast
from threading import Lock

PARSING = Lock()  # Python 3.11's `ast.parse` can fail when two threads are in it


def parsed(source: bytes) -> ast.Module:
    """Empty if it is not Python: the compiler will say what is wrong."""
    try:
        with PARSING:
            return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])
