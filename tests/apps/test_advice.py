"""Hints and Show Me on the screen."""

import re
from pathlib import Path

import pytest

from checks.fresh_drawing import check_fresh
from engine.coaches import Adviser
from engine.deals import listed
from player import by_tap, command, names, pixels, position, quick_tap, skip_ahead, taps, text
from pocket_patience.text_games.notation import GAMES, describe, move_name, new_game, rules_of
from winning_lines import by_hand, win

every_game = pytest.mark.parametrize("game", GAMES[:3])


def coached_win(game):
    return next(listed(game, "easy" if game == "four-kings" else "winnable"))


@every_game
def test_following_the_hints_by_pen_wins_a_listed_deal_as_a_hinted_win(handheld, game):
    handheld.open(game, coached_win(game), "sound=off")
    table, adviser = handheld.shell.app, Adviser(game)
    while not table.game.wins:
        move = adviser.hint(table.game.position)
        source, _ = table.route(move)
        box = table.picker.box(source) if source >= 0 else (75, 145, 48, 15)
        before = pixels(handheld, box)
        handheld.tap("Find")
        assert re.search("[♣♦♥♠]|Deal|Draw|Hint: Re-deal", table.notice.text)
        assert table.notice.text in handheld.look()["text"]
        assert pixels(handheld, box) != before
        if game == "four-kings" and source > 4:  # one tap follows the hint
            handheld.tap(f"bottom{source - 4}")
        else:
            by_tap(handheld, move_name(rules_of(game), move))
    handheld.tap("OK")
    command(handheld, "Statistics")
    assert "Games won 1 Percentage won 100% Won with hints 1" in text(handheld)


def test_thinking_shows_and_any_input_interrupts_it(handheld):
    handheld.open("freecell", 11982)
    quick_tap(handheld, "Find")
    handheld.wait(60)
    assert "Thinking…" in text(handheld)
    handheld.tap(card := position(handheld)["piles"][0][-1])
    assert card not in position(handheld)["piles"][0]
    assert not {"Thinking…", "Hint:"} & set(text(handheld).split())
    check_fresh(handheld)


def credit(game):
    """Montana's player may have won this hand alone, after Show Me played in another."""
    return "Show Me has played in this game" if game == "montana" else "Won with Show Me"


@pytest.mark.parametrize("game", GAMES)
def test_show_me_plays_the_coachs_game_and_stays_out_of_the_statistics(handheld, game):
    handheld.open(game, coached_win(game), "sound=off", *by_hand(game))
    twin, adviser = new_game(rules_of(game), coached_win(game)), Adviser(game)
    while not twin.wins:
        twin.play(adviser.hint(twin.position))
    command(handheld, "Show Me")
    for _ in range(60):
        handheld.settle()
    assert text(handheld).count(credit(game)) == 1
    assert position(handheld) == describe(twin)
    taps(handheld, "OK", "New", *["Yes"] * (game == "montana"))
    assert handheld.look()["stats"] == {"played": 0, "won": 0}


def test_a_touch_stops_show_me_and_makes_no_move(handheld):
    handheld.open("four-column", 1)
    handheld.tap("Menu")
    quick_tap(handheld, "Show Me")
    handheld.wait(2000)
    handheld.down("deck")
    handheld.wait(50)
    stopped = position(handheld)
    handheld.up()
    handheld.wait(3000)
    assert position(handheld) == stopped
    assert stopped["stock"] < 52
    handheld.tap("deck")
    assert position(handheld)["stock"] == stopped["stock"] - 4


def test_a_finished_game_has_no_hint(handheld):
    deal, moves = win("four-column")
    handheld.open("four-column", deal)
    skip_ahead(handheld, moves)
    command(handheld, "Hint")
    assert "The game is over" in text(handheld)
    assert "deck" in names(handheld)


@pytest.mark.parametrize("game", ["four-column", "montana"])
def test_the_winnable_setting_makes_new_draw_from_the_list(handheld, game):
    handheld.open(game, 999_999_999)
    command(handheld, "Settings")
    taps(handheld, "Winnable Deals Only", "OK", "New")
    assert handheld.shell.app.game.deal in listed(game, "winnable")


@pytest.mark.parametrize("place", [(130, 6), "New", "Re-deal", "Undo", "key-b"])
def test_a_touch_anywhere_only_stops_show_me(handheld, place):
    handheld.open("montana", 1)
    command(handheld, "Show Me")
    assert handheld.shell.animating
    made = handheld.shell.app.game.made()
    handheld.tap(place)
    assert (len(handheld.shell.forms), handheld.shell.animating) == (1, False)
    assert handheld.shell.app.game.made() in (made, made + 1)
    assert "Show Me" not in text(handheld)


def test_show_me_says_that_a_begun_game_stays_counted_and_gives_one_verdict(handheld):
    deal, moves = win("four-column")
    handheld.open("four-column", deal)
    skip_ahead(handheld, moves[:-3])
    handheld.tap("Menu")
    quick_tap(handheld, "Show Me")
    handheld.wait(200)
    assert "Counts as played, not won" in text(handheld)
    handheld.settle()
    assert "Won with Show Me" in text(handheld)
    assert "You won" not in text(handheld)
    assert handheld.look()["stats"] == {"played": 1, "won": 0}


def test_a_hint_names_its_move_and_asking_again_gives_the_next_best(handheld):
    handheld.open("four-kings", 1)
    handheld.tap("deck")
    game, adviser = handheld.shell.app.game, Adviser("four-kings")
    adviser.hint(game.position)
    assert len(adviser.choices) > 1
    for move in [*adviser.choices, None, adviser.choices[0]]:
        handheld.tap("Find")
        if move is None:
            assert "No other move to suggest" in text(handheld)
            continue
        notice = " ".join(handheld.look()["text"][:2])
        assert re.search(f"J♦ to (bottom|pile) {move_name(game.rules, move)[1]}", notice)
        assert adviser.reason(game.position, move) in notice
    check_fresh(handheld)


def test_a_hint_too_long_to_stand_beside_the_title_gives_it_back(each_density):
    each_density.open("montana", 1)
    taps(each_density, "5H", "Find")
    assert re.match(r"\w+. after the \w+.\. \w", each_density.look()["text"][0])
    each_density.tap("QS")
    assert each_density.look()["text"][0] == "Montana"
    check_fresh(each_density)


def test_a_player_who_never_asks_gets_no_thinking(handheld):
    handheld.open("montana", 1)
    handheld.tap("5H")
    handheld.wait(5000)
    assert handheld.shell.app.adviser is None


def test_after_a_hint_the_coach_thinks_ahead_and_keeps_its_answer_across_a_dialog(handheld):
    handheld.open("four-column", 1)
    handheld.tap("Find")
    handheld.open("montana", 1)
    handheld.wait(5000)
    adviser = handheld.shell.app.adviser
    answer = adviser.choices
    assert answer[0] == Adviser("montana").hint(handheld.shell.app.game.position)
    assert not handheld.shell.app.game.marks
    command(handheld, "Game Info")
    handheld.tap("OK")
    quick_tap(handheld, "Find")
    handheld.wait(30)
    assert " after the " in text(handheld)
    assert handheld.shell.app.adviser.choices is answer


def test_three_games_without_a_hint_end_the_thinking_ahead(handheld):
    handheld.open("four-column", 1)
    handheld.tap("Find")
    thought = []
    for _ in range(4):
        handheld.tap("deck")
        handheld.open("four-column", 1)
        handheld.open("four-column")
        handheld.wait(2000)
        thought.append(handheld.shell.app.adviser is not None)
    assert thought == [True, True, False, False]


@pytest.mark.parametrize("game", GAMES)
def test_no_hint_is_cut_short(each_density, game):
    """The longest of the game's moves, with each reason that its coach's source holds."""
    each_density.open(game, 1)
    each_density.tap("Find")
    table = each_density.shell.app
    source = (Path(__file__).parents[2] / "engine" / "coaches").glob(
        game.replace("-", "_") + "*.py"
    )
    reasons = {
        r for path in source for r in re.findall(r'"([A-Z][a-z]* [\w %]+)"', path.read_text())
    }
    assert reasons
    longest = {"montana": "Q♦ after the J♦", "four-kings": "10♦ to bottom 4"}
    table.words = lambda move: longest.get(game, "10♦ to column 4")
    for reason in reasons:
        table.adviser.reason = lambda *_, reason=reason: reason.replace("%d", "4")
        table.asked = 0
        each_density.tap("Find")
        assert "…" not in table.notice.text
        assert reason.split()[0] in table.notice.text


@pytest.mark.parametrize(("game", "deal"), [("klondike", 1), ("freecell", 1)])
def test_a_hint_on_a_table_of_runs_lights_and_names_the_card_that_leads(handheld, game, deal):
    handheld.open(game, deal, "sound=off", "quick=off")
    table, adviser = handheld.shell.app, Adviser(game)
    for _ in range(25):
        move = move_name(table.RULES, adviser.hint(table.game.position))
        place = "deck" if move == "d" else move[:2]
        before = pixels(handheld, place)
        handheld.tap("Find")
        assert pixels(handheld, place) != before
        card = place.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠"))
        assert re.match(f"(Hint: )?({card}|Draw|Turn)", table.notice.text)
        by_tap(handheld, move)


def test_a_long_think_shows_its_seconds_and_the_coach_says_when_it_gives_up(handheld):
    handheld.open("freecell", 11982)
    quick_tap(handheld, "Find")
    notices = set()
    while handheld.shell.animating:
        notices.add(handheld.shell.app.notice.text)
        handheld.wait(100)
    assert {"Thinking…", "Thinking… 1 s"} <= notices
    assert "No win found" in text(handheld)
    assert not handheld.shell.app.game.marks


def test_a_coach_that_runs_out_of_memory_gives_its_hint_all_the_same(handheld):
    handheld.open("montana", 1)
    handheld.tap("Find")

    def think(position, deal):
        yield None
        raise MemoryError

    handheld.shell.app.adviser.think = think
    handheld.tap("5H")
    handheld.wait(500)
    handheld.tap("Find")
    assert handheld.look()["app"] == "montana"
    assert "Q♠ after the J♠" in text(handheld)


def test_hints_and_keys_work_again_after_a_dialog_has_taken_their_memory(handheld):
    handheld.open("klondike", 1)
    handheld.key("right")
    handheld.tap("Find")
    table = handheld.shell.app
    hint = table.notice.text
    handheld.tap("Help")
    handheld.machine.call(table.shed)
    assert table.adviser is None
    handheld.tap("Done")
    handheld.key("left")
    handheld.tap("Find")
    assert table.notice.text.endswith(hint[-12:])
    assert handheld.look()["cursor"] == "deck"


@pytest.mark.parametrize("game", ["montana", "freecell"])
def test_a_second_find_names_another_move_and_at_last_says_that_there_is_none(handheld, game):
    handheld.open(game, 1)
    notices = []
    while "No other move to suggest" not in notices:
        handheld.tap("Find")
        handheld.settle()
        notices.append(re.sub("Hint: |Next best: |Or ", "", handheld.shell.app.notice.text))
    assert 2 < len(set(notices)) == len(notices)
    handheld.tap("Find")
    assert notices[0] in text(handheld)


@pytest.mark.parametrize(
    ("game", "words", "reason"),
    [
        ("four-column", "10♣ to column 4", "Allows a removal"),
        ("montana", "10♣ after the 9♣", "Opens a good blank"),
        ("four-kings", "10♣ to top 4", "Frees a bottom card"),
        ("freecell", "10♣ to column 4", "Digs for a home card"),
    ],
)
def test_the_widest_next_bests_are_whole_and_marked(each_density, game, words, reason):
    handheld = each_density
    handheld.open(game, 1)
    handheld.tap("Find")
    table, hint = handheld.shell.app, handheld.machine.modules["apps.table.hint"]
    table.words = lambda move: words
    handheld.machine.call(lambda: hint.point_at(table, table.hinted, 1, reason))
    assert re.fullmatch(f"(Or|Next best:) 10♣.*{reason}", table.notice.text)


@pytest.mark.parametrize(
    ("game", "deal", "options"),
    [
        ("montana", 9, ""),
        ("montana", 0, "redeals=0 random-blanks=off"),
        ("klondike", 2, "quick=off"),
        ("klondike", 0, "draw=3"),
        ("freecell", 5, ""),
    ],
)
def test_show_me_wins_a_listed_deal_through_interruptions(handheld, game, deal, options):
    name = "winnable-3" if "draw" in options else "winnable-0"
    deal = deal or next(listed(game, name))
    handheld.open(game, deal, "sound=off", "winnable=on", *options.split())
    for interrupt in (
        lambda: taps(handheld, "Calc", "Done"),
        lambda: handheld.tap("Undo"),
        lambda: (handheld.wait(11000), handheld.reboot()),
        lambda: handheld.machine.call(handheld.shell.app.shed),
    ):
        handheld.tap("Menu")
        quick_tap(handheld, "Show Me")
        handheld.wait(3000)
        handheld.key("a")
        assert handheld.shell.app.game.made()
        interrupt()
    command(handheld, "Show Me")
    for _ in range(60):
        handheld.settle()
    assert text(handheld).count(credit(game)) == 1


def test_freecell_asked_again_finds_a_win_and_keeps_it_when_the_heap_is_short(handheld):
    handheld.open("freecell", 178, "sound=off")
    for said in ("No win found", "A♥ home"):
        handheld.tap("Find")
        while handheld.shell.animating:
            handheld.settle()
        assert said in text(handheld)
    handheld.machine.call(handheld.shell.app.shed)
    command(handheld, "Show Me")
    for _ in range(60):
        handheld.settle()
    assert "won with show me" in text(handheld).lower()
