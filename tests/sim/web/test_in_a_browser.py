"""The built site in Chromium, served from a subfolder. A start takes seconds, so tests are long."""

import base64
import io
import json
import re
from contextlib import ExitStack

import pytest
from PIL import Image

from player import skip_ahead
from pocket_patience.commands import cli
from pocket_patience.common.paths import device_root
from pocket_patience.driving.handheld import Handheld
from steady_hand import steady
from winning_lines import win

FOLDER = "games/patience/"
LISTEN = """globalThis.heard = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, when) {
  heard.push(hz);
  return set.call(this, hz, when);
};"""
# The worker gets each stroke whole, or a pause of the computer's would make a tap into a hold.
WHOLE_STROKES = """const post = Worker.prototype.postMessage, stroke = [];
Worker.prototype.postMessage = function (request) {
  stroke.push(request);
  if (["down", "move"].includes(request[0])) return;
  for (const each of stroke.splice(0)) post.call(this, each);
};"""
UNTIL_WIDTH = "async w => { do await new Promise(requestAnimationFrame); while (innerWidth != w) }"
UPDATE = "navigator.serviceWorker.ready.then(each => each.update()).then(() => {})"


class Host:
    """A web host, and the devices that visit it."""

    def __init__(self, browser, site, stack):
        from pocket_patience.benchmark import visitor

        self._browser, self._stack, self._visitor = browser, stack, visitor
        self._server = stack.enter_context(visitor.serving({}))
        self.address = self._server.address + FOLDER
        self.requests, self.errors = [], []
        self.publish(site)

    def publish(self, site):
        self._server.files = {FOLDER + name: data for name, data in site.items()}

    def device(self, kind):
        context = self._browser.new_context(**getattr(self._visitor, kind))
        context.add_init_script(WHOLE_STROKES)
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", lambda line: "Traceback" in line.text and self.errors.append(line))
        return self._stack.enter_context(context)

    def tab(self, device):
        return self._visitor.Visitor(device)

    def visit(self, device, query=""):
        tab = self.tab(device)
        tab.open(self.address + query)
        return tab


@pytest.fixture
def host(browser, site):
    with ExitStack() as stack:
        host = Host(browser, site, stack)
        yield host
        assert [url for url in host.requests if not url.startswith(host.address)] == []
        assert host.errors == []


def notice(tab, text, answer=None):
    found = tab.page.locator("#notices > div", has_text=text)
    found.wait_for()
    if answer:
        found.get_by_role("button", name=answer).click()


def saved_by(tab, action):
    with tab.page.expect_download() as download:
        action()
    return download.value.path()


def export(tab, folder):
    """A desktop handheld that has been given the page's saves."""
    backup = saved_by(tab, lambda: tab.page.click("#export"))
    assert cli.main(["restore", str(backup), "--data", str(folder)]) == 0
    return Handheld(data=folder)


def give(tab, name, data):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.click("#import")
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})


def pixels(tab):
    urls = tab.page.eval_on_selector_all("canvas", "all => all.map(each => each.toDataURL())")
    pictures = (Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in urls)
    return b"".join(picture.convert("RGB").tobytes() for picture in pictures)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(UNTIL_WIDTH, width)


def until_kept_offline(tab):
    tab.page.evaluate("""new Promise(done => {
      navigator.serviceWorker.addEventListener("controllerchange", () => done());
      if (navigator.serviceWorker.controller) done();
    })""")


def offer_a_new_version(host, tab, site):
    """Returns its name, once the tab has said that it is ready."""
    old, new = re.search(rb"app-\w{12}", site["index.html"])[0], b"app-0123456789ab"
    host.publish({n.replace(old.decode(), new.decode()): site[n].replace(old, new) for n in site})
    for _ in range(2):  # the first may only join the page's own check, which saw the old version
        tab.page.evaluate(UPDATE)
    notice(tab, "A new version is ready.")
    return new.decode()


def play_four_column(tab, moves):
    screen = tab.page.locator("#screen").bounding_box()
    bare_corner = screen["x"] + screen["width"] - 3, screen["y"] + screen["height"] - 3
    for move in moves:
        if move[0] == "m":
            tab.stroke(tab.middle("column" + move[1]), tab.middle("column" + move[2]))
        else:
            tab.tap("deck" if move == "d" else "column" + move[1])
            tab.stroke(bare_corner)  # or the table could take the next touch for a bounce


def test_a_game_begun_in_the_window_is_won_on_a_phone_across_a_new_version(host, site, tmp_path):
    deal, moves = win("four-column")
    backup = tmp_path / "backup.json"
    with Handheld(data=tmp_path / "window") as window:
        window.open("four-column", deal, "sound=off")  # so that no card flies
        skip_ahead(window, moves[:46])
        window.tap("deck")
    assert cli.main(["backup", str(backup), "--data", str(tmp_path / "window")]) == 0

    phone = host.device("PHONE")
    tab = host.visit(phone, "?game=<img src=x>")
    notice(tab, "unknown game '<img src=x>'", "OK")
    assert "?game=" in tab.page.url  # for a newer version, which may have that game
    launcher = pixels(tab)
    give(tab, "<b>.json", backup.read_bytes()[:-40])
    notice(tab, "Nothing was imported: <b>.json is not a Pocket Patience backup", "OK")
    assert pixels(tab) == launcher
    give(tab, "backup.json", backup.read_bytes())
    before = saved_by(tab, lambda: notice(tab, "Replace what this browser has saved of", "Replace"))
    assert list(json.loads(before.read_text())["records"]) == ["prefs"]
    notice(tab, "Imported 4 Column", "OK")
    tab.settle()
    play_four_column(tab, moves[47:55])

    until_kept_offline(tab)
    assert not [
        error
        for error in tab.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        if error["errorId"] != "in-incognito"
    ]
    table = tab.targets()
    version = offer_a_new_version(host, tab, site)
    host.publish({})
    with tab.page.expect_navigation():
        notice(tab, "A new version is ready.", "Restart")
    notice(tab, "unknown game", "OK")  # the link was tried again
    tab.settle()
    assert version in tab.page.content()
    assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [version]
    assert tab.targets() == table
    play_four_column(tab, moves[55:])
    assert "You Win" in tab.text()
    with export(tab, tmp_path / "back") as window:
        assert window.look()["stats"] == {"played": 1, "won": 1}


def test_a_phone_is_a_handheld_either_way_up(host):
    phone = host.device("PHONE")
    phone.add_init_script(LISTEN)
    tab = host.visit(phone, "?game=montana&deal=7")
    page = tab.page
    screen = page.get_by_role("img", name="The handheld's screen")
    assert screen.bounding_box()["width"] == 390
    assert screen.evaluate("canvas => getComputedStyle(canvas).imageRendering") == "pixelated"
    assert {"Montana", "Re-deals left"} <= set(tab.text())
    assert "?" not in page.url

    # A finger lands off the middle, and rolls towards the next card.
    queen, (x, y) = tab.targets()["QS"], tab.middle("QS")
    tab.stroke((x + 9, y + 20), (x + 19, y + 24))
    assert tab.targets()["QS"] != queen
    assert page.evaluate("heard")
    page.get_by_role("button", name="Undo").dispatch_event("click")  # as a screen reader does
    tab.settle()
    assert tab.targets()["QS"] == queen
    assert page.get_by_role("button", name="queen of spades").count() == 1
    tab.pen("down", (x, y))  # and the system takes it, for a gesture of its own
    tab.devtools.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    tab.settle()
    assert tab.targets()["QS"] == queen

    for gesture, details in (
        ("synthesizePinchGesture", {"x": 195, "y": 30, "scaleFactor": 2}),
        ("synthesizeScrollGesture", {"x": 5, "y": 640, "yDistance": -20}),
    ):
        tab.devtools.send(f"Input.{gesture}", {**details, "gestureSourceType": "touch"})
    tab.settle()
    moved = "[visualViewport.scale, visualViewport.pageTop, `${getSelection()}`]"
    assert page.evaluate(moved) == [1, 0, ""]

    for width, height in ((320, 480), (375, 553), (667, 331), (844, 390)):
        resize(page, width, height)
        assert screen.bounding_box()["width"] == min(width, height)
        for part in page.locator("canvas, nav > :visible").all():
            x, y, w, h = part.bounding_box().values()
            assert 0 <= x <= width - w + 0.5 and 0 <= y <= height - h + 0.5
    tab.stroke(tab.middle("QS"), tab.middle("blank4:11"))
    assert "blank4:11" not in tab.targets()
    tab.tap("Calc", "Calculator")
    x, y, w, _ = page.locator("#silkscreen").bounding_box().values()
    tab.stroke(*[(x + (90 + u) * w / 160, y + (10 + v) * w / 160) for u, v in written("7")])
    assert "7" in tab.text()[:3]
    tab.keys("F1", "Escape")  # there is no list of keys here to close
    assert "MR" not in tab.targets()


def written(character):
    """In units, from the corner of a box that fits the writing area."""
    points = [(at.real, at.imag) for at in steady(character)]
    left, top = (min(axis) for axis in zip(*points))
    return [(x - left, y - top) for x, y in points]


# A window's width and height, and the screen's width in it.
ROOM = [(2560, 1300, 640), (1920, 950, 480), (1440, 790, 480), (1366, 768, 480)]
ROOM += [(900, 700, 320), (700, 540, 320), (1280, 560, 480), (1366, 650, 480)]


def test_a_desktop_has_the_windows_keys_and_the_pixels_of_run(host, tmp_path):
    desktop = host.device("DESKTOP")
    desktop.grant_permissions(["clipboard-read", "clipboard-write"])
    tab = host.visit(desktop, "?game=Klondike&deal=5&draw=3&utm_source=a-friend")
    page = tab.page
    assert page.url == host.address
    tab.keys("F1")
    for width, height, screen in ROOM:
        resize(page, width, height)
        assert page.locator("#screen").bounding_box()["width"] == screen, (width, height)
        for part in page.locator("#case, canvas, nav > :visible, #help").all():
            x, y, w, h = part.bounding_box().values()
            assert 0 <= x <= width - w and 0 <= y <= height - h, (width, height)
        case, keys = (page.locator(part).bounding_box() for part in ("#case", "#help"))
        edge = case["x"] + case["width"]
        assert not keys["x"] < edge < keys["x"] + keys["width"], (width, height)
    tab.keys("F1")
    page.click("#share")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == host.address + "?game=klondike&deal=5&draw=3"

    dealt = tab.targets()
    tab.stroke(tab.middle("6S"), tab.middle("7H"))
    moved = tab.targets()
    tab.keys("Control+z")
    assert tab.targets() == dealt != moved
    tab.keys("Control+y")
    page.locator("#panel").dispatch_event("keydown", {"key": "Backspace", "repeat": True})
    tab.settle()
    assert tab.targets() == moved
    for key, table in (("z", dealt), ("y", moved), ("n", moved)):
        held = {"key": key, "ctrlKey": True, "repeat": True}
        page.locator("#panel").dispatch_event("keydown", held)
        tab.settle()
        assert tab.targets() == table, key
    tab.keys("n")
    tab.tap("No")
    tab.keys("b", "F2", "Control+n")
    tab.tap("Yes")
    assert tab.targets() not in (dealt, moved)
    tab.keys("F3")
    tab.tap("Calculator")
    tab.keys(*"6*7", "Enter")
    assert "42" in tab.text()
    # What finishes a dead key differs with the system, and with the typist's habit.
    for keys in (["3"], ["Shift", "3"], [" ", "3"], ["Dead", "3"], ["^", "3"], ["^3"]):
        for key in ("c", "2", "Dead", *keys, "Enter"):
            page.locator("#panel").dispatch_event("keydown", {"key": key})
        tab.settle()
        assert tab.text().count("8") == 2, keys  # the display, and the key
    tab.keys(*"c7654")
    for repeat in (False, True):
        page.locator("#panel").dispatch_event("keydown", {"key": "Backspace", "repeat": repeat})
    tab.settle()
    assert "76" in tab.text()
    tab.keys("F1", "Escape")
    assert page.is_hidden("#help") and "MR" in tab.targets()
    tab.keys("F1", "7")
    assert page.is_hidden("#help")
    page.click("[data-key=home]", button="middle")
    tab.settle()
    assert "767" in tab.text()
    page.click("[data-key=home]")
    tab.settle()
    for _ in range(4):
        if "My Own" not in tab.targets():
            tab.keys("Escape")
    tab.tap("My Own")
    tab.keys("ArrowRight", "Tab")
    assert "Cursor on New" in tab.text()
    tab.keys("Shift+Tab")
    assert page.evaluate("document.activeElement.closest('nav') !== null")

    (tmp_path / "games").mkdir()
    (tmp_path / "games/My Own.txt").write_bytes((device_root() / "games/Golf.txt").read_bytes())
    script = tmp_path / "sitting.txt"
    recorded = saved_by(tab, lambda: page.keyboard.press("F7")).read_text()
    script.write_text(f"{recorded}shot {tmp_path / 'run.png'}\n")
    assert cli.main(["run", str(script), "--games", str(tmp_path / "games")]) == 0
    resize(page, 900, 700)  # where a canvas has the panel's own pixels
    assert pixels(tab) == Image.open(tmp_path / "run.png").tobytes()


def test_one_tab_has_the_handheld_and_closing_it_or_the_network_loses_no_move(host):
    phone = host.device("PHONE")
    first = host.visit(phone, "?game=four-column&deal=2")
    second, third = host.tab(phone), host.tab(phone)
    second.page.goto(host.address)
    second.page.get_by_text("Another tab has the handheld.").wait_for()
    first.tap("deck")
    table = first.targets()
    first.page.close()
    second.settle()
    assert second.targets() == table

    until_kept_offline(second)
    host.publish({})
    phone.set_offline(True)
    third.page.goto(host.address + "?game=four-column&deal=3")
    third.page.get_by_role("button", name="Play here instead").click()
    second.page.get_by_text("Another tab has taken the handheld.").wait_for()
    third.settle()
    assert "Leave this game" in " ".join(third.text())
    third.tap("No")
    assert third.targets() == table

    full = "throw new DOMException('', 'QuotaExceededError')"
    third.page.evaluate(f"() => {{ IDBObjectStore.prototype.put = () => {{ {full}; }}; }}")
    third.tap("deck")
    notice(third, "Your games are not being saved: this browser's storage is full.")


def test_a_failed_download_can_be_tried_again_and_refused_storage_is_said(host, site):
    phone = host.device("PHONE")
    phone.add_init_script("""
      const refused = () => new DOMException("", "SecurityError");
      IDBFactory.prototype.open = () => { throw refused(); };
      LockManager.prototype.request = ServiceWorkerContainer.prototype.register =
        () => Promise.reject(refused());""")
    tab = host.tab(phone)
    for name, keep in (("storage.js", None), ("worker.js", None), ("app.bin", 1000)):
        (path,) = [path for path in site if path.endswith("/" + name)]
        rest = {other: data for other, data in site.items() if other != path}
        host.publish(rest | ({path: site[path][:keep]} if keep else {}))
        tab.page.goto(host.address + "?game=montana")
        tab.page.get_by_text("The download failed.").wait_for()
    host.publish(site)
    with tab.page.expect_navigation():
        tab.page.get_by_role("button", name="Try again").click()
    tab.settle()
    host.errors.clear()
    assert "Montana" in tab.text()
    notice(tab, "Your games are not being saved: this browser refuses to store them.")
    backup = saved_by(tab, tab.page.locator("#notices button", has_text="Export").click)
    assert "montana" in json.loads(backup.read_text())["records"]


def test_a_picture_shows_at_once_and_an_old_browser_is_told(host):
    phone = host.device("PHONE")
    tab = host.tab(phone)
    tab.page.route(
        "**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    tab.page.goto(host.address)
    assert tab.page.get_by_role("progressbar").is_visible()
    assert tab.page.locator("#cover img").evaluate("picture => picture.naturalWidth") == 512
    phone.add_init_script("delete globalThis.WebAssembly")
    tab.page.reload()
    assert "This browser cannot run" in tab.page.get_by_role("alert").inner_text()
    assert tab.page.get_by_role("button", name="Try again").is_visible()
