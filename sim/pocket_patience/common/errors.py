"""The one error that commands show to a person."""


class BadInput(Exception):
    """Something that the user can put right. Commands print the message and exit 2."""
