"""The simulator in a window. Only the main thread touches pygame's display, as macOS demands."""

import os
import threading
import time
from contextlib import suppress
from typing import Self

import pygame

from device.common.events import Post
from device.common.frame import BLANK, Frame
from device.hal import Glow, Sounder
from device.settings.model import Settings
from device.sim.controls import Controls
from device.sim.drawing import BoxDrawing
from device.sim.mixer import Mixer
from device.sim.presses import PressQueue

# pygame.event.wait() spins every millisecond and holds up signal handlers, so we poll instead.
_POLL_S = 1 / 60
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")  # what SDL falls back to by itself


class Window:
    @classmethod
    def open(cls, post: Post) -> Self | None:
        """Returns None if the display does not answer."""
        with suppress(pygame.error, NotImplementedError):  # the latter with no font module
            pygame.display.init()
            if os.getenv("SDL_VIDEODRIVER") or pygame.display.get_driver() not in _UNSEEN_DRIVERS:
                return cls(post)
        pygame.display.quit()
        return None

    def __init__(self, post: Post) -> None:
        self._drawing = BoxDrawing()
        self.sounder: Sounder = Mixer()
        self._presses = PressQueue(post)
        self._controls = Controls(self._drawing, self._presses)
        self._picture = BLANK, Glow.OFF
        self._closed = False
        self._news = threading.Event()

    def show(self, frame: Frame, glow: Glow) -> None:
        self._picture = frame, glow
        self._news.set()

    def configure(self, settings: Settings) -> None:
        """A window has no controller, and is never upside down."""

    def close(self) -> None:
        self._closed = True
        self._news.set()

    def run(self) -> None:
        """Serve the window until `close` is called."""
        try:
            while not self._closed:
                self._news.wait(self.step(time.monotonic()))
                self._news.clear()
        finally:
            pygame.display.quit()  # and no more: the sounder closes the mixer

    def step(self, now: float) -> float:
        """Take input and draw, once. Returns how long to sleep."""
        self._controls.poll()
        wait_s = self._presses.advance(now, _POLL_S)
        self._drawing.draw(*self._picture, self._presses.down)
        return wait_s
