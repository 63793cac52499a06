"""Check that following the hints wins every listed deal, whatever comes between them.

Each deal is played once, with seeded options and interruptions. It takes ten minutes of CPU.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice, product
from random import Random

from pocket_patience.common.paths import expose_engine
from pocket_patience.text_games.notation import GAMES, new_game, rules_of

expose_engine()

from engine.coaches import Adviser  # noqa: E402
from engine.columns import CELLS, HOME, WHERE  # noqa: E402
from engine.deals import list_name, listed  # noqa: E402
from engine.game import Game  # noqa: E402
from engine.klondike import DRAW  # noqa: E402
from engine.loading import load  # noqa: E402
from engine.saving import TRAILER_SIZE, pieces  # noqa: E402

_INTERRUPTED = 0.12  # of the hints
_MOST_HINTS = 2000


def lists(game_name: str) -> dict[str, list[dict[str, str]]]:
    """A game's lists, each with all the settings under which New offers it."""
    rules = rules_of(game_name)
    found: dict[str, list[dict[str, str]]] = {}
    names = [name for name, _ in rules.OPTIONS]
    for values in product(*(values for _, values in rules.OPTIONS)):
        options = dict(zip(names, values))
        if name := list_name(options):
            found.setdefault(name, []).append(options)
    return found


class Follower:
    """A player who makes every hinted move, and is often interrupted."""

    def __init__(self, game_name: str, deal: int, options: dict[str, str], seed: int) -> None:
        self.game = new_game(rules_of(game_name), deal, options)
        self.adviser = Adviser(game_name)
        self.chance = Random(f"{game_name} {deal} {seed}")
        self.restarted = False

    def fault(self) -> str:
        """Play the game out. What went wrong, or "" for a win."""
        given: dict[bytes, int] = {}
        for _ in range(_MOST_HINTS):
            if self.game.rules.wins(self.game.position):
                return ""
            if self.chance.random() < _INTERRUPTED:
                self.chance.choice(self._INTERRUPTIONS)(self)
                continue
            game = self.game
            move = self.adviser.hint(game.position, game.deal)
            if move is None or move not in game.moves():
                return f"no legal hint after {game.made()} moves"
            if given.setdefault(bytes(game.position), move) != move:
                return f"the hint after {game.made()} moves has changed"
            self._tap(move)
        return "the hints do not end"

    def _tap(self, move: int) -> None:
        game = self.game
        quick = game.chosen("quick") == "on"
        if game.rules.NAME == "klondike" and move != DRAW:
            quick = quick and not HOME <= game.position[WHERE + (move & 63)] < CELLS
        game.play(move)
        rules = rules_of(game.rules.NAME)
        while quick and game.moves() and (then := rules.quick_move(game.position)) is not None:
            game.play(then, True)

    def _undo(self) -> None:
        for _ in range(self.chance.randint(1, 3)):
            if self.game.done:
                self.game.undo(True)

    def _redo(self) -> None:
        self._undo()
        if (move := self.game.next_redo()) is not None:
            self.game.play(move)
        while self.game.joined() and (move := self.game.next_redo()) is not None:
            self.game.play(move, True)

    def _restart(self) -> None:
        if not self.restarted and self.chance.random() < 0.2:
            self.restarted = True
            self.game.restart()

    def _dialog(self) -> None:
        """It opens while the coach is thinking, and may be the one that has Quick Play."""
        game = self.game
        list(islice(self.adviser.think(game.position, game.deal), self.chance.randrange(20)))
        self.adviser.rest()
        if game.chosen("quick"):
            game.choose("quick", self.chance.choice(("on", "off")))

    def _shortage(self) -> None:
        self.adviser = Adviser(self.game.rules.NAME)

    def _reboot(self) -> None:
        """Another app and deep sleep leave the same: the record, and nothing else."""
        record, self.game = b"".join(pieces(self.game)), Game(self.game.rules)
        if record.endswith(b"\xffCut") and self.chance.random() < 0.3:  # as a full store does
            record = record[: -int.from_bytes(record[-TRAILER_SIZE:][:2], "little")]
        if not load(self.game, [record]):
            raise ValueError("the game's record did not load")
        self._shortage()

    _INTERRUPTIONS = (_undo, _redo, _restart, _dialog, _shortage, _reboot)


def faults(game_name: str, name: str, part: slice, seed: int) -> Iterator[str]:
    """One for each deal in a part of a list: "" where it is won."""
    settings = lists(game_name)[name]
    for deal in list(listed(game_name, name))[part]:
        options = Random(f"{deal} {seed}").choice(settings)
        fault = Follower(game_name, deal, options, seed).fault()
        yield fault and f"{game_name} {deal} {options}: {fault}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game's lists")
    parser.add_argument("--list", help="only the lists of this name, such as easy or winnable-3")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chosen = [
        (game_name, name)
        for game_name in GAMES
        for name in lists(game_name)
        if args.game in (None, game_name) and args.list in (None, name)
    ]
    if not chosen:
        parser.error(f"there is no such list as {args.list!r}")
    failed = False
    for game_name, name in chosen:
        found = list(faults(game_name, name, slice(None), args.seed))
        for fault in filter(None, found):
            failed = True
            print(fault, file=sys.stderr)
        print(f"{game_name}-{name}: {found.count('')} of {len(found)} won", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
