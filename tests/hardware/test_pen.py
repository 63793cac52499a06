"""The pen filter and calibration, mostly through the touch chips."""

import itertools
import math
import random
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hardware.calibration import adopt_stored, calibrate
from hardware.pen import Pen
from pocket_patience.virtual.boards import BOARDS, Mounting
from pocket_patience.virtual.glass import Glass
from workbench import DOWN, MOVE, ONE_OF_EACH_TOUCH_CHIP, UP, Workbench

A, B = (60, 80), (180, 250)
TAP_A = [(DOWN, *A), (UP, *A)]
MOUNTINGS = [Mounting(*turn) for turn in itertools.product((False, True), repeat=3)]


@pytest.fixture(scope="module", params=ONE_OF_EACH_TOUCH_CHIP)
def bench(request, tmp_path_factory):
    with Workbench(tmp_path_factory.mktemp("data"), request.param) as bench:
        yield bench


def line(start, end, steps):
    return [
        tuple(a + (b - a) * step // steps for a, b in zip(start, end)) for step in range(steps + 1)
    ]


def ends(events):
    assert [event[0] for event in events] == [DOWN, *[MOVE] * (len(events) - 2), UP]
    return events[0][1:], events[-1][1:]


def test_two_agreeing_samples_are_a_tap_and_one_is_not(bench):
    assert bench.stroke(A, A) == bench.stroke(A, A, A) == TAP_A
    assert bench.stroke(A) == bench.stroke(A, B) == []


def test_report_1_wild_first_and_last_samples_still_tap_the_right_place(bench):
    wild = [
        (A[0] + 40 * math.cos(turn * math.pi / 4), A[1] + 40 * math.sin(turn * math.pi / 4))
        for turn in range(8)
    ]
    for first, last in itertools.product(wild, wild):
        assert bench.stroke(first, A, A, last) == TAP_A
        assert bench.stroke(first, A, last) == []


def test_contact_that_settles_in_steps_taps_where_it_rests(bench):
    assert bench.stroke((A[0] + 40, A[1]), (A[0] + 20, A[1]), A, A) == TAP_A


def test_a_spike_in_a_held_stroke_moves_nothing(bench):
    assert bench.stroke(A, A, B, A, A, (20, 20), None, (22, 22), A) == TAP_A


def test_report_2_a_stale_fifo_sample_does_not_press_the_previous_button(tmp_path):
    with Workbench(tmp_path, "featherwing-24-v1") as bench:
        for stale in (1, 2, 20):
            assert bench.stroke(A, A, A) == TAP_A
            bench.circuit.spi_chips[1].fifo.extend([bench.glass.raw(*A)] * stale)
            assert bench.stroke(B, B, B) == [(DOWN, *B), (UP, *B)]
        bench.circuit.spi_chips[1].fifo.extend([bench.glass.raw(*A)] * 5)
        assert bench.feed() == []


def test_report_3_a_stuck_axis_neither_moves_nor_drops_nor_taps(bench):
    a, b = bench.glass.raw(*A), bench.glass.raw(*B)
    for stuck in ((0, b[1]), (4095, b[1]), (b[0], 0), (b[0], 4095)):
        assert bench.feed(*[stuck] * 10) == []
        assert bench.feed(a, a, *[stuck] * 10, b, b, stuck) == [(DOWN, *A), (MOVE, *B), (UP, *B)]


@pytest.mark.parametrize("steps", [2, 3, 5, 8, 40, 200])
def test_a_drag_is_followed_at_any_speed(bench, steps):
    start, end = ends(bench.stroke(A, *line(A, B, steps)))
    assert start == A
    assert math.dist(end, B) < 2


@pytest.mark.parametrize("steps", [3, 4])
def test_a_drag_that_never_rests_starts_at_its_first_sample(bench, steps):
    assert ends(bench.stroke(*line(A, B, steps))) == (A, B)


def test_a_drag_survives_a_brief_loss_of_contact_but_not_a_lift(bench):
    way = line(A, B, 10)
    assert ends(bench.stroke(A, *way[:5], *[None] * 4, *way[5:], B)) == (A, B)
    events = bench.stroke(A, *way[:5], *[None] * 5, B, B)
    assert [event[0] for event in events].count(UP) == 2


def test_a_tap_ends_twenty_milliseconds_after_the_lift(bench):
    bench.touch(*A)
    bench.advance(50)
    bench.lift()
    bench.advance(10)
    assert bench.board.pen.is_down
    bench.advance(10)
    assert bench.taken("pen") == TAP_A


def test_places_past_the_edge_are_clamped(bench):
    bottom = bench.panel.height - 1
    assert bench.stroke(*[(-5, bottom + 5)] * 2) == [(DOWN, 0, bottom), (UP, 0, bottom)]


def noisy_tap(chance, glass, x, y):
    """The noise model that docs/boards.md states."""
    samples = []
    count = chance.randint(6, 15)
    for index in range(count):
        dx, dy = chance.gauss(0, 1.5), chance.gauss(0, 1.5)
        if index in (0, count - 1) and chance.random() < 0.5:
            angle, reach = chance.uniform(0, math.tau), chance.uniform(20, 60)
            dx, dy = reach * math.cos(angle), reach * math.sin(angle)
        sample = list(glass.raw(x + dx, y + dy))
        if chance.random() < 0.03:
            sample[chance.randrange(2)] = chance.choice((0, 4095))
        samples.append(None if chance.random() < 0.01 else tuple(sample))
    return samples + [None] * 5


@pytest.mark.parametrize("name", ["titano", "cyd"])
def test_ten_thousand_noisy_taps_hit_their_montana_cards(tmp_path, name):
    chance = random.Random(1)
    hits = 0
    with Workbench(tmp_path, name) as bench:
        pen, scale = bench.board.pen, bench.panel.width / 160
        for _ in range(10_000):
            left, top = 2 + 12 * chance.randrange(13), 18 + 30 * chance.randrange(4)
            x, y = (left + chance.uniform(4, 8)) * scale, (top + chance.uniform(9, 18)) * scale
            bench.glass.queued.extend(noisy_tap(chance, bench.glass, x - 0.5, y - 0.5))
            events = []
            while bench.glass.queued:
                if event := pen.poll():
                    assert left <= pen.x // scale < left + 12
                    assert top <= pen.y // scale < top + 27
                    events.append(event)
            hits += events.count(UP) == 1
    assert hits >= 9_990


def corners(width, height):
    return list(itertools.product((0, width - 1), (0, height - 1)))


def targets(width):
    units = (10, 10), (150, 150), (10, 150), (120, 30)
    return [(x * width // 160, y * width // 160) for x, y in units]


def taps_on(bench, pixels):
    raws = []
    for pixel in pixels:
        assert bench.stroke(pixel, pixel), "events come even before calibration"
        raws.append((bench.board.pen.raw_x, bench.board.pen.raw_y))
    return raws


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("mounting", MOUNTINGS)
def test_report_4_corners_map_within_2_px_for_every_mounting_and_rotation(mounting, rotation):
    width, height = (320, 480) if rotation % 180 else (480, 320)
    glass = Glass(SimpleNamespace(width=320, height=480, rotation=90), mounting)

    def raw(x, y):
        turned = {90: (x, y), 0: (y, 479 - x), 270: (319 - x, 479 - y), 180: (319 - y, x)}
        return glass.raw(*turned[rotation])

    pen = Pen(glass.sample, width, height)
    board = SimpleNamespace(pen=pen, display=pen, mounting=b"", store=Mock())
    pixels = targets(320)
    assert calibrate(board, [raw(*pixel) for pixel in pixels], pixels)
    for corner in corners(width, height):
        glass.queued.extend([raw(*corner)] * 2 + [None] * 2)
        assert [pen.poll() for _ in range(4)] == [0, DOWN, 0, UP]
        assert math.dist((pen.x, pen.y), corner) <= 2


@pytest.mark.parametrize("rotation", [90, 270])
@pytest.mark.parametrize("mounting", MOUNTINGS[::3])
def test_a_first_boot_is_calibrated_by_taps_and_remembers_it(tmp_path, mounting, rotation):
    board = replace(BOARDS["pico"], mounting=mounting)
    with Workbench(tmp_path, board, calibrated=False, ROTATION=rotation) as bench:
        assert not bench.board.pen.calibrated
        assert bench.board.calibrate(taps_on(bench, targets(240)), targets(240))
        bench.power_on()
        assert bench.board.pen.calibrated
        for corner in corners(240, 320):
            assert math.dist(ends(bench.stroke(corner, corner))[1], corner) <= 2


def test_a_calibration_is_not_used_at_another_rotation_or_from_a_newer_version(tmp_path):
    with Workbench(tmp_path) as bench:
        record = bench.board.store.load("calibration")
    with Workbench(tmp_path, calibrated=False, ROTATION=270) as bench:
        assert not bench.board.pen.calibrated
    with Workbench(tmp_path, calibrated=False) as bench:
        assert bench.board.pen.calibrated
        bench.board.store.save("calibration", b"\2" + record[1:])
        bench.power_on()
        assert not bench.board.pen.calibrated


def test_careless_sets_of_taps_are_refused_and_change_nothing(bench):
    pixels = targets(bench.panel.width)
    careless = [
        [A] * 4,
        line(A, B, 3),
        [pixels[1], pixels[0], *pixels[2:]],
        [(100 + x // 20, 100 + y // 20) for x, y in pixels],
        [(x // 4, y // 4) for x, y in pixels],  # which agree, but no touch sheet lies like that
        [(x // 2 + y // 2, y) for x, y in pixels],
    ]
    for missed in range(4):
        careless.append([(x, y + 20 * (at == missed)) for at, (x, y) in enumerate(pixels)])
    stored = bench.board.store.load("calibration")
    for taps in careless:
        assert not bench.board.calibrate(taps_on(bench, taps), pixels)
    assert bench.board.store.load("calibration") == stored
    assert bench.stroke(A, A) == TAP_A


class SmallInt(int):
    """Fails where a board would make a long int."""

    def __new__(cls, value):
        assert -(2**30) <= value < 2**30
        return super().__new__(cls, value)


def checked(name):
    return lambda *operands: SmallInt(getattr(int, name)(*operands))


for operator in ("add", "radd", "sub", "rsub", "mul", "rmul"):
    setattr(SmallInt, f"__{operator}__", checked(f"__{operator}__"))
SmallInt.__divmod__ = lambda *operands: tuple(map(SmallInt, int.__divmod__(*operands)))

raw_values = st.integers(0, 4095).map(SmallInt)


@given(st.lists(st.tuples(raw_values, raw_values), min_size=4, max_size=4))
@example([(SmallInt(x), SmallInt(y)) for x, y in ((0, 0), (4095, 4095), (0, 4095), (3217, 585))])
@example([(SmallInt(x), SmallInt(y)) for x, y in ((0, 0), (900, 900), (0, 900), (707, 129))])
@example([(SmallInt(12 * x), SmallInt(8 * y)) for x, y in targets(320)])
def test_any_taps_are_fitted_or_refused_in_small_ints(raws):
    pen = Pen(lambda: None, 320, 480)
    board = SimpleNamespace(pen=pen, display=pen, mode="play", mounting=b"titano 90", store=Mock())
    pen.adopt = Mock(wraps=pen.adopt)
    fitted = calibrate(board, raws, targets(320))
    saved = board.store.save.called
    assert fitted == pen.calibrated
    board.store.load.return_value = pen.adopt.call_args.args[0] if fitted else None
    adopt_stored(board, SimpleNamespace(name="titano", rotation=90, touch="resistive"))
    assert saved == (fitted and not board.store.report.called)  # just if the next start takes it
