"""The handheld as the page's worker sees it: it obeys requests, and gives a frame for them.

page/messages.ts says what each request and each key of a frame is.
"""

import zlib
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import is_text
from pocket_patience.driving import links, shortcuts
from pocket_patience.driving.pace import Pace
from pocket_patience.driving.script import quote
from pocket_patience.driving.sitting import Sitting
from pocket_patience.driving.stylus import Stylus
from pocket_patience.flash import SAVES_FILE
from pocket_patience.flash.records import whole_image
from pocket_patience.web.inside.outputs import Outputs

BOARD = "titano"

_LIFT_MS = 100  # long enough for a lift to be believed and obeyed


class Page:
    """`stored` is the last `saves` that a frame gave, or nothing. `data` is an empty folder."""

    def __init__(self, data: str | Path, stored: bytes) -> None:
        self._saves = Path(data, SAVES_FILE)
        self._frame: dict[str, Any] = {}
        self._hidden = False
        try:
            self._switch_on(zlib.decompress(stored) if stored else b"")
        except zlib.error:
            self._frame["notice"] = "The saves in this browser were damaged, and are lost."
            self._switch_on(b"")

    def _switch_on(self, image: bytes) -> None:
        self._saves.parent.mkdir(exist_ok=True)
        self._saves.write_bytes(whole_image(image))
        self._sitting = Sitting(BOARD, self._saves.parent, None, threaded=False)
        self.handheld = self._sitting.handheld
        self._stylus, self._pace = Stylus(self._sitting), Pace(self.handheld)
        self._stirred = False
        self._outputs = Outputs(self.handheld, self._saves)
        self._saved_position = self._position()

    def frame(self, requests: Sequence[Sequence[Any]]) -> dict[str, Any]:
        """Obey the requests, and let the time since the last frame pass."""
        until = self._sitting.now + self._pace.step()
        sitting = self._sitting
        for request, following in zip_longest(requests, requests[1:]):
            # A pointer reports more often than the pen is sampled, but writing needs its path.
            overtaken = following and request[0] == following[0] == "move"
            if self._stylus.writing or not overtaken:
                self._obey(request)
        if sitting is self._sitting:  # an import starts the clock again
            sitting.wait_until(until)
        busy = self._busy()
        self._keep(busy)
        frame, self._frame = self._frame, {}
        return frame | self._outputs.changes(busy)

    def rest(self) -> float | None:
        """The seconds until the next frame; None if there need be none until a request comes."""
        return None if self._hidden else self._pace.rest()

    def _obey(self, request: Any) -> None:
        self._stirred = True
        self._pace.stir()
        match request:
            case "down", x, y:
                self._stylus.up()
                self._stylus.down((x, y))
            case "move", x, y:
                self._stylus.move((x, y))
            case ("up",):
                self._stylus.up()
            case ("cancel",):
                self._stylus.cancel()
            case "press", key:
                self._sitting.do(f"press {key}")
            case "type", "n" | "N" if not self.handheld.takes_text:  # the page may not know yet
                shortcuts.choose(self._sitting, "New")
            case "type", character:
                if is_text(character):
                    self._sitting.do(f"send {quote(character)}")
            case "choose", name:
                shortcuts.choose(self._sitting, name)
            case ("reboot",):
                self._stylus.up()  # a pen held at power-up would ask for HotSync
                self._sitting.do("reboot")
            case "hidden", hidden:
                self._hidden = hidden
                self._stylus.cancel()
                self._sitting.wait_until(self._sitting.now + _LIFT_MS)
                self._sitting.do("save")
            case ("record",):
                self._frame["script"] = self._sitting.script()
            case "link", query:
                self._follow(query)
            case ("export",):
                self._export()
            case "import", name, data, agreed:
                self._import(name, bytes(data), agreed)
            case _:
                raise ValueError(f"unknown request {request[0]}")

    def _follow(self, query: str) -> None:
        try:
            if links.read(query):  # first, as a bad one would stop the sitting's script
                self._sitting.do(f"link {quote(query)}")
        except BadInput as error:
            self._frame["notice"] = f"This link cannot be opened: {error}."
            self._frame["linkRefused"] = True

    def _image(self) -> bytes:
        self._sitting.do("save")
        return self._saves.read_bytes()

    def _export(self) -> None:
        from pocket_patience.web.inside.transfer import exported  # slow, and seldom needed

        try:
            self._frame["backup"] = exported(self._image())
        except BadInput as error:
            self._frame["notice"] = f"Nothing was exported: {error}."

    def _import(self, name: str, data: bytes, agreed: bool) -> None:
        from pocket_patience.web.inside.transfer import exported, imported

        before = self._image()
        try:
            image, names, replaced, warning = imported(before, name, data)
        except BadInput as error:
            self._frame["notice"] = f"Nothing was imported: {error}."
            return
        if replaced and not agreed:
            self._frame["question"] = (
                f"Replace what this browser has saved of {', '.join(replaced)}? "
                "A copy of the old saves will be downloaded."
            )
            return
        if replaced:
            self._frame["replaced"] = exported(before)
        self.handheld.close()
        self._switch_on(image)
        self._frame["notice"] = f"Imported {', '.join(names)}. {warning}".strip()

    def _busy(self) -> bool:
        shell = self.handheld.shell
        touched = self._stylus.is_down or (shell and shell.board.pen.touching)
        return bool(touched or (shell and (shell.busy or self.handheld.machine.typing)))

    def _position(self) -> bytes:
        game = self.handheld.game
        return bytes(game.position) if game else b""

    def _keep(self, busy: bool) -> None:
        """A tab closes with no warning, so each move is stored with the frame that shows it."""
        if self._position() != self._saved_position or (self._stirred and not busy):
            self._saved_position, self._stirred = self._position(), busy
            self._sitting.do("save")
