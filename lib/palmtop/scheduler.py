"""Work that waits for the top of the loop: queued calls, an animation, and background thinking."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Unpack

    from palmtop.form import Action


class Scheduler:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.queue: list[Action] = []
        self.animating: Iterator[None] | None = None
        self.thinking: Iterator[object] | None = None
        self.hurry = False  # tells an animation to skip to its end

    def later(self, *call: "Unpack[Action]") -> None:
        """Queue a function and its arguments."""
        self.queue.append(call)

    def first(self, *calls: "Action") -> None:
        """Queue these calls, in this order, ahead of all that wait."""
        self.queue[:0] = list(calls)

    def work(self) -> None:
        while self.queue:
            self._call()

    def _call(self) -> None:
        # In a frame of its own: what a longer-lived one has touched stays safe from the collector.
        call = self.queue.pop(0)
        call[0](*call[1:])

    def animate(self, steps: "Iterator[None]") -> None:
        """Take one step at each turn. Any input sets `hurry` and takes all that are left."""
        if self.animating:
            self.finish()
        self.animating = steps

    def finish(self) -> None:
        """Take the rest of the animation's steps now."""
        self.hurry = True
        while self.animating:
            self.step()
        self.hurry = False

    def step(self) -> None:
        # Cleared while it runs, so that its last step may start the next animation.
        steps, self.animating = self.animating, None
        for _ in steps or ():
            self.animating = steps
            break

    def background(self, steps: "Iterator[object] | None") -> None:
        """Take these steps, of 15 ms at most, while nothing else goes on. None drops them.

        They must be work that can be left undone, as it is when the heap is short.
        """
        self.thinking = steps

    def think(self) -> None:
        steps = self.thinking
        for _ in steps or ():
            return
        if self.thinking is steps:
            self.thinking = None
