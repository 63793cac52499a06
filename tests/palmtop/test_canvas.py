"""What the canvas paints where no screen of ours would show a fault."""

from random import Random

import pytest


@pytest.mark.parametrize("theme", [0, 2])
def test_a_box_has_the_same_pixels_with_no_observer(each_density, theme):
    """A board takes the quick way with a box, which the simulator's reader of text turns off."""
    screen, chance = each_density.shell.screen, Random(theme)
    observers = each_density.machine.modules["palmtop.canvas"].observers
    screen.use_theme(theme)
    assert screen.tinted == bool(theme)
    boxes = [
        (
            (chance.randrange(-5, 150), chance.randrange(-5, 150), *chance.choices(range(40), k=2)),
            chance.randrange(5),
            *chance.choices(range(5), k=2),
            chance.randrange(3),
            chance.random() < 0.3,
        )
        for _ in range(300)
    ]

    def pictures():
        for first in range(0, len(boxes), 30):
            screen.fill(0, 0, 160, 160)
            for box in boxes[first : first + 30]:
                screen.box(*box)
            screen.refresh()
            yield each_density.machine.panel.rgb()

    observed = list(pictures())
    observers.clear()
    assert list(pictures()) == observed


def test_a_word_processors_marks_are_painted_as_plain_ones(handheld):
    font = handheld.shell.screen.standard
    assert font.encode("“It’s\xa0−1” — ‘é’") == font.encode("\"It's -1\" - '?'")  # noqa: RUF001
