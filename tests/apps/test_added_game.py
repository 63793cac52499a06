"""Follows docs/add-a-game.md on a copy of the project, and plays the games that it adds."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

from checks.fresh_drawing import check_fresh
from deploying import put
from engine import choices
from engine.game import HISTORY_LIMIT, Game
from flash_bench import with_nvm
from player import change, command, names, taps, text
from pocket_patience.commands.cli import main
from pocket_patience.text_games.answers import LARGEST_POSITION
from text_fit import text_faults

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PAGE = (ROOT / "docs" / "add-a-game.md").read_text(encoding="utf-8")
PILES = ["deck", "drawn"] + [row + digit for row in ("top", "bottom") for digit in "1234"]


class Rules:
    def __init__(self, path):
        vars(self).update(runpy.run_path(str(path)))


def deployed_with(example, drive):
    assert main(["deploy", str(drive), "--board", "titano"]) == 0
    for folder in re.search(r"cp -r (.*) \.\n", PAGE)[1].split():
        name = Path(folder).name
        shutil.copytree(example / name, drive / name, dirs_exist_ok=True)
    return drive


def greedy_win(rules, cost):
    """The first deal that always making the cheapest move wins, and its moves."""
    for deal in range(1, 1000):
        game, seen = Game(rules), set()
        game.start(deal)
        while game.moves() and bytes(game.position) not in seen and game.done < 200:
            seen.add(bytes(game.position))
            game.play(min(game.moves(), key=lambda move: cost(game.position, move)))
        if game.wins:
            return deal, game.history
    raise AssertionError("no deal was won")


def sir_tommy_win():
    """Build when possible, else cover the nearest higher card."""
    rules = Rules(EXAMPLES / "sir_tommy" / "engine" / "sir_tommy.py")

    def cost(position, move):
        source, target = move >> 4, move & 15
        if target < 6:
            return -(target > 1)
        rank = rules.pile(position, source)[-1] >> 2
        under = rules.pile(position, target)
        gap = (under[-1] >> 2 if under else 13) - rank
        return gap if gap >= 0 else 20 - gap

    return greedy_win(rules, cost)


def yukon_win():
    """Go home when possible, else uncover a card, and never leave one that already fits."""
    rules = Rules(EXAMPLES / "yukon" / "engine" / "yukon.py")

    def cost(position, move):
        card, source = move & 63, rules.source(position, move)
        cards = rules.face_up(position, source)
        place, hidden = cards.index(card), position[rules.HIDDEN + source]
        if move >> 6 >= rules.HOME:
            return card - 100
        if place:
            return 9 if 0 < (cards[place - 1] - 4) ^ card < 3 else 1
        return 9 if card >= 48 and not hidden else -hidden

    return rules, *greedy_win(rules, cost)


def test_the_page_quotes_the_examples_which_are_short():
    sources = {path: path.read_text() for path in EXAMPLES.rglob("*.py")}
    excerpts = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert excerpts
    assert all(any(excerpt in source for source in sources.values()) for excerpt in excerpts)
    for game in ("sir_tommy", "yukon"):
        assert sum(text.count("\n") for path, text in sources.items() if game in path.parts) < 150


def test_sir_tommy_is_found_played_won_and_kept(switch_on, tmp_path):
    drive = deployed_with(EXAMPLES / "sir_tommy", tmp_path)
    handheld, (deal, moves) = switch_on(drive=drive), sir_tommy_win()
    taps(handheld, "Sir Tommy", "Find")
    assert "Hint: Tap the deck" in text(handheld)
    command(handheld, "Deal Number")
    handheld.type(f"{deal}\n")
    command(handheld, "Settings")
    taps(handheld, "Off", "OK")
    for count, move in enumerate(moves):
        source, target = PILES[move >> 4], PILES[move & 15]
        if source == "deck":
            handheld.key("b") if count % 2 else handheld.tap("deck")
        elif count % 3:
            taps(handheld, *[source] * (source != "drawn"), target)
        else:
            handheld.drag(source, target)
        if count == 60:
            assert text_faults(handheld) == []
            check_fresh(handheld)
    assert "You Win" in text(handheld)
    handheld.reboot()
    assert handheld.look()["stats"] == {"played": 1, "won": 1}


def test_yukon_is_played_in_its_own_notation_and_won(switch_on, tmp_path):
    handheld = switch_on(drive=deployed_with(EXAMPLES / "yukon", tmp_path))
    rules, deal, moves = yukon_win()
    handheld.tap("Yukon")
    command(handheld, "Deal Number")
    handheld.type(f"{deal}\n")
    command(handheld, "Settings")
    taps(handheld, "Off", "OK", "Find")
    assert re.search(r"Hint: \w+[♣♦♥♠]", text(handheld))
    assert handheld.look()["game"]["piles"][6][:6] == ["??"] * 6
    for count, move in enumerate(moves):
        name = rules.move_names()[move]
        if name in handheld.look()["game"]["moves"]:  # else an ace, which has gone by itself
            handheld.drag(name[:2], "home1" if name[3:] == "home" else "column" + name[3:])
        if count % 25 == 0:
            check_fresh(handheld)
    assert "You Win" in text(handheld)


def counter(folder, record=None):
    """The page's app that is not a game, or the same with another answer from `record`."""
    source = re.search(r"```py\n(.*?)```", PAGE, re.DOTALL)[1]
    if record:
        source = re.sub(r"return bytes.*", f"return {record}", source)
    files = {"app.py": source, "app.txt": "Counter", "__init__.py": ""}
    return put(folder, {f"lib/apps/counter/{name}": text for name, text in files.items()})


def test_the_counter_counts_and_keeps_its_count(switch_on, tmp_path):
    handheld = switch_on(games=counter(tmp_path))
    taps(handheld, "Counter", "Add", "More")
    assert text_faults(handheld) == []
    handheld.tap("OK")
    handheld.wait(10_000)
    handheld.reboot()
    assert "11" in handheld.look()["text"]


@pytest.mark.parametrize("record", ["[1, self.count]", "str(self.count)"])
def test_a_record_that_is_not_bytes_is_named(switch_on, tmp_path, record):
    handheld = switch_on(games=counter(tmp_path, record))
    taps(handheld, "Counter", "Add")
    assert re.search("record returned .* must return bytes", handheld.machine.faults.pop())


# Sir Tommy's table over a game that never ends, has moves of two bytes, and uses every byte.
LARGEST = f"""
OPTIONS = tuple(("option " + letter, ("on", "off")) for letter in "abcdefghijkl")
def deal(cards, state, options): return bytearray(10) + (cards * 99)[:{LARGEST_POSITION - 10}]
def moves(position): return [0x1101]
def apply(position, move): position[10:] = position[11:] + position[10:11]
"""


@pytest.mark.parametrize(("store", "before_boot"), [("file", None), ("nvm", with_nvm)])
def test_the_largest_position_opens_again(switch_on, tmp_path, store, before_boot):
    games = shutil.copytree(EXAMPLES / "sir_tommy", tmp_path / "mine")
    with (games / "engine/sir_tommy.py").open("a") as rules:
        rules.write(LARGEST)
    app = games / "lib/apps/sir_tommy/app.py"
    app.write_text(app.read_text().replace("move >> 4, move & 15", "0, 1"))
    handheld = switch_on("pico", games=games, before_boot=before_boot)  # it has the smaller nvm
    handheld.open("sir-tommy", 1)

    def play_for_years(game):
        for deal in range(25):  # more than the list of the last games holds
            game.play(game.moves()[0])
            game.start(deal + 1)
        game.totals = [2**30] * len(game.totals)
        for choice in range(choices.MOST):
            choices.keep(game, str(choice), [2**24] * 10)
        for _ in range(HISTORY_LIMIT + 1):  # so that the save holds a second position, for Undo
            game.play(game.moves()[0], joined=True)

    def kept(game):
        return bytes(game.position), game.made(), game.totals, game.choices, game.recent

    change(handheld, play_for_years)
    before = kept(handheld.game)
    handheld.tap("Applications")
    handheld.reboot()
    handheld.open("sir-tommy")
    assert (handheld.shell.board.store.kind, len(before[0])) == (store, LARGEST_POSITION)
    assert kept(handheld.game) == before
    handheld.tap("deck")
    assert handheld.game.made() == HISTORY_LIMIT + 2


def test_help_says_so_if_its_file_is_missing(switch_on, tmp_path):
    games = shutil.copytree(EXAMPLES / "sir_tommy", tmp_path / "mine")
    (games / "lib/apps/sir_tommy/help.txt").unlink()
    handheld = switch_on("pico", games=games)
    handheld.open("sir-tommy", 1)
    handheld.tap("Help")
    assert "Cannot read help.txt." in text(handheld)


def test_the_launcher_pages_when_there_are_more_than_nine_apps(switch_on, tmp_path):
    drive = deployed_with(EXAMPLES / "sir_tommy", tmp_path)
    for number in range(3):
        folder = drive / "lib" / "apps" / f"extra{number}"
        folder.mkdir()
        (folder / "app.txt").write_bytes(f"\ufeff Extra Long Title {number}\r\n".encode())
    handheld = switch_on(drive=drive)
    assert text_faults(handheld) == []
    seen = set()
    for _ in range(2):
        handheld.tap("Scroll Down")
        seen |= set(names(handheld))
        assert text_faults(handheld) == []
    assert {f"Extra Long Title {number}" for number in range(3)} <= seen
