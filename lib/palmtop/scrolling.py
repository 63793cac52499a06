"""The pair of scroll arrows at the foot of a form."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from palmtop.font import Font
    from palmtop.form import Form

_UP_ARROW = 1
_GREYED = 2


def scroll_arrows(
    form: "Form",
    symbols: "Font",
    y: int,
    more: "tuple[bool, bool]",
    scroll: "Callable[[int], None]",
) -> None:
    """`more` says whether there is more above and below. `scroll` gets -1 or 1."""
    if more[0] or more[1]:
        for down in (0, 1):
            place = (141, y + 8 * down, 13, 8)
            form.screen.stamp(symbols, _UP_ARROW + down + (0 if more[down] else _GREYED), place)
            name = "Scroll Down" if down else "Scroll Up"
            form.control(name, place, (scroll, 1 if down else -1))
