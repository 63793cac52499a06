"""The script command `open`: from any screen or sleep to a game."""

import re
from typing import TYPE_CHECKING

from pocket_patience.common.errors import BadInput
from pocket_patience.driving.live_board import LiveBoard
from pocket_patience.driving.pen import Pen
from pocket_patience.text_games import notation

if TYPE_CHECKING:
    from palmtop.shell import Shell


def open_game(
    board: LiveBoard, pen: Pen, game: str, deal: int | str | None, options: tuple[str, ...]
) -> None:
    rules = None if _has_added_game(board, game.lower()) else notation.rules_of(game)
    name = rules.NAME if rules else game.lower()
    number = None if deal is None else notation.parse_deal(str(deal))
    if rules:  # refuse a bad option before anything changes
        for option in options:
            notation.parse_option(rules, option)

    def prepare(shell: "Shell") -> None:
        for option in options:
            key, value = notation.parse_option(rules or shell.app.game.rules, option)
            (shell.prefs if key == "sound" else shell.app.game).choose(key, value)
        if number:
            shell.later(shell.app.begin, number)

    pen.end_stroke()
    faults = len(board.machine.faults)
    _launch(board, name)
    if board.running_shell().app_name == name:
        board.in_shell(prepare)
    elif len(board.machine.faults) == faults:
        raise BadInput(f"{name} cannot be opened from the {board.shell.app_name} screen")


def _has_added_game(board: LiveBoard, name: str) -> bool:
    """Whether the drive has such a game of its owner's, which this computer may not have."""
    if not board.drive or name in notation.GAMES or not re.fullmatch("[a-z0-9-]{1,16}", name):
        return False
    module = name.replace("-", "_")
    has_rules = any((board.drive / "engine").glob(f"{module}.*py"))  # source or compiled
    return has_rules and (board.drive / "lib/apps" / module).is_dir()


def _launch(board: LiveBoard, name: str) -> None:
    while True:  # once more if an armed power cut comes in the middle
        board.wake()
        board.settle()
        if board.running_shell().board.mode == "hotsync":  # as its Done button does
            board.in_shell(lambda shell: shell.later(shell.board.restart, "play"))
        boots = board.machine.boots
        board.in_shell(lambda shell: shell.launch(name))
        if board.machine.boots == boots:
            return
