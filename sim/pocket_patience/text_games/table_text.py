"""A position, as `notation.describe` gives it, laid out for a person."""

from itertools import zip_longest
from typing import Any

from pocket_patience.text_games import notation


def table(game: str, position: dict[str, Any]) -> str:
    lines = _LAYOUTS[game](position["piles"]) if game in _LAYOUTS else []
    facts = [f"{position['status'].capitalize()}, score {position['score']}"]
    if "stock" in position:
        facts.append(f"{position['stock']} in the deck")
    if "redeals" in position:
        facts.append(f"re-deals left: {position['redeals']}")
    if position.get("held"):
        facts.append(f"holding {position['held']}")
    lines += ["", ", ".join(facts), "Moves: " + (" ".join(position["moves"]) or "none")]
    if "hint" in position:
        lines.append(f"Hint: {position['hint'] or 'none'}")
    return "\n".join(line.rstrip() for line in lines)


def _columns(piles: list[list[str]]) -> list[str]:
    rows = zip_longest(*(pile or ["--"] for pile in piles), fillvalue="  ")
    return [" 1   2   3   4", *("  ".join(row) for row in rows)]


def _rows(piles: list[list[str]]) -> list[str]:
    return [f"{number}  {' '.join(row)}" for number, row in enumerate(piles, 1)]


def _tops_and_bottoms(piles: list[list[str]]) -> list[str]:
    rank_at = notation.rules_of("four-kings").rank_at
    lines = []
    for index, pile in enumerate(piles[:4]):
        wanted = notation.card_name(4 * rank_at(index, len(pile)))[0]
        lines.append(f"t{index + 1}  {' '.join(pile)}" + f"  (next {wanted})" * (len(pile) < 13))
    return lines + [f"b{n}  {' '.join(pile) or '--'}" for n, pile in enumerate(piles[4:], 1)]


_LAYOUTS = {"four-column": _columns, "montana": _rows, "four-kings": _tops_and_bottoms}
