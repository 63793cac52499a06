"""A rule file is the same game, or the same mistake, under MicroPython."""

import subprocess
import sys

from pocket_patience.common.paths import device_root
from rule_files import OTHERS, SHIPPED

_PLAY = """
import sys
from binascii import crc32
class NoScreen:
    Help = object
sys.path.append("lib")
sys.modules["palmtop.help"] = NoScreen
from engine.game import Game
from apps.patience.help import paragraphs
from engine.patience.reader import Mistake, read
from engine.patience.refusals import refusal
for path in sys.argv[1:]:
    try:
        rules = read(path)
    except Mistake as mistake:
        print(mistake.line, mistake.text)
        continue
    game = Game(rules)
    game.start(1)
    position, piles = game.position, len(rules.names)
    print(rules.NAME, rules.EDITION, crc32(" ".join(paragraphs(rules, position)).encode()))
    for turn in range(40):
        moves = game.moves()
        why = refusal(rules, position, turn % piles, 1, turn * 7 % piles)
        print(moves, rules.quick_move(position), why, crc32(rules.visible(position)))
        if moves:
            game.play(moves[turn % len(moves)])
    assert rules.possible(position)
"""
GAME = "columns: 7\ndeal: 3 rounds\n"
ODD = (
    ("\ufeff" + GAME + "Build:\xa0“Down”\nhelp: Réussite…").replace("\n", "\r").encode(),
    (GAME + "help: Réussite").encode("latin-1"),
    GAME.encode("utf-16"),
    (GAME + "spacés: kings").encode(),
    (GAME + "cells: ²").encode(),
    (GAME + "build: sideways").encode(),
    (GAME + "homes: whole runs").encode(),
    (GAME + "top row: homes, deck, waste\noption draw: un = 1, très = 3").encode(),
)


def printed(python, paths):
    command = [python, "-c", _PLAY, *paths]
    done = subprocess.run(command, cwd=device_root(), capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr)[-1000:].decode()
    return done.stdout.splitlines()


def test_both_pythons_agree(micropython, tmp_path):
    for index, data in enumerate(ODD):
        (tmp_path / f"{index}.txt").write_bytes(data)
    paths = SHIPPED + OTHERS + sorted(tmp_path.iterdir())
    assert printed(micropython, paths) == printed(sys.executable, paths)
