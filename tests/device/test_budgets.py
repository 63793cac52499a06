"""The real program under MicroPython. `python -m pocket_patience.rig` shows where memory goes."""

import pytest

from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.rig import measures, staging
from pocket_patience.rig.handheld import ROOMY_HEAP, STACK_BUDGET, Rig
from pocket_patience.text_games import notation
from pocket_patience.virtual.boards import BOARDS

pytestmark = pytest.mark.usefixtures("micropython")

# The first FeatherWing's touch driver is the largest.
EVERY_BOARD = [*BOARDS, "featherwing-35-v1"]
NOT_ON_THE_TOUR = {"lib/palmtop/trouble.py"}


@pytest.fixture(scope="module")
def counted_tour(micropython):
    with Rig("titano", ROOMY_HEAP, count_frames=True, weigh_imports=True) as rig:
        measures.play(rig, measures.read_script())
    return rig.machine


def assert_fits_the_stack(deepest):
    assert deepest[-1][1] <= STACK_BUDGET, "\n".join(f"{n:5} {place}" for place, n in deepest)


@pytest.mark.parametrize("board", EVERY_BOARD)
def test_report_7_what_is_deployed_tours_every_screen_in_the_capped_heap(board):
    with Rig(board) as rig:
        measures.play(rig, measures.read_script())
        # To HotSync and back. Any other restart would tidy the heap.
        assert rig.machine.boots == (1 if board == "cyd" else 3)


def test_the_tour_loads_every_module_of_the_apps(counted_tour):
    loaded = {content[0] for kind, content in counted_tour.imports if kind == "importing"}
    missed = {
        path
        for path in staging.program("titano")
        if path.startswith(("lib/apps/", "lib/palmtop/", "engine/")) and path.endswith(".py")
        if not path.endswith("__init__.py")
        if path.removeprefix("lib/").removesuffix(".py").replace("/", ".") not in loaded
    }
    assert missed == NOT_ON_THE_TOUR, f"add these screens to {measures.TOUR.name}"


def test_the_nvm_store_with_buttons_a_battery_and_a_warning_fits_the_heap():
    files = dict(staging.program("titano"))
    del files["boot.py"]  # so the drive stays read-only
    settings = {"PATIENCE_KEY_A": "D3", "PATIENCE_BATTERY": "A2"}
    with Rig(files=files, settings=settings) as rig:
        assert rig.shell.board.store.kind == "nvm"
        for game in notation.GAMES:
            rig.open(game, DEAL)
            rig.tap(tapped_moves(game)[0].target)
            rig.tap("Find")
            rig.shell.open("palmtop.trouble.Trouble", "battery")
            rig.settle()
            rig.tap("OK")


def test_report_8_200_games_and_dialogs_leave_the_heap_as_it_was():
    openings = {game: tapped_moves(game)[0].target for game in notation.GAMES}

    def play_games(each):
        for game, opening in openings.items():
            rig.open(game)
            later, begin = rig.shell.later, rig.shell.app.begin
            for _ in range(each):
                later(begin, DEAL)
                rig.settle()
                rig.tap(opening)
                rig.tap("New")
                rig.tap("Yes")
        return rig.machine.weigh()

    with Rig() as rig:
        play_games(1)
        before = play_games(1)
        after = play_games(67)
        rig.tap("Applications")
        at_home = rig.machine.weigh()
    assert after.modules == before.modules
    # One block lost a game would be 6,400 bytes. A stale word on the C stack may hold a few.
    assert after.live <= before.live + 512
    assert after.largest_free >= 160 * 160 * 2 // 8  # a Palm's screen, beside the open game
    assert at_home.largest_free >= 320 * 320 * 2 // 8  # another like the one in use


def test_report_9_labels_load_no_glyphs_and_cold_screens_fit_the_stack(counted_tour):
    assert_fits_the_stack(counted_tour.deepest)
    with Rig() as rig:
        rig.open("montana", DEAL)
        rig.machine.opened.clear()
        for code in range(32, 127):
            assert rig.shell.screen.bold.measure(chr(code)) > 0
        assert rig.machine.opened == []
        assert rig.shell.screen.bold.load_glyphs is None


def test_report_10_the_deepest_imports_and_events_fit_the_stack(counted_tour):
    assert_fits_the_stack(counted_tour.deepest)
    # The first FeatherWing has the deepest start-up and the deepest touch driver.
    lines = ["tap Menu", "tap Help", "open montana 1", "tap Find", "key power", "tap 80 80"]
    assert_fits_the_stack(measures.deepest_stack("featherwing-35-v1", list(enumerate(lines, 1))))
