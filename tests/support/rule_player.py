"""Makes the moves of a rule file's game on a handheld: by taps, by drags, or with the keys."""

from player import below


def _ends(table, move):
    """The names of the card that is picked, and of the pile that it goes to."""
    source, target = table.route(move)
    names = table.RULES.names
    return f"{names[source]}:{table.length(move)}", names[target]


def _is_pair(table, move):
    return table.RULES.play == "pairs" and table.is_pair(move)


def _goes_by_itself(table, move):
    source = table.route(move)[0]
    if source == 0 and table.RULES.names[0] == "deck":
        return False
    if table.RULES.play == "pairs":
        return table.route(move)[1] in table.RULES.homes
    table.pick(source, table.length(move))
    return move == max(table.picker.choices(source), key=table.merit) and table.merit(move) > 0


def _pair_order(table, move):
    """A tap on the deck would draw, so its card comes second."""
    return sorted(table.route(move), key=lambda spot: table.RULES.names[spot] == "deck")


def by_drag(handheld, move):
    table = handheld.shell.app
    if move == table.RULES.DRAW:
        handheld.tap("deck")
    else:
        handheld.drag(*_ends(table, move))


def by_tap(handheld, move):
    """The place is tapped first, unless it is the card's best."""
    table = handheld.shell.app
    if move == table.RULES.DRAW:
        handheld.tap("deck")
        return
    card, place = _ends(table, move)
    if _is_pair(table, move):
        touches = [table.RULES.names[spot] for spot in _pair_order(table, move)]
    elif _goes_by_itself(table, move):
        touches = [card]
    elif not place.startswith("column") or not table.look(table.route(move)[1]):
        touches = [place, card]
    elif below(handheld, place)[1] < 144:
        touches = [below(handheld, place), card]
    else:  # the column leaves no room below it
        by_drag(handheld, move)
        return
    for touch in touches:
        handheld.tap(touch)


def walk_to(handheld, spot):
    table = handheld.shell.app
    handheld.key("right")
    for _ in range(table.stops()):
        if table.cursor == spot:
            return
        boxes = list(table.layout.piles) + table.controls
        here, there = boxes[table.cursor], boxes[spot]
        handheld.key("right" if (here.y, here.x) < (there.y, there.x) else "left")
    raise AssertionError(f"the cursor never reached {table.RULES.names[spot]}")


def by_keys(handheld, move):
    table = handheld.shell.app
    if move == table.RULES.DRAW:
        handheld.key("b")
        return
    source, target = table.route(move)
    if _is_pair(table, move):
        target, source = _pair_order(table, move)
    if _is_pair(table, move) or not _goes_by_itself(table, move):
        walk_to(handheld, target)
        if target in table.RULES.columns and table.look(target) and not _is_pair(table, move):
            handheld.key("down")
        handheld.key("a")
    walk_to(handheld, source)
    for _ in range(table.length(move) - 1):
        handheld.key("up")
    handheld.key("a")


WAYS = {"tap": by_tap, "drag": by_drag, "keys": by_keys}
