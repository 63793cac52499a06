"""Whether Klondike in draw 1 can finish by itself, where turning the waste over is not free."""

from engine.columns import HOME, STARTS, wins


def finishes(position: bytearray, waste: bytearray, stock: bytearray, turns: int) -> bool:
    """Whether draws and moves home would win, turning the waste over at most `turns` times.

    No card in a column may be face down. The stock is given next card first.
    """
    heights, deck, drawn = position[: HOME + 4], list(waste + stock), len(waste)
    column = 0
    while True:
        if column < 7:
            card = position[STARTS[column] + heights[column] - 1]
            if not heights[column] or card >> 2 != heights[HOME + (card & 3)]:
                column += 1
                continue
            heights[column] -= 1
        elif drawn and deck[drawn - 1] >> 2 == heights[HOME + (deck[drawn - 1] & 3)]:
            drawn -= 1
            card = deck.pop(drawn)
        elif drawn < len(deck):
            drawn += 1
            continue
        elif turns:
            drawn, turns = 0, turns - 1
            continue
        else:
            return bool(wins(heights))
        heights[HOME + (card & 3)] += 1
        column = 0
