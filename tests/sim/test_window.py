"""The window on SDL's dummy driver, stepped through time by hand."""

import os
import random
import sys
import threading
from itertools import pairwise

import pygame
import pytest

from device.common.events import Key, Stop
from device.common.frame import HEIGHT, WIDTH, is_lit
from device.hal import Glow
from device.sim import lid, window
from device.sim.desktop import open_window

FRAME = random.Random(1).randbytes(WIDTH * HEIGHT // 8)


class Desk:
    """A window, with someone at its mouse and keyboard."""

    def __init__(self):
        self.events = []
        self.now = 0.0
        self.window = open_window(self.events.append)
        self.resize(2 * lid.SIZE[0], 2 * lid.SIZE[1])

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))

    def key(self, code, down, mod=0):
        self.send(pygame.KEYDOWN if down else pygame.KEYUP, key=code, mod=mod)

    def tap(self, code):
        self.key(code, down=True)
        self.key(code, down=False)

    def click(self, x, y):
        self.send(pygame.MOUSEBUTTONDOWN, button=1, pos=self.at(x, y))
        self.send(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))

    def resize(self, width, height):
        pygame.display.set_mode((width, height))
        self.send(pygame.WINDOWSIZECHANGED)
        self.scale = min(width // lid.SIZE[0], height // lid.SIZE[1])
        self.left = (width - self.scale * lid.SIZE[0]) // 2
        self.top = (height - self.scale * lid.SIZE[1]) // 2
        self.wait(0.01)

    def at(self, x, y):
        return self.left + int(x * self.scale), self.top + int(y * self.scale)

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until:
            self.now += self.window.step(self.now)

    def edges(self):
        self.wait(0.5)
        return " ".join(("+" if edge.down else "-") + edge.key for edge in self.events)

    def brightness(self, x, y):
        return sum(pygame.display.get_surface().get_at(self.at(x, y))[:3])

    def panel(self):
        left, top = lid.PANEL_CORNER
        return [self.brightness(left + x, top + y) for y in range(HEIGHT) for x in range(WIDTH)]


@pytest.fixture(autouse=True)
def no_real_devices(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(os, "environ", os.environ.copy())  # keeps the window's own changes in
    monkeypatch.setattr(window, "Mixer", lambda: None)
    yield
    pygame.display.quit()


@pytest.fixture
def desk():
    return Desk()


def test_the_panel_shows_every_pixel_at_any_size(desk):
    lit = [is_lit(FRAME, x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    desk.window.show(FRAME, Glow.BRIGHT)
    for size in ((700, 300), (500, 600)):
        desk.resize(*size)
        assert [level > 500 for level in desk.panel()] == lit
    desk.click(*lid.BUTTON_CENTRES[Key.GUESS])
    assert desk.edges() == "+guess -guess"


def test_the_panel_dims_and_sleeps(desk):
    brightest = []
    for glow in (Glow.BRIGHT, Glow.DIM, Glow.OFF):
        desk.window.show(FRAME, glow)
        desk.wait(0.01)
        brightest.append(max(desk.panel()))
    assert brightest[0] > brightest[1] > brightest[2] == sum(lid.GLASS)


def test_each_button_has_its_keys_and_its_place(desk):
    codes = {
        Key.PASS: (pygame.K_LEFT, pygame.K_1, pygame.K_a),
        Key.GUESS: (pygame.K_DOWN, pygame.K_2, pygame.K_s),
        Key.CORRECT: (pygame.K_RIGHT, pygame.K_3, pygame.K_d),
    }
    for key in Key:
        desk.events.clear()
        for code in codes[key]:
            desk.tap(code)
        desk.click(*lid.BUTTON_CENTRES[key])
        desk.click(*lid.PANEL_CORNER)
        assert desk.edges().split() == [f"+{key}", f"-{key}"] * 4


def test_instant_taps_are_stretched_and_never_run_into_a_chord(desk):
    for code in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_RIGHT):
        desk.tap(code)
    assert desk.edges() == "+pass -pass +correct -correct +correct -correct"
    assert all(after.at - before.at > 0.03 for before, after in pairwise(desk.events))


def test_a_hold_lasts_as_long_as_the_key_is_down_and_shows(desk):
    centre = lid.BUTTON_CENTRES[Key.PASS]
    at_rest = desk.brightness(*centre)
    desk.key(pygame.K_LEFT, down=True)
    desk.wait(1.2)
    desk.tap(pygame.K_a)  # a second finger on the same button changes nothing
    assert desk.edges() == "+pass"
    assert desk.brightness(*centre) < at_rest
    desk.key(pygame.K_LEFT, down=False)
    assert desk.edges() == "+pass -pass"
    assert desk.brightness(*centre) == at_rest


def test_the_chord_by_two_keys_by_space_and_by_mouse(desk):
    for down in (True, False):
        desk.key(pygame.K_RIGHT, down)
        desk.key(pygame.K_LEFT, down)
    desk.tap(pygame.K_SPACE)
    desk.click(*pygame.Rect(lid.CHORD_BAR).center)
    assert desk.edges().split() == ["+correct", "+pass", "-correct", "-pass"] * 3


def test_losing_focus_lets_go_of_everything(desk):
    desk.key(pygame.K_t, down=True)
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.key(pygame.K_t, down=False)
    assert desk.edges() == "+correct +guess +pass -correct -guess -pass"


def test_the_desktops_shortcuts_press_nothing(desk):
    desk.key(pygame.K_LEFT, down=True, mod=pygame.KMOD_LALT)
    assert desk.edges() == ""


def test_three_ways_to_stop(desk):
    desk.send(pygame.QUIT)
    desk.tap(pygame.K_ESCAPE)
    desk.tap(pygame.K_q)
    desk.wait(0.01)
    assert desk.events == [Stop()] * 3


def test_run_returns_once_another_thread_closes_it(desk):
    closer = threading.Thread(target=desk.window.close)
    closer.start()
    desk.window.run()
    closer.join()
    assert not pygame.display.get_init()


def test_no_desktop_is_no_display(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    os.environ.clear()
    assert open_window(print) is None


def test_a_fallback_that_nobody_can_see_is_no_display():
    os.environ.clear()  # SDL itself still finds the dummy driver, as if by falling back
    os.environ["DISPLAY"] = "gone"
    assert open_window(print) is None


def test_no_pygame_is_no_display(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    monkeypatch.delitem(sys.modules, "device.sim.window")
    assert open_window(print) is None
