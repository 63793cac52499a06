"""Times this board at what the budgets name, by really doing each thing."""

from hardware.clock import now, since
from palmtop.prefs import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from palmtop.shell import Shell

_GAME = "montana"  # the slowest to paint


class Stopwatch:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._times: list[int] = []
        self._steps = self._script()

    def next_step(self) -> None:
        """Each step is queued behind the work of the last, and so runs when that is done."""
        self._shell.screen.refresh()
        for _ in self._steps:
            self._shell.later(self.next_step)
            break

    def _timed(self, start: int) -> "Iterator[None]":
        yield
        self._times.append(since(start))

    def _script(self) -> "Iterator[None]":
        shell = self._shell
        results = {name: getattr(shell.app, name) for name in shell.app.remembered}
        start = now()
        shell.redraw()
        yield from self._timed(start)

        shell.launch(LAUNCHER)
        yield
        while shell.scheduler.thinking:  # what the launcher does while a player chooses
            shell.scheduler.think()
        shell.launch(_GAME, True)
        yield from self._timed(now())

        shell.app.help()
        yield from self._timed(now())
        shell.close()
        yield

        game = type(shell.app.game)(shell.app.RULES)  # not the owner's, which a hint would mark
        game.start(1)
        start = now()
        from engine.coaches import Adviser

        Adviser(_GAME).hint(game.position)
        self._times.append(since(start))
        shell.launch("self-test")
        yield
        for name, result in results.items():
            setattr(shell.app, name, result)
        shell.redraw()
        shell.open("apps.self_test.times.Times", self._times)
