"""Dead keys on X11 and Wayland, which drop both keys when a pair makes no letter.

On a German keyboard `2^x` would arrive as `2`, and `2^.5` as `2·5`. Both systems read their pairs
from the file that XCOMPOSEFILE names, so the window brings one in which no key is lost.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_VARIABLE = "XCOMPOSEFILE"
_ACCENTS = {
    "acute": "\N{ACUTE ACCENT}",
    "grave": "`",
    "tilde": "~",
    "diaeresis": "\N{DIAERESIS}",
    "cedilla": "\N{CEDILLA}",
    "caron": "\N{CARON}",
    "abovering": "\N{DEGREE SIGN}",
}
# What may follow a dead key, by the name of its keysym.
_FOLLOWERS = (
    {f"U{code:04X}": chr(code) for code in range(33, 127)}
    | {f"KP_{digit}": str(digit) for digit in range(10)}
    | {"KP_Add": "+", "KP_Subtract": "-", "KP_Multiply": "*", "KP_Divide": "/"}
    | {"KP_Decimal": ".", "KP_Separator": ",", "space": ""}
)


def compose_table(usual: str) -> str:
    """`usual` is the table that would be in use. Its accented letters stay, but for the caret's."""
    lines = [line for name, accent in _ACCENTS.items() for line in _pairs(name, accent)]
    lines += [f"include {_quoted(usual)}", *_pairs("circumflex", "^")]
    return "\n".join(lines) + "\n"


def _pairs(name: str, accent: str) -> list[str]:
    return [
        f"<dead_{name}> <{keysym}> : {_quoted(accent + character)}"
        for keysym, character in _FOLLOWERS.items()
    ]


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@contextmanager
def dead_keys_kept() -> Iterator[None]:
    """Enter this before SDL opens the display."""
    before = os.environ.get(_VARIABLE)
    own = before or os.path.expanduser("~/.XCompose")
    with ExitStack() as stack:
        with suppress(OSError):  # with nowhere to write, dead keys work as in any other program
            file = Path(
                stack.enter_context(TemporaryDirectory(prefix="pocket-patience-")), "Compose"
            )
            file.write_text(compose_table(own if os.path.isfile(own) else "%L"), "utf-8", "replace")
            os.environ[_VARIABLE] = str(file)
        try:
            yield
        finally:
            os.environ.pop(_VARIABLE, None)
            if before is not None:
                os.environ[_VARIABLE] = before
