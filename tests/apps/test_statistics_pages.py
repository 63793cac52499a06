"""Statistics by choice, the page for all the games, and the same deal again."""

from pathlib import Path

from checks.fresh_drawing import check_fresh
from player import command, names, position, press_on, skip_ahead, taps, text
from text_fit import text_faults
from winning_lines import win

FIXTURES = Path(__file__).parents[1] / "fixtures"


def store(handheld, name, record):
    handheld.machine.call(lambda: handheld.shell.board.store.save(name, record))


def test_each_choice_has_a_page_and_scorings_are_never_mixed(switch_on):
    handheld = switch_on("pico")
    store(handheld, "klondike", (FIXTURES / "vegas-4.bin").read_bytes())
    handheld.open("klondike")
    assert "-42" in handheld.look()["text"]
    command(handheld, "Statistics")
    for page, *figures in (
        ("Scoring: Cards", "Games played 1 Games won 1", "Best score 52 Average score 52"),
        ("Scoring: Vegas", "Games played 2 Games won 0", "Best score -42 Average score -44"),
        ("Draw: 3", "Games played 2 Games won 0", "Best score see Scoring"),
        ("Passes: 1", "Games played 0 Games won 0", "Best score \u2013 Average score \u2013"),
        ("All Games", "Games played 3 Games won 1", "Best score, Vegas -42 Average, Vegas -44"),
    ):
        taps(handheld, "Choice", page)
        assert all(each in text(handheld) for each in figures), text(handheld)
        assert text_faults(handheld) == []
    press_on(handheld, "Choice")
    press_on(handheld, "Draw: 1")
    assert "Games played 1 Games won 1" in text(handheld)
    check_fresh(handheld)


def test_a_rule_file_with_many_choices_loses_none(switch_on, tmp_path):
    options = {
        "passes": ["1", "2", "3", "4", "5", "unlimited"],
        "draw": ["1", "2", "3"],
        "spaces": ["anything", "kings", "aces", "nothing"],
        "wrap": ["no", "yes"],
    }
    lines = [f"option {name}: {', '.join(values)}" for name, values in options.items()]
    (tmp_path / "Many.txt").write_text("\n".join(["columns: 7", "deal: 3 rounds", *lines]))
    handheld = switch_on("pico", games=tmp_path)
    for turn in range(8):
        chosen = [f"{name}={values[turn % len(values)]}" for name, values in options.items()]
        handheld.open("many", 1, *chosen)
        handheld.tap("deck")
    command(handheld, "Statistics")
    for page, played in (("Wrap: Yes", 4), ("Passes: 2", 2), ("Passes: 3", 1)):
        taps(handheld, "Choice", page)
        assert f"Games played {played} " in text(handheld)


def test_a_game_with_nothing_to_choose_has_one_page(handheld):
    handheld.open("freecell", 1)
    command(handheld, "Statistics")
    assert "Choice" not in names(handheld)


def test_the_launcher_has_a_page_for_all_the_games(each_density):
    handheld = each_density
    store(handheld, "montana", (FIXTURES / "montana-1.bin").read_bytes())
    store(handheld, "four-kings", b"\xff from a later version")
    handheld.open("klondike", 1)
    taps(handheld, "deck", "Applications")
    command(handheld, "Statistics")
    shown = text(handheld)
    assert "Montana 2 1 50% Four Kings ? ? ? Klondike 1 0 0% 4 Column 0 0 \u2013" in shown
    assert "All games 3 1 33%" in shown
    handheld.key("down")
    assert ("Yukon 0 0" in text(handheld), "Montana" in text(handheld)) == (True, False)
    assert text_faults(handheld) == []
    check_fresh(handheld)
    handheld.tap("Scroll Up")
    assert "Montana 2 1" in text(handheld)


def test_game_over_offers_the_same_deal_and_it_stays_one_game(switch_on):
    handheld, (deal, moves) = switch_on("pico"), win("four-kings")
    handheld.open("four-kings", deal, "sound=off")
    opening = position(handheld)
    skip_ahead(handheld, ["d", "b4"] * 47 + ["d"])
    handheld.tap("bottom4")
    while position(handheld)["moves"]:
        move = position(handheld)["moves"][0]
        taps(handheld, "bottom" + move[1], "top" + move[3])
    assert "Game Over" in text(handheld)
    assert text_faults(handheld) == []
    press_on(handheld, "Restart")
    assert (position(handheld), handheld.look()["stats"]) == (opening, {"played": 1, "won": 0})
    skip_ahead(handheld, moves)
    assert handheld.look()["stats"] == {"played": 1, "won": 1}


def test_there_is_no_best_score_before_a_game_is_played(handheld):
    handheld.open("klondike", 1, "scoring=vegas")
    command(handheld, "Statistics")
    assert "Best score \u2013" in text(handheld)
