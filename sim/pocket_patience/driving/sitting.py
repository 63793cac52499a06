"""One sitting at the window or the page, kept as a script.

Both act only through script lines, and start from a seed and a snapshot of the flash,
so `run` repeats a sitting exactly.
"""

import secrets
from pathlib import Path

from pocket_patience.driving import script, snapshot
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.live_board import LONGEST_WAIT_MS
from pocket_patience.driving.recording import Recording


class Sitting:
    def __init__(
        self,
        board: str,
        data: Path,
        drive: Path | None,
        threaded: bool = True,
        games: Path | None = None,
    ) -> None:
        self._lines = ["# A sitting at Pocket Patience. To repeat it: pocket-patience run FILE"]
        if drive:
            self._lines[0] += " --drive DIR"
        if games:
            self._lines[0] += " --games DIR"
        self.handheld = Handheld(
            board, data, drive, before_boot=self._note_start, threaded=threaded, games=games
        )
        self._idle_from = self._idle_to = self.now
        self._recording: Recording | None = None

    @property
    def now(self) -> int:
        return self.handheld.machine.now

    def record(self, recording: Recording) -> None:
        """Each step goes there before it is taken, in case it is the one that never ends."""
        self._recording = recording
        recording.write(_text(self._lines), self._ending())

    def do(self, line: str) -> None:
        lines = [*self._waits(), line]
        self._idle_from = self._idle_to
        self._note(lines)
        script.obey(self.handheld, line)
        self._idle_from = self._idle_to = self.now

    def wait_until(self, time: int) -> None:
        if time > self._idle_to:
            self._idle_to = time
            self._note([])
            self.handheld.wait_until(time)

    def script(self) -> bytes:
        """All so far, ending with a look at the result."""
        return _text(self._lines) + self._ending()

    def _note(self, lines: list[str]) -> None:
        self._lines += lines
        if self._recording:
            self._recording.write(_text(lines), self._ending())

    def _ending(self) -> bytes:
        return _text([*self._waits(), "look"])

    def _waits(self) -> list[str]:
        starts = range(self._idle_from, self._idle_to, LONGEST_WAIT_MS)
        return [f"wait {min(LONGEST_WAIT_MS, self._idle_to - start)}" for start in starts]

    def _note_start(self, handheld: Handheld) -> None:
        seed = secrets.randbits(48)
        handheld.seed(seed)
        flash = snapshot.pack(sorted(handheld.data.glob("*.bin")))
        self._lines += [f"seed {seed}", f"snapshot {handheld.board} {flash}"]


def _text(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
