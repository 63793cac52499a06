"""The coach playing whole deals, on all cores."""

import math
import multiprocessing
import os
import signal
import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pocket_patience.common.errors import BadInput
from pocket_patience.text_games import notation

if TYPE_CHECKING:
    from engine.coaches import Adviser
    from engine.protocols import Rules

MOST_MOVES = 10_000  # an added coach may go round in circles
_Z = 1.96  # a 95% interval


class Result(NamedTuple):
    deal: int
    won: bool
    moves: list[str]
    seconds: float  # of CPU


def adviser_for(rules: "Rules") -> "Adviser":
    from engine.coaches import Adviser

    return Adviser(rules)


def play(game_name: str, deal: int, options: dict[str, str]) -> Result:
    """Follow the hints to the first win or to the game's end."""
    return _play(notation.rules_of(game_name), deal, options)


def _play(rules: "Rules", deal: int, options: dict[str, str]) -> Result:
    began = time.process_time()
    position = notation.new_game(rules, deal, options).position
    adviser = adviser_for(rules)
    moves: list[str] = []
    while not rules.wins(position) and (move := adviser.hint(position, deal)) is not None:
        if len(moves) == MOST_MOVES:
            raise BadInput(f"the coach has not ended deal {deal} in {MOST_MOVES:,} moves")
        rules.apply(position, move)
        moves.append(notation.move_name(rules, move))
    return Result(deal, bool(rules.wins(position)), moves, time.process_time() - began)


def _work(
    pipe: Connection, game_name: str, deals: range, options: dict[str, str], games: Path | None
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on from the parent
    rules = notation.rules_of(game_name, games)
    with suppress(BrokenPipeError):  # the parent has gone
        for deal in deals:
            result = None
            with suppress(Exception):  # the parent plays that deal again, and so meets the slip
                result = _play(rules, deal, options)
            pipe.send(result)


def play_all(
    game_name: str, deals: range, options: dict[str, str], games: Path | None = None
) -> Generator[Result]:
    """The results in deal order. Close the generator to stop the workers early.

    Workers take the deals in turn. Each runs ahead only until its pipe is full.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, len(deals))
    rules = notation.rules_of(game_name, games)
    if count == 1:
        yield from (_play(rules, deal, options) for deal in deals)
        return
    context = multiprocessing.get_context("spawn")
    pipes = []
    with ExitStack() as cleanup:
        # Ctrl-C reaches the workers too. They ignore it from birth, and this process stops them.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for first in range(count):
                reader, writer = context.Pipe(duplex=False)
                pipes.append(cleanup.enter_context(reader))
                task = (writer, game_name, deals[first::count], options, games)
                worker = context.Process(target=_work, args=task, daemon=True)
                with writer:
                    worker.start()
                cleanup.callback(worker.join)
                cleanup.callback(worker.terminate)
        finally:
            signal.signal(signal.SIGINT, handler)
        for index, deal in enumerate(deals):
            yield pipes[index % count].recv() or _play(rules, deal, options)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    middle = wins + _Z**2 / 2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - reach) / (games + _Z**2)), min(1, (middle + reach) / (games + _Z**2))
