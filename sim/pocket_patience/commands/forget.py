"""Delete some games' saves from a board or the simulator, to make room for others."""

import argparse
from pathlib import Path

from pocket_patience.commands import transfer
from pocket_patience.commands.arguments import add_games_option
from pocket_patience.common.errors import BadInput
from pocket_patience.common.games import Found, list_games, name_among, name_of
from pocket_patience.common.paths import expose_engine
from pocket_patience.common.text_input import excerpt
from pocket_patience.deploy import backups
from pocket_patience.flash import records

expose_engine()

from palmtop.catalogue import record_name  # noqa: E402

_UNDO = Path("before-forget.json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="GAME", help="a game, or a record as `backup` names it"
    )
    transfer.add_place_arguments(parser)
    add_games_option(parser)


def main(args: argparse.Namespace) -> int:
    simulator = transfer.simulator_with_saves(args)
    games = list_games(args.games)
    with transfer.open_place(args) as destination:
        if destination.is_read_only():
            raise destination.failure()
        image = backups.read_image(destination)
        in_nvm = not simulator and backups.is_nvm_waiting(image)
        if in_nvm and not records.is_full(image):  # else only this can make room for them
            raise backups.still_in_nvm(destination, is_full=False)
        saves = backups.live_records(image, destination.name, simulator)
        kept = backups.kept_earlier(_UNDO)  # an interrupted run has erased some of these already
        names = [
            _record_of(game, games, kept | saves, saves, destination.name) for game in args.names
        ]
        is_repeated = kept.keys() == set(names)
        if not is_repeated:
            names = [_record_of(game, games, saves, saves, destination.name) for game in args.names]
        going = {name: saves[name] for name in names if name in saves}
        if not (is_repeated and going.items() <= kept.items()):  # newer saves, or another board's
            backups.write_undo(_UNDO, going)
        image = backups.erase_records(destination, image, names)
        if not in_nvm:  # the note ends any saves in nvm, and a board's could not be kept first
            backups.write_records(destination, image, backups.restore_note(image, names))
    if gone := ", ".join(name for name in names if name not in saves):
        print(f"{destination.name} already has no save of {gone}.")
    if going:
        print(f"Forgot {', '.join(going)} on {destination.name}. To undo that, restore {_UNDO}.")
    if in_nvm:
        print(
            "A later save of those games in nvm stays, and takes its room again. "
            "To be rid of it, forget the game again once the saves have left nvm."
        )
    transfer.ask_for_a_reset(args)
    return 0


def _record_of(
    game: str, games: dict[str, Found], known: backups.Records, saves: backups.Records, place: str
) -> str:
    """Of an app and a rule file with one name, the app is meant, as it is in the launcher."""
    listed = name_among(game, games) if game.isprintable() else ""
    if listed in known and listed != name_of(game) and record_name(name_of(game)) in known:
        raise BadInput(
            f"{excerpt(game)} could be {listed} or {record_name(name_of(game))}: say which"
        )
    for name in (game, listed, record_name(listed)):
        if name in known:
            return name
    raise BadInput(f"{place} has no save of {excerpt(game)}; it has {', '.join(saves) or 'none'}")
