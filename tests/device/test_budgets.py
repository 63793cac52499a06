"""The real program under MicroPython. `python -m pocket_patience.rig` shows where memory goes."""

import pytest

from engine import statistics
from engine.equations import book
from engine.game import HISTORY_LIMIT
from engine.marks import HINTED
from engine_games import loaded
from pocket_patience.benchmark.moves import DEAL, tapped_moves
from pocket_patience.driving.places import middle_of
from pocket_patience.rig import measures, staging
from pocket_patience.rig.full_stores import full_records, with_full_stores
from pocket_patience.rig.handheld import (
    FIRST_GROWTH,
    HEAP_BUDGET,
    HEAP_NEEDED,
    ROOMY_HEAP,
    STACK_BUDGET,
    Rig,
)
from pocket_patience.text_games import notation
from pocket_patience.virtual.boards import BOARDS

pytestmark = pytest.mark.usefixtures("micropython")

# One of each density and touch driver. The first FeatherWing's is the largest.
TOURED = ["featherwing-35-v1", "pico", "featherwing-24", "featherwing-35-cap", "cyd", "titano"]
# In this the `pico` has about as much room as the emulated Pico has. A byte there is 1.75 here.
PICO = 249 * 1024
LESS_8_KB, LESS_16_KB, LESS_24_KB = (PICO - int(1.75 * 1024 * less) for less in (8, 16, 24))
MISSED = pytest.mark.xfail(reason="a missed budget: see docs/budgets.md", strict=True)
LARGEST_REQUEST = 1024  # a coach's list of 128 words
# Loaded only by a fault, an old or odd save, a dead end or an added game. Other tests load them.
NOT_ON_THE_TOUR = {
    *(
        f"engine/checks/{name}.py"
        for name in ("columns", "four_column", "four_kings", "freecell", "klondike")
    ),
    "engine/coaches/plain.py",
    "engine/dead_end.py",
    "engine/editions.py",
    "engine/klondike_finish.py",
    "engine/migration.py",
    *(
        f"engine/patience/{name}.py"
        for name in ("planning", "reader", "sense", "spelling", "wording")
    ),
    "lib/apps/patience/reading.py",
    "lib/palmtop/sign.py",
    "lib/palmtop/typed_icon.py",
}


def assert_fits_the_stack(deepest):
    assert deepest[-1][1] <= STACK_BUDGET, "\n".join(f"{n:5} {place}" for place, n in deepest)


def restarts_in_the_tour(board, heap, seed):
    """A second failure on a fresh heap, which the player would be told of, is raised."""
    with Rig(board, heap, files=with_full_stores(board), may_run_out=True) as rig:
        measures.play(rig, measures.shuffled(measures.read_script(), seed))
    return rig.machine.restarts


@pytest.mark.parametrize(("seed", "board"), list(enumerate(TOURED)))
def test_the_tour_restarts_once_at_most_with_every_store_full_in_any_order(seed, board):
    """The budget is none: docs/budgets.md says why it is missed."""
    heap = PICO if board in ("pico", "cyd") else HEAP_NEEDED
    assert restarts_in_the_tour(board, heap, seed) <= 1


@MISSED
def test_the_tour_fits_the_heap_budget():
    assert restarts_in_the_tour("titano", HEAP_BUDGET, 0) == 0


@MISSED
def test_with_16_kb_less_the_tour_restarts_four_times_at_most():
    assert restarts_in_the_tour("pico", LESS_16_KB, len(TOURED)) <= 4


@pytest.mark.parametrize("game", notation.GAMES)
def test_with_24_kb_less_a_python_game_opens_plays_and_hints_with_one_restart_at_most(game):
    with Rig("pico") as roomy:  # listing a table's targets takes heap that a player's tap does not
        roomy.open(game, DEAL)
        move, find = (middle_of(n, roomy.targets()) for n in (tapped_moves(game)[0].target, "Find"))
    with Rig("pico", LESS_24_KB, files=with_full_stores("pico"), may_run_out=True) as rig:
        rig.wait(1000)
        rig.open(game, DEAL)
        rig.tap(move)
        rig.tap(find)
        rig.wait(5000)
        assert rig.shell.app.game.done > 0
        assert rig.shell.app.game.marks & HINTED
        assert rig.machine.restarts <= 1


def test_a_script_waits_for_a_restart_that_comes_in_a_raw_stroke():
    with Rig("featherwing-35-v1", may_run_out=True) as rig:  # whose touch driver sleeps at a start
        rig.open("montana", 1)
        rig.machine.squeeze(0)
        measures.play(rig, list(enumerate(["down 5H", "wait 100", "up", "wait 10", "tap Find"])))
        assert rig.machine.restarts == 1 and rig.shell.app.game.marks & HINTED


def test_each_dialog_of_the_largest_game_comes_back_from_a_restart_and_takes_the_tap():
    dialogs = (
        "Options,Statistics,Choice,All Games,Last Games,Scroll Down,Tips,Done,OK,Reset,No,OK",
        "Options,Settings,Tips,Done,OK",
        "Deal Number,Tips,Done,Cancel",
    )
    with Rig("pico", PICO, files=with_full_stores("pico"), may_run_out=True) as rig:
        for name in ("Prefs", "Screen", "Four Colours", "Applications", "Pyramid"):
            rig.tap(name)
        taps = [name for way in dialogs for name in ("Menu", *way.split(","))]
        for name in taps:
            place = middle_of(name, rig.targets())
            rig.machine.squeeze(768)
            rig.tap(place)
            rig.machine.release()
        assert (rig.look()["app"], "Undo" in rig.look()["targets"]) == ("pyramid", True)
        assert rig.machine.restarts > len(taps) // 2


@pytest.mark.parametrize("board", sorted(set(BOARDS) - set(TOURED)))
def test_every_other_board_fits_its_largest_game_and_dialog(board):
    lines = [
        "open freecell 1",
        "tap Find",
        "wait 5000",
        "tap Menu",
        'tap "Deal Number"',
        "tap Tips",
    ]
    with Rig(board) as rig:
        measures.play(rig, list(enumerate(lines, 1)))
        assert "Done" in rig.look()["targets"]


@pytest.mark.parametrize("app", ["Equations", "Calculator", "Pyramid", "Self-Test"])
def test_with_8_kb_less_a_start_into_an_app_has_room_to_load_its_names(app):
    with Rig("pico", LESS_8_KB, may_run_out=True) as rig:
        rig.tap(app)
        rig.wait(11_000)
        opened, restarts = rig.look()["app"], rig.machine.restarts
        rig.reboot()
        assert (rig.look()["app"], rig.machine.restarts) == (opened, restarts)
        assert opened != "launcher"


@pytest.mark.parametrize(("heap", "taken"), [(PICO, True), (LESS_8_KB, False)])
def test_the_step_of_names_is_taken_early_only_where_it_leaves_room_for_pyramid(heap, taken):
    with Rig("pico", heap) as rig:
        rig.tap("Pyramid")
        assert (rig.machine.weigh().names >= FIRST_GROWTH) == taken


def test_the_stores_of_that_tour_are_full():
    records = full_records()
    for name in ("montana", "klondike", "freecell"):  # the other two cannot go round in circles
        game = loaded(notation.rules_of(name), records[name])
        assert (game.done, len(statistics.recent(game))) == (HISTORY_LIMIT, 20)
    equations = book.Book()
    assert equations.read([records["equations"]])
    assert (len(equations.entries), equations.size()) == (book.MOST_EQUATIONS, book.TEXT_BYTES)


@pytest.mark.parametrize("way", ["key", "tap"])
def test_keys_let_passing_code_go_as_a_touch_does_but_keep_their_own(way):
    # With so little, the heap is short all through the game.
    with Rig("pico", LESS_16_KB, may_run_out=True, weigh_imports=True) as rig:
        rig.open("spider", 1)
        rig.key("right")
        rig.key("a")  # on a home, which is refused
        assert "engine.patience.refusals" in rig.machine.weigh().modules
        rig.machine.imports.clear()
        getattr(rig, way)("right" if way == "key" else "key-right")
        assert rig.machine.imports == []
        after = rig.machine.weigh().modules
        assert ("engine.patience.refusals" in after, "apps.table.cursor" in after) == (False, True)


def test_a_closed_game_leaves_nothing_behind():
    def after_visiting(app):
        for name in (app, "Applications", "Prefs"):
            rig.tap(name)
        live = rig.machine.weigh().live
        rig.tap("Applications")
        return live

    with Rig() as rig:
        after_visiting("FreeCell")  # which interns its names
        assert after_visiting("FreeCell") <= after_visiting("HotSync") + 512


def test_the_tour_fits_the_stack_and_loads_every_module_of_the_apps():
    with Rig("titano", ROOMY_HEAP, count_frames=True) as rig:
        measures.play(rig, measures.read_script())
    assert_fits_the_stack(rig.machine.deepest)
    missed = {
        path
        for path in staging.program("titano")
        if path.startswith(("lib/apps/", "lib/palmtop/", "engine/")) and path.endswith(".py")
        if not (path.endswith("__init__.py") or path in rig.machine.ran)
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


def test_200_games_and_dialogs_leave_the_heap_as_it_was():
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
        after = play_games(40)
    assert set(after.modules) <= set(before.modules)
    # One block lost a game would be 6,400 bytes. A stale word on the C stack may hold a few.
    assert after.live <= before.live + 512
    # Nor is the heap so broken up that a game lacks the largest block that one asks for. The rig
    # has also raised any MemoryError on the way, so there was no restart to tidy it.
    assert after.largest_free >= LARGEST_REQUEST


def test_text_loads_no_glyphs():
    with Rig(heap=ROOMY_HEAP) as rig:
        rig.open("montana", DEAL)
        rig.machine.opened.clear()
        rig.shell.screen.text("".join(map(chr, range(32, 127))), 0, 0, True)
        rig.tap("5H")  # which changes a counter
        assert rig.machine.opened == []


def test_the_deepest_imports_and_events_fit_the_stack():
    # The first FeatherWing has the deepest start-up and the deepest touch driver.
    lines = ["tap Menu", "tap Help", "open montana 1", "tap Find", "key power", "tap 80 80"]
    assert_fits_the_stack(measures.deepest_stack("featherwing-35-v1", list(enumerate(lines, 1))))
