import json
import os
import signal
import subprocess
import sys

import pytest

from pocket_patience.commands.autoplay import parse_deals, wilson
from pocket_patience.commands.cli import main
from pocket_patience.text_games.notation import GAMES

ENDLESS = [sys.executable, "-P", "-m", "pocket_patience", "autoplay", "four-column", "--json"]
ENDLESS += ["--deals", "1-1000000"]


def json_lines(capsys, *words):
    assert main([*words, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def use_cores(monkeypatch, count):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(count), raising=False)


@pytest.mark.parametrize("game", GAMES)
def test_it_makes_the_moves_that_replay_hints(capsys, game):
    (line,) = json_lines(capsys, "autoplay", game, "--deals", "4-4")
    assert list(line) == ["deal", "won", "moves"]
    *before, last = json_lines(capsys, "replay", game, *line["moves"], "--deal", "4", "--hint")
    assert [position["hint"] for position in before] == line["moves"]
    if game == "montana":
        assert all(position["score"] < 48 for position in before)
        assert line["won"] == (last["score"] >= 48)
    else:
        assert last["status"] == ("won" if line["won"] else "lost")


def test_several_cores_give_the_lines_of_one_in_deal_order(capsys, monkeypatch):
    runs = []
    for cores in (1, 3):
        use_cores(monkeypatch, cores)
        runs.append(json_lines(capsys, "autoplay", "four-column", "--deals", "5-405"))
    assert runs[0] == runs[1]
    assert [line["deal"] for line in runs[1]] == list(range(5, 406))


def test_options_reach_the_workers(capsys, monkeypatch):
    use_cores(monkeypatch, 2)
    lines = json_lines(capsys, "autoplay", "Montana", "--deals", "1-4", "--option", "redeals=0")
    assert not all(line["won"] for line in lines)
    assert not any("d" in line["moves"] for line in lines)


def test_a_person_gets_progress_and_the_rate_with_its_interval(capsys, monkeypatch):
    use_cores(monkeypatch, 1)
    command = ["autoplay", "four-column", "--deals", "1-200"]
    wins = sum(line["won"] for line in json_lines(capsys, *command))
    assert main(command) == 0
    out, err = capsys.readouterr()
    low, high = wilson(wins, 200)
    assert (
        f"won {wins} of 200 deals, {wins / 200:.2%} (95% interval {low:.2%} to {high:.2%})" in out
    )
    assert "200/200" in err
    assert f"won={wins}]" in err


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_ranges_as_people_type_them():
    assert parse_deals(" 3 \N{EN DASH} 5 ") == range(3, 6)
    assert parse_deals("999999999") == range(999999999, 10**9)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("montana", "--deals"),
        ("spyder --deals 1-2", "unknown game"),
        ("montana --deals 5-", "two deal numbers"),
        ("montana --deals 1-2-3", "two deal numbers"),
        ("montana --deals 0-5", "'0' is not a deal number"),
        ("montana --deals 1-1000000000", "not a deal number"),
        ("montana --deals 9-5", "backwards"),
        ("montana --deals 1-1000001", "limit of 1,000,000"),
        ("montana --deals 1-2 --option level=easy", "no option"),
    ],
)
def test_bad_input_gets_one_message(capsys, words, cause):
    assert main(["autoplay", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(("how", "code"), [("pipe", 141), ("ctrl-c", 130), ("terminate", -15)])
def test_it_stops_quietly(how, code):
    with subprocess.Popen(
        ENDLESS,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        assert json.loads(process.stdout.readline())["deal"] == 1
        if how == "pipe":
            process.stdout.close()
        elif how == "terminate":
            process.terminate()
        else:
            os.killpg(process.pid, signal.SIGINT)
        # This ends only when the workers, which share the pipes, have gone too.
        assert process.communicate(timeout=60)[1] == b""
        assert process.returncode == code
