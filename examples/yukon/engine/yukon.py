"""The rules of Yukon.

Piles 0 to 6 are the columns and 7 to 10 the homes. A position holds their 11 heights, how many
cards of each column are face down, then 52 places for each pile. A move is `card + 64 * pile`.
"""

from engine.cards import card_name

NAME = "yukon"
OPTIONS = ()

HOME = 7
HIDDEN = 11


def pile(position: bytearray, index: int) -> bytearray:
    start = 22 + 52 * index
    return position[start : start + position[index]]


def face_up(position: bytearray, index: int) -> list[int]:
    return list(pile(position, index)[position[HIDDEN + index] :])


def source(position: bytearray, move: int) -> int:
    return max(index for index in range(HOME) if move & 63 in face_up(position, index))


def _lay(position: bytearray, index: int, cards: bytearray) -> None:
    start = 22 + 52 * index + position[index]
    position[start : start + len(cards)] = cards
    position[index] += len(cards)


def deal(cards: bytearray, state: int, options: bytes) -> bytearray:
    position = bytearray(22 + 11 * 52)
    for column in range(7):
        count = column + 5 if column else 1
        _lay(position, column, cards[-count:])
        cards = cards[:-count]
        position[HIDDEN + column] = column
    return position


def moves(position: bytearray) -> list[int]:
    columns = [face_up(position, index) for index in range(HOME)]
    legal = []
    for cards in columns:
        if cards and cards[-1] >> 2 == position[HOME + (cards[-1] & 3)]:
            legal.append(cards[-1] + 64 * (HOME + (cards[-1] & 3)))
        for target, under in enumerate(columns):
            # One rank lower and of the other colour; or a king, in an empty column.
            takes = ((under[-1] - 4) ^ 1, (under[-1] - 4) ^ 2) if under else (48, 49, 50, 51)
            legal += [card + 64 * target for card in takes if card in cards and under is not cards]
    return legal


def apply(position: bytearray, move: int) -> None:
    index = source(position, move)
    cards = pile(position, index)
    left = position[index] = list(cards).index(move & 63)
    _lay(position, move >> 6, cards[left:])
    position[HIDDEN + index] = min(position[HIDDEN + index], max(left - 1, 0))


def score(position: bytearray) -> int:
    return sum(position[HOME:HIDDEN])


def wins(position: bytearray) -> int:
    return score(position) // 52


def move_names() -> dict[int, str]:
    places = ["1", "2", "3", "4", "5", "6", "7"]
    names = {card + 64 * (HOME + (card & 3)): card_name(card) + "@home" for card in range(52)}
    for index, place in enumerate(places):
        names.update({card + 64 * index: card_name(card) + "@" + place for card in range(52)})
    return names


def describe(position: bytearray) -> dict[str, object]:
    shown = [[card_name(card) for card in face_up(position, index)] for index in range(11)]
    return {"piles": [["??"] * position[HIDDEN + index] + shown[index] for index in range(11)]}
