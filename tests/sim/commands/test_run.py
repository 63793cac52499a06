"""The run command, on the real device code."""

import json
import shutil
import signal
import subprocess
import sys
import time
import wave
from array import array

import pygame
import pytest

from pocket_patience.commands import cli
from pocket_patience.common import signals
from pocket_patience.common.paths import device_root
from pocket_patience.driving.handheld import Handheld

BOARD = ("--board", "pyportal")  # the smaller panel is quicker to draw


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run lines; give the exit code, the looks and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(lines, *options):
        (tmp_path / "script.txt").write_text("\n".join(lines))
        code = cli.main(["run", "script.txt", *BOARD, *options])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    return run


def test_look_counts_from_the_previous_look(run):
    code, (launcher, dealt, idle), _ = run(
        ["look", "open FOUR-COLUMN 1", "tap DECK", "look", "wait 100", "look"]
    )
    assert code == 0
    assert (launcher["app"], launcher["game"], launcher["stats"]) == ("launcher", None, None)
    assert "Montana" in launcher["text"]
    assert dealt["game"]["piles"] == [["JD"], ["2D"], ["9H"], ["JC"]]
    assert dealt["stats"] == {"played": 1, "won": 0}
    assert all(target.keys() == {"name", *"xywh"} for target in dealt["targets"])
    assert dealt["bus_bytes"] > 0
    assert dealt["tones"]
    assert (idle["bus_bytes"], idle["tones"]) == (0, [])


def test_saves_even_when_a_later_line_is_bad(run):
    lines = ["open four-column 1 sound=off", "tap deck", "look", "tap Nowhere", "look"]
    code, (before,), err = run(lines, "--data", "saves")
    assert code == 2
    assert err.count("\n") == 1
    assert "line 4: no target is named 'Nowhere'" in err
    _, (after,), _ = run(["look"], "--data", "saves")
    assert after["game"] == before["game"]


def test_open_works_from_sleep_and_keeps_the_game(run):
    lines = ["open montana 1 redeals=7", "key menu", "key power", "open montana", "tap 5h", "look"]
    _, (seen,), _ = run(lines)
    assert (seen["game"]["redeals"], seen["stats"]["played"]) == (7, 1)


def test_a_tap_straight_after_raw_samples_is_a_tap_of_its_own(run):
    lines = ["open four-column 1 sound=off", *["down deck"] * 3, "up", "tap deck", "look"]
    _, (seen,), _ = run(lines)
    assert seen["game"]["stock"] == 44


@pytest.mark.parametrize("command", ["open montana", "tap Applications", "wait 10000"])
def test_the_script_goes_on_after_a_power_cut(command, run):
    lines = ["open four-column 1", "tap deck", "look", "cut 1", command, "look"]
    code, (_, seen), _ = run(lines)
    assert code == 0
    assert [1000, 70] in seen["tones"]  # the start-up tone
    assert seen["app"] in (("montana",) if "open" in command else ("four-column", "launcher"))


def test_a_power_cut_under_the_pen_does_not_ask_for_hotsync():
    with Handheld("pyportal") as handheld:
        handheld.open("four-column", 1, "sound=off")
        handheld.tap("deck")
        handheld.cut(1)
        while handheld.machine.boots == 1:
            handheld.drag((100, 120), (100, 150))
        assert handheld.look()["app"] != "hotsync"


def test_a_seed_fixes_new_deals(run):
    deals = [run([f"seed {seed}", "open montana", "look"])[1][0]["game"] for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_shot_and_wav(run):
    code, (seen,), _ = run(["look", "shot new/a b.png"], "--wav", "sound.wav")
    assert code == 0
    picture = pygame.image.load("new/a b.png")
    with Handheld("pyportal") as handheld:
        assert pygame.image.tobytes(picture, "RGB") == handheld.machine.panel.rgb()
    assert picture.get_size() == (240, 320)
    with wave.open("sound.wav") as file:
        samples = array("h", file.readframes(file.getnframes()))
    ((hz, ms),) = seen["tones"]
    cycles = sum(a <= 0 < b for a, b in zip(samples, samples[1:]))
    assert cycles == pytest.approx(hz * ms / 1000, abs=2)


@pytest.mark.parametrize(
    ("line", "options", "cause"),
    [
        ("tap 160 0", (), "line 1: 160 0 is off the panel"),
        ("key start", (), "unknown key 'start'"),
        ("open montana 1 level=easy", (), "no option 'level'"),
        ("open freecell #11982", (), "without #"),
        ("wait 86400001", (), "a day"),
        ("cut 0", (), "cut takes 1 to"),
        ("type a\x07", (), "control character"),
        ("shot .", (), "cannot write"),
        ("snapshot titano 1:AAAA", (), "damaged"),
        ("look", ("--board", "palm"), "palm"),
        ("look", ("--wav", "script.txt"), "would overwrite the script"),
        ("look", ("--data", "script.txt"), "not a folder"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, line, options, cause):
    code, looks, err = run([line], *options)
    assert (code, looks, err.count("\n")) == (2, [], 1)
    assert cause in err


def test_neither_a_shot_nor_a_sound_replaces_the_saves(run):
    run(["open golf 1", "tap deck"], "--data", "mine")
    for line, more in (("shot mine/saves.bin", ()), ("", ("--wav", "mine/saves.bin"))):
        code, _, err = run([line], "--data", "mine", *more)
        assert (code, "may hold saves" in err) == (2, True)
    _, (seen,), _ = run(["look"], "--data", "mine")
    assert (seen["app"], seen["stats"]["played"]) == ("golf", 1)


def test_link_takes_the_whole_address_that_the_page_copies(run):
    _, looks, _ = run(
        ["link https://example.org/pp/?game=golf&deal=7", "look", "open golf 7", "look"]
    )
    assert looks[0]["game"] == looks[1]["game"] is not None


def test_a_fault_exits_1_with_its_traceback(run, tmp_path):
    drive = tmp_path / "drive"
    drive.mkdir()
    shutil.copy(device_root() / "code.py", drive)
    code, (seen,), err = run(["look", "tap Montana"], "--drive", "drive")
    assert (code, seen["app"], seen["targets"]) == (1, None, [])
    assert "Traceback" in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch a request to terminate")
def test_converses_on_standard_input_and_saves_when_terminated(run):
    command = [sys.executable, "-P", "-m", "pocket_patience", "run", "-", "--data", "saves", *BOARD]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        print("open four-column 1\ntap deck\nlook", file=process.stdin, flush=True)
        before = json.loads(process.stdout.readline())
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 130
    assert run(["look"], "--data", "saves")[1][0]["game"] == before["game"]


def test_a_stop_may_wait_for_its_reader_or_disk_and_is_not_taken_for_a_loop(monkeypatch):
    stops, exits = [], []
    monkeypatch.setattr(signals, "PATIENCE_S", 0.01)
    monkeypatch.setattr(time, "process_time", lambda: 0)  # whatever other threads may do
    monkeypatch.setattr(signals.os, "_exit", exits.append)
    with signals.on_stop_signal(lambda: stops.append(True)):
        signal.raise_signal(signal.SIGTERM)
        time.sleep(0.25)
    assert (stops, exits) == ([True], [])
