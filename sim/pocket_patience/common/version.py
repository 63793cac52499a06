"""The version. A test holds it equal to pyproject.toml's."""

VERSION = "2.0.0"
