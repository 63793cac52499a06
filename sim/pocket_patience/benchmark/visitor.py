"""Someone who visits the web page in Chromium, for the benchmark and the tests.

They find things as a screen reader would, and wait until the page says that it is not busy.
"""

import os
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from pocket_patience.common.errors import BadInput
from pocket_patience.web.server import Server

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
PATIENCE_MS = 120_000  # only a failure, on a computer however busy, takes this long

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
_ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"

Pixel = tuple[float, float]


def find_chromium() -> str:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else [*_NAMES, _ON_A_MAC]
    for name in names:
        if found := shutil.which(name):
            return found
    raise BadInput(f"there is no {names[0]}: install it, or set CHROMIUM to the path of Chrome")


@contextmanager
def chromium(*more_flags: str) -> Iterator[Browser]:
    program = find_chromium()
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *more_flags]
        with playwright.chromium.launch(
            executable_path=program, args=flags, timeout=PATIENCE_MS
        ) as browser:
            yield browser


@contextmanager
def serving(files: Mapping[str, bytes]) -> Iterator[Server]:
    with Server(0) as server:
        server.files = files
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor:
    """One tab. They use a finger if the device has a touch screen, and else the mouse."""

    def __init__(self, context: BrowserContext) -> None:
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.devtools = context.new_cdp_session(self.page)

    def open(self, address: str) -> None:
        self.page.goto(address)
        self.settle()

    def settle(self) -> None:
        self.page.wait_for_selector("#panel[aria-busy=false], #retry:visible", state="attached")
        if self.page.is_visible("#retry"):
            raise RuntimeError(self.page.inner_text("#status"))

    def text(self) -> list[str]:
        return self.page.locator("#says p").all_text_contents()

    def targets(self) -> dict[str, dict[str, float]]:
        """Each target's rectangle on the page."""
        boxes: dict[str, dict[str, float]] = self.page.eval_on_selector_all(
            "#panel button",
            "all => Object.fromEntries(all.map(b => [b.name, b.getBoundingClientRect().toJSON()]))",
        )
        return boxes

    def middle(self, name: str) -> Pixel:
        box = self.targets()[name]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *names: str) -> None:
        for name in names:
            self.stroke(self.middle(name))

    def stroke(self, first: Pixel, *rest: Pixel) -> None:
        self.pen("down", first)
        for pixel in rest:
            self.pen("move", pixel)
        self.pen("up", (first, *rest)[-1])
        self.settle()

    def pen(self, action: str, pixel: Pixel) -> None:
        """The action is down, move or up. Returns once the page has had the event."""
        if not hasattr(self, "_by_touch"):
            self._by_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        if self._by_touch:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[action]
            points: list[Any] = [] if action == "up" else [{"x": pixel[0], "y": pixel[1]}]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            self.page.mouse.move(*pixel)
            if action != "move":
                getattr(self.page.mouse, action)()

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
