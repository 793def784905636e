"""Turns the window's mouse and keyboard into presses of the buttons."""

import pygame

from device.common.events import Key
from device.sim.drawing import BoxDrawing
from device.sim.presses import CHORD, PressQueue

_BINDINGS = {
    (Key.PASS,): (pygame.K_LEFT, pygame.K_1, pygame.K_KP1, pygame.K_a, pygame.K_UP),
    (Key.GUESS,): (pygame.K_DOWN, pygame.K_2, pygame.K_KP2, pygame.K_s),
    (Key.CORRECT,): (pygame.K_RIGHT, pygame.K_3, pygame.K_KP3, pygame.K_d, pygame.K_RETURN),
    CHORD: (pygame.K_SPACE,),
    tuple(Key): (pygame.K_t,),
}
_BUTTONS = {code: keys for keys, codes in _BINDINGS.items() for code in codes}
_MOUSE = -1  # holds buttons as a key does, under a code that no key has
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class Controls:
    def __init__(self, drawing: BoxDrawing, presses: PressQueue) -> None:
        self._drawing = drawing
        self._presses = presses
        self._holders: dict[int, tuple[Key, ...]] = {}

    def poll(self) -> None:
        for event in pygame.event.get():
            before = self._held()
            self._take(event)
            after = self._held()
            self._presses.release(sorted(before - after))
            self._presses.press(sorted(after - before))

    def _held(self) -> set[Key]:
        return {key for keys in self._holders.values() for key in keys}

    def _take(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self._presses.stop()
            case pygame.KEYDOWN if event.key in (pygame.K_ESCAPE, pygame.K_q):
                self._presses.stop()
            case pygame.KEYDOWN if event.key in _BUTTONS and not event.mod & _SHORTCUT:
                self._holders[event.key] = _BUTTONS[event.key]
            case pygame.KEYUP:
                self._holders.pop(event.key, None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._holders[_MOUSE] = self._drawing.keys_at(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._holders.pop(_MOUSE, None)
            case pygame.WINDOWFOCUSLOST:
                self._holders.clear()  # their releases will go to another window
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._drawing.invalidate()
