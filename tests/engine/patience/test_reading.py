import ast
import random
import re

import pytest

from apps.patience.help import paragraphs
from engine.patience.reader import Mistake, read
from engine.patience.refusals import refusal
from pocket_patience.common.paths import device_root
from pocket_patience.text_games.notation import new_game
from rule_files import OTHERS, SETTINGS, SHIPPED, VALUES, written

GAME = "columns: 7; deal: 3 rounds"
PEAK = "play: sequence; row: .x.; row: x.x"


def game_of(rules):
    return rules.EDITION, rules.OPTIONS, rules.weights, rules.top_row


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "capitals": str.upper,
    "titles": str.title,
    "blank lines": lambda text: text.replace("\n", "\n \n\n\n\t\n"),
    "tabs": lambda text: "\t" + text.replace(": ", "\t:\t").replace("\n", " \n\t"),
    "tight": lambda text: text.replace(": ", ":").replace(", ", ",").rstrip(),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace(": ", ": “").replace("\n", "”\n"),
    "autocorrected": lambda text: text.replace("2-7", "2 – 7").replace("...", "…"),  # noqa: RUF001
    "full stops": lambda text: text.replace("\n", ".\n"),
    "comments": lambda text: "# Mine: all mine\n" + text.replace("\n", " # so\n"),
    "American": lambda text: text.replace("colour", "color"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_is_saved(tmp_path, way):
    for path in SHIPPED:
        (tmp_path / path.name).write_bytes(SAVED_AS[way](path.read_text()).encode())
        assert game_of(read(str(tmp_path / path.name))) == game_of(read(str(path))), path.name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("deal: 3 rounds", "deal: 3 cards to each column"),
        ("deal: 1 round on 2-7", "deal: a round on columns 2 to 7"),
        ("deal: 1 round on 7-1", "deal: 1 round from right to left"),
        ("deal: 2 rounds on 1, 4 and 7", "deal: 2 0 0 2 0 0 2"),
        ("deal: the rest", "deal: 8, 8, 8, 7, 7, 7, 7 cards"),
        ("deal: the rest, right to left", "deal: 7 7 7 7 8 8 8, right to left"),
        ("cells: 4; deal: 2 to the cells", "cells: 4; deal: 1 to cells 1-2"),
        ("build: down by alternate colors", ""),
        ("play: sequence; build: in suit", "play: sequence; build: up or down in suit"),
        ("deal: 3 rounds, from left to right", "deal: 3 rounds"),
        ("spaces: a king", "spaces: kings"),
        ("face down: all but 1", "face down: covered cards"),
    ],
)
def test_two_ways_to_say_one_thing(tmp_path, one, other):
    start = "columns: 7; " if one.startswith("deal") else GAME + "; "
    assert game_of(written(tmp_path, start + one)) == game_of(written(tmp_path, start + other))


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("", 0, 'like "columns: 7"'),
        ("columns: 7", 0, 'like "deal: 4 rounds"'),
        ("Spider; columns: 7", 1, "a colon and a value"),
        ("# Mine; ; colums: 7", 3, 'no setting "colums". The nearest is "columns"'),
        (GAME + "; stock: to the waste", 3, '"deck: to the waste"'),
        (GAME + "; Move: any cards", 3, '"groups: any cards"'),
        (GAME + "; Moving sequences: yes", 3, '"groups: any cards"'),
        (GAME + "; Kings: only in spaces", 3, '"spaces: kings"'),
        (GAME + "; Empty columns: kings", 3, '"spaces: kings"'),
        (GAME + "; Aces: low", 3, '"deal: aces to the homes"'),
        (GAME + "; Goal: clear the table", 3, '"win: table clear"'),
        (GAME + "; Redeals: 2", 3, 'Two redeals are "passes: 3"'),
        (GAME + "; Fondations: 4", 3, '"homes: in suit"'),
        (GAME + "; Colours: alternating", 3, '"build: down in alternating colours"'),
        (GAME + "; Rows: 4", 3, '"deal: 4 rounds"'),
        (GAME + "; Hint: Wait.", 3, '"tip: '),
        (GAME + "; Face up: top card", 3, '"face down: covered cards"'),
        (GAME + "; Number of columns: 7", 3, 'The nearest is "columns"'),
        (GAME + "; sapces: kings", 3, 'The nearest is "spaces"'),
        (GAME + "; take_back: yes", 3, 'The nearest is "take back"'),
        (GAME + "; group limits: none", 3, 'The nearest is "group limit"'),
        (GAME + "; Author: Jo", 3, 'no setting "author". Remove it, or start it with #'),
        (GAME + "; Type: open", 3, "Remove it"),
        (GAME + "; Game type: pairs", 3, "Remove it"),
        (GAME + "; Cards to draw: 3", 3, 'The nearest is "draw"'),
        (GAME + "; // mine", 3, "Start a comment with #"),
        (GAME + "; homes: 4", 3, "no number of homes"),
        (GAME + "; deck: 2", 3, '"decks: 2"'),
        (GAME + "; build: down, spaces: kings", 3, "a line of its own"),
        ("columns: 17", 1, "from 1 to 13"),
        ("columns: seven", 1, 'from 1 to 13, not "seven"'),
        ("columns: ٧", 1, "from 1 to 13"),  # noqa: RUF001
        ("decks: 3; " + GAME, 1, "from 1 to 2"),
        (GAME + "; columns: 8", 3, "Line 1 sets"),
        (GAME + "; build: sideways", 3, "down, up, up or down"),
        (GAME + "; build: down up", 3, "down, up, up or down"),
        (GAME + "; spaces:", 3, "anything, kings"),
        (GAME + "; draw: 1, 3", 3, '"option draw: 1, 3"'),
        (GAME + "; draw: three", 3, "1, 2, 3"),
        (GAME + "; draw: 1, 4", 3, "can be: 1, 2, 3"),
        (GAME + "; refill: from the waste, then from the deck", 3, "from waste then deck"),
        (GAME + "; option draw: easy: 1, hard: 3", 3, "can be: 1, 2, 3"),
        (GAME + "; option draw: 1", 3, "2 to 6 different values"),
        (GAME + "; option draw: 1, 4", 3, "1, 2, 3"),
        (GAME + "; option cells: 1, 4", 3, "cannot be an option"),
        (GAME + "; option win: all cards home, table clear", 3, "in 1 to 12 letters"),
        (GAME + "; option deck: a1 = to the waste, b1 = to the columns", 3, "take the waste away"),
        (GAME + "; deal: 5 rounds", 3, "56 cards. There are only 52"),
        (GAME + "; deal: 1 2 3", 3, "each of the 7 columns"),
        (GAME + "; deal: 1 round on 8", 3, "from 1 to 7"),
        (GAME + "; deal: 1 to 7", 3, '"1 round on 2-7"'),
        (GAME + "; deal: 4 cards", 3, '"4 rounds"'),
        (GAME + "; deal: 4 to the columns", 3, '"4 rounds"'),
        (GAME + "; deal: 1 round face down", 3, '"face down: covered cards"'),
        (GAME + "; deal: 2s to the homes", 3, '"twos to the homes"'),
        (GAME + "; deal: 4 to the homes", 3, '"aces to the homes"'),
        (GAME + "; deal: AS to home; deal: 2S to home", 4, "all of one rank"),
        (GAME + "; deal: AS to home; deal: AS to home", 4, "its own card"),
        (GAME + "; deal: aces to the homes; deal: AH to home", 4, "its own card"),
        (GAME + "; deal: AS to home; deal: aces to the homes", 4, "its own card"),
        (GAME + "; play: sequence; deal: AS to home; deal: AH to home", 5, "its own card"),
        (GAME + "; deck: only refills", 3, '"refill: from the deck"'),
        (GAME + "; options: draw 1, 3", 3, '"option draw: 1, 3"'),
        (GAME + "; options draw: 1, 3", 3, '"option draw: 1, 3"'),
        (GAME + "; name: Mine", 3, "name is the game's title"),
        (GAME + "; reserve: 13", 3, '"deal: 13 to the reserve"'),
        (GAME + "; deal: the cells", 3, "no cells"),
        (GAME + "; cells: 2; deal: 3 to the cells", 4, "A cell holds one card"),
        (GAME + "; face down: 3 0 0 0 0 0 0", 3, "from 0 to 2"),
        (GAME + "; face down: all but the top card", 3, "covered cards"),
        (GAME + "; face down: some", 3, "covered cards"),
        (GAME + "; top row: deck, homes", 3, "deck, home, waste"),
        (GAME + "; coach: luck 5", 3, "The coach weighs"),
        (GAME + "; pairs: same rank", 3, '"play: build"'),
        (GAME + "; play: sequence; option take back: no, yes", 4, '"play: sequence"'),
        (GAME + "; play: pairs; wrap: nothing on a king", 4, '"play: pairs"'),
        ("row: x.x.x; deal: the places; spaces: kings", 3, "without columns"),
        (GAME + "; refill: from the reserve", 3, "a game needs one"),
        (GAME + "; deck: to the columns; draw: 3", 4, '"deck: to the waste"'),
        (GAME + "; deal: the rest; deck: to the columns", 4, "no cards for a deck"),
        ("columns: 11; deal: 1 round; cells: 5", 3, "Only 10 more piles fit"),
        (GAME + "; row: x.x", 3, "either columns"),
        ("row: xx", 1, '"row: ..x.x"'),
        ("row: x; " * 8, 8, "7 rows of 19 marks"),
        ("row: " + "x." * 11, 1, "7 rows of 19 marks"),
        (PEAK + "; deal: 1 to place 2", 4, "Only 1 of 3 places"),
        (GAME + "; suits: 1", 3, "One suit has one colour"),
        (GAME + "; homes: whole runs", 3, "never be won: columns cannot build"),
        (GAME + "; homes: whole runs; build: up in suit", 4, "never be won"),
        (GAME + "; homes: whole runs; build: down in suit; take back: yes", 5, "never go home"),
        (GAME + "; homes: whole runs; deal: aces to the homes", 4, "never be won"),
        (GAME + "; build: down; homes: alternating colours; option suits: 4, 1", 4, "never be won"),
        (GAME + "; play: sequence; build: none", 4, "never be won"),
        ("play: sequence; columns: 13; deal: the rest; build: up", 4, "never be won"),
        ("play: pairs; row:   x; row:  x.x; row: x.x.x; deal: the places", 2, "dots for all gaps"),
        (GAME + "; deal: 1 to each home", 3, "Start homes once"),
        (GAME + "; deal: 1 to home 2", 3, "Start homes once"),
        (GAME + "; deal: 1 to homes 1-4", 3, "Start homes once"),
        (GAME + "; play: sequence; deal: 1 to the waste", 4, '"1 to home"'),
        (GAME + "; deal: the rest to the deck", 3, "Write a deal like"),
        (GAME + "; tip: Wait." * 39, 41, "40 lines"),
        (GAME + "; #" + "." * 5000, 0, "4096 bytes"),
    ],
)
def test_a_mistake_names_its_line_and_what_would_be_right(tmp_path, text, line, told):
    with pytest.raises(Mistake) as raised:
        written(tmp_path, text)
    assert (raised.value.line, told in raised.value.text) == (line, True), raised.value.text


@pytest.mark.parametrize("name", sorted(VALUES.keys() - {"build", "pairs"}))
def test_a_setting_s_first_value_is_its_default(tmp_path, name):
    assert game_of(written(tmp_path, f"{GAME}; {name}: {VALUES[name][0]}")) == game_of(
        written(tmp_path, GAME)
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "latin-1"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    path = tmp_path / "Mine.txt"
    path.write_bytes("columns: 7\ndeal: 3 rounds\nhelp: Réussite".encode(encoding))
    with pytest.raises(Mistake, match="Save it as plain text, in UTF-8"):
        read(str(path))


def test_each_message_has_its_mistake_and_each_mistake_its_message():
    folder = device_root() / "engine" / "patience"
    kinds = re.findall("^([a-z' ]+):", (folder / "mistakes.txt").read_text(), re.MULTILINE)
    raised = set()
    for path in folder.glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Mistake", "refuse"):
                kind = call.args[1 if call.func.id == "Mistake" else 2]
                raised |= {kind.value} if isinstance(kind, ast.Constant) else set()
    assert sorted(kinds) == sorted(raised)


def test_each_line_that_is_advised_can_be_written(tmp_path):
    text = (device_root() / "engine/patience/mistakes.txt").read_text()
    advice = re.findall("^/(.+?): (.+)", text, re.MULTILINE)
    assert len(advice) > 10
    for names, told in advice:
        for name in names.split("/"):
            with pytest.raises(Mistake) as raised:
                written(tmp_path, f"{name}: 1")
            assert raised.value.text == f'There is no setting "{name}". {told}'
            assert len(raised.value.text) <= 130
        for line in re.findall('"([a-z ]+: .+?)"', told):
            start = "" if line.startswith("columns") else "columns: 7; "
            if not line.startswith("row"):
                written(tmp_path, f"{start}deal: 1 round; {line}")


def test_a_missing_file_is_a_mistake(tmp_path):
    with pytest.raises(Mistake, match="cannot be read"):
        read(str(tmp_path / "Gone.txt"))


def try_out(rules, chance, moves):
    """Play at random. Every position has each card once, and words for whatever is tried."""
    options = {name: chance.choice(values) for name, values in rules.OPTIONS}
    position = new_game(rules, chance.randint(1, 999), options).position
    assert not rules.wins(position)
    assert all(paragraphs(rules, position))
    piles = range(len(rules.names))
    for _ in range(moves):
        assert rules.possible(position)
        legal = rules.moves(position)
        assert len(set(legal)) == len(legal)
        assert rules.moves(rules.visible(position)) == legal
        assert rules.quick_move(position) in [None, *legal]
        source, target = chance.choice(piles), chance.choice(piles)
        why = refusal(rules, position, source, chance.randint(1, 2), target)
        assert 0 < len(why) <= 28, why
        if not legal:
            break
        move = chance.choice(legal)
        assert 0 < move <= 0xFFFF
        rules.apply(position, move)


@pytest.mark.parametrize("path", SHIPPED + OTHERS, ids=lambda path: path.stem)
def test_cards_are_conserved(path):
    try_out(read(str(path)), random.Random(1), 100)


def mutate(folder, seeds):
    """How many of these seeded changes to a file could be played."""
    files = [path.read_text().splitlines() for path in SHIPPED + OTHERS]
    lines = [line for file in files for line in file if not line.startswith("tip")]
    lines += [f"{name}: {value}" for name in VALUES for value in VALUES[name]] * 2
    lines += [f"option {name}: x = {its[0]}, y = {its[-1]}" for name, its in VALUES.items()]
    odd = [*" ".join(lines).split(), *SETTINGS, *"0-,:=#\t\r²é", "", "99999999999", "-1", "1-"]
    played = 0
    for seed in seeds:
        chance = random.Random(seed)
        file = list(chance.choice(files))
        for _ in range(chance.randint(1, 3)):
            at, kind = chance.randrange(len(file)), chance.randrange(5)
            if kind < 3:
                file[at : at + (kind > 0)] = [chance.choice(lines) if kind < 2 else ""]
            else:
                words = file[at].split(" ")
                place = chance.randrange(len(words))
                words[place : place + kind - 3] = [chance.choice(odd)]
                file[at] = " ".join(words)
        try:
            rules = written(folder, "\n".join(file))
        except Mistake as mistake:
            assert len(mistake.text) <= 130, mistake.text
        else:
            try_out(rules, chance, 25)
            played += 1
    return played


def test_a_changed_file_is_either_a_mistake_or_a_game(tmp_path):
    assert 100 < mutate(tmp_path, range(750)) < 600
