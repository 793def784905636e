"""Finds out that a new box is a ready-made HAT, from a press of one of its keys.

Neither HAT says what it is, and a panel on SPI cannot even answer. Driving its pins on a guess
could fight some other board's outputs, while listening to a few pins harms nothing.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from device.common.events import Edge, Event, Key
from device.common.fault import CannotRun
from device.hal.buttons import Button, button_pins
from device.settings.boards import BOARDS, on_board
from device.settings.model import Settings
from device.settings.wiring import clashes

LOOK_AFTER_S = 3.0  # by then an I2C panel has usually answered, which rules one of them out
_SHORTEST_PRESS_S = 0.02  # less is noise
_ONE_WIRE_PIN = 4  # a thermometer's, on many a Pi


class HatDetector:
    """`found` is called once, from another thread, with the board's name."""

    def __init__(
        self, settings: Settings, i2c_answers: Callable[[], bool], found: Callable[[str], None]
    ) -> None:
        self._settings = settings
        self._i2c_answers = i2c_answers
        self._found = found
        self._keys: list[Button] = []
        self._down_at: dict[tuple[str, Key], float] = {}
        self._done = False
        self._lock = threading.Lock()
        self._timer = threading.Timer(LOOK_AFTER_S, self._listen)
        self._timer.daemon = True
        self._timer.start()

    def close(self) -> None:
        self._timer.cancel()
        with self._lock:
            self._done = True
            while self._keys:
                self._keys.pop().close()

    def _listen(self) -> None:
        with self._lock:
            if self._done:
                return
            for board, key, pin in self._possible_keys():
                with suppress(CannotRun):  # something else has it, so it is no key
                    self._keys.append(Button(key, pin, partial(self._see, board)))

    def _possible_keys(self) -> Iterator[tuple[str, Key, int]]:
        for board in BOARDS:
            wired = on_board(self._settings, board)
            if any(clashes(wired)) or (wired.bus == "spi" and self._i2c_answers()):
                continue
            for key, pin in button_pins(wired).items():
                if pin != _ONE_WIRE_PIN:
                    yield board, key, pin

    def _see(self, board: str, edge: Event) -> None:
        assert isinstance(edge, Edge)
        if edge.down:
            self._down_at[board, edge.key] = edge.at
            return
        pressed = edge.at - self._down_at.pop((board, edge.key), edge.at) >= _SHORTEST_PRESS_S
        on_i2c = on_board(self._settings, board).bus == "i2c"
        if pressed and on_i2c == self._i2c_answers() and not self._done:
            self._done = True
            self._found(board)
