"""Plays tunes on a passive or an active buzzer."""

import logging
import threading
import time
from collections import deque
from typing import Any

from device.fault import CannotRun
from device.hal.pins import open_output
from device.settings.model import Settings
from device.sounds import Note, Tune

log = logging.getLogger(__name__)

BETWEEN_TUNES = Note(0, 0.25)  # or two tunes would run together into one rhythm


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
            if self._output is not None:
                self._output.active_high = settings.buzzer_active_high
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
            output.close()

    def _claim(self) -> None:
        kind, active_high = _wiring(self._settings)
        if self._output is None and kind != "none":
            pin = self._settings.buzzer_pin
            self._output = open_output(pin, "buzzer.pin", active_high=active_high)

    def _work(self) -> None:
        with self._changed:
            while self._open:
                if self._note_ends_at is None:
                    self._changed.wait()
                elif (left_s := self._note_ends_at - time.monotonic()) > 0:
                    self._changed.wait(left_s)
                else:
                    self._next_note()

    def _next_note(self) -> None:
        note = self._notes.popleft() if self._notes else None
        self._note_ends_at = time.monotonic() + note.seconds if note else None
        try:
            self._sound(note.hz if note else 0)
        except Exception as error:  # a pin library's own; the game goes on in silence
            if not self._faulty:
                log.warning("The buzzer's pin failed (%r). Run dreamglass doctor.", error)
            self._faulty = True

    def _sound(self, hz: int) -> None:
        from gpiozero import PinPWMUnsupported

        kind, pin = self._settings.buzzer_kind, self._output.pin
        if hz and kind == "passive":
            try:
                pin.frequency = hz
                pin.state = 0.5
            except PinPWMUnsupported:
                self._output.on()  # clicks in rhythm are the best that such a pin can do
            return
        # Idle PWM costs CPU, and stopping it leaves the pin at either level.
        if pin.frequency is not None:
            pin.frequency = None
        self._output.value = bool(hz) and kind == "active"


def _wiring(settings: Settings) -> tuple[str, bool]:
    return settings.buzzer_kind, settings.buzzer_active_high
