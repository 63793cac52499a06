"""What a script needs of the heap and the stack."""

import itertools
import random
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pocket_patience.common.text_input import numbered_lines
from pocket_patience.driving import script
from pocket_patience.rig.handheld import HEAP_BUDGET, ROOMY_HEAP, Rig
from pocket_patience.rig.interpreter import micropython
from pocket_patience.rig.process import DeviceFault

Lines = Sequence[tuple[int, str]]
MakeRig = Callable[..., Rig]  # `Rig`, or a `partial` of it with added games or other files
TOUR = Path(__file__).with_name("tour.txt")
K = 1024


def read_script(file: Path = TOUR) -> Lines:
    with script.open_file(file) as stream:
        return list(numbered_lines(stream))


def shuffled(lines: Lines, seed: int) -> Lines:
    """A tour in another order. Its last two paragraphs need the others first, and stay last."""
    runs = itertools.groupby(lines, lambda line: bool(line[1]))
    paragraphs = [list(run) for written, run in runs if written]
    free = paragraphs[:-2]
    random.Random(seed).shuffle(free)
    return list(itertools.chain(*free, *paragraphs[-2:]))


def play(rig: Rig, lines: Lines, after_line: Callable[[str], None] | None = None) -> None:
    """Obey a script. A fault is raised with the line that met it."""
    for number, line in lines:
        try:
            restarts = rig.machine.restarts
            script.run(rig, [(number, line)])
            if rig.machine.restarts > restarts:  # a short `wait` may end before the start does
                rig.settle()
        except DeviceFault as fault:
            raise DeviceFault(f"line {number}: {line}\n{fault}") from None
        if after_line and line and not line.startswith("#"):
            after_line(f"{number}: {line}")


def least_heap(board: str, lines: Lines, make_rig: MakeRig = Rig) -> int:
    """A heap that passes where 1K less does not. Fragmentation may fail a slightly larger one."""

    def passes(size: int) -> bool:
        try:
            with make_rig(board, size * K) as rig:
                play(rig, lines)
        except DeviceFault as fault:
            if size * K >= ROOMY_HEAP or "MemoryError" not in str(fault):
                raise
            return False
        return True

    return K * _least(passes, HEAP_BUDGET // K)


def deepest_stack(board: str, lines: Lines, make_rig: MakeRig = Rig) -> list[tuple[str, int]]:
    """The calls in progress when the stack was fullest, each with the bytes up to its end."""
    with make_rig(board, ROOMY_HEAP, count_frames=True) as rig:
        play(rig, lines)
    return rig.machine.deepest


def kept_by_imports(board: str, lines: Lines, make_rig: MakeRig = Rig) -> dict[str, int]:
    """The bytes that each module kept when first imported, without the modules that it imports."""
    with make_rig(board, ROOMY_HEAP, weigh_imports=True) as rig:
        play(rig, lines)
    kept: dict[str, int] = {}
    under_way: list[tuple[str, int]] = []
    nested = [0]
    for kind, (subject, free) in rig.machine.imports:
        if kind == "importing":
            under_way.append((subject, free))
            nested.append(0)
            continue
        name, free_before = under_way.pop()
        own = free_before - free - nested.pop()
        nested[-1] += free_before - free
        if subject:
            kept.setdefault(name, own)
    return kept


def needed_to_compile(source: bytes) -> int:
    """The least heap in which a fresh MicroPython compiles this source."""
    with TemporaryDirectory() as folder:
        Path(folder, "m.py").write_bytes(source)

        def compiles(size: int) -> bool:
            command = [str(micropython()), "-X", f"heapsize={size}K", "-X", "compile-only", "m.py"]
            result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
            return not result.returncode or b"SyntaxError" in result.stdout + result.stderr

        return K * _least(compiles, 24)


def _least(passes: Callable[[int], bool], guess: int) -> int:
    low, high, step = guess, guess, 16
    if passes(guess):
        while (low := max(high - step, 0)) and passes(low):
            high = low
    else:
        while not passes(high := low + step):
            low, step = high, 2 * step
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if passes(middle) else (middle, high)
    return high
