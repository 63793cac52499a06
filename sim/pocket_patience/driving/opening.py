"""The script command `open`: from any screen or sleep to a game."""

from typing import TYPE_CHECKING

from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import list_games, name_among, unknown_game
from pocket_patience.driving.live_board import LiveBoard
from pocket_patience.driving.pen import Pen
from pocket_patience.text_games import notation

if TYPE_CHECKING:
    from palmtop.shell import Shell


def open_game(
    board: LiveBoard, pen: Pen, game: str, deal: int | str | None, options: tuple[str, ...]
) -> None:
    games = list_games(board.games, board.drive)
    name = name_among(game, games)
    if name not in games:
        raise unknown_game(game, games, board.games)
    # The options of any other game are known once it has opened.
    is_ours = name in list_games() and not (games[name].is_rule_file or board.games or board.drive)
    rules = notation.rules_of(name) if is_ours else None
    number = None if deal is None else notation.parse_deal(str(deal))
    if games[name].is_rule_file and (number or options):  # its mistake would leave them unmet
        notation.read_rules(games[name].path)
    if rules:  # refuse a bad option before anything changes
        for option in options:
            notation.parse_option(rules, option)

    def prepare(shell: "Shell") -> None:
        if not getattr(shell.app, "game", None):  # its rule file has a mistake, which it shows
            return
        known = rules or shell.app.game.rules
        for key, value in [notation.parse_option(known, each) for each in options]:
            if key == "sound":
                shell.prefs.sound = notation.SOUNDS.index(value)
            else:
                shell.app.game.choose(key, value)
        if number:
            shell.later(shell.app.begin, number)
        elif options:  # some of which apply at once
            shell.saver.changed()
            shell.later(shell.app.update)

    pen.end_stroke()
    board.wait_until(pen.ready_at)  # so that the next touch is no double tap
    faults = len(board.machine.faults)
    _launch(board, name)
    if board.running_shell().app_name == name:
        board.in_shell(prepare)
    elif len(board.machine.faults) == faults:
        raise BadInput(f"{name} cannot be opened from the {board.shell.app_name} screen")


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
