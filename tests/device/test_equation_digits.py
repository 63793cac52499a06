import random
import subprocess
import sys

from engine.equations.tokens import FUNCTIONS
from pocket_patience.common.paths import device_root

_WORK_OUT = """
import sys
from engine.equations.evaluator import Sheet
from engine.equations.parser import parse
for line in sys.stdin:
    for x, degrees in (("-1.5e3", True), ("-.07", False)):
        sheet = Sheet(parse(line), {"x": x}, degrees, {})
        list(sheet.work())
        print(sheet.shown("y"))
"""


def test_micropython_shows_the_same_digits_as_the_desktop(micropython):
    chance = random.Random(1)
    atoms = ("x", "pi", "-e", "0", "090", ".3", "-2", "1e-30", "7.25E+21", "(1/3*3-1)")

    def term():
        first, second = chance.choices(atoms, k=2)
        return f"{chance.choice(FUNCTIONS)}({first}{chance.choice('+-*/^')}{second})"

    lines = "".join(f"y = {term()} {chance.choice('+-*/^')} {term()}\n" for _ in range(1500))
    board, desktop = (
        subprocess.check_output(
            [*python, "-c", _WORK_OUT], input=lines, cwd=device_root(), text=True
        ).splitlines()
        for python in ([micropython], [sys.executable, "-B"])
    )
    assert board == desktop
    assert len(set(board)) > 500
