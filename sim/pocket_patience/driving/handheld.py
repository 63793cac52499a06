"""A virtual board as a person uses it: one method for each script command."""

import random
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

from pocket_patience.common.errors import BadInput
from pocket_patience.common.output_file import write_file
from pocket_patience.common.text_input import excerpt, is_text
from pocket_patience.driving import png, snapshot
from pocket_patience.driving.places import Place, Point, Target, middle_of, pixel_at
from pocket_patience.driving.screen_text import ScreenText
from pocket_patience.text_games import notation
from pocket_patience.virtual.machine import KEYS, Machine

if TYPE_CHECKING:
    from palmtop.shell import Shell

TYPED_KEYS = {"enter": "\n", "backspace": "\b"}

SAMPLE_MS = 10
TAP_SAMPLES = 6
RELEASE_MS = 60  # long enough that the pen filter believes in the lift
LONGEST_WAIT_MS = 86_400_000
LONGEST_TEXT = 1000
LONGEST_STROKE = 10_000
LAST_CUT = 1_000_000_000

_ALL_KEYS = KEYS | TYPED_KEYS
_DRAG_STEPS = 8
_READ_MS = 1000
_SETTLE_MS = 10_000
_SLICE_MS = 1000


class NotRunning(Exception):
    """code.py has stopped, or has not reached its event loop."""


class Handheld:
    """A board that has been switched on. Close it, or use it in a `with`.

    With no `data` folder the flash is a fresh, temporary one. `before_boot` gets the handheld
    while it is still off. The other arguments are Machine's.

    A place is a target's name or `(x, y)` in Palm units. Setting `interrupted` makes the command
    in hand raise KeyboardInterrupt between two of the device's turns.
    """

    def __init__(
        self,
        board: str = "titano",
        data: Path | None = None,
        drive: Path | None = None,
        settings: Mapping[str, object] | bytes | None = None,
        before_boot: Callable[[Self], None] | None = None,
        *,
        calibrated: bool = True,
        read_only: bool = False,
    ) -> None:
        self.interrupted = False
        self._drive = drive and Path(drive)
        self._settings: Any = settings
        self._calibrated, self._read_only = calibrated, read_only
        self._seed: int | None = None
        self._bus_bytes_seen = self._tones_seen = 0
        with ExitStack() as self._resources:
            self._assemble(board, Path(data or self._temporary_folder()))
            if before_boot:
                before_boot(self)
            self._switch_on()
            self._resources = self._resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Save, then switch off."""
        with self._resources:
            self._save()

    @property
    def shell(self) -> Any:
        """code.py's shell, or None while there is none. It is a new one after each boot."""
        machine = self.machine
        return None if machine.halted else machine.globals.get("shell")

    @property
    def asleep(self) -> bool:
        """Whether it is switched off, lightly or deeply."""
        return self.machine.deep_asleep or bool(self.shell and self.shell.asleep)

    @property
    def takes_text(self) -> bool:
        """Whether typed letters are text on this screen, and not shortcuts."""
        shell = self.shell
        return bool(shell and shell.forms and shell.forms[-1].writes and not self.asleep)

    @property
    def save_failure(self) -> str | None:
        """Why the computer is refusing writes to the data folder. It can be read after `close`."""
        return self._first_flash.failure or self.machine.flash.failure

    def targets(self) -> list[Target]:
        shell = self.shell
        if not shell:
            return []
        return [Target(*target[:5]) for target in self.machine.call(shell.targets)]

    def open(self, game: str, deal: int | str | None = None, *options: str) -> None:
        """Resume a game, or start the numbered deal. Options are written "NAME=VALUE"."""
        rules = None if self._has_added_game(game.lower()) else notation.rules_of(game)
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

        self._end_stroke()
        faults = len(self.machine.faults)
        self._launch(name)
        if self._running_shell().app_name == name:
            self._in_shell(prepare)
        elif len(self.machine.faults) == faults:
            raise BadInput(f"{name} cannot be opened from the {self.shell.app_name} screen")

    def tap(self, place: Place) -> None:
        self._end_stroke()
        self._stroke([self._locate(place)] * TAP_SAMPLES)

    def drag(self, start: Place, end: Place) -> None:
        self._end_stroke()
        (x0, y0), (x1, y1) = self._locate(start), self._locate(end)
        way = [
            (x0 + (x1 - x0) * step // _DRAG_STEPS, y0 + (y1 - y0) * step // _DRAG_STEPS)
            for step in range(1, _DRAG_STEPS)
        ]
        self._stroke([(x0, y0)] * TAP_SAMPLES + way + [(x1, y1)] * TAP_SAMPLES)

    def stroke(self, *points: Point) -> None:
        """Write: one pen sample at each point."""
        if len(points) > LONGEST_STROKE:
            raise BadInput(f"a stroke has at most {LONGEST_STROKE:,} points")
        self._end_stroke()
        self._stroke([self._locate(point) for point in points])

    def key(self, key: str) -> None:
        self.press(key)
        self.settle()

    def type(self, text: str) -> None:
        self.send(text)
        self.settle()

    def down(self, place: Place) -> None:
        self.machine.touch(*self._locate(place))
        self._pass(SAMPLE_MS)

    move = down

    def up(self) -> None:
        if self.machine.glass.pen:
            self._lifted_at = self.machine.now
        self.machine.lift()
        self._pass(SAMPLE_MS)

    def press(self, key: str) -> None:
        """`key`, without waiting for what follows."""
        name = key.lower()
        if name not in _ALL_KEYS:
            raise BadInput(f"unknown key {excerpt(key)}; the keys are {', '.join(_ALL_KEYS)}")
        self._send_key(_ALL_KEYS[name])

    def send(self, text: str) -> None:
        """`type`, without waiting for what follows."""
        if len(text) > LONGEST_TEXT:
            raise BadInput(f"at most {LONGEST_TEXT} characters can be typed at once")
        for character in text:
            if not (is_text(character) or character in TYPED_KEYS.values()):
                raise BadInput(f"cannot type the control character {character!r}: use `key`")
        for character in text:
            self._send_key(character)

    def wait(self, ms: int) -> None:
        if not 0 <= ms <= LONGEST_WAIT_MS:
            raise BadInput(f"wait takes 0 to {LONGEST_WAIT_MS} ms (a day), not {ms}")
        self.wait_until(self.machine.now + ms)

    def wait_until(self, time: int) -> None:
        """Reach a time of the machine's. Reaching it in several calls comes to the same."""
        while self.machine.now + _SLICE_MS < time:
            self._pass(_SLICE_MS)
        if self.machine.now <= time:
            self._pass(time - self.machine.now)

    def shot(self, file: str | Path) -> None:
        panel = self.machine.panel
        write_file(Path(file), png.encode(panel.width, panel.height, panel.rgb()))

    def look(self) -> dict[str, Any]:
        machine, shell = self.machine, self.shell
        seen: dict[str, Any] = {
            "app": None,
            "targets": [target._asdict() for target in self.targets()],
            "text": [],
            "cursor": None,
            "game": None,
            "stats": None,
            "bus_bytes": machine.panel.bus_bytes - self._bus_bytes_seen,
            "tones": [[hz, ms] for _, hz, ms, _ in machine.tones[self._tones_seen :]],
        }
        self._bus_bytes_seen, self._tones_seen = machine.panel.bus_bytes, len(machine.tones)
        if shell:
            seen |= {"app": shell.app_name, "text": list(self.screen_text.strings())}
            seen["cursor"] = machine.call(shell.cursor_name)
            if game := getattr(shell.app, "game", None):
                seen |= {"game": notation.describe(game), "stats": notation.statistics(game)}
        return seen

    def reboot(self) -> None:
        self.machine.power_off()
        self.machine.power_on()
        self.settle()

    def unplug(self) -> None:
        """Take out the USB cable, and go on from the battery."""
        self.machine.processor.usb = False

    def plug(self) -> None:
        self.machine.processor.usb = True

    def cut(self, steps: int) -> None:
        if not 1 <= steps <= LAST_CUT:
            raise BadInput(f"cut takes 1 to {LAST_CUT}, not {steps}")
        self.machine.cut(steps)

    def seed(self, number: int) -> None:
        """Make the board's random numbers, and so New's deals, the same in every run."""
        self._seed = number
        self.machine.urandom = random.Random(number).randbytes

    def snapshot(self, board: str, flash: str) -> None:
        """Put this handheld away, and go on with a temporary one that holds these saves."""
        self._save()
        folder = self._temporary_folder()
        snapshot.unpack(flash, folder)
        faults = self.machine.faults
        self._assemble(board, folder)
        self.machine.faults += faults
        if self._seed is not None:
            self.seed(self._seed)
        self._switch_on()

    def settle(self) -> None:
        """Let a boot, animation, sound and thinking finish, for ten seconds at most."""
        self._pass_while(self._working, _SETTLE_MS)

    def _temporary_folder(self) -> Path:
        return Path(self._resources.enter_context(TemporaryDirectory(prefix="pocket-patience-")))

    def _assemble(self, board: str, data: Path) -> None:
        self.board, self.data = board.lower(), data
        self.machine = Machine(
            self.board,
            data,
            self._drive,
            self._settings,
            calibrated=self._calibrated,
            read_only=self._read_only,
        )
        self._resources.callback(self.machine.close)
        if not hasattr(self, "_first_flash"):  # the user's, where `snapshot` brings others
            self._first_flash = self.machine.flash
        self.screen_text = ScreenText(self.machine)
        self._bus_bytes_seen = self._tones_seen = 0
        self._lifted_at = -RELEASE_MS

    def _switch_on(self) -> None:
        self.machine.power_on()
        self.settle()

    def _save(self) -> None:
        if self.shell and not self.machine.deep_asleep:  # it saved before it slept
            self.machine.call(self.shell.save)

    def _has_added_game(self, name: str) -> bool:
        """Whether the drive has such a game of its owner's, which this computer may not have."""
        if not self._drive or name in notation.GAMES or not re.fullmatch("[a-z0-9-]{1,16}", name):
            return False
        module = name.replace("-", "_")
        has_rules = any((self._drive / "engine").glob(f"{module}.*py"))  # source or compiled
        return has_rules and (self._drive / "lib/apps" / module).is_dir()

    def _launch(self, name: str) -> None:
        while True:  # once more if an armed power cut comes in the middle
            self._wake()
            self.settle()
            if self._running_shell().board.mode == "hotsync":  # as its Done button does
                self._in_shell(lambda shell: shell.later(shell.board.restart, "play"))
            boots = self.machine.boots
            self._in_shell(lambda shell: shell.launch(name))
            if self.machine.boots == boots:
                return

    def _running_shell(self) -> "Shell":
        shell: Shell | None = self.shell
        if not shell:
            raise NotRunning(f"code.py is not running: {self.machine.halted or 'it has no shell'}")
        return shell

    def _in_shell(self, action: Callable[["Shell"], None]) -> None:
        shell = self._running_shell()
        self.machine.call(lambda: action(shell))
        self.settle()

    def _locate(self, place: Place) -> Point:
        if isinstance(place, str):
            self._running_shell()
            place = middle_of(place, self.targets())
        return pixel_at(place, self.machine.panel.width, self.machine.panel.height)

    def _end_stroke(self) -> None:
        """Lift the pen, and leave it up for long enough that the next touch is a new one."""
        if self.machine.glass.pen:
            self.up()
        self.wait_until(self._lifted_at + RELEASE_MS)

    def _stroke(self, pixels: list[Point]) -> None:
        boots, waking = self.machine.boots, self.machine.deep_asleep
        for pixel in pixels:
            self.machine.touch(*pixel)
            self._pass(SAMPLE_MS)
            if self.machine.boots != boots and not waking:
                # A power cut. The board took this pen for a request for HotSync, so start again.
                self.machine.lift()
                self.reboot()
                return
        self._end_stroke()
        self.settle()

    def _wake(self) -> None:
        if self.machine.deep_asleep:
            self.machine.wake()
            self.settle()

    def _send_key(self, codes: str) -> None:
        """In a deep sleep the console is dead, so a tap stands in: either would only wake it."""
        machine = self.machine
        if machine.deep_asleep:
            self._wake()
            return
        machine.type(codes)
        self._pass_while(lambda: machine.typing and not machine.halted, _READ_MS)

    def _working(self) -> bool:
        if self.machine.deep_asleep:
            return False
        shell = self.shell
        return bool(shell.busy) if shell else not self.machine.halted

    def _pass_while(self, condition: Callable[[], bool], longest_ms: int) -> None:
        deadline = self.machine.now + longest_ms
        while condition() and self.machine.now < deadline:
            self._pass(SAMPLE_MS)

    def _pass(self, ms: int) -> None:
        if self.interrupted:
            raise KeyboardInterrupt
        self.machine.advance(ms)
