"""Four Kings on the table.

Spot 0 is the deck, where a drawn card lies face up until it is placed. Spots 1 to 4 are the top
piles and 5 to 8 the bottom piles.
"""

from micropython import const

from apps.table.faces import suit_colour
from apps.table.piles import FACE_DOWN, Piles
from engine import four_kings as rules
from hardware.clock import now
from palmtop.form import MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from apps.table.piles import Route
    from palmtop.form import Control

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_BUTTONS = const(5)  # that are always there
_BLINK_MS = const(512)  # divides the clock's period, so the wrap is not seen


class App(Piles):
    TITLE = "Four Kings"
    RULES = rules
    VICTORY = "All four kings are home."
    WIN = "apps.four_kings.carp.Carp"
    PILES = (
        ("deck", 3, 78, 1),
        ("top1", 37, 17, 1),
        ("top2", 68, 17, 1),
        ("top3", 99, 17, 1),
        ("top4", 130, 17, 1),
        ("bottom1", 37, 78, 4),
        ("bottom2", 68, 78, 4),
        ("bottom3", 99, 78, 4),
        ("bottom4", 130, 78, 4),
    )
    # The score and the deck; then each top pile's next rank, and each bottom pile's hidden cards.
    COUNTERS = ((3, 31, 29, 11), (3, 114, 29, 11)) + tuple(
        [(x, y, 29, 11) for y in (52, 66) for x in (37, 68, 99, 130)]
    )
    _blink = -1
    _finishing = False  # from a tap on Finish to the end of its moves
    _can_finish = False

    def furnish(self) -> None:
        self.screen.text("Score", 3, 20, centre=29)
        self.screen.text("Next", 3, 52, centre=29)
        self.screen.text("Deck", 3, 66, centre=29)
        self.button("New", 2, 147, 31, self.new)
        self.button("Undo", 39, 147, 35, self.undo)
        self.button("Table", 80, 147, 36, self.key, "key-up")
        self.button("Count", 122, 147, 36, self.key, "key-down")
        self.button("Help", 2, 129, 31, self.help)
        self._can_finish = self._finishing_move() is not None
        if self._can_finish:
            self.button("Finish", 4, 89, 28, self.deal_key)

    def counts(self) -> "Sequence[int | str]":
        position = self.game.position
        counts: list[int | str] = [self.game.score(), position[rules.STOCK]]
        for pile, height in enumerate(position[:4]):
            counts.append(RANKS[rules.rank_at(pile, height)] if height < 13 else "Done")
        return counts + [f"+{height - 4}" if height > 4 else "" for height in position[4:8]]

    def held(self) -> bool:
        return self.game.position[rules.HELD] != rules.NOTHING

    def look(self, spot: int) -> bytes:
        position = self.game.position
        if spot:
            return bytes(rules.pile(position, spot - 1))
        deck = bytes((FACE_DOWN,)) if position[rules.STOCK] else b""
        return deck + bytes((position[rules.HELD],)) if self.held() else deck

    def paint_empty(self, spot: int, x: int, y: int) -> None:
        """The deck's place has the Finish button, once the rest can go up."""
        if spot:
            super().paint_empty(spot, x, y)
        elif not self._can_finish:
            super().paint_empty(spot, x, y)
            self.screen.text("Out", x, 89, centre=29)

    def _finishing_move(self) -> "int | None":
        return rules.finishing_move(self.game.position, self.shell.listen)

    def update(self) -> None:
        self._finishing = False
        super().update()
        if self._can_finish != (self._finishing_move() is not None):
            self.repaint((2, 78, 32, 34))

    def deal_key(self) -> None:
        """B draws, or presses Finish."""
        move = self._finishing_move()
        if move is None:
            super().deal_key()
        else:
            self._finishing = True
            self.play(move)

    def follow_up(self, source: int) -> "int | None":
        move = self._finishing_move()
        if self.game.chosen("quick") == "on":
            return rules.quick_move(self.game.position)
        return move if self._finishing else None

    def hopeless(self) -> bool:
        return rules.proved_lost(self.game.position)

    def words(self, move: int) -> str:
        return "Draw" if move == rules.DRAW else ""

    def paint_face(self, card: int, x: int, y: int) -> None:
        self.screen.picture(self.folder, "creatures", x + 2, y + 10, card >> 2, suit_colour(card))

    def route(self, move: int) -> "Route":
        if move < rules.LIFT:
            return 0, move or None
        source, target = divmod(move - rules.LIFT, 4)
        return source + 5, target + 1

    def flights(self, move: int) -> "tuple[Route, ...]":
        return () if move == rules.DRAW else (self.route(move),)

    def standing_notice(self) -> str:
        stock, notice = self.game.position[rules.STOCK], super().standing_notice()
        if notice or not self.held():
            return "Tap the deck to draw" if stock == 48 else notice
        if stock == 47:
            return "Tap a pile to place it"
        with open(self.folder + "/creatures.txt", "rb") as file:
            return file.read().split(b"\n")[self.top(0) >> 2].decode().strip()

    def spot_at(self, x: int, y: int) -> "int | None":
        """The next rank belongs to the pile above it, and the hidden count to the one below."""
        return super().spot_at(x, 40 if 50 < y < 65 else 80 if 65 <= y < 78 else y)

    def selectable(self, spot: int) -> bool:
        return spot > 4 and self.top(spot) >= 0 and not self.held()

    def pen(self, event: int, x: int, y: int) -> None:
        """A stroke of over 12 units from the deck draws its card, and carries it."""
        origin = self.stylus.origin
        if event == MOVE and origin and origin.spot == 0 and rules.DRAW in self.moves():
            left, top = self.stylus.start
            if max(abs(x - left), abs(y - top)) <= 12:
                return
            self.play(rules.DRAW)
            self.shell.finish()
            self.pick(0, 1)
        super().pen(event, x, y)

    def tap(self, spot: int) -> None:
        if self.held():
            if not self.attempt(0, spot):
                self.explain(0, spot)
            return
        takers = self.picker.choices(spot) if spot > 4 else ()
        if len(takers) == 1 and self.game.chosen("quick") == "on":
            self.play(takers[0])
        else:
            super().tap(spot)

    def explain(self, source: int, target: "int | None") -> None:
        position = self.game.position
        if not self.moves():
            self.refuse("The game is over")
        elif target and target < 5:
            height = position[target - 1]
            rank = RANKS[rules.rank_at(target - 1, height)]
            self.refuse("That pile takes " + (rank if height < 13 else "no more"), target)
        elif self.held():
            self.refuse("Place this card first" if target is not None else "Drop it on a pile", 0)
        elif source != target:
            self.refuse("Only to a top pile")
        else:
            self.refuse("Tap the deck to draw" if position[rules.STOCK] else "The deck is out", 0)

    def _deep(self, spot: int) -> bool:
        return spot > 4 and len(self.look(spot)) > 4

    def hold(self, spot: int) -> None:
        if self._deep(spot):
            self.shell.open("apps.four_kings.pile_list.PileList", list(self.look(spot)))

    def tick(self) -> None:
        super().tick()
        blink = now() // _BLINK_MS & 1 if self.held() and not self.shell.animating else -1
        if blink != self._blink and self.hinted is None:
            self._blink = blink
            if blink >= 0:
                takers = [move for move in self.moves() if move < 5]
                self.mark(takers if blink else ())

    def stops(self) -> int:
        """The cursor walks the eight piles, and any button that has no key or menu item."""
        return 8 + len(self.controls) - _BUTTONS

    def stop(self, index: int) -> "Control":
        return super().stop(index + 1 + _BUTTONS * (index > 7))

    def key(self, key: str) -> bool:
        if key == "key-up":
            self.shell.open("apps.four_kings.places.Places")
        elif key == "key-down":
            self.shell.open("apps.four_kings.count.Count")
        elif key == "key-a" and self.selected == self.cursor + 1 and self._deep(self.cursor + 1):
            self.hold(self.cursor + 1)
        else:
            return super().key(key)
        return True
