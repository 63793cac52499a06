"""The piezo and the PyPortal's speaker, as heard at the pin."""

import pytest

from workbench import Workbench

TUNE = (523, 45, 523, 12, 0, 30, 2093, 7, 131, 250)
HEARD = [(0, 523, 45), (45, 523, 12), (87, 2093, 7), (94, 131, 250)]
OUTPUTS = [("titano", {}), ("titano", {"PIEZO": "D4"}), ("cyd", {}), ("pico", {})]


def play(bench, notes, ms):
    """The tones heard, timed from now."""
    start, before = bench.now, len(bench.tones)
    bench.board.piezo.play(notes)
    assert bench.now == start, "play must not block"
    bench.advance(ms)
    return [(at - start, hz, length) for at, hz, length, _ in bench.tones[before:]]


@pytest.mark.parametrize(("name", "settings"), OUTPUTS)
def test_notes_are_heard_exactly_and_at_three_volumes(tmp_path, name, settings):
    with Workbench(tmp_path, name, **settings) as bench:
        for volume, loudness in (3, 1), (2, 1 / 4), (1, 1 / 16):
            bench.board.piezo.volume = volume
            assert play(bench, TUNE, 404) == HEARD
            assert bench.tones[-1][3] == loudness
        bench.board.piezo.volume = 0
        assert play(bench, TUNE, 400) == []
        assert not bench.board.piezo.playing


def test_a_pyportal_uses_its_speaker_unless_a_piezo_pin_is_set(tmp_path):
    for settings, pin in ({}, "SPEAKER"), ({"PIEZO": "D4"}, "D4"):
        with Workbench(tmp_path, "pyportal", **settings) as bench:
            assert [name for name in ("SPEAKER", "D4") if bench.circuit.pins[name].owner] == [pin]


@pytest.mark.parametrize("name", ["titano", "pyportal"])
def test_the_amplifier_is_on_only_from_a_tunes_first_note_to_its_last(tmp_path, name):
    with Workbench(tmp_path, name) as bench:
        enable, switched = bench.circuit.pins["SPEAKER_ENABLE"], []
        assert enable.driven == 0
        start = bench.now
        enable.watchers.append(lambda: switched.append((bench.now - start, enable.driven)))
        play(bench, TUNE, 1000)
        assert switched == [(0, 1), (344, 0)]


def test_with_a_piezo_the_amplifier_stays_off(tmp_path):
    with Workbench(tmp_path, "titano", PIEZO="D4") as bench:
        play(bench, TUNE, 20)
        assert bench.circuit.pins["SPEAKER_ENABLE"].driven == 0


def test_a_new_sound_replaces_the_old_and_stop_is_immediate(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        play(bench, (440, 500), 30)
        assert play(bench, (880, 500), 20) == [(-30, 440, 30)]
        assert bench.sounding == (880, 1)
        bench.board.piezo.stop()
        assert bench.sounding is None


def test_settle_ends_a_short_note_on_time_and_leaves_a_long_one(tmp_path):
    with Workbench(tmp_path, "pico") as bench:
        piezo = bench.board.piezo
        piezo.play((2000, 9, 1000, 300))
        piezo.settle()
        assert (bench.sounding, bench.tones[-1][1:3]) == (None, (2000, 9))
        bench.advance(50)
        before = bench.now
        piezo.settle()
        assert (bench.now, bench.sounding) == (before, (1000, 1))


def test_pitches_stay_below_what_an_esp32_can_make(tmp_path):
    with Workbench(tmp_path, "cyd") as bench:
        assert play(bench, (12_000, 10), 20) == [(0, 9600, 10)]


def test_report_11_a_thousand_sounds_use_one_pwm_output(tmp_path):
    with Workbench(tmp_path, "titano", PIEZO="D4") as bench:
        output = bench.circuit.pins["D4"].owner
        for sound in range(1000):
            play(bench, (300 + sound, 10), 20)
            assert bench.circuit.pins["D4"].owner is output
        assert len(bench.tones) == 1000


@pytest.mark.parametrize(
    ("name", "pin"),
    [("titano", "D3"), ("cyd", "IO35"), ("cyd", "LDR"), ("pico", "GP6"), ("pico", "none")],
)
def test_report_11_without_a_usable_piezo_the_game_is_silent(tmp_path, capsys, name, pin):
    with Workbench(tmp_path, name, PIEZO=pin) as bench:
        assert play(bench, TUNE, 400) == []
        bench.board.piezo.settle()
        assert not bench.board.piezo.playing
        assert not bench.faults
    assert ("PATIENCE_PIEZO" in capsys.readouterr().err) == (pin != "none")


@pytest.mark.parametrize("uptime", [65_536 - 300, 2**29 + 65_536 - 300, 7 * 86_400_000])
def test_report_12_tones_debounce_and_the_clock_cross_the_tick_wrap(tmp_path, uptime):
    with Workbench(tmp_path, "pico", uptime=uptime, KEY_B="GP2") as bench:
        clock = bench.modules["hardware.clock"]
        start = clock.now()
        bench.circuit.hold("GP2", 0)
        bench.touch(10, 20)
        assert play(bench, TUNE, 400) == HEARD
        assert (clock.now() < start) == (uptime % 2**29 < 65_536)
        assert clock.since(start) == 400
        assert (bench.taken("keys"), bench.taken("pen")) == (["key-b"], [(1, 10, 20)])
