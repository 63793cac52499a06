"""What `deploy` and `web` say of the rule files that they copy."""

from collections.abc import Iterator
from pathlib import Path

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games
from pocket_patience.text_games.notation import read_rules


def mistakes(games: Path | None) -> Iterator[str]:
    """Such a file is copied all the same, and the handheld says as much."""
    for game in list_games(games).values() if games else ():
        try:
            if game.is_rule_file:
                read_rules(game.path)
        except BadInput as mistake:
            yield f"{game.title} will not open. {mistake}"
