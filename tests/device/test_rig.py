"""The rig's own honesty: what it gives, what it charges and what it notices."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.commands import cli
from pocket_patience.common.errors import BadInput
from pocket_patience.driving.handheld import Handheld
from pocket_patience.rig import __main__ as command
from pocket_patience.rig.handheld import HEAP_BUDGET, ROOMY_HEAP, Rig
from pocket_patience.rig.process import DeviceFault, usable

pytestmark = pytest.mark.usefixtures("micropython")

_START = """import gc, time
from bitmaptools import blit, fill_region
from displayio import Bitmap, Group, Palette, TileGrid
from vectorio import Rectangle
image, colours = Bitmap(8, 8, 4), Palette(4)
"""
_IDLE = """
class Shell:
    busy = False
    rows = (("here", 0, 0, 9, 9),)
    def save(self): pass
    def targets(self): return self.rows
    def silkscreen(self): return ()
shell = Shell()
shell.forms, shell.inputs = [shell], shell
while True: time.sleep(1)
"""


def boot(source, **options):
    return Rig(files={"code.py": (source + _IDLE).encode()}, **options)


def result_of(source):
    with boot(source) as rig:
        return rig.machine.reach(["result"], None)[0]


def test_the_device_gets_the_budget_in_one_piece_and_no_more(micropython):
    total = "import gc; print(gc.mem_alloc() + gc.mem_free())"
    bare = subprocess.check_output([micropython, "-X", f"heapsize={HEAP_BUDGET}", "-c", total])
    assert abs(int(bare) - usable(HEAP_BUDGET)) <= 256
    with boot("import time", heap=HEAP_BUDGET) as rig:
        live, largest_free, *_ = rig.machine.weigh()
    assert 0 < live < 3000
    assert usable(HEAP_BUDGET) - 8000 < largest_free < usable(HEAP_BUDGET)


def test_interned_names_cost_what_they_do_in_a_fresh_micropython(micropython):
    source = """import gc, time
gc.collect()
result = -gc.mem_alloc()
for n in range(1500): hasattr(gc, "name%d" % n)
gc.collect()
result += gc.mem_alloc()
"""
    bare = int(subprocess.check_output([micropython, "-c", source + "print(result)"]))
    assert abs(result_of(source) - bare) <= 768


def test_driving_the_device_leaves_no_garbage():
    source = """import gc, time
used, sleep = [0, 0], time.sleep
def sleep_and_look(seconds):
    used[bool(used[0])] = gc.mem_alloc()
    sleep(seconds)
time.sleep = sleep_and_look
"""
    with boot(source) as rig:
        for _ in range(20):
            rig.tap("here")
            rig.wait(1000)
        [(first, last)] = rig.machine.reach(["used"], None)
    assert first == last > 0


def test_the_result_does_not_depend_on_where_the_files_are(tmp_path, monkeypatch):
    weights = []
    for folder in (tmp_path / "a", tmp_path / ("long" * 40)):
        folder.mkdir()
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
        with Rig(heap=ROOMY_HEAP) as rig:
            weights.append(rig.machine.weigh())
    assert weights[0] == weights[1]


def test_stand_ins_weigh_what_a_64_bit_build_of_their_structs_would():
    blocks_of_32 = {
        "Bitmap(320, 320, 4)": 64 + 25600,
        "Bitmap(7, 22, 2)": 64 + 96,
        "Bitmap(1, 1, 2)": 64 + 32,
        "Group()": 64 + 32 + 32,
        "Palette(1)": 32 + 32,
        "Palette(2)": 32 + 64,
        "Palette(4)": 32 + 96,
        "Palette(16)": 32 + 384,
        "TileGrid(image, pixel_shader=colours)": 128,
        "Rectangle(pixel_shader=colours, width=1, height=1)": 64 + 96,
    }
    makers = ", ".join(f"lambda: {make}" for make in blocks_of_32)
    source = f"""{_START}
def weigh(make):
    kept = [None] * 6
    for index in range(6):
        if index == 2:
            gc.collect()
            used = gc.mem_alloc()
        kept[index] = make()
    gc.collect()
    return round((gc.mem_alloc() - used) / 4 / 32) * 32
result = [weigh(make) for make in ({makers})]
"""
    assert dict(zip(blocks_of_32, result_of(source))) == blocks_of_32


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ("image[8, 0] = 1", "IndexError"),
        ("image[0, 0] = 4", "ValueError"),
        ("fill_region(image, 0, 0, 9, 8, 1)", "ValueError"),
        ("blit(image, image, -1, 0)", "ValueError"),
        ("blit(Bitmap(8, 8, 2), image, 0, 0)", "ValueError"),
        ("TileGrid(image, pixel_shader=colours, tile_width=3)", "ValueError"),
        ("Group().x = 1.5", "TypeError"),
        ("layer = Group(); Group().append(layer); Group().append(layer)", "ValueError"),
        ("open('/saves.bin', 'r+b')", "OSError"),
        ("time.ticks_ms()", "AttributeError"),
        ("try: bytearray(300000)\nexcept Exception as error: pass", "MemoryError"),
        ("try: bytearray(300000)\nexcept (OSError, MemoryError): pass", "MemoryError"),
        ("import traceback; traceback.print_exception(KeyError())", "KeyError"),
        ("import sys; sys.exit()", "code.py ended"),
    ],
)
def test_a_fault_ends_the_run(mistake, error):
    with pytest.raises(DeviceFault, match=error):
        boot(_START + mistake)


def test_frames_are_added_up_through_calls_and_comprehensions():
    source = """import time
def leaf(a, b): return a + b
def branch():
    try: return [leaf(n, n) for n in (1, 2)]
    except KeyError: pass
branch()
"""
    with boot(source, heap=ROOMY_HEAP, count_frames=True) as rig:
        places, totals = zip(*rig.machine.deepest)
    assert [place.split()[1] for place in places] == ["<module>", "branch", "<listcomp>", "leaf"]
    assert totals[3] - totals[2] == 40  # 20 bytes, two arguments and two operands, rounded up


def test_the_pixel_count_agrees_with_the_simulators_bus():
    def play(handheld, count):
        handheld.open("montana", DEAL)
        before = count()
        for tap in tapped_moves("montana")[:6]:
            handheld.tap(tap.target)
        return count() - before

    with Handheld("pyportal") as simulated, Rig("pyportal", ROOMY_HEAP) as rig:
        sent = play(simulated, lambda: simulated.machine.panel.bus_bytes // 2)
        counted = play(rig, lambda: sum(frame.pixels for frame in rig.machine.frames))
    assert counted == pytest.approx(sent, rel=0.15)


def test_the_command_reports_a_heap_that_is_too_small(tmp_path, capsys):
    script = tmp_path / "script"
    script.write_text("tap Prefs\n")
    assert command.main([str(script), "--heap", "1024", "--trace"]) == 0
    assert "1: tap Prefs" in capsys.readouterr().out
    assert command.main([str(script), "--heap", "64"]) == 1
    assert "MemoryError" in capsys.readouterr().err


def test_the_command_finds_what_a_board_cannot_do_in_an_added_game(tmp_path, capsys):
    games = shutil.copytree(Path(__file__).parents[2] / "examples/sir_tommy", tmp_path / "mine")
    with (games / "engine/sir_tommy.py").open("a") as rules:
        rules.write("def apply(position, move):\n    del position[-1]\n")
    script = tmp_path / "script"
    script.write_text("open sir-tommy 1\ntap deck\n")
    assert command.main([str(script), "--games", str(games)]) == 1
    assert "doesn't support item deletion" in capsys.readouterr().err


def test_a_script_sets_the_options_of_a_rule_files_game():
    with Rig("pyportal", ROOMY_HEAP) as rig:
        rig.open("spider", 1, "suits=2")
        assert rig.shell.app.game.chosen("suits") == "2"
        with pytest.raises(BadInput, match="choose from 1, 2, 4"):
            rig.open("spider", 1, "suits=3")


def test_bad_input_is_refused_before_anything_is_measured(tmp_path, capsys, monkeypatch):
    assert command.main([str(tmp_path / "missing")]) == 2
    assert cli.main(["benchmark", "--board", "abacus"]) == 2
    monkeypatch.setenv("MICROPYTHON", str(tmp_path / "missing"))
    assert cli.main(["benchmark"]) == 2
    script, board, interpreter = capsys.readouterr().err.splitlines()
    assert "cannot read" in script
    assert "abacus" in board
    assert "MICROPYTHON" in interpreter


def test_ctrl_c_which_ends_micropython_too_is_not_taken_for_a_fault():
    with pytest.raises(KeyboardInterrupt), boot(_START) as rig:
        rig.machine._process._process.kill()
        raise KeyboardInterrupt
