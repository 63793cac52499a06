"""How quick and how quiet the web page is, in Chromium at a phone's size.

Times are the processor time of the worker's thread, which Linux tells, and which other work on
the computer hardly changes. A drag is timed by the clock, and by all the page's threads' time.
"""

import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from pocket_patience.benchmark.visitor import PHONE, Visitor, chromium, serving

_RUNS = 3
_MOVES = 7
_DRAG_SECONDS = 2
_CALM_SECONDS = 2
_IDLE_SECONDS = 4
# Counts the pictures that the page draws, and ends a wait at the next.
_WATCH = """const put = CanvasRenderingContext2D.prototype.putImageData;
globalThis.pictures = 0;
CanvasRenderingContext2D.prototype.putImageData = function (...all) {
  pictures += 1;
  globalThis.onpicture?.();
  put.apply(this, all);
};
addEventListener("pointerdown", event => { globalThis.landing = event; });"""
_PICTURE_AFTER = "n => new Promise(done => { onpicture = done; if (pictures > n) done(); })"
# Moves the finger at each of the display's frames. Sent from here, a move would wait for the last.
_CIRCLE = """async ([x, y, seconds]) => {
  const began = performance.now(), first = pictures, { pointerId, target } = landing;
  let passed = 0;
  for (; passed < seconds; passed = (performance.now() - began) / 1000) {
    const [clientX, clientY] = [x + 60 * Math.cos(5 * passed), y + 60 * Math.sin(5 * passed)];
    target.dispatchEvent(new PointerEvent("pointermove", { pointerId, clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
  return [pictures - first, passed];
}"""


class WebPage(NamedTuple):
    first_frame_seconds: float
    game_drawn_ms: float
    move_ms: float
    frames_a_second: float
    frames_a_processor_second: float
    idle_share: float


def measure(site: Mapping[str, bytes]) -> WebPage:
    """The best of a few first visits."""
    with serving(site) as server, chromium() as browser:
        runs = [_visit(browser, server.address) for _ in range(_RUNS)]
    first, game, move, rate, capacity, idle = zip(*runs, strict=True)
    return WebPage(min(first), min(game), min(move), max(rate), max(capacity), min(idle))


def _visit(browser: Browser, address: str) -> WebPage:
    with browser.new_context(**PHONE) as context:
        context.add_init_script(_WATCH)
        visitor = Visitor(context)
        page = visitor.page
        page.goto(address)
        page.evaluate(_PICTURE_AFTER, 0)
        threads = _renderer_threads(browser)
        workers = [each for each in threads if "DedicatedWorker" in (each / "comm").read_text()]
        first = _seconds_used(workers)
        visitor.settle()
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")

        def lift_on(name: str, until_settled: bool) -> float:
            place = visitor.middle(name)
            visitor.pen("down", place)
            time.sleep(0.1)
            before, pictures = _seconds_used(workers), page.evaluate("pictures")
            visitor.pen("up", place)
            page.evaluate(_PICTURE_AFTER, pictures)
            if until_settled:
                visitor.settle()
            used = _seconds_used(workers) - before
            visitor.settle()
            return used * 1000

        game = lift_on("Klondike", until_settled=True)
        move = median(lift_on("deck", until_settled=False) for _ in range(_MOVES))
        rate, capacity = _drag_rates(visitor, threads)
        time.sleep(_CALM_SECONDS)
        before = _seconds_used(threads)
        time.sleep(_IDLE_SECONDS)
        idle = (_seconds_used(threads) - before) / _IDLE_SECONDS
        return WebPage(first, game, move, rate, capacity, idle)


def _drag_rates(visitor: Visitor, threads: list[Path]) -> tuple[float, float]:
    """Carry the waste's card round in circles."""
    x, y = place = visitor.middle("waste")
    visitor.pen("down", place)
    visitor.pen("move", (x + 160, y + 100))
    before = _seconds_used(threads)
    frames, passed = visitor.page.evaluate(_CIRCLE, [x + 100, y + 100, _DRAG_SECONDS])
    used = _seconds_used(threads) - before
    visitor.pen("up", place)
    visitor.settle()
    return frames / passed, frames / used


def _renderer_threads(browser: Browser) -> list[Path]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [Path(f"/proc/{each['id']}") for each in processes if each["type"] == "renderer"]
    return [thread for renderer in renderers for thread in renderer.glob("task/*")]


def _seconds_used(threads: list[Path]) -> float:
    living = [thread / "schedstat" for thread in threads if thread.exists()]
    return sum(int(times.read_text().split()[0]) for times in living) / 1e9
