"""The errors that commands show to a person."""


class BadInput(Exception):
    """Something that the user can put right. Commands print the message and exit 2."""


class WrongAnswer(BadInput):
    """An added game's code has broken its side of docs/add-a-game.md. The message says where."""
