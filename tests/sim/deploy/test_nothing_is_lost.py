"""Seeded sequences of all that an owner does to a board, against a plain model.

The real program is deployed to a folder, which is also the board's flash, and is booted from it.
"""

import io
import random
import shutil
from contextlib import redirect_stderr
from pathlib import Path

import pytest

from deploying import contents, put
from engine_games import loaded
from pocket_patience.commands.cli import main
from pocket_patience.common.paths import device_root
from pocket_patience.deploy.backups import read_backup
from pocket_patience.deploy.program import own_files
from pocket_patience.driving.handheld import Handheld
from pocket_patience.flash.block_driver import DIRECTORY_SECTOR
from pocket_patience.text_games.notation import rules_of

GAMES = ("four-column", "klondike")
EXAMPLE = Path(__file__).parents[3] / "examples/sir_tommy"
EDITED = "engine/cards.py"
FIRST_STEPS = [
    *["deploy_installed", "backup", "play", "backup", "buy_another_board", "deploy_installed"],
    *["restore", "play_before_the_first_reset", "backup", "restore", "play"],
]
SHUFFLED_STEPS = [
    *["backup", "restore", "play", "play_and_cut", "play_and_sleep"] * 2,
    *["deploy_installed", "deploy_clone", "add_file", "edit_module", "save_module_again"],
    *["play_and_pull_the_plug", "spell_in_nvm"],
]
LAST_STEPS = [
    *["deploy_installed", "edit_module", "deploy_clone", "play"],
    *["restore", "deploy_installed", "play"],
]


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    """The installed program, and a maker's clone: it has a game more, and a module has changed."""
    installed, clone = (
        put(tmp_path_factory.mktemp("tree"), own_files(device_root())) for _ in range(2)
    )
    shutil.copytree(EXAMPLE, clone, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__py*"))
    for path, line in (
        (EDITED, "JOKER = 52"),
        ("engine/game.py", "from engine.cards import JOKER"),
    ):
        (clone / path).write_text(f"{(clone / path).read_text()}\n{line}\n")
    return installed, clone


def state(game):
    return game.deal, game.made(), bytes(game.position), tuple(game.totals)


class Owner:
    """Each step acts on the board and on the model: `games`, `files`, `edits` and `backups`.

    The live saves are in nvm from a deploy with `--store nvm` until the first reset after a plain
    one. For just that long a computer must refuse to touch them.
    """

    def __init__(self, board, folder, trees, chance, monkeypatch):
        self.board, self.folder, self.drive = board, folder, folder / "drive"
        self.trees, self.chance, self.monkeypatch = trees, chance, monkeypatch
        self.games, self.files, self.edits, self.backups = {}, {}, [], []
        self.has_added_game = self.deployed_for_nvm = self.saves_in_nvm = False

    def run(self, *words):
        return main([str(word) for word in words])

    def is_refused_for_nvm(self, command, file):
        before = contents(self.drive)
        with redirect_stderr(io.StringIO()) as said:
            code = self.run(command, file, "--drive", self.drive)
        return code == 2 and "in nvm" in said.getvalue() and contents(self.drive) == before

    def deploy(self, tree, *options):
        self.monkeypatch.setattr("pocket_patience.commands.deploy.device_root", lambda: tree)
        assert self.run("deploy", self.drive, "--board", self.board, "--source", *options) == 0
        self.deployed_for_nvm = "nvm" in options
        self.saves_in_nvm |= self.deployed_for_nvm

    def buy_another_board(self):
        self.drive, self.games = self.folder / "another", {}

    def deploy_installed(self):
        self.deploy(self.trees[0])

    def deploy_clone(self):
        self.deploy(self.trees[1])
        self.has_added_game = True

    def add_file(self):
        folder = self.chance.choice(("", "lib/", "engine/", "lib/apps/montana/"))
        self.files[f"{folder}mine{len(self.files)}.py"] = self.chance.randbytes(8).hex().encode()
        put(self.drive, self.files)

    def edit_module(self):
        self.edits.append(f"\nMINE = {self.chance.getrandbits(64)}".encode())
        put(self.drive, {EDITED: (self.drive / EDITED).read_bytes() + self.edits[-1]})

    def save_module_again(self):
        text = (self.drive / "engine/game.py").read_text()
        (self.drive / "engine/game.py").write_text(text, newline="\r\n")

    def backup(self):
        file = self.folder / f"backup{len(self.backups)}.json"
        if self.saves_in_nvm:
            assert self.is_refused_for_nvm("backup", file) and not file.exists()
            return
        if self.run("backup", file, "--drive", self.drive):
            assert not self.games and not file.exists()
            return
        saves = read_backup(file)
        found = {name: state(loaded(rules_of(name), saves[name])) for name in saves.keys() & GAMES}
        assert found == self.games
        self.backups.append((file, found))

    def restore(self):
        file, games = self.chance.choice(self.backups)
        if self.saves_in_nvm:
            assert self.is_refused_for_nvm("restore", file)
        else:
            assert self.run("restore", file, "--drive", self.drive) == 0
            self.games |= games

    def switch_on(self, reset=True):
        if reset:
            self.saves_in_nvm = self.deployed_for_nvm
        return Handheld(self.board, self.drive, self.drive, read_only=not reset)

    def stored(self, handheld):
        assert (handheld.machine.halted, handheld.machine.faults) == (None, [])
        assert (handheld.shell.board.store.kind == "nvm") == self.deployed_for_nvm
        assert not handheld.machine.flash.drive.chip.erases[DIRECTORY_SECTOR]
        records = {name: handheld.shell.board.store.load(name) for name in GAMES}
        return {name: state(loaded(rules_of(name), data)) for name, data in records.items() if data}

    def sit(self, ending=None, reset=True):
        """Find the saves as the model has them, make some moves, and end the sitting."""
        with self.switch_on(reset) as handheld:
            assert self.stored(handheld) == self.games
            if handheld.look()["app"] == "hotsync":
                return
            name = self.chance.choice(GAMES)
            handheld.open(name, self.chance.choice((None, None, self.chance.randrange(1, 99))))
            handheld.machine.call(handheld.shell.save)
            before = self.games | {name: state(handheld.shell.app.game)}
            for _ in range(self.chance.randrange(1, 4)):
                handheld.tap("deck")
            self.games = before | {name: state(handheld.shell.app.game)}
            if ending:
                ending(handheld, before)
                assert self.stored(handheld) == self.games

    def play(self):
        self.sit()

    def play_before_the_first_reset(self):
        self.sit(reset=False)

    def play_and_pull_the_plug(self):
        def ending(handheld, _):
            handheld.wait(10_000)
            handheld.reboot()

        self.sit(ending)

    def play_and_cut(self):
        def ending(handheld, before):
            boots = handheld.machine.boots
            handheld.cut(self.chance.randrange(1, 18))
            handheld.wait(10_500)
            assert handheld.machine.boots > boots
            if self.stored(handheld) == before:  # the save that was cut may be lost, and no more
                self.games = before

        self.sit(ending)

    def play_and_sleep(self):
        """The second time, the battery goes flat in a write, if going to sleep makes that many."""

        def ending(handheld, _):
            for cut in (None, self.chance.randrange(1, 35)):
                handheld.shell.prefs.deep_sleep = 1
                handheld.unplug()
                handheld.key("power")
                handheld.machine.flash.cut(cut)
                handheld.wait(62_000)
                assert cut or handheld.machine.deep_asleep
                handheld.machine.flash.cut(None)
                handheld.reboot()

        self.sit(ending)

    def spell_in_nvm(self):
        """Then back to the file, with a try at a backup and a restore before the reset."""
        self.deploy(self.trees[0], "--store", "nvm")
        self.sit()
        self.restore()
        self.deploy_installed()
        self.backup()
        self.restore()

    def check_files(self):
        files = contents(self.drive) if self.drive.exists() else {}
        assert self.files.items() <= files.items()
        assert all(any(edit in data for data in files.values()) for edit in self.edits)
        added = {"engine/sir_tommy.py", "lib/apps/sir_tommy/app.py", "lib/apps/sir_tommy/help.txt"}
        assert (added <= files.keys()) == self.has_added_game


@pytest.mark.parametrize(("seed", "board"), list(enumerate(["pico", "featherwing-24-s3", "pico"])))
def test_no_save_or_file_is_lost_and_no_success_is_false(tmp_path, trees, monkeypatch, seed, board):
    # With a compiler, these small drives would get engine/ compiled, and the owner could not edit.
    monkeypatch.setattr("pocket_patience.deploy.fitting.bundled_compiler", lambda: None)
    chance = random.Random(seed)
    owner = Owner(board, tmp_path, trees, chance, monkeypatch)
    for step in FIRST_STEPS + chance.sample(SHUFFLED_STEPS, len(SHUFFLED_STEPS)) + LAST_STEPS:
        print(">", step)
        getattr(owner, step)()
        owner.check_files()
    assert owner.backups
    with owner.switch_on() as handheld:
        handheld.open("sir-tommy", 1)
        assert (handheld.look()["app"], handheld.machine.faults) == ("sir-tommy", [])
