"""A restart that comes back as from deep sleep, on every kind of chip."""

import pytest

from workbench import DOWN, Workbench

ONE_OF_EACH_CHIP = ["titano", "pico", "pico2", "cyd", "featherwing-24-s3"]


@pytest.mark.parametrize("name", ONE_OF_EACH_CHIP)
def test_the_note_arrives_and_a_pen_that_is_still_down_does_nothing(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for boots, note in enumerate((b"", b"\0", b"-", b"\xff"), 2):
            bench.touch(30, 40)
            bench.call(lambda note=note: bench.board.start_afresh(note))
            bench.advance(500)
            bench.lift()
            assert (bench.boots, bench.board.woke, bench.board.mode) == (boots, note, "play")
            assert bench.board.store.kind == "file"
            assert bench.feed() == []
            assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)


@pytest.mark.parametrize("name", ONE_OF_EACH_CHIP)
@pytest.mark.parametrize("ending", ["press_reset", "power_on"])
def test_the_reset_button_and_a_power_cut_do_not_find_the_note_again(tmp_path, name, ending):
    with Workbench(tmp_path, name) as bench:
        bench.call(lambda: bench.board.start_afresh(b"\1"))
        getattr(bench, ending)()
        assert (bench.boots, bench.board.woke) == (3, None)
        bench.call(lambda: bench.board.start_afresh(b"\1"))
        bench.touch(30, 40)
        getattr(bench, ending)()
        assert (bench.board.woke, bench.board.mode) == (None, "hotsync")


@pytest.mark.parametrize("name", ONE_OF_EACH_CHIP)
def test_hotsync_goes_on_and_calibration_is_not_asked_for_twice(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        for before, after in (("hotsync", "hotsync"), ("calibrate", "play")):
            bench.call(lambda before=before: bench.board.restart(before))
            bench.call(lambda: bench.board.start_afresh(b"\1"))
            assert (bench.board.woke, bench.board.mode) == (b"\1", after)


def test_the_note_arrives_without_a_boot_py(tmp_path):
    with Workbench(tmp_path, "pico", read_only=True) as bench:
        bench.call(lambda: bench.board.start_afresh(b"\1"))
        assert bench.board.woke == b"\1"


def test_a_long_note_is_refused_before_the_restart(tmp_path):
    with Workbench(tmp_path) as bench:
        with pytest.raises(ValueError, match="one byte"):
            bench.call(lambda: bench.board.start_afresh(b"12"))
        assert bench.boots == 1
