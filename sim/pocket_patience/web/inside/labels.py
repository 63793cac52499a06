"""What a screen reader calls each target."""

from typing import Any

from pocket_patience.text_games.notation import card_name

_FACE_DOWN = 52


def cards_by_place(app: Any) -> dict[str, str]:
    """A card that scripts name by its place, as `column3:2`, is "QS, column3" to a listener."""
    piles = app.layout.piles if hasattr(app, "BY_PLACE") else ()  # a card table has it
    return {
        f"{pile.name}:{count}": f"{card_name(look & 63)}, {pile.name}"
        for spot, pile in enumerate(piles)
        for count, look in enumerate(reversed(app.look(spot)), 1)
        if look & 63 < _FACE_DOWN
    }
