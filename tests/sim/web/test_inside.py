"""The Python of the page, on this computer's own Python."""

import json
import zlib

import pytest

from pocket_patience.common.games import list_games
from pocket_patience.driving import links
from pocket_patience.driving.places import middle_of
from pocket_patience.flash import records
from pocket_patience.web.inside.page import Page


class Tab:
    """`seen` is the latest of all that frames have said."""

    def __init__(self, folder, stored=b""):
        self.page = Page(folder, stored)
        self.page._pace.step = lambda: 20  # so that the computer's speed does not matter
        self.seen = {}
        self.ask()

    def frame(self, *requests):
        self.seen |= self.page.frame(requests)

    def ask(self, *requests):
        self.seen.pop("notice", None)
        self.frame(*requests)
        while self.seen["busy"]:
            self.frame()
        return self.seen

    def touch(self, name):
        return ["down", *middle_of(name, self.page.handheld.targets())], ["up"]

    @property
    def game(self):
        return self.page.handheld.game


@pytest.fixture
def open_tab(tmp_path):
    tabs = []

    def make(stored=b""):
        tabs.append(Tab(tmp_path / str(len(tabs)), stored))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.handheld.close()
        assert not tab.page.handheld.machine.faults


@pytest.fixture
def tab(open_tab):
    return open_tab()


def test_a_first_visit_complains_of_nothing(open_tab, capsys):
    assert "notice" not in open_tab().seen
    assert not capsys.readouterr().err


def test_the_frame_that_makes_a_move_stores_it(tab, open_tab):
    tab.ask(["link", "?game=klondike&deal=5"])
    tab.frame(*tab.touch("deck"))
    while not tab.game.made():
        tab.frame()
    assert open_tab(tab.seen["saves"]).game.position == tab.game.position


def test_hiding_the_tab_finishes_a_tap_stores_it_and_stops_the_frames(tab, open_tab):
    tab.ask(["link", "?game=four-column&deal=2"])
    tab.frame(*tab.touch("deck"), ["hidden", True])
    assert tab.page.rest() is None
    assert open_tab(tab.seen["saves"]).game.made() == 1


@pytest.mark.parametrize("ending", [["cancel"], ["hidden", True]])
@pytest.mark.parametrize("path", [["deck"], ["New"], ["6S", "7H"], ["Applications"], ["key-b"]])
def test_a_touch_that_the_system_takes_away_does_nothing(tab, path, ending):
    handheld = tab.page.handheld
    before = tab.ask(["link", "?game=klondike&deal=5"])["pixels"]
    first, *rest = (middle_of(name, handheld.targets()) for name in path)
    began = handheld.machine.now
    seen = tab.ask(["down", *first], *(["move", *point] for point in rest), ending)
    assert (tab.game.made(), seen["pixels"]) == (0, before)
    assert handheld.machine.now - began < 1000
    tab.ask(*tab.touch("deck"))
    assert tab.game.made() == 1


def test_n_is_a_letter_as_soon_as_text_is_taken(tab):
    tab.ask(["link", "?game=klondike&deal=5"])
    tab.ask(["type", "n"])
    assert tab.game.deal != 5
    typed = [["type", character] for character in "sin(30)="]
    assert "0.5" in tab.ask(["press", "calc"], ["press", "calc"], *typed)["text"]


def test_an_idle_page_is_sent_nothing(tab):
    tab.ask(["link", "?game=freecell&deal=1"])
    tab.frame()
    assert [tab.page.frame([]) for _ in range(20)] == [{}] * 20


def test_a_tone_is_sent_whole_and_then_ended(tab):
    tab.ask(["link", "?game=four-column&deal=2"])
    spans = tab.page.frame(tab.touch("Undo")).get("sound", [])
    for _ in range(30):
        spans += tab.page.frame([]).get("sound", [])
    _, hz, ms, _ = tab.page.handheld.machine.tones[-1]
    assert (sum(span[2] for span in spans if span[0] == hz), spans[-1][0]) == (ms, 0)


def test_saves_that_cannot_be_read_are_said_to_be_lost(open_tab):
    assert "damaged" in open_tab(b"not zlib").seen["notice"]


@pytest.mark.parametrize("name", list_games())
def test_a_link_gives_another_player_the_same_deal(switch_on, name):
    handheld = switch_on()
    handheld.open(name)
    options = handheld.game.rules.OPTIONS
    handheld.open(name, 5, *(f"{option}={values[-1]}" for option, values in options))
    link, dealt = links.link_to(handheld), handheld.look()["game"]
    assert "quick" not in link
    handheld.open(name, 6, *(f"{option}={values[0]}" for option, values in options[:-1]))
    settings = bytes(handheld.game.options)
    handheld.link(link)
    assert (handheld.look()["game"], handheld.game.options) == (dealt, settings)


def test_a_link_has_the_default_rules_whatever_the_players_settings(tab):
    tab.page.handheld.open("klondike", 1, "draw=3", "quick=off")
    tab.ask(["link", "?game=klondike&deal=5"])
    assert tab.seen["link"] == "?game=klondike&deal=5"
    assert (tab.game.chosen("draw"), tab.game.chosen("quick")) == ("3", "off")


def test_a_link_asks_before_it_leaves_a_game_and_resumes_its_own(tab):
    tab.ask(["link", "?game=four-column&deal=2"])
    tab.ask(*tab.touch("deck"))
    for same in ("?game=four-column&deal=2", "?GAME=Four+Column", "?game=four-column&fbclid=1,2"):
        assert "New Game" not in tab.ask(["link", same])["text"]
        assert (tab.game.made(), tab.seen.get("notice")) == (1, None)
    assert "New Game" in tab.ask(["link", "?game=four-column&deal=3"])["text"]
    assert tab.game.deal == 2
    assert tab.ask(*tab.touch("Yes"))["link"] == "?game=four-column&deal=3"


def test_a_bad_link_says_why_and_changes_nothing(tab):
    for query, cause in {
        "?game=chess": "unknown game 'chess'",
        "?deal=5": "names no game",
        "?game=freecell&deal=0": "not a deal number",
        "?game=freecell&deal=1%0Areboot": "not a deal number",
        "?game=freecell&deal=1&deal=2": "'deal' twice",
        "?game=freecell&draw=3": "no option 'draw'",
        "?game=klondike&draw=%ff": "cannot be",
        "?game=klondike&sound=off": "its player",
        "?game=" + "x" * 3000: "2,000 characters",
    }.items():
        assert cause in tab.ask(["link", query])["notice"]
        assert tab.page.handheld.shell.app_name == "launcher"


def test_an_import_asks_before_it_replaces_and_keeps_the_other_games(tab, open_tab):
    other = open_tab()
    backup = other.ask(["link", "?game=montana&deal=7"], ["export"])["backup"]
    tab.ask(["link", "?game=freecell&deal=9"], ["link", "?game=montana&deal=8"])
    assert "Montana" in tab.ask(["import", "a.json", backup, False])["question"]
    assert tab.game.deal == 8
    assert tab.ask(["import", "a.json", backup, True])["link"] == "?game=montana&deal=7"
    again = open_tab(tab.seen["saves"])
    assert again.game.deal == 7
    assert again.ask(["link", "?game=freecell"])["link"] == "?game=freecell&deal=9"
    undone = tab.ask(["import", "before.json", tab.seen["replaced"], True])
    assert undone["link"] == "?game=montana&deal=8"


def test_an_import_names_games_as_the_launcher_does(tab):
    for record, title in {"+forty-thieves": "Forty Thieves", "+gone": "+gone"}.items():
        told = tab.ask(["import", "a.json", backup_of(record, b"?"), False])["notice"]
        assert told == f"Imported {title}."


def backup_of(name, data, checksum=None):
    entry = [data.hex(), zlib.crc32(data) if checksum is None else checksum]
    content = {"format": "pocket-patience backup", "version": 1, "records": {name: entry}}
    return json.dumps(content).encode()


def test_a_bad_file_says_why_and_changes_nothing(tab):
    saves = tab.ask(["link", "?game=montana&deal=7"])["saves"]
    for data, cause in {
        b"": "mine.json holds no saves",
        b"\x89PNG": "mine.json is not a Pocket Patience backup",
        b"x" * (records.LARGEST_IMAGE + 1): "it is over",
        backup_of("montana", b"1", 0): "checksum of montana is wrong",
        backup_of("montana", bytes(100_000)): "does not fit",
        backup_of("a name that is far too long", b"1"): "no record's name",
    }.items():
        assert cause in tab.ask(["import", "mine.json", data, True])["notice"]
        assert tab.seen["saves"] == saves


def test_a_card_that_is_named_by_its_place_is_spoken_as_a_card(open_tab):
    tab = open_tab()
    tab.page.handheld.open("spider", 1)
    seen = tab.ask(["press", "right"], ["press", "right"])
    labels = {target["name"]: target["label"] for target in seen["targets"]}
    piles = tab.page.handheld.look()["game"]["piles"]
    tops = [piles[f"c{n}"][-1] for n in range(1, 11)]
    assert [labels[f"column{n}:1"] for n in range(1, 11)] == [
        f"{card}, column{n}" for n, card in enumerate(tops, 1)
    ]
    assert (labels["deck"], labels["Undo"]) == ("deck", "Undo")
    assert seen["cursor"] == labels[tab.page.handheld.look()["cursor"]]
