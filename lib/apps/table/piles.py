"""The card table, as a game sees it: what the game declares and answers, and what it may call.

The work is done by the parts that the table holds. docs/add-a-game.md is the manual.
"""

from apps.table.air import Air
from apps.table.faces import ART, Faces, suit_colour
from apps.table.layout import FACE_DOWN as FACE_DOWN
from apps.table.layout import Laid, Layout, Pick, face_up
from apps.table.layout import Pile as Pile
from apps.table.mover import ENDING, Mover
from apps.table.picker import NOTHING, Picker
from apps.table.sitting import Sitting
from apps.table.stylus import Stylus
from apps.table.view import Notice, View
from engine.marks import BEGUN, COACHED
from palmtop.canvas import PAPER, SHADE
from palmtop.form import BEEP, Form
from palmtop.prefs import FUN, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from engine.coaches import Adviser
    from engine.protocols import Notes, Rules
    from palmtop.form import Control
    from palmtop.protocols import Point, Rect
    from palmtop.shell import Shell

    # From a spot to a spot, or to None for a move that needs no second place.
    Route = tuple[int, int | None]
    Pointing = tuple[str, int | None, int | None, int, bool | None]

_CARD_SOUND = (1400, 12)


class Piles(Form):
    # What a game declares.
    TITLE = ""
    RULES: "Rules"
    PILES: "Iterable[tuple[str, int, int, int]]"
    CARD: "Point" = (29, 34)
    STEP = 10  # how much of a covered card shows, until its fan must tighten
    FLOOR = 160  # no fan passes this, nor reaches a button
    RUNS = False  # whether a covered card is picked with all on it, and not the last card instead
    SHADED = False  # whether the black suits are on grey cards, on a screen with no colour
    COUNTERS: "tuple[Rect, ...]" = ()
    BY_PLACE = False  # whether scripts name a card by its place, as they must with two decks
    MANY_HANDS = False  # whether play goes on after a win
    DEAL_BUTTON = 0  # the control that makes a move whose route is from -1
    VICTORY = "Well played."
    LOST = "Cannot be won"
    NO_HINT = "The coach gives up"
    WIN = ENDING
    HELP = "palmtop.help.Help"
    SETTINGS = "apps.table.settings.Settings"
    menu = "apps.table.menu.GameMenu"

    remembered: "tuple[str, ...]" = ("pointing", "time_played")
    selected: "int | None" = None  # the spot that an earlier tap chose
    hinted: "int | None" = None  # the move that a hint is showing
    asked = 0  # how many hints in a row have been asked for
    stale = False  # whether `update` is due once the table is in front again
    adviser: "Adviser | None" = None

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.folder = ART.rpartition("/")[0] + "/" + shell.app_name.replace("-", "_")
        self.sitting = Sitting(shell, self.RULES)
        self.game = self.sitting.game
        self.layout = Layout(self.PILES, self.CARD, self.STEP, self.FLOOR)
        self.ground = SHADE if self.screen.tinted else PAPER
        self.faces = Faces(self)
        self.view, self.air, self.mover = View(self), Air(self), Mover(self)
        self.picker, self.notice, self.stylus = Picker(self), Notice(self), Stylus(self)
        if shell.prefs.clock:
            from apps.table.clock import Clock

            self.notice = Clock(self)
        self.notes: Notes = []  # the coach's, which outlast its adviser

    # What a game answers.

    if TYPE_CHECKING:

        def look(self, spot: int) -> bytes: ...
        def route(self, move: int) -> Route: ...
        def furnish(self) -> None: ...

    def length(self, move: int) -> int:
        """How many cards a move takes."""
        return 1

    def counts(self) -> "Sequence[int | str]":
        return (self.game.score(),)

    def tap(self, spot: int) -> None:
        """A tap finishes the selected card's move, makes a move by itself, or selects."""
        source = self.selected
        if (source is not None and self.attempt(source, spot)) or self.attempt(spot, None):
            return
        if self.selectable(spot):
            self.say()
            self.select(None if source == spot else spot)
        else:
            self.explain(spot if source is None else source, spot)

    def selectable(self, spot: int) -> bool:
        return self.top(spot) >= 0

    def hold(self, spot: int) -> None:
        """The pen is resting on a pile."""

    def deal_key(self) -> None:
        """B taps the deck, which is spot 0."""
        self.select(None)
        self.picker.press(0, 1)

    def explain(self, source: int, target: "int | None") -> None:
        """Refuse a move between two spots, or a tap on one: they are then the same."""
        self.refuse("Nothing to move" if source == target else "It cannot go there")

    def follow_up(self, source: int) -> "int | None":
        """The next move to make by itself, after the player has moved from the spot `source`."""
        return None

    def flights(self, move: int) -> "Sequence[Route]":
        """The routes on which a move sends cards through the air, one after another."""
        route = self.route(move)
        return (route,) if route[0] >= 0 and self.look(route[0]) else ()

    def hopeless(self) -> bool:
        """Whether the cards in view prove that the game cannot be won."""
        return False

    def standing_notice(self) -> str:
        game, sitting = self.game, self.sitting
        if self.moves():
            if sitting.lost is None:
                sitting.lost = self.hopeless()
            return self.LOST if sitting.lost else ""
        if not game.rules.wins(game.position) or self.MANY_HANDS:
            return "Game over"
        return "Won with Show Me" if game.marks & COACHED else "You won!"

    def offers(self, option: str) -> bool:
        """Whether Settings shows an option."""
        return True

    def words(self, move: int) -> str:
        """A hint's name for a move; "" to have it named from its card and its piles."""
        return ""

    def flight_ms(self, flights: int) -> int:
        """The more flights one tap sets off, the quicker each is."""
        return 0 if self.shell.prefs.sound == OFF else 400 // (1 + flights) + 20

    def card_sound(self, lively: bool) -> None:
        if lively and self.shell.prefs.sound == FUN:
            from apps.table.tunes import any_snippet

            self.shell.sound(any_snippet())
        else:
            self.shell.sound(_CARD_SOUND)

    def colour(self, card: int) -> int:
        return suit_colour(card)

    def paint_face(self, card: int, x: int, y: int) -> None:
        self.faces.pip(card, x, y, self.CARD[1], self.colour(card))

    def paint_empty(self, spot: int, x: int, y: int) -> None:
        if self.kind(spot) != "place":
            self.faces.empty(x, y, 0 if self.kind(spot) == "home" else -1)

    def without_top(self, spot: int) -> bytes:
        """A pile's look while the picked cards are in the air."""
        return self.look(spot)[: -self.picker.picked.count]

    def spot_at(self, x: int, y: int) -> "int | None":
        return self.layout.spot_at(x, y)

    # What a game may ask.

    def moves(self) -> list[int]:
        """The legal moves, which are worked out once for each position."""
        return self.sitting.moves()

    def kind(self, spot: int) -> str:
        name: str = self.layout.piles[spot].name
        return name.rstrip("0123456789")

    def top(self, spot: int) -> int:
        """A pile's last card, or -1 if there is none face up."""
        cards = self.look(spot)
        return cards[-1] & 63 if cards and face_up(cards[-1]) else -1

    @property
    def run(self) -> bytes:
        """The picked cards, leading card first; none if that one is face down."""
        return self.picker.cards()

    # What a game may do.

    def pick(self, spot: int, count: int) -> None:
        self.picker.picked = Pick(spot, count if self.RUNS else 1)

    def attempt(self, source: int, target: "int | None") -> bool:
        """Make the legal move that takes this route, if there is one."""
        move = self.picker.move_to(target, self.picker.choices(source))
        if move is not None:
            self.play(move)
        return move is not None

    def play(self, move: int) -> None:
        self.mover.play(move)

    def say(self, text: str = "") -> None:
        """Show a notice; with no text, whatever the position calls for."""
        self.notice.show(text or self.standing_notice())

    def refuse(self, why: str, *spots: int) -> None:
        """Say why not, and flash the piles that explain it."""
        self.select(None)
        self.notice.show(why, refusal=True)
        self.shell.sound(BEEP)
        if spots:
            self.shell.animate(self.air.flash([self.picker.box(spot) for spot in spots]))

    def mark(self, spots: "Iterable[int]" = ()) -> None:
        self.air.light([self.picker.box(spot) for spot in spots])

    def select(self, spot: "int | None") -> None:
        self.selected, self.hinted = spot, None
        self.mark(() if spot is None else (spot,))

    def show(self, spot: int, look: bytes) -> None:
        self.view.show(spot, bytes(look))
        self.screen.refresh()

    def paint_card(self, card: int, x: int, y: int) -> None:
        self.faces.card(Laid(card, x, y, *self.CARD))

    def carry(self, card: int, x: int, y: int) -> None:
        self.air.carry(bytes((card,)), x, y)

    def let_go(self) -> None:
        self.air.let_go()

    def changed(self, lively: bool = False) -> None:
        """Show and save a change to the game that no card flies for."""
        self.shell.saver.changed()
        self.update()
        self.card_sound(lively)

    # What buttons and menus do.

    def ask(self, title: str, question: str, *action: object) -> None:
        """Call a function with its arguments if the player says Yes."""
        self.shell.open("palmtop.dialog.Alert", "?", title, question, ("Yes",) + action, ("No",))

    def begin(self, deal: int = 0, options: "Sequence[int]" = ()) -> None:
        """Start that deal, or the next. `options` stand in for the settings, for this game only."""
        if self.shell.prefs.hints and self.game.marks & BEGUN:
            self.shell.prefs.hints -= 1
        self.sitting.deal(deal, bytes(options))
        self.changed(True)

    def new(self, deal: int = 0, options: "Sequence[int]" = ()) -> None:
        if self.game.under_way():
            self.ask("New Game", "Leave this game and start a new one?", self.begin, deal, options)
        else:
            self.begin(deal, options)

    def restart(self) -> None:
        self.sitting.count_time()
        self.game.restart()
        self.changed(True)

    def undo(self) -> None:
        if self.game.done:
            self.sitting.count_time()
            self.game.undo(True)
            self.changed()
        else:
            self.refuse("Nothing to undo")

    def offer_undo(self) -> None:
        self.shell.open("apps.table.alerts.WayBack")

    def help(self) -> None:
        self.shell.open(self.HELP, self.TITLE + " Help", self.folder + "/help.txt")

    def advise(self, play_on: bool = False) -> None:
        """Show the coach's hint, or let the coach play on."""
        from apps.table.advice import advise

        self.shell.animate(advise(self, play_on))

    # What the shell calls.

    def paint(self) -> None:
        if not self.view.looked:
            self.view.look_afresh()
        self.title(self.TITLE)
        self.furnish()
        self.layout.keep_clear(self.controls)
        self.notice.paint()
        self.view.paint(self.screen.clipped)

    def update(self) -> None:
        """Bring the screen up to date with the game."""
        self.picker.picked, self.mover.to_announce = NOTHING, None
        self.stale = False
        self.select(None)
        self.view.update()
        self.say()
        self._think_ahead()

    def focus(self, in_front: bool) -> None:
        self.sitting.tick(counted=False)
        self.sitting.count_time()
        self.select(None)
        self.notice.show(self.standing_notice() if in_front or self.moves() else "")
        if not in_front:
            self.notice.tick()  # or a move that has only just landed would go uncounted
            self.shell.background(None)
            if self.adviser:
                self.adviser.rest()
        elif self.stale:
            self.update()
        else:
            self._think_ahead()

    def _think_ahead(self) -> None:
        if self.shell.prefs.hints and self.shell.forms[-1] is self and self.moves():
            self.shell.background(self._thinking())

    def _thinking(self) -> "Iterator[None]":
        yield from self.air.pause(0 if self.adviser else 500)  # a quick player loads no coach
        from apps.table.advice import think

        yield from think(self)

    @property
    def pointing(self) -> "Pointing":
        """What the player has been shown, so that a tap means the same after a restart."""
        return self.notice.lasting(), self.selected, self.hinted, self.asked, self.mover.to_announce

    @pointing.setter
    def pointing(self, shown: "Pointing") -> None:
        self.notice.text, selected, hinted, self.asked, self.mover.to_announce = shown
        self.select(selected)
        if hinted is not None:
            from apps.table.hint import light

            light(self, hinted)

    @property
    def time_played(self) -> int:
        """In seconds. The record has only the time up to the last move."""
        return self.game.seconds + self.sitting.played_ms // 1000

    @time_played.setter
    def time_played(self, seconds: int) -> None:
        self.sitting.played_ms += 1000 * max(seconds - self.time_played, 0)

    def shed(self) -> None:
        self.adviser = None

    def record(self) -> list[bytes]:
        return self.sitting.record()

    def tick(self) -> None:
        self.sitting.tick()
        self.notice.tick()
        self.stylus.tick()
        self.mover.tick()

    def pen(self, event: int, x: int, y: int) -> None:
        self.stylus.pen(event, x, y)
        super().pen(event, x, y)

    def key(self, key: str) -> bool:
        if key in ("key-find", "show-me"):  # the second comes only from a restart
            self.advise(key == "show-me")
        elif key == "key-b":
            self.deal_key()
        return key in ("key-find", "show-me", "key-b")

    def stops(self) -> int:
        return len(self.layout.piles) + len(self.controls)

    def stop(self, index: int) -> "Control":
        from apps.table.cursor import stop

        return stop(self, index)

    def targets(self) -> "Iterable[Control]":
        from apps.table.cursor import targets

        return targets(self)
