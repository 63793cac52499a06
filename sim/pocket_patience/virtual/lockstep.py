"""Simulated time. The device's code has a thread, but it and the desktop's never run at once."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue


class PowerOff(BaseException):
    """Ends the device's thread. Not an Exception, so that device code cannot catch it."""


class Clock:
    """`now` is in milliseconds, and moves only while the device waits.

    The device is handed back to the desktop only at a `pause`, so that nobody finds it in the
    middle of a loop turn. `background` is what the firmware does during waits.
    """

    def __init__(self) -> None:
        self.now = self.pauses = 0
        self.background: list[Callable[[], None]] = []
        self._deadline = self._step = 0
        self._again: Callable[[], bool] | None = None
        self._thread: threading.Thread | None = None
        self.stopping = False
        self._failure: BaseException | None = None
        # Tokens: a simple queue hands one over in a fraction of a semaphore's time.
        self._device_turn: SimpleQueue[None] = SimpleQueue()
        self._desktop_turn: SimpleQueue[None] = SimpleQueue()
        self._device_running = False

    def start(self, device: Callable[[], None]) -> None:
        """Run `device` up to its first pause."""
        self.stopping = False
        self._thread = threading.Thread(target=self._run, args=[device], name="board", daemon=True)
        self._thread.start()
        self.advance(0)

    def advance(self, ms: int, again: Callable[[], bool] | None = None) -> None:
        """Let time pass. A wait that is not a pause may carry `now` further.

        While `again` holds, as much may pass again. The device's thread asks it where it would
        hand back, since handing back and forth takes longer than an idle turn.
        """
        self._deadline, self._step, self._again = self.now + ms, ms, again
        if self._thread:
            self._device_running = True
            self._device_turn.put(None)
            self._desktop_turn.get()
            self._device_running = False
        self.now = max(self.now, self._deadline)
        if self._failure:
            failure, self._failure = self._failure, None
            raise failure

    def stop(self) -> None:
        """End the device's thread where it stands."""
        self.stopping = True
        if self._device_running:  # the desktop was interrupted while it waited, as by Ctrl-C
            try:
                self._desktop_turn.get(timeout=2)
            except Empty:
                self._thread = None  # it never waits, and will end with the process
            self._device_running = False
        if thread := self._thread:
            self.advance(0)
            thread.join()

    def wait(self, ms: int) -> None:
        """For the device: let time pass within a loop turn."""
        self.now += ms
        for task in self.background:
            task()

    def pause(self, ms: int, woken: Callable[[], bool] | None = None) -> None:
        """For the device: let time pass between turns, or less if `woken` comes true."""
        if threading.current_thread() is not self._thread:
            self.wait(ms)
            return
        self.pauses += 1
        end = self.now + ms
        while not self.stopping:
            if woken and self.now < self._deadline and woken():
                return
            if end <= self._deadline:
                self.wait(max(0, end - self.now))
                return
            self.wait(max(0, self._deadline - self.now))
            if self._again and self._again():
                self._deadline = self.now + self._step
            else:
                self._desktop_turn.put(None)
                self._device_turn.get()
        raise PowerOff

    def _run(self, device: Callable[[], None]) -> None:
        self._device_turn.get()
        try:
            device()
        except PowerOff:
            pass
        except BaseException as failure:  # a fault of the simulator's: raise it on the desktop
            self._failure = failure
        self._thread = None
        self._desktop_turn.put(None)
