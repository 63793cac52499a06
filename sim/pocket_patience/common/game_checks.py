"""What is checked before any command uses the games."""

from pathlib import Path

from pocket_patience.common.left_out import left_out
from pocket_patience.common.misnamed import check_names


def check_games(added: Path | None) -> list[str]:
    """Notes for the user. Refuses what cannot work. `added` is the folder of `--games`."""
    return left_out(added) + check_names(added)
