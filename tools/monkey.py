"""Sends seeded random pen and key events to a simulated handheld, over all of its screens.

    python tools/monkey.py [--events N] [--seed S] [--board B]

It stops at the first fault, dead end, or panel that differs from a fresh drawing.
"""

import argparse
import random
import string
from collections import Counter

from checks.fresh_drawing import check_fresh
from pocket_patience.common.games import list_games
from pocket_patience.driving.handheld import Handheld
from pocket_patience.text_games.notation import rules_of

CHECK_EVERY = 200
_SILKSCREEN_TARGETS = 11
_KEYS = ("left", "right", "up", "down", "a", "a", "b", "menu", "find", "enter", "backspace")
_RARE_KEYS = ("home", "home", "home", "power", "calc")
_TYPED = string.digits * 3 + string.ascii_lowercase + "+-*/^()=. "
_STEPS_HOME = 12


class Monkey:
    """`seen` counts the events that each screen received."""

    def __init__(self, handheld: Handheld, seed: int) -> None:
        self._handheld = handheld
        self._chance = random.Random(seed)
        self.seen: Counter[str] = Counter()
        handheld.seed(seed)
        store = handheld.running_shell().board.store
        self._calibration = handheld.machine.call(lambda: store.load("calibration"))

    def run(self, events: int) -> None:
        for count in range(1, events + 1):
            form = type(self._handheld.shell.forms[-1])
            self.seen[f"{form.__module__}.{form.__name__}"] += 1
            self._event()
            if count % CHECK_EVERY == 0:
                self._inspect()
            if self._handheld.machine.faults or not self._handheld.shell:
                raise AssertionError(f"a fault at event {count}")

    def _place(self) -> tuple[int, int]:
        chance, targets = self._chance, self._handheld.targets()
        names = [target[0] for target in targets]
        if len(set(names)) != len(names):
            raise AssertionError(f"two targets share a name: {sorted(names)}")
        if chance.random() < 0.1:
            return chance.randrange(160), chance.randrange(160)
        if chance.random() < 0.95:
            targets = targets[:-_SILKSCREEN_TARGETS] or targets
        _, x, y, w, h = chance.choice(targets)
        return x + chance.randrange(w), y + chance.randrange(h)

    def _event(self) -> None:
        """One input, with no care for whether the last has been dealt with."""
        handheld, chance = self._handheld, self._chance
        roll = chance.random()
        if roll < 0.68:
            self._stroke(drag=roll < 0.15)
        elif roll < 0.93:
            handheld.press(chance.choice(_KEYS))
        elif roll < 0.985:
            handheld.send(chance.choice(_TYPED))
        elif roll < 0.995:
            handheld.press(chance.choice(_RARE_KEYS))
        elif roll < 0.999:
            self._open_a_game()
            self._near_the_end()
        else:
            self._out_of_the_way()
        handheld.wait(chance.choice((0, 0, 10, 30, 60, 300)))
        if not handheld.shell or not handheld.shell.forms:  # HotSync has restarted the board
            handheld.settle()

    def _stroke(self, drag: bool) -> None:
        handheld, chance = self._handheld, self._chance
        for place in [self._place() for _ in range(1 + drag)]:
            for _ in range(3):
                handheld.down(place)
        if chance.random() < 0.03:
            handheld.wait(700)
        if chance.random() < 0.03:
            handheld.press(chance.choice(_KEYS))
        handheld.up()
        handheld.wait(50)

    def _open_a_game(self) -> None:
        """Any game, and half of the time a new deal under any of its options."""
        handheld, chance = self._handheld, self._chance
        game = chance.choice(list(list_games()))
        options = [f"{name}={chance.choice(values)}" for name, values in rules_of(game).OPTIONS]
        if chance.random() < 0.5:
            handheld.open(game)
        else:
            handheld.open(game, chance.randrange(1, 1000), *options)

    def _out_of_the_way(self) -> None:
        """Lead to a screen that chance hardly ever finds."""
        handheld, choice = self._handheld, self._chance.randrange(6)
        handheld.open("four-kings", self._chance.randrange(1, 1000), "quick=off")
        shell = handheld.shell
        # Chance may have calibrated the pen badly, and these taps must land.
        shell.board.pen.adopt(self._calibration, shell.board.mounting)
        if choice == 0:
            shell.saver.trouble = self._chance.choice(("battery", "full", "newer"))
        elif choice == 1:
            for name in ("deck", "bottom1") * 5:
                handheld.tap(name)
            handheld.down("bottom1")
            handheld.wait(700)
        elif choice == 4:
            for name in ("deck", "bottom1", "Menu", "Options", "Statistics", "Last Games"):
                handheld.tap(name)
        elif choice == 5:
            game = shell.app.game
            while game.moves() and not shell.app.hopeless():
                game.play(max(game.moves()))
            shell.later(shell.app.update)
            shell.later(shell.app.offer_undo)
        else:
            handheld.tap("Calc")
            shell.app.book = type(shell.app.book)()
            shell.later(shell.redraw)
            handheld.settle()
            handheld.tap("Loan")
            if choice == 3:
                handheld.tap("Edit")
                handheld.tap("Labels")

    def _near_the_end(self) -> None:
        """Chance alone never wins, so the coach sometimes plays up to a win's last move."""
        shell = self._handheld.shell
        if not hasattr(shell.app, "game") or self._chance.random() < 0.7:
            return
        from engine.coaches import Adviser

        game = shell.app.game
        adviser = Adviser(game.rules)
        while (move := adviser.hint(game.position)) is not None:
            after = bytearray(game.position)
            game.rules.apply(after, move)
            if game.rules.wins(after) > game.rules.wins(game.position):
                shell.later(shell.app.update)
                shell.later(shell.app.play, move)
                return
            game.play(move)
        shell.later(shell.app.update)

    def _inspect(self) -> None:
        handheld = self._handheld
        handheld.up()
        if handheld.shell.animating:
            handheld.shell.later(handheld.shell.finish)
        handheld.wait(60)
        handheld.settle()
        if not handheld.shell.asleep:
            check_fresh(handheld)
        if self._chance.random() < 0.25:
            self._go_home()

    def _go_home(self) -> None:
        """No screen is a dead end: the keys alone lead back to the launcher."""
        handheld = self._handheld
        for _ in range(_STEPS_HOME):
            shell = handheld.shell
            if shell.app_name == "launcher" and len(shell.forms) == 1 and not shell.asleep:
                return
            handheld.key("a" if shell.board.mode == "hotsync" else "home")
        raise AssertionError(f"no way out of {handheld.shell.app_name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--board", default="titano")
    args = parser.parse_args()
    with Handheld(args.board) as handheld:
        monkey = Monkey(handheld, args.seed)
        try:
            monkey.run(args.events)
        except AssertionError:
            handheld.shot("monkey.png")
            print(f"Failed after {monkey.seen.total()} events; the panel is in monkey.png.")
            raise
    for screen, events in monkey.seen.most_common():
        print(f"{events:7} {screen}")
    print(f"{args.events} events on {len(monkey.seen)} screens: no fault.")


if __name__ == "__main__":
    main()
