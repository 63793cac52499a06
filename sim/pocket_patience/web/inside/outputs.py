"""What the page shows, sounds and stores of a handheld: the part that has changed since a frame."""

import zlib
from pathlib import Path
from typing import Any

from pocket_patience.driving import links
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.sound import Listener
from pocket_patience.web.inside.labels import cards_by_place


class Outputs:
    """page/messages.ts says what each key is. `saves` is the file of the handheld's flash."""

    def __init__(self, handheld: Handheld, saves: Path) -> None:
        self._handheld, self._machine, self._saves = handheld, handheld.machine, saves
        self._listener = Listener(self._machine)
        self._told: dict[str, object] = {}
        self._pictured = self._described = self._stored = -1
        self._sounding = False

    def changes(self, busy: bool) -> dict[str, Any]:
        return self._flash() | self._pixels() | self._state(busy) | self._sound()

    def _flash(self) -> dict[str, Any]:
        if self._stored == self._machine.flash.steps:
            return {}
        self._stored = self._machine.flash.steps
        return {"saves": zlib.compress(self._saves.read_bytes(), 1)}

    def _pixels(self) -> dict[str, Any]:
        panel = self._machine.panel
        if self._pictured == panel.version:
            return {}
        self._pictured = panel.version
        return {"pixels": panel.rgb()}

    def _state(self, busy: bool) -> dict[str, Any]:
        handheld, panel = self._handheld, self._machine.panel
        state: dict[str, object] = {
            "busy": busy,
            "light": panel.brightness,
            "asleep": handheld.asleep,
            "halted": bool(self._machine.halted),
            "takesText": handheld.takes_text,
        }
        if self._described != panel.version and handheld.shell and not busy:
            self._described = panel.version
            shell = handheld.shell
            cards = self._machine.call(lambda: cards_by_place(shell.app))
            cursor = self._machine.call(shell.cursor_name) or ""
            state |= {
                "text": handheld.screen_text.strings(),
                "targets": [
                    target._asdict() | {"label": cards.get(target.name, target.name)}
                    for target in handheld.targets()
                ],
                "cursor": cards.get(cursor, cursor),
                "link": links.link_to(handheld),
            }
        changed = {key: value for key, value in state.items() if self._told.get(key) != value}
        self._told |= state
        return changed

    def _sound(self) -> dict[str, Any]:
        spans = self._listener.spans()
        heard = self._sounding or any(hz for hz, _, _ in spans)
        if spans:
            self._sounding = bool(spans[-1][0])
        return {"sound": spans} if heard else {}
