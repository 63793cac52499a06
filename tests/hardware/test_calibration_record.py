"""A calibration record is checked for sense, whatever its checksum says."""

import random

import pytest

from workbench import Workbench


def restart_with(bench, record):
    assert bench.board.store.save("calibration", record)
    bench.power_on()
    return bench.board.store.take_trouble()


def test_changed_bytes_are_either_harmless_or_reported_once(tmp_path):
    chance, reported = random.Random(13), 0
    with Workbench(tmp_path, "pico") as bench:
        good = bench.board.store.load("calibration")
        bench.board.store.save("prefs", b"kept")
        for _ in range(60):
            record = bytearray(good[: chance.choice([len(good)] * 5 + [1, 24, 26])])
            for _ in range(chance.randint(1, 3)):
                record[chance.randrange(len(record))] = chance.randrange(256)
            if restart_with(bench, bytes(record)):
                reported += 1
                assert not bench.board.pen.calibrated
                bench.power_on()
                assert bench.board.store.take_trouble() is None
            elif bench.board.pen.calibrated:  # then the pen can still reach Prefs, to calibrate
                _, x, y = bench.stroke((120, 120), (120, 120))[0]
                assert max(abs(x - 120), abs(y - 120)) < 80
            assert bench.board.store.load("prefs") == b"kept"
        assert not bench.faults
    assert reported > 20


@pytest.mark.parametrize("name", ["pico", "featherwing-35-cap"])
def test_a_map_that_sends_every_tap_to_one_pixel_is_not_used(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        assert restart_with(bench, b"\1" + bytes(24) + bench.board.mounting) == "damaged"
        assert bench.board.pen.calibrated == (name != "pico")


def test_a_later_versions_record_is_left_alone(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        assert restart_with(bench, b"\2later") is None
        assert bench.board.store.load("calibration") == b"\2later"
