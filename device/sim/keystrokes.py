"""Turns typed keys into presses of the buttons.

A terminal says when a key is typed and never when it is let go, so each key stands for a whole
press of a set length.
"""

import re
from typing import NamedTuple

from device.common.events import Key
from device.sim.presses import CHORD, SHORTEST_PRESS_S, PressQueue

_HOLD_S = 1.15
_TEST_HOLD_S = 3.2
_ESCAPE_WAIT_S = 0.25  # for the rest of an arrow key, which a slow link can split
_REPEAT_S = 0.1  # a keyboard repeats faster than this, and no one types so fast


class _TypedPress(NamedTuple):
    keys: tuple[Key, ...]
    held_s: float = SHORTEST_PRESS_S


_BINDINGS = {
    _TypedPress((Key.PASS,)): (b"left", b"1", b"a", b"up"),
    _TypedPress((Key.GUESS,)): (b"down", b"2", b"s"),
    _TypedPress((Key.CORRECT,)): (b"right", b"3", b"d", b"\n", b"\r"),
    _TypedPress((Key.PASS,), _HOLD_S): (b"u", b"\x7f", b"\b"),
    _TypedPress((Key.GUESS,), _HOLD_S): (b"m",),
    _TypedPress(CHORD, 2 * SHORTEST_PRESS_S): (b" ",),
    _TypedPress(tuple(Key), _TEST_HOLD_S): (b"t",),
}
_PRESSES = {name: press for press, names in _BINDINGS.items() for name in names}
_QUIT = (b"q", b"\x1b", b"\x04")
_ARROWS = {b"A": b"up", b"B": b"down", b"C": b"right", b"D": b"left"}

# Whole sequences are taken, so that the 3 in Delete's `ESC [ 3 ~` presses nothing.
_KEYSTROKE = re.compile(rb"\x1b\[\[.|\x1b[\[O][ -?]*(?P<final>[@-~])|\x1b[^\x1b]|.", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(?:[\[O][ -?]{0,16})?\Z")


class KeystrokeReader:
    def __init__(self, presses: PressQueue) -> None:
        self._presses = presses
        self._unfinished = b""
        self._last = b""
        self._last_at = float("-inf")

    def take(self, typed: bytes, now: float) -> None:
        """Call this with nothing typed, too: only silence tells Esc from the start of an arrow."""
        if not typed:
            if now - self._last_at >= _ESCAPE_WAIT_S:
                self._obey(self._unfinished)
                self._unfinished = b""
            return
        repeated = typed == self._last and now - self._last_at < _REPEAT_S
        self._last, self._last_at = typed, now
        # Someone who holds u down, as the word "hold" invites, wants no twenty undos.
        if repeated and typed.lower() in _PRESSES and _PRESSES[typed.lower()].held_s >= _HOLD_S:
            return

        typed = self._unfinished + typed
        end = tail.start() if (tail := _UNFINISHED.search(typed)) else len(typed)
        self._unfinished = typed[end:]
        for stroke in _KEYSTROKE.finditer(typed, 0, end):
            self._obey(_ARROWS.get(stroke["final"], stroke[0].lower()))

    def _obey(self, name: bytes) -> None:
        if name in _QUIT:
            self._presses.stop()
        elif press := _PRESSES.get(name):
            self._presses.press(press.keys)
            self._presses.release(press.keys, press.held_s)
