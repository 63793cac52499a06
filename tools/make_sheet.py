"""Makes a sheet of pictures to judge the look by: each game on each screen, at one density."""

import argparse
import random
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image

from pocket_patience.common.games import list_games
from pocket_patience.driving.handheld import Handheld

BOARDS = ("pico", "titano")  # 1.5 and 2 pixels a unit
SCREENS = ("Green LCD", "Backlit", "Colour", "Four Colours", "Night")
STAGES = ("opening", "middle", "longest", "win")
# The longest column that the rules allow or that trial play has met, and its face-down cards.
LONGEST = {
    "four-column": (13, 0),
    "klondike": (19, 6),
    "freecell": (19, 0),
    "spider": (34, 5),
    "spiderette": (25, 6),
    "scorpion": (41, 3),
    "yukon": (37, 6),
    "canfield": (23, 0),
    "forty-thieves": (12, 0),
    "seahaven": (16, 0),
}
_OPTIONS = {"spider": ("suits=2",)}
_FACE_DOWN = 52
_MIDDLE = 40  # moves
_GAP = 6  # pixels


def _play_on(table: Any) -> None:
    """Seeded play that takes what scores, and stops short of the end."""
    game, chance = table.game, random.Random(1)

    def score_after(move: int) -> float:
        after = game.position[:]
        game.rules.apply(after, move)
        return game.rules.score(after) + chance.random() if game.rules.moves(after) else -1000

    for _ in range(_MIDDLE if game.rules.NAME in LONGEST else _MIDDLE // 2):
        best = max(game.moves(), key=score_after)
        if score_after(best) > -1000:
            game.play(best)


def _lengthen(table: Any) -> None:
    """Show a column of made-up cards: runs of one to seven, as play leaves them."""
    length, backs = LONGEST[table.game.rules.NAME]
    cards, chance = [_FACE_DOWN] * backs, random.Random(1)
    while len(cards) < length:
        rank, suit = chance.randrange(5, 13), (len(cards) + chance.randrange(2)) % 4
        cards += [4 * each + suit for each in range(rank, -1, -1)][: chance.randint(1, 7)]
    spot, look = [pile.name for pile in table.layout.piles].index("column4"), table.look
    table.look = lambda each: bytes(cards[:length]) if each == spot else look(each)


def picture(handheld: Handheld, game: str, stage: str) -> Image.Image:
    handheld.tap("Applications")
    handheld.open(game, 2, "sound=off", *_OPTIONS.get(game, ()))
    table = handheld.shell.app
    if stage != "opening":
        handheld.in_shell(lambda _: _play_on(table))
    if stage == "longest" and game in LONGEST:
        _lengthen(table)
    handheld.in_shell(lambda shell: shell.later(table.update))
    if stage == "win":
        table.game.score = lambda: 13  # so that there are cards to celebrate with
        handheld.shell.later(handheld.shell.open, table.WIN, True)
        handheld.wait(1500)
    image = handheld.machine.panel.picture()
    handheld.settle()
    return image.crop((0, 0, image.width, image.width))


def sheet(board: str, games: list[str], screens: list[str], stages: list[str]) -> Image.Image:
    """A row for each game and stage, and a column for each screen."""
    rows = list(product(games, stages))
    with Handheld(board) as handheld:
        pitch = handheld.machine.panel.width + _GAP
        whole = Image.new("RGB", (len(screens) * pitch - _GAP, len(rows) * pitch - _GAP), "grey")
        for column, screen in enumerate(screens):
            handheld.in_shell(lambda shell: shell.launch("prefs"))
            handheld.tap("Screen")
            handheld.tap(screen)
            for row, (game, stage) in enumerate(rows):
                whole.paste(picture(handheld, game, stage), (column * pitch, row * pitch))
    return whole


def main() -> None:
    games = list(list_games())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the PNG to write")
    parser.add_argument("--board", choices=BOARDS, default=BOARDS[0])
    parser.add_argument("--games", nargs="+", choices=games, default=games, metavar="GAME")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=SCREENS)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=["middle"])
    args = parser.parse_args()
    if args.file.suffix != ".png" or not args.file.parent.is_dir():
        parser.error("name a .png file in a folder that exists")
    sheet(args.board, args.games, args.screens, args.stages).save(args.file)


if __name__ == "__main__":
    main()
