"""Work that waits for the top of the loop: queued calls, an animation, and background thinking."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Unpack

    from palmtop.form import Action


class Scheduler:
    def __init__(self) -> None:
        self._queue: list[Action] = []
        self.animating: Iterator[None] | None = None
        self._idling: Iterator[object] | None = None
        self.hurry = False  # tells an animation to skip to its end

    @property
    def working(self) -> bool:
        return bool(self._queue or self.animating)

    def later(self, *call: "Unpack[Action]") -> None:
        """Queue a function and its arguments."""
        self._queue.append(call)

    def _work(self) -> None:
        while self._queue:
            self._call()

    def _call(self) -> None:
        # In a frame of its own: what a longer-lived one has touched stays safe from the collector.
        call = self._queue.pop(0)
        call[0](*call[1:])

    def animate(self, steps: "Iterator[None]") -> None:
        """Take one step at each turn. Any input sets `hurry` and takes all that are left."""
        if self.animating:
            self.finish()
        self.animating = steps

    def background(self, steps: "Iterator[object] | None") -> None:
        """Take these steps, of 15 ms at most, while nothing else goes on. None drops them."""
        self._idling = steps

    def finish(self) -> None:
        """Take the rest of the animation's steps now."""
        self.hurry = True
        while self.animating:
            self._step()
        self.hurry = False

    def _step(self) -> None:
        # Cleared while it runs, so that its last step may start the next animation.
        steps, self.animating = self.animating, None
        for _ in steps or ():
            self.animating = steps
            break

    def _think(self) -> None:
        steps = self._idling
        for _ in steps or ():
            return
        if self._idling is steps:
            self._idling = None
