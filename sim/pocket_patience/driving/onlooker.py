"""What can be seen and heard of a board: the script commands `look` and `shot`."""

import io
from pathlib import Path
from typing import Any

from pocket_patience.common.output_file import refuse_saves, write_file
from pocket_patience.driving.live_board import LiveBoard
from pocket_patience.driving.screen_text import ScreenText
from pocket_patience.text_games import notation


class Onlooker:
    """Make it before the board is switched on, so that it misses nothing."""

    def __init__(self, board: LiveBoard) -> None:
        self._board = board
        self.screen_text = ScreenText(board.machine)
        self._bus_bytes_seen = self._tones_seen = 0

    def look(self) -> dict[str, Any]:
        machine, shell = self._board.machine, self._board.shell
        seen: dict[str, Any] = {
            "app": None,
            "targets": [target._asdict() for target in self._board.targets()],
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
            if game := self._board.game:
                seen |= {"game": notation.describe(game), "stats": notation.statistics(game)}
        return seen

    def shot(self, file: Path) -> None:
        refuse_saves(file)
        png = io.BytesIO()
        self._board.machine.panel.picture().save(png, "PNG")
        write_file(file, png.getvalue())
