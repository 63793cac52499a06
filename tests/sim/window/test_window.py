"""The real window, on SDL's dummy drivers, with posted events."""

import json
import os
import subprocess
import sys
import time
from array import array
from contextlib import closing

import pygame
import pytest

from pocket_patience.commands import cli
from pocket_patience.driving.handheld import Handheld
from pocket_patience.driving.places import middle_of
from pocket_patience.driving.sound import SquareWave, samples_in
from pocket_patience.window import keyboard
from pocket_patience.window.desktop import display
from pocket_patience.window.layout import ARROWS, Layout
from pocket_patience.window.loop import Window
from pocket_patience.window.sitting import Sitting
from pocket_patience.window.speaker import Backlog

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

    def key(self, code):
        self.post(pygame.KEYDOWN, key=code, mod=0)
        self.post(pygame.KEYUP, key=code, mod=0)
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
    with display(), sitting.handheld, closing(Window(sitting)) as window:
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


def test_with_no_display_it_points_to_run(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    assert cli.main(["--data", "saves"]) == 2
    assert "pocket-patience run" in capsys.readouterr().err
    assert not os.path.exists("saves")


@pytest.mark.parametrize(
    ("panel", "desktop_size", "scale"),
    [((320, 480), (1366, 768), 1), ((240, 320), (1920, 1080), 2), ((320, 480), (3840, 2160), 3)],
)
def test_the_layout_is_a_whole_multiple_that_fits(panel, desktop_size, scale):
    layout = Layout.for_desktop(panel, desktop_size)
    assert layout.panel.size == (panel[0] * scale, panel[1] * scale)
    assert layout.window_size[1] < desktop_size[1]
    assert pygame.FRect((0, 0), layout.window_size).contains(layout.body)
    assert layout.unit_at(layout.panel.topleft) == (0, 0)
    assert layout.unit_at(layout.window_size)[0] == 159
    for key, (dx, dy) in ARROWS.items():
        assert layout.key_at(layout.pad.move(20 * dx, 20 * dy).center) == key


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
