"""The opening position of a rule file's game, and whether a stored one could have come from it."""

from engine.patience.settings import SHOWN, STARTS, SUITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.patience.rules import Patience


def _settings(rules: "Patience", options: bytes) -> bytearray:
    settings = bytearray(rules.settings)
    for (start, values), chosen in zip(rules.choices, options):
        settings[start : start + len(values[chosen])] = values[chosen]
    return settings


def every_value(rules: "Patience", setting: int) -> set[int]:
    """The bytes that the options can give a setting."""
    for start, values in rules.choices:
        if 0 <= setting - start < len(values[0]):
            return {value[setting - start] for value in values}
    return {rules.settings[setting]}


def _cards(decks: int, suits: int) -> bytearray:
    """In PySolFC's order, so that a deal number gives its cards."""
    kept = {4: b"\0\1\2\3", 2: b"\0\2\2\0", 1: b"\0\0\0\0"}[suits]
    if decks == 1:
        return bytearray([rank + suit for rank in range(0, 52, 4) for suit in kept])
    deck = bytes([rank + kept[suit] for suit in (0, 3, 2, 1) for rank in range(0, 52, 4)])
    return bytearray(deck * 2)  # a crowded heap has no gap for a list of both


def unshuffled(rules: "Patience", options: bytes) -> bytearray:
    return _cards(rules.DECKS, _settings(rules, options)[SUITS])


def deal(rules: "Patience", cards: bytearray, options: bytes) -> bytearray:
    """`rules.plan` is what the reader made of the `deal` and `face down` lines."""
    picked, targets, hidden, sunk, draws = rules.plan
    piles, deck = [b""] * len(rules.names), bytes(cards)
    for index in range(0, len(picked), 3):
        lowest, highest, home = picked[index : index + 3]
        at = len(deck) - 1
        while not lowest <= deck[at] <= highest:
            at -= 1
        piles[home] += deck[at : at + 1]
        deck = deck[:at] + deck[at + 1 :]
    left = len(deck)
    for target in targets:
        left -= 1
        piles[target] += deck[left : left + 1]
    piles[0] += deck[:left]
    for column in rules.columns if sunk >= 0 else ():
        pile = piles[column]
        piles[column] = bytes(
            [c for c in pile if c >> 2 == sunk] + [c for c in pile if c >> 2 != sunk]
        )

    home_cards = piles[rules.homes.start]
    position = _settings(rules, options)
    position += bytes((home_cards[0] >> 2 if home_cards else 0, 0, STARTS + 2 * len(piles) + 1))
    for pile in piles:
        position.append(position[-1] + len(pile))
    position += bytes((left - position[SHOWN],)) + hidden[1:] if left else hidden
    for pile in piles:
        position += pile
    for _ in range(draws):
        if rules.can_draw(position):
            rules.apply(position, rules.DRAW)
    rules.settle(position)
    return position


def possible(rules: "Patience", position: bytearray) -> bool:
    """Its settings are the file's, its piles hold each card once, and none holds too many."""
    count = len(rules.names)
    starts = list(position[STARTS : STARTS + count + 1])
    if starts != sorted(starts) or (starts[0], starts[-1]) != (
        STARTS + 2 * count + 1,
        len(position),
    ):
        return False
    for index in range(len(rules.settings)):
        if position[index] not in every_value(rules, index):
            return False
    for index, name in enumerate(rules.names):
        size, hidden = rules.size(position, index), rules.hidden(position, index)
        if size > 1 and name[:4] in ("cell", "plac"):
            return False
        may_hide_all = name == "deck" or rules.covered(position, index)
        if hidden > (size if may_hide_all else max(0, size - 1)):
            return False
    cards = sorted(position[starts[0] :])
    return rules.base(position) < 13 and cards == sorted(_cards(rules.DECKS, position[SUITS]))
