"""Keys and text, typed at the board's serial console."""

from pocket_patience.common.errors import BadInput
from pocket_patience.common.text_input import excerpt, is_text
from pocket_patience.driving.live_board import LiveBoard
from pocket_patience.virtual.machine import KEYS

TYPED_KEYS = {"enter": "\n", "backspace": "\b"}
LONGEST_TEXT = 1000

_ALL_KEYS = KEYS | TYPED_KEYS
_READ_MS = 1000


def press(board: LiveBoard, key: str) -> None:
    name = key.lower()
    if name not in _ALL_KEYS:
        raise BadInput(f"unknown key {excerpt(key)}; the keys are {', '.join(_ALL_KEYS)}")
    _send_key(board, _ALL_KEYS[name])


def send(board: LiveBoard, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"at most {LONGEST_TEXT} characters can be typed at once")
    for character in text:
        if not (is_text(character) or character in TYPED_KEYS.values()):
            raise BadInput(f"cannot type the control character {character!r}: use `key`")
    for character in text:
        _send_key(board, character)


def _send_key(board: LiveBoard, codes: str) -> None:
    """In a deep sleep the console is dead, so a tap stands in: either would only wake it."""
    machine = board.machine
    if machine.deep_asleep:
        board.wake()
        return
    machine.type(codes)
    board.pass_while(lambda: machine.typing and not machine.halted, _READ_MS)
