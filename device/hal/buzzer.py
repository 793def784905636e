"""Plays tunes on a passive or an active buzzer.

A passive buzzer is a coil. A steady level that switches it on is silent, and makes it hot, and
nobody can hear which level that is. So its pin floats between notes, which is off for either
polarity. An active buzzer's pin is driven, but only until shortly after each tune, in case the
buzzer is passive after all; then a weak pull keeps it off.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gpiozero import PinPWMUnsupported

from device.common.fault import CannotRun
from device.common.sounds import BETWEEN_TUNES, Note, Tune
from device.hal.pins import open_output
from device.settings.model import Settings

log = logging.getLogger(__name__)

DRIVEN_S = 1.0  # how long after a tune an active buzzer's pin is still driven

_ANY_HZ = 2000


class Buzzer:
    """Silent until it is opened.

    `play` starts the first note itself, which is a write or two to the pin. Left to the worker,
    that note would wait for the caller to draw its frame, and the delay could tell a masked
    dreamer which frame it was.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._output: Any = None
        self._notes: deque[Note] = deque()
        self._note_ends_at: float | None = None  # None between tunes
        self._let_go_at: float | None = None
        self._changed = threading.Condition()
        self._open = False
        self._faulty = False

    def open(self) -> None:
        with self._changed:
            self._claim()
            self._open = True
        threading.Thread(target=self._work, name="buzzer", daemon=True).start()

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        with self._changed:
            if self._output is None:
                return
            if wait and self._note_ends_at is not None:
                self._notes.extend((BETWEEN_TUNES, *tune))
            else:
                self._notes = deque(tune)
                self._next_note()
                self._changed.notify()

    def configure(self, settings: Settings) -> None:
        with self._changed:
            before, self._settings = self._settings, settings
            if not self._open or _wiring(before) == _wiring(settings):
                return
            self.play(())
            try:
                self._claim()
            except CannotRun as error:
                log.warning("%s", error)

    def close(self) -> None:
        with self._changed:
            self.play(())
            output, self._output, self._open = self._output, None, False
            self._changed.notify()
        if output is not None:
            _let_go(output.pin, "floating")
            output.close()

    def _claim(self) -> None:
        kind, active_high = _wiring(self._settings)
        if self._output is None and kind != "none":
            pin = self._settings.buzzer_pin
            self._output = open_output(pin, "buzzer.pin", active_high=active_high)
            with self._guarded():
                if kind == "passive":
                    with suppress(PinPWMUnsupported):  # PWM is slow to start the first time
                        self._output.pin.frequency = _ANY_HZ
                self._rest()

    def _work(self) -> None:
        with self._changed:
            while self._open:
                due = self._note_ends_at or self._let_go_at
                if due is None:
                    self._changed.wait()
                elif (left_s := due - time.monotonic()) > 0:
                    self._changed.wait(left_s)
                elif self._note_ends_at:
                    self._next_note()
                else:
                    with self._guarded():
                        self._rest()

    def _next_note(self) -> None:
        note = self._notes.popleft() if self._notes else None
        now = time.monotonic()
        self._note_ends_at = now + note.seconds if note else None
        with self._guarded():
            self._sound(note.hz if note else 0, now)

    def _sound(self, hz: int, now: float) -> None:
        (kind, active_high), pin = _wiring(self._settings), self._output.pin
        if kind == "active":
            _drive(pin, active_high if hz else not active_high)
            self._let_go_at = now + DRIVEN_S
        elif kind == "passive" and hz:
            if pin.frequency is None:
                _drive(pin, not active_high)
            try:
                pin.frequency = hz
                pin.state = 0.5
            except PinPWMUnsupported:
                pin.state = active_high  # clicks in rhythm are the best that such a pin can do
        else:
            self._rest()

    def _rest(self) -> None:
        (kind, active_high), pin = _wiring(self._settings), self._output.pin
        self._let_go_at = None
        if pin.function == "output":
            _drive(pin, not active_high)  # a floating pin keeps its last level for a while
        towards_off = "down" if active_high else "up"
        _let_go(pin, towards_off if kind == "active" else "floating")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a pin library's own; the game goes on in silence
            if not self._faulty:
                log.warning("The buzzer's pin failed (%r). Run dreamglass doctor.", error)
            self._faulty = True


def _drive(pin: Any, level: bool) -> None:
    if pin.frequency is not None:
        pin.frequency = None
    if pin.function == "output":
        pin.state = level
    else:
        pin.output_with_state(level)


def _let_go(pin: Any, pull: str) -> None:
    pin.function = "input"
    pin.pull = pin.info.pull or pull  # GPIO2 and 3 have resistors of their own


def _wiring(settings: Settings) -> tuple[str, bool]:
    return settings.buzzer_kind, settings.buzzer_active_high
