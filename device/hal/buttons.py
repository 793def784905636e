"""Turns the buttons' pins into stamped edges. All debouncing is the gestures' job.

This listens to the pins themselves. gpiozero's `Button` would add a thread for each, and drop
the kernel's stamp and level, which stay right however late the callback runs.
"""

import logging
import time

from gpiozero import InputDevice

from device.common.events import Edge, Key, Post
from device.hal.pins import claiming
from device.settings.model import Settings

log = logging.getLogger(__name__)

_OLDEST_STAMP_S = 60


def button_pins(settings: Settings) -> dict[Key, int]:
    return {
        Key.PASS: settings.pass_pin,
        Key.GUESS: settings.guess_pin,
        Key.CORRECT: settings.correct_pin,
    }


class Button:
    """A switch from a pin to ground. Keep a reference: gpiozero holds its callback weakly."""

    def __init__(self, key: Key, pin: int, post: Post) -> None:
        self.key = key
        self._post = post
        self._posted_down: bool | None = None
        with claiming(pin, f"buttons.{key}"):
            self._input = InputDevice(pin, pull_up=True)
            self._input.pin.edges = "both"
            self._input.pin.when_changed = self._changed

    @property
    def is_down(self) -> bool:
        return bool(self._input.value)

    def close(self) -> None:
        if not self._input.closed:
            self._input.pin.when_changed = None
            self._input.close()

    def _changed(self, stamp: float, level: int) -> None:
        try:
            now = time.monotonic()
            # Old kernels and pigpio stamp by other clocks.
            at = stamp if now - _OLDEST_STAMP_S < stamp <= now else now
            down = not level
            if down != self._posted_down:  # the kernel repeats a level when it misses a bounce
                self._posted_down = down
                self._post(Edge(self.key, down, at))
        except Exception as error:  # one that escaped would end the events for every button
            log.error("An edge of %s was lost: %r", self.key, error)
