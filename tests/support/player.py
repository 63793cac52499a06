"""Makes moves on a handheld as a person would: by taps, by drags, or with the keys."""

from pocket_patience.text_games import notation


def names(handheld):
    return [target[0] for target in handheld.targets()]


def box(handheld, name):
    return next(target[1:] for target in handheld.targets() if target[0] == name)


def position(handheld):
    return handheld.look()["game"]


def text(handheld):
    return " ".join(handheld.look()["text"])


def taps(handheld, *places):
    for place in places:
        handheld.tap(place)


def tap_into_ctrl_c(handheld, name):
    """A tap during which the caller has arranged a KeyboardInterrupt, and then a new start."""
    handheld.down(name)
    handheld.wait(100)
    handheld.up()
    handheld.wait(500)
    assert "KeyboardInterrupt" in handheld.machine.halted
    handheld.machine.faults.clear()
    handheld.reboot()


def hold(handheld, place):
    """Put the pen on a place, or slide it there, and leave it down."""
    handheld.down(place)
    handheld.wait(60)


def lift(handheld):
    handheld.up()
    handheld.wait(80)
    handheld.settle()


def command(handheld, name):
    """Choose a menu item."""
    handheld.tap("Menu")
    if name not in names(handheld):
        handheld.tap("Options")
    handheld.tap(name)


def set_table(handheld, game, cards, *options):
    """Open a game on chosen cards, in dealing order; the rest follow in deck order."""
    handheld.open(game, 1, *options)
    rest = [name for name in map(notation.card_name, range(52)) if name not in cards.split()]
    deck = notation.parse_cards(notation.rules_of(game), " ".join([cards, *rest]))
    change(handheld, lambda game: game.restart(deck))


def change(handheld, alter):
    """Alter the open game behind the screen's back, to reach a position quickly."""
    shell = handheld.shell
    handheld.machine.call(lambda: alter(shell.app.game))
    shell.later(shell.app.update)
    handheld.settle()


def skip_ahead(handheld, moves):
    def play(game):
        for move in moves:
            game.play(notation.parse_move(notation.rules_of(game.rules.NAME), move))

    change(handheld, play)


def _route(handheld, move):
    """The places that a move goes from and to. A move of one tap has no second place."""
    game = handheld.shell.app_name
    piles = {"t": "top", "b": "bottom"}
    if move == "d":
        return "Re-deal" if game == "montana" else "deck", None
    if game == "four-column":
        return "column" + move[1], "column" + move[2] if move[0] == "m" else None
    if game == "four-kings":
        return "bottom" + move[1] if len(move) == 4 else "deck", piles[move[-2]] + move[-1]
    if "@" in move:
        return move[:2], f"blank{move[3]}:1"
    leader = notation.card_name(notation.parse_card(move) - 4)
    row, cards = next((r, c) for r, c in enumerate(position(handheld)["piles"], 1) if leader in c)
    return move, f"blank{row}:{cards.index(leader) + 2}"


def _touches(handheld, move):
    source, target = _route(handheld, move)
    game = handheld.shell.app_name
    if target is None or (game == "montana" and "@" not in move):
        return [source]
    if game == "four-kings":
        return [target] if source == "deck" else [source, target]
    return [target, source]


def _has_runs(handheld):
    return hasattr(handheld.shell.app, "merit")


def _place_of(handheld, move):
    """On a table of runs, the pile that a move such as 5H@3 goes to."""
    card, place = move.split("@")
    if place == "cell":
        table = handheld.shell.app
        free = (pile[0] for spot, pile in enumerate(table.PILES) if not table.look(spot))
        return next(name for name in free if name.startswith("cell"))
    return f"home{'CDHS'.index(card[1]) + 1}" if place == "home" else "column" + place


def below(handheld, column):
    """A point just past a column's last card."""
    x, y, w, h = box(handheld, column)
    return x + w // 2, min(y + h + 1, 144)


def _run_by_tap(handheld, move):
    """The place is tapped first, unless it is the card's best."""
    table, place = handheld.shell.app, _place_of(handheld, move)
    wanted = notation.parse_move(table.RULES, move)
    source = table.route(wanted)[0]
    table.pick(source, table.length(wanted))
    rivals = table.picker.choices(source)
    if wanted == max(rivals, key=table.merit) and table.merit(wanted) > 0:
        pass
    elif place.startswith("column"):
        point = below(handheld, place)
        if point[1] == 144 and position(handheld)["piles"][int(place[6:]) - 1]:
            handheld.drag(move[:2], place)  # the column may leave no room below it
            return
        handheld.tap(point)
    elif place.startswith("cell"):
        handheld.tap(place)
    handheld.tap(move[:2])


def _run_by_keys(handheld, move):
    table, place = handheld.shell.app, _place_of(handheld, move)
    piles = [pile[0] for pile in table.PILES]
    card = notation.parse_card(move[:2])
    source = next(spot for spot in range(len(piles)) if card in table.look(spot))

    def go_to(spot):
        handheld.key("right")
        while table.cursor != spot:
            ahead = (spot - table.cursor) % table.stops() <= table.stops() // 2
            handheld.key("right" if ahead else "left")

    if not place.startswith("home"):
        go_to(piles.index(place))
        if table.look(table.cursor):
            handheld.key("down")
        handheld.key("a")
    go_to(source)
    press_on(handheld, move[:2], lambda *_: "up")


def by_tap(handheld, move):
    if _has_runs(handheld) and move != "d":
        _run_by_tap(handheld, move)
        return
    taps(handheld, *_touches(handheld, move))
    _agree(handheld, move)


def by_drag(handheld, move):
    if _has_runs(handheld) and move != "d":
        handheld.drag(move[:2], _place_of(handheld, move))
        return
    source, target = _route(handheld, move)
    if move == "d":
        by_tap(handheld, move)
    else:
        handheld.drag(source, target or (20, 100))


def by_keys(handheld, move):
    if _has_runs(handheld) and move != "d":
        _run_by_keys(handheld, move)
        return
    for name in [] if move == "d" else _touches(handheld, move):
        press_on(handheld, name)
    if move == "d":
        handheld.key("b")
        _agree(handheld, move, press_on)


def press_on(handheld, name, steer=None):
    cursor_to(handheld, name, steer)
    handheld.key("a")


def cursor_to(handheld, name, steer=None):
    """Walk the key cursor to a target. `steer` chooses each arrow."""
    for _ in range(80):
        at = handheld.machine.call(handheld.shell.cursor_name)
        if at == name:
            return
        handheld.key((steer or _towards)(handheld, at, name))
    raise AssertionError(f"the cursor never reached {name}")


def _towards(handheld, at, name):
    boxes = {target[0]: target[1:3] for target in handheld.targets()}
    if at and "Re-deal" in boxes:  # Montana has too many places to walk through in order
        (x, y), (to_x, to_y) = boxes[at], boxes[name]
        return "down" if y != to_y else "left" if to_x < x else "right"
    return "down" if handheld.shell.forms[-1].sliding else "right"


def _agree(handheld, move, touch=None):
    if move == "d" and "Yes" in names(handheld):
        touch(handheld, "Yes") if touch else handheld.tap("Yes")


WAYS = {"tap": by_tap, "drag": by_drag, "keys": by_keys}


def pixels(handheld, place=None):
    """The panel's pixels, a row at a time: the whole screen, or a target or box of it."""
    panel = handheld.machine.panel
    if isinstance(place, str):
        place = box(handheld, place)
    x, y, w, h = (units * panel.width // 160 for units in place or (0, 0, 160, 160))
    rgb, starts = panel.rgb(), (3 * (row * panel.width + x) for row in range(y, y + h))
    return b"".join(rgb[start : start + 3 * w] for start in starts)


def colours(handheld, place=None):
    rgb = pixels(handheld, place)
    return set(zip(rgb[::3], rgb[1::3], rgb[2::3]))


def quick_tap(handheld, place):
    """A tap that does not wait for what it sets off."""
    for _ in range(3):
        handheld.down(place)
    handheld.up()
    handheld.wait(30)


def pictures_during(handheld, place, ms, step=20):
    """The different pictures that a place shows while time passes."""
    seen = set()
    for _ in range(0, ms, step):
        seen.add(pixels(handheld, place))
        handheld.wait(step)
    return seen
