import gc
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from pocket_patience.common.paths import expose_engine

expose_engine()
sys.path.append(str(Path(__file__).parent / "support"))
sys.path.append(str(Path(__file__).parents[1] / "tools"))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest go first, or one worker would still be at one when the others had finished."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/device/", "tests/sim/web/")))


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks through all the tests
    gc.set_threshold(50_000)  # at the usual 700, each boot's modules are walked three times over


@pytest.fixture
def switch_on():
    """Makes handhelds, and fails the test if the device code faults on any of them."""
    from pocket_patience.driving.handheld import Handheld

    with ExitStack() as stack:
        made = []

        def make(*args, **kwargs):
            made.append(stack.enter_context(Handheld(*args, **kwargs)))
            return made[-1]

        yield make
        assert not any(each.machine.faults for each in made)


@pytest.fixture
def handheld(switch_on):
    return switch_on("titano")


@pytest.fixture(params=["titano", "pyportal"], ids=["2x", "1.5x"])
def each_density(request, switch_on):
    return switch_on(request.param)
