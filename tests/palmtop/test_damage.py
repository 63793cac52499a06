"""The list of rectangles that the panel has yet to be sent."""

import importlib.util
import itertools
import random
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from pocket_patience.common.paths import device_root


@pytest.fixture(scope="module")
def damage():
    spec = importlib.util.spec_from_file_location("d", device_root() / "lib/palmtop/damage.py")
    module = importlib.util.module_from_spec(spec)
    with mock.patch.dict(sys.modules, micropython=SimpleNamespace(const=int)):
        spec.loader.exec_module(module)
    return module


@pytest.fixture
def add(damage):
    return damage.add


def cells(left, top, right, bottom):
    return set(itertools.product(range(left, right), range(top, bottom)))


def test_all_that_is_painted_is_listed_and_nothing_twice(add):
    chance = random.Random(1)
    for _ in range(300):
        damage, painted = [], set()
        for _ in range(chance.randint(1, 8)):
            x, y = 3 * chance.randrange(16), 3 * chance.randrange(16)
            corners = x, y, x + 3 * chance.randint(1, 8), y + 3 * chance.randint(1, 8)
            known = add(damage, *corners)
            painted |= cells(*corners)
            listed = [cell for each in damage for cell in cells(*each)]
            assert len(listed) == len(set(listed))
            assert painted | cells(*known) <= set(listed)


def test_distant_changes_and_a_menu_under_its_bar_stay_apart(add):
    damage = []
    add(damage, 0, 0, 240, 24)
    add(damage, 3, 18, 120, 150)
    add(damage, 210, 210, 240, 240)
    assert damage == [(0, 0, 240, 24), (3, 24, 120, 150), (210, 210, 240, 240)]


def test_a_rectangle_is_taken_out_only_of_one_that_holds_it(damage):
    listed = [(0, 0, 30, 30), (30, 0, 60, 9)]
    damage.without(listed, 24, 3, 36, 6)
    assert listed == [(0, 0, 30, 30), (30, 0, 60, 9)]
    damage.without(listed, 3, 6, 12, 30)
    left = [cell for each in listed for cell in cells(*each)]
    assert sorted(left) == sorted(cells(0, 0, 30, 30) - cells(3, 6, 12, 30) | cells(30, 0, 60, 9))
