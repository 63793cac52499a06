"""docs/boards.md: its table, its examples and its sums."""

import re
import textwrap
from dataclasses import replace

import pytest

from board_table import PAGE, with_table
from hardware.profiles import PROFILES
from hardware.settings import parse
from pocket_patience.common.boards import check_settings
from pocket_patience.virtual.boards import BOARDS, describe
from workbench import DOWN, Workbench

TEXT = PAGE.read_text(encoding="utf-8")
EXAMPLES = [textwrap.dedent(block) for block in re.findall(r"```toml\n(.*?)```", TEXT, re.DOTALL)]


def table_after(heading):
    lines = TEXT[TEXT.index(heading) :].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def pins_taken(board, toml):
    """The settings whose pins the board has wired to something else."""
    wired = {role: board.pins[name] for role, name in board.wires.items()}
    return [
        setting
        for setting, name in parse(toml).items()
        if name in board.pins
        and board.pins[name] in wired.values()
        and board.pins[name] != wired.get(setting)
    ]


def test_the_table_is_that_of_the_records():
    assert with_table(TEXT) == TEXT, "run tools/board_table.py"
    assert len(table_after("| Profile |")) == len(BOARDS)


@pytest.mark.parametrize("row", table_after("| Profile |"), ids=lambda row: row[0])
def test_the_table_is_true_of_the_simulated_board(tmp_path, row):
    name, _, panel, _, _, deep_sleep, drive, _ = row
    with Workbench(tmp_path, name.strip("`")) as bench:
        assert panel.endswith(f"{bench.panel.width}\u00d7{bench.panel.height}")
        assert (deep_sleep == "yes") == bench.board.can_deep_sleep
        assert ("serial" in drive) != bench.processor.has_usb


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[7:30])
def test_each_example_uses_pins_that_exist_and_are_free_and_it_runs(tmp_path, capsys, example):
    board, toml = describe(re.match(r"# On an? ([\w.-]*\w)", example)[1]), example.encode()
    if "without the wing" in example:
        bus = {role: role for role in ("SCK", "MOSI", "MISO")}
        board = replace(board, wires=bus, light_pulled_up=False)
    check_settings(toml, board.board_id)
    assert pins_taken(board, toml) == []
    with Workbench(tmp_path, board, settings=toml) as bench:
        assert bench.stroke((9, 9), (9, 9))[0] == (DOWN, 9, 9)
    assert capsys.readouterr().err == ""


def test_the_pin_of_a_wings_memory_card_is_not_free():
    assert pins_taken(BOARDS["featherwing-35"], b'PATIENCE_KEY_A = "D5"') == ["KEY_A"]


def test_no_page_gives_a_pin_setting_outside_those_examples():
    pins = {name for board in BOARDS.values() for name in board.pins}
    for page in [*PAGE.parent.glob("*.md"), PAGE.parents[1] / "README.md"]:
        text = page.read_text(encoding="utf-8")
        if page == PAGE:
            text = re.sub(r"```toml.*?```", "", text, flags=re.DOTALL)
        assert not pins.intersection(re.findall(r'PATIENCE_\w+ = "(\w+)"', text)), page


def test_the_wiring_diagram_has_the_picos_pins():
    drawn = re.findall(r"^ (GP\d+) \(pin", TEXT, re.MULTILINE)
    assert sorted(drawn) == sorted(re.findall(r"GP\d+", PROFILES["pico"].settings))


def test_the_battery_estimate_adds_up_to_six_weeks():
    *loads, total = (float(row[1]) for row in table_after("| Load in deep sleep |"))
    assert sum(loads) == pytest.approx(total)
    day = [[float(cell) for cell in row[1:]] for row in table_after("| Each day |")]
    for *currents, minutes, charge in day:
        assert sum(currents) * minutes / 60 == pytest.approx(charge, abs=0.05)
    assert (day[-1][0], sum(row[3] for row in day)) == pytest.approx((total, 24 * 60))
    days = int(2125 / sum(row[4] for row in day))
    assert days >= 42
    assert f"or {days} days" in TEXT
