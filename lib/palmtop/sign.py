"""A few words above the silkscreen's keys, for as long as saving is in trouble."""

from palmtop.canvas import ACCENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from palmtop.screen import Layer, Screen

_SIZE = (58, 11)
# The first two show until their alerts can: the pen's calibration may have been lost too.
_WORDS = {"lost": "Saves lost", "empty": "No saves", "refused": "Not saving"}


class Sign:
    def __init__(self, screen: "Screen", trouble: str) -> None:
        self._screen, self.trouble, self.words = screen, trouble, _WORDS[trouble]
        self._layer: Layer = screen.sprite(screen.blank(_SIZE), ACCENT, self._paint, self.words)
        screen.place(self._layer, 75, 160)

    def _paint(self, words: str) -> None:
        self._screen.text(words, 0, 0, True, centre=_SIZE[0])

    def stays(self, trouble: "str | None") -> bool:
        """False if it has gone with an app's floating layers, or is outdated and so goes now."""
        shown = self._layer in self._screen.root  # type: ignore[operator]
        if shown and trouble != self.trouble:
            self._screen.drop(self._layer)
        return bool(shown) and trouble == self.trouble
