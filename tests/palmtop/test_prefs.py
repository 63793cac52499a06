"""The preferences' record: its formats, and bytes that pass the checksum but make no sense."""

import random
from functools import partial
from pathlib import Path

import pytest

from player import position, taps, text

FIXTURES = Path(__file__).parents[1] / "fixtures"


def boot_with(handheld, record):
    handheld.machine.call(partial(handheld.shell.board.store.save, "prefs", record))
    handheld.reboot()


@pytest.mark.parametrize(
    ("version", "deep_sleep"), [(1, "10 minutes"), (2, "1 hour"), (3, "1 hour")]
)
def test_each_format_opens_whole(switch_on, version, deep_sleep):
    handheld = switch_on("pico")
    boot_with(handheld, (FIXTURES / f"prefs-{version}.bin").read_bytes())
    assert handheld.look()["app"] == "prefs"
    assert f"Auto-off: 3 minutes Deep sleep: {deep_sleep} Brightness: 75%" in text(handheld)
    assert handheld.shell.prefs.clock == (version == 3)


@pytest.mark.parametrize("name", ["sir-tommy", "table", "../engine", "montana/art"])
def test_an_app_that_is_not_there_gives_the_launcher(handheld, name):
    boot_with(handheld, b"\1\0\2\2\x64\0" + name.encode())
    assert handheld.look()["app"] == "launcher"
    assert len(handheld.shell.forms) == 1


def test_a_value_out_of_range_gives_its_default_and_keeps_the_rest(handheld):
    boot_with(handheld, b"\1\2\3\3\x4b\x09prefs")
    assert "Damaged Save" in text(handheld)
    handheld.tap("OK")
    assert "Brightness: 75% Screen: Green LCD" in text(handheld)


def test_changed_bytes_never_stop_the_start_and_are_reported_at_most_once(switch_on):
    handheld, chance, reports = switch_on("pyportal"), random.Random(1), 0
    handheld.open("four-column", 1)
    taps(handheld, "deck", "Applications")
    whole = handheld.shell.prefs.record()
    for _ in range(25):
        record = bytearray(whole[: chance.choice([len(whole), chance.randint(1, len(whole))])])
        for _ in range(chance.randint(1, 3)):
            record[chance.randrange(len(record))] = chance.randrange(256)
        record[0] %= 4  # a higher version is another matter: Newer Data
        boot_with(handheld, bytes(record))
        reports += "Damaged Save" in text(handheld)
        handheld.reboot()
        assert len(handheld.shell.forms) == 1, record
    assert reports > 10
    handheld.open("four-column")
    assert position(handheld)["stock"] == 48
