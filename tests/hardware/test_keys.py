"""UTF-8 on the serial console. A lone surrogate here is one stray byte on the wire."""

import pytest

from workbench import Workbench

BROKEN = "\ufffd"


@pytest.mark.parametrize("pause_ms", [0, 30])
@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("6\xd77\u2212\u03c0\U0001f0a1", list("6\xd77\u2212\u03c0\U0001f0a1")),
        ("6\udcd77", ["6", BROKEN, "7"]),  # a Latin-1 terminal's times sign
        ("x\udcb2", ["x", BROKEN]),
        ("5\udcd7", ["5", BROKEN]),
        ("\udce2\udc88\n", [BROKEN, "\n"]),
        ("\udce2\xd7", [BROKEN, "\xd7"]),
        ("\udcc3\x1b[A", [BROKEN, "key-up"]),
        ("\udcff1", [BROKEN, "1"]),
        ("\x1b[\xe9", ["\xe9"]),
    ],
    ids=ascii,
)
def test_no_byte_of_text_is_dropped_in_silence(tmp_path, typed, keys, pause_ms):
    with Workbench(tmp_path) as bench:
        for byte in typed.encode(errors="surrogateescape"):
            bench.type(bytes([byte]).decode(errors="surrogateescape"))
            bench.advance(pause_ms)
        bench.advance(300)
        assert bench.taken("keys") == keys
