"""A position, as `notation.describe` gives it, laid out for a person."""

from typing import TYPE_CHECKING, Any

from pocket_patience.text_games import notation

if TYPE_CHECKING:
    from engine.protocols import Rules

_WORDINGS = {"stock": "{} in the deck", "redeals": "re-deals left: {}", "held": "holding {}"}
_SAID_OTHERWISE = ("piles", "moves", "status", "score", "hint")


def table(rules: "Rules", position: dict[str, Any]) -> str:
    layout = notation.declared(rules, "layout") or _rows
    facts = [f"{position['status'].capitalize()}, score {position['score']}"]
    facts += [
        _WORDINGS[key].format(value) if key in _WORDINGS else f"{key}: {value}"
        for key, value in position.items()
        if key not in _SAID_OTHERWISE and value is not None
    ]
    lines = [*layout(position["piles"]), "", ", ".join(facts)]
    lines.append("Moves: " + (" ".join(position["moves"]) or "none"))
    if "hint" in position:
        lines.append(f"Hint: {position['hint'] or 'none'}")
    return "\n".join(line.rstrip() for line in lines)


def _rows(piles: list[list[str]]) -> list[str]:
    width = len(str(len(piles)))
    return [f"{n:{width}}  {' '.join(pile) or '--'}" for n, pile in enumerate(piles, 1)]
