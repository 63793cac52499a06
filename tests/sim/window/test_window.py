"""The real window, on SDL's dummy drivers, with posted events."""

import json
import os
import re
import subprocess
import sys
import time
from array import array
from contextlib import closing
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handwriting.desk import Desk
from pocket_patience.commands import cli
from pocket_patience.common.errors import BadInput
from pocket_patience.common.paths import device_root
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.places import middle_of
from pocket_patience.driving.recording import Recording
from pocket_patience.driving.sitting import Sitting
from pocket_patience.driving.sound import SquareWave, samples_in
from pocket_patience.window import desktop as desktop_module
from pocket_patience.window import keyboard, size
from pocket_patience.window.desktop import display
from pocket_patience.window.layout import ARROWS, Layout
from pocket_patience.window.loop import Window
from pocket_patience.window.speaker import Backlog
from pocket_patience.window.view import View

WHOLE_CASE = Layout((240, 320), (304, 472))
PLAY = [sys.executable, "-P", "-m", "pocket_patience", "--board", "pyportal", "--data", "saves"]


class User:
    """Someone at the window, who is quicker than any mouse."""

    def __init__(self, window, handheld):
        self.window, self.handheld = window, handheld

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def pixel_of(self, name):
        x, y = middle_of(name, self.handheld.targets())
        panel = self.window.view.layout.panel
        return panel.x + x * panel.w // 160, panel.y + y * panel.w // 160

    def click(self, start, end=None):
        self.post(pygame.MOUSEBUTTONDOWN, button=1, pos=start)
        self.post(pygame.MOUSEMOTION, pos=end or start)
        self.post(pygame.MOUSEBUTTONUP, button=1, pos=end or start)

    def key(self, code, place=0, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=code, scancode=place, mod=mod)
        if text:
            self.post(pygame.TEXTINPUT, text=text)
        self.post(pygame.KEYUP, key=code, scancode=place, mod=mod)
        self.watch()

    def watch(self):
        for _ in range(8):
            self.window.frame(17)
        while self.handheld.shell.busy:
            self.window.frame(17)

    def sees(self, area=None):
        area = pygame.Rect(area or self.window.view.layout.panel)
        picture = pygame.display.get_surface().subsurface(area)
        return pygame.image.tobytes(picture, "RGB")


@pytest.fixture(autouse=True)
def desktop(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def user(tmp_path):
    with Handheld("pyportal", tmp_path / "saves") as yesterday:
        yesterday.open("four-column", 1)
    sitting = Sitting("pyportal", tmp_path / "saves", None)
    with display(), sitting.handheld, closing(Window(sitting, WHOLE_CASE)) as window:
        yield User(window, sitting.handheld)


def test_mouse_and_keyboard_play(user):
    user.click(user.pixel_of("deck"))
    user.watch()
    user.click(user.pixel_of("2D"), (-50, 9999))
    user.watch()
    assert user.handheld.look()["game"]["score"] == 1
    user.click(user.pixel_of("deck"))
    user.click(user.pixel_of("deck"))
    user.watch()
    assert user.handheld.look()["game"]["stock"] == 40
    user.click(user.window.view.layout.buttons["home"].center)
    user.watch()
    user.key(pygame.K_RIGHT)
    chosen = user.handheld.look()["cursor"]
    user.post(pygame.TEXTINPUT, text="\xe9a")
    user.watch()
    assert user.handheld.look()["app"] == chosen.lower().replace(" ", "-")
    user.post(pygame.QUIT)
    user.window.run(lambda: False)


@pytest.mark.parametrize(
    ("redo", "new"),
    [
        ((pygame.K_y, 0, pygame.KMOD_CTRL), (pygame.K_n, 0, pygame.KMOD_CTRL)),
        ((pygame.K_z, 0, pygame.KMOD_GUI | pygame.KMOD_SHIFT), (pygame.K_n, 0, 0, "n")),
    ],
)
def test_keys_undo_redo_and_start_a_new_game(user, redo, new):
    def game():
        return user.handheld.look()["game"]

    dealt = game()
    user.click(user.pixel_of("deck"))
    user.watch()
    drawn = game()
    user.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert game() == dealt != drawn
    user.key(*redo)
    assert game() == drawn
    user.key(*new)
    user.key(*redo)  # means nothing to the question
    user.click(user.pixel_of("Yes"))
    user.watch()
    assert user.handheld.shell.app.game.deal != 1
    user.key(pygame.K_HOME)
    launcher = user.sees()
    user.key(*redo)
    assert user.sees() == launcher


@pytest.mark.parametrize("button", ["Help", "Applications", "Calc"])
def test_a_shortcut_waits_for_the_click_before_it(user, button):
    user.handheld.tap("deck")
    user.click(user.pixel_of(button))
    user.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert "deck" not in [target.name for target in user.handheld.targets()]
    user.handheld.open("four-column")
    assert user.handheld.game.done == 1


@pytest.mark.parametrize(
    ("key", "mod", "typed"),
    [
        (pygame.K_SPACE, 0, " "),
        (pygame.K_b, 0, "b"),
        (pygame.K_BACKSPACE, 0, ""),
        (pygame.K_a, pygame.KMOD_CTRL, ""),
    ],
)
def test_a_held_a_or_b_is_pressed_once(user, key, mod, typed):
    user.handheld.open("klondike", 1, "quick=off")
    for _ in range(3):
        user.post(pygame.KEYDOWN, key=key, mod=mod)
        if typed:
            user.post(pygame.TEXTINPUT, text=typed)
        user.watch()
    assert user.handheld.game.made() == 1
    user.post(pygame.KEYUP, key=key, mod=mod)
    user.key(key, mod=mod, text=typed)
    assert user.handheld.game.made() == 2


def test_a_held_a_does_not_type_into_what_it_opens_but_a_held_key_there_repeats(user):
    def hold(key, typed):
        for _ in range(3):
            user.post(pygame.KEYDOWN, key=key, mod=0)
            for _ in typed * 2:  # the system repeats text at its own rate
                user.post(pygame.TEXTINPUT, text=typed)
            user.watch()
        user.post(pygame.KEYUP, key=key, mod=0)
        return user.handheld.look()["text"]

    user.key(pygame.K_F3)
    user.key(pygame.K_DOWN)
    assert not any("aa" in line for line in hold(pygame.K_a, "a"))
    assert "777777" in hold(pygame.K_7, "7")
    assert "777" in hold(pygame.K_BACKSPACE, "")


@pytest.mark.parametrize(("mod", "draws"), [(pygame.KMOD_GUI, 1), (pygame.KMOD_LALT, 0)])
def test_a_shortcut_types_nothing_even_if_its_key_outlasts_the_modifier(
    user, monkeypatch, mod, draws
):
    monkeypatch.setattr(keyboard, "TYPES_SIGNS", pygame.KMOD_RALT)
    user.handheld.open("klondike", 1, "quick=off")
    for held in (mod, 0, 0):
        user.post(pygame.KEYDOWN, key=pygame.K_b, mod=held)
        user.post(pygame.TEXTINPUT, text="b")
        user.watch()
    user.post(pygame.KEYUP, key=pygame.K_b, mod=0)
    assert user.handheld.game.made() == draws
    user.key(pygame.K_F3)
    user.key(pygame.K_F3)
    user.key(pygame.K_5, text="5")
    user.key(pygame.K_0, mod=mod, text="0")
    user.key(pygame.K_q, mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT, text="7")  # AltGr
    assert "57" in user.handheld.look()["text"]


def test_a_press_that_loses_the_focus_is_no_tap(user):
    user.post(pygame.MOUSEBUTTONDOWN, button=1, pos=user.pixel_of("deck"))
    user.post(pygame.WINDOWFOCUSLOST)
    user.watch()
    assert user.handheld.game.made() == 0
    user.click(user.pixel_of("deck"))
    user.watch()
    assert user.handheld.game.made() == 1


def test_holding_the_keys_for_a_new_game_deals_once(user):
    deals = []
    for _ in range(2):
        user.post(pygame.KEYDOWN, key=pygame.K_n, mod=pygame.KMOD_CTRL)
        user.watch()
        deals.append(user.handheld.game.deal)
    assert deals[0] == deals[1] != 1


def test_the_key_for_undo_leaves_montanas_option_of_that_name_alone(user):
    user.handheld.open("montana", 1)
    for name in ("Menu", "Options", "Settings"):
        user.handheld.tap(name)
    settings = user.handheld.targets()
    user.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert user.handheld.targets() == settings


def test_shows_the_panel_its_backlight_the_help_and_pressed_keys(user):
    user.watch()
    lit = user.sees()
    user.key(keyboard.HELP)
    assert user.sees() != lit
    user.key(keyboard.HELP)
    assert user.sees() == lit
    user.handheld.shell.board.set_brightness(30)
    user.watch()
    assert 0 < sum(user.sees()) < 0.8 * sum(lit)
    user.handheld.shell.board.set_brightness(100)
    pad = user.window.view.layout.pad
    before = user.sees(pad)
    user.post(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0)
    user.watch()
    assert user.sees(pad) != before
    assert user.sees() == user.handheld.machine.panel.rgb()


def test_closing_the_speaker_does_not_hang_while_it_waits_to_be_filled():
    program = (
        "from pocket_patience.window.speaker import Speaker\n"
        "for _ in range(20):\n"
        "    speaker = Speaker(None)\n"
        "    assert speaker.audible\n"
        "    sum(range(2_000_000))\n"  # holds the interpreter past the next call for sound
        "    speaker.close()"
    )
    subprocess.run([sys.executable, "-P", "-c", program], check=True, timeout=120)


def test_an_idle_window_draws_nothing(user, monkeypatch):
    user.watch()
    updates = []
    monkeypatch.setattr(pygame.display, "update", updates.append)
    user.watch()
    assert updates == []


def test_run_repeats_a_recorded_sitting(user, tmp_path, capsys):
    for name in ("deck", "Applications", "Montana", "New"):
        user.click(user.pixel_of(name))
        user.watch()
    user.key(keyboard.PULL_POWER)
    user.key(pygame.K_DOWN)
    user.key(keyboard.SCREENSHOT)
    user.key(keyboard.RECORDING)
    assert user.handheld.machine.boots == 2
    with open("pocket-patience-1.txt", "a") as script:
        script.write("shot again.png")
    capsys.readouterr()
    assert cli.main(["run", "pocket-patience-1.txt"]) == 0
    assert json.loads(capsys.readouterr().out) == user.handheld.look()
    assert (tmp_path / "again.png").read_bytes() == (
        tmp_path / "pocket-patience-1.png"
    ).read_bytes()


def test_a_recording_is_whole_at_every_moment(tmp_path, capsys):
    file = tmp_path / "new" / "sitting.txt"
    sitting = Sitting("pyportal", tmp_path / "saves", None)
    with sitting.handheld, closing(Recording(file)) as recording:
        sitting.record(recording)
        for line, ms in (("open four-column 1", 0), ("down deck", 60), ("up", 9), ("# é", 2000)):
            sitting.do(line)
            assert file.read_bytes() == sitting.script()
            sitting.wait_until(sitting.now + ms)
            assert file.read_bytes() == sitting.script()
        assert cli.main(["run", str(file)]) == 0
        repeated = json.loads(capsys.readouterr().out)
        assert (repeated, sitting.handheld.game.made()) == (sitting.handheld.look(), 1)
    assert file.read_bytes() == sitting.script()


def test_a_recording_replaces_only_a_recording(tmp_path):
    file, examples = tmp_path / "saves.bin", device_root() / "examples"
    for _ in range(2):
        sitting = Sitting("pico", tmp_path / "saves", device_root(), games=examples)
        with sitting.handheld, closing(Recording(file)) as recording:
            sitting.record(recording)
        assert file.read_bytes() == sitting.script()
    file.write_bytes(b"years of play")
    with pytest.raises(BadInput, match="not a recording"):
        Recording(file)
    assert file.read_bytes() == b"years of play"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_recording_that_fails_says_so_only_at_the_end():
    recording = Recording(Path("/dev/full"))
    recording.write(b"up\n", b"look\n")
    with pytest.raises(BadInput, match="cannot write /dev/full: No space"):
        recording.close()


def test_a_window_that_is_killed_leaves_its_recording(tmp_path):
    record = tmp_path / "sitting.txt"
    with subprocess.Popen([*PLAY, "--record", record]) as process:
        for _ in range(3000):
            if process.poll() is not None or (record.exists() and "\nwait " in record.read_text()):
                break
            time.sleep(0.02)
        process.kill()
    assert re.search(r"\nsnapshot .*\nwait \d+\nlook\n$", record.read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch a request to terminate")
def test_a_signal_closes_it_properly_even_with_no_sound_device(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    record = tmp_path / "sitting.txt"
    with subprocess.Popen([*PLAY, "--record", record], stderr=subprocess.PIPE) as process:
        while not record.exists() and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        assert process.communicate(timeout=60) == (None, b"")
    assert process.returncode == 0
    assert record.read_text().endswith("look\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_cause_and_points_to_run(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    monkeypatch.setenv("XDG_RUNTIME_DIR", os.getcwd())
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert cli.main(["--data", "saves"]) == 2
    message = capsys.readouterr().err
    assert "SDL_VIDEODRIVER=none-such failed: none-such not available" in message
    assert "pocket-patience run" in message
    assert not os.path.exists("saves")


def test_a_video_driver_that_is_not_there_gives_way_to_one_that_is(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    monkeypatch.setattr(desktop_module, "_UNSEEN_DRIVERS", ())
    with display():
        assert f"using {pygame.display.get_driver()}" in capsys.readouterr().err
    assert os.environ["SDL_VIDEODRIVER"] == "none-such"


def test_the_mouse_writes_however_fast_it_moves(user):
    desk = Desk(user.handheld)
    panel = user.window.view.layout.panel
    for corners, character in [
        ([(100, 170), (118, 170), (106, 200)], "7"),
        ([(40, 170), (60, 170), (40, 200), (60, 200)], "z"),
    ]:
        first, *rest = [(panel.x + x * 3 // 2, panel.y + y * 3 // 2) for x, y in corners]
        user.post(pygame.MOUSEBUTTONDOWN, button=1, pos=first)
        for pixel in rest:
            user.post(pygame.MOUSEMOTION, pos=pixel)
        user.post(pygame.MOUSEBUTTONUP, button=1, pos=rest[-1])
        user.watch()
        assert desk.taken() == character


def test_text_of_any_layout_reaches_a_form_that_takes_it(user):
    desk = Desk(user.handheld)
    user.post(pygame.TEXTINPUT, text="6\xd77\xb2 \u201c#'\"")
    user.key(ord("\u0438"), pygame.KSCAN_B, text="\u0438")
    user.key(pygame.K_q, pygame.KSCAN_Q, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "@")  # AltGr
    user.key(pygame.K_MINUS, pygame.KSCAN_MINUS, pygame.KMOD_LCTRL, "-")  # a zoom, and no minus
    user.key(pygame.K_ESCAPE)
    user.key(pygame.K_a, pygame.KSCAN_A, pygame.KMOD_LCTRL)
    assert desk.taken() == "6\xd77\xb2 \u201c#'\"\u0438@key-bkey-a"
    assert not user.window.closing


@pytest.mark.parametrize(("b", "q"), ["\u0438\u0439", "\u03b2;", "\u05e0/"], ids=ascii)
def test_shortcuts_follow_the_place_of_a_key_that_is_not_latin(user, b, q):
    user.handheld.open("four-kings", 1)
    assert not user.handheld.look()["game"]["held"]
    user.key(ord(b), pygame.KSCAN_B, text=b)
    assert user.handheld.look()["game"]["held"]
    user.key(ord(q), pygame.KSCAN_Q, pygame.KMOD_LCTRL)
    assert user.window.closing


def test_a_latin_layout_keeps_its_own_letters():
    assert keyboard.latin_key(pygame.K_a, pygame.KSCAN_Q) == pygame.K_a  # French
    assert keyboard.latin_key(ord("\xe7"), pygame.KSCAN_B) == ord("\xe7")  # Turkish F


def test_dead_keys_get_a_table_that_loses_nothing_and_keeps_the_users_own(tmp_path, monkeypatch):
    (tmp_path / "mine").write_text("")
    monkeypatch.setenv("XCOMPOSEFILE", "mine")
    with display():
        lines = Path(os.environ["XCOMPOSEFILE"]).read_text("utf-8").splitlines()
    assert os.environ["XCOMPOSEFILE"] == "mine"
    usual = lines.index('include "mine"')
    assert lines.index('<dead_grave> <U0035> : "`5"') < usual  # a later line wins
    assert lines.index('<dead_circumflex> <U0078> : "^x"') > usual
    assert '<dead_circumflex> <U0022> : "^\\""' in lines


@pytest.mark.parametrize("command", [[], ["run", "script.txt"]], ids=["play", "run"])
def test_a_folder_that_cannot_be_written_is_shown_and_is_not_exit_0(monkeypatch, capsys, command):
    resource = pytest.importorskip("resource")
    Path("script.txt").write_text("open four-column 1\ntap deck\nkey power\n")
    Handheld("titano", Path("saves")).close()
    shown = []

    def play(window, stopped):
        for line in Path("script.txt").read_text().splitlines():
            window._sitting.do(line)
        window.frame(10)

    monkeypatch.setattr(Window, "run", play)
    monkeypatch.setattr(View, "_draw_warning", lambda *args: shown.append(args[-1]))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))  # as a full disk
    try:
        code = cli.main([*command, "--data", "saves"])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert code == 2
    assert "File too large" in capsys.readouterr().err
    assert command or "File too large" in shown[0]


def test_a_chosen_size_is_remembered_for_its_panel(monkeypatch):
    widths = []

    def opened(*flags, then=lambda window: None):
        def play(window, stopped):
            widths.append(window.view.layout.panel.width)
            then(window)
            window.frame(0)

        monkeypatch.setattr(Window, "run", play)
        assert cli.main(["--data", "saves", *flags]) == 0
        return widths[-1]

    assert opened("--board", "pico", "--scale", "1,5") == opened("--board", "pico") == 360
    assert opened(then=lambda window: window.view.zoom(-1)) == 320
    assert (opened(), opened("--board", "pico")) == (240, 360)
    opened(then=lambda window: pygame.display.set_mode((420, 700), pygame.RESIZABLE))
    assert opened() == 320


@pytest.mark.parametrize("scale", ["0", "-1", "nan", "inf", "9", "big", ""])
def test_a_bad_scale_is_refused(scale, capsys):
    assert cli.main(["--data", "saves", f"--scale={scale}"]) == 2
    assert "is not a number from 0.25 to 8" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1]",
        '{"320x480": 5}',
        '{"320x480": {"width": "wide", "height": 1e999, "scale": 1}}',
        '{"320x480": {"width": 10, "height": 10, "scale": 1}}',
        '{"320x480": {"width": 1300, "height": 2000, "scale": 3}}',  # from a larger display
    ],
)
def test_a_remembered_size_that_is_no_use_is_passed_over(tmp_path, text):
    (tmp_path / size.FILE).write_text(text)
    assert size.opening_layout(tmp_path, (320, 480), (1920, 1080), None).scale == 2


@pytest.mark.parametrize(
    ("desktop_size", "large_panel", "small_panel"),
    [
        ((800, 480), 240, 240),
        ((1024, 600), 320, 240),
        ((1366, 768), 320, 480),
        ((1600, 900), 480, 480),
        ((1920, 1080), 640, 480),
        ((2560, 1440), 640, 720),
        ((3840, 2160), 960, 960),
        ((1080, 1920), 640, 720),
    ],
)
def test_the_window_fits_its_display_with_a_comfortable_table(
    desktop_size, large_panel, small_panel
):
    for panel, width in (((320, 480), large_panel), ((240, 320), small_panel)):
        layout = Layout.for_desktop(panel, desktop_size)
        assert layout.panel.width == width
        assert layout.window_size[0] <= desktop_size[0]
        assert layout.window_size[1] <= desktop_size[1] - 80


@given(st.sampled_from([(320, 480), (240, 320)]), st.integers(80, 4000), st.integers(150, 3000))
def test_a_window_of_any_size_shows_all_of_the_panel_and_only_whole_keys(panel, width, height):
    layout = Layout(panel, (width, height))
    window = pygame.FRect(0, 0, width, height)
    assert window.contains(layout.panel)
    assert layout.unit_at(layout.panel.topleft) == (0, 0)
    assert layout.unit_at(layout.window_size)[0] == 159
    assert all(box.top >= 0 and box.bottom <= layout.footer.top for box in layout.keys.values())
    for key, (dx, dy) in ARROWS.items():
        pixel = layout.pad.move(20 * layout.unit * dx, 20 * layout.unit * dy).center
        assert layout.key_at(pixel) == (key if "pad" in layout.keys else None)


def test_a_tone_fades_in_and_out_and_has_no_seams():
    whole, pieces = SquareWave(), SquareWave()
    tone = whole.render(440, 1, 900)
    assert b"".join(pieces.render(440, 1, 300) for _ in range(3)) == tone
    samples, tail = array("h", tone), array("h", whole.render(0, 0, 100))
    assert abs(samples[1]) < max(samples) / 10
    assert tail[0] != 0
    assert not any(tail[50:])


def test_a_tone_that_arrives_in_frames_keeps_its_length():
    backlog, heard = Backlog(), b""
    for spans in ([(0, 0, 500)], [(0, 0, 5), (500, 1, 5)], *[[(500, 1, 10)]] * 4, [(0, 0, 10)]):
        backlog.add(spans)
        heard += backlog.take(samples_in(10))
    heard += backlog.take(samples_in(100))
    sounding = [index for index, sample in enumerate(array("h", heard)) if sample]
    assert sounding[0] < samples_in(35)
    assert sounding[-1] - sounding[0] == pytest.approx(samples_in(45), abs=samples_in(2))
