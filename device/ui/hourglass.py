"""The plain timer, for any other game."""

from functools import partial

from device.screen import Screen, Timer
from device.session.glass import Glass
from device.sounds import Cue
from device.ui.box import Box
from device.ui.options import LENGTHS_S, sound_item
from device.ui.page import Action, Keys, Page, View
from device.ui.sand import sand
from device.ui.widgets import Item, Menu


class Hourglass(Page):
    def __init__(self, box: Box) -> None:
        self._box = box
        self._length_s = box.settings.night_s
        self._was_running = False

    def view(self) -> View:
        box, glass = self._box, self._box.timer
        reset = Action("Reset", partial(self._set, self._length_s))
        keys: Keys
        if glass is None:
            shorter = [length for length in LENGTHS_S if length < self._length_s]
            longer = [length for length in LENGTHS_S if length > self._length_s]
            title = "Hourglass"
            keys = (
                Action("Less", partial(self._set, shorter[-1])) if shorter else None,
                Action("More", partial(self._set, longer[0])) if longer else None,
                Action("Start", self._turn, Cue.START),
            )
        elif glass.running(box.now):
            title, keys = "Hourglass", (reset, None, Action("Pause", lambda: glass.pause(box.now)))
        elif glass.left_s(box.now):
            title, keys = "Paused", (reset, None, Action("Go on", lambda: glass.run(box.now)))
        else:
            title, keys = "Time!", (reset, None, Action("Again", self._turn, Cue.START))
        body = Timer(sand(glass or Glass(self._length_s), box.now))
        home, menu = Action("Back", box.go_home), Action("Menu", self._open_menu)
        return View(Screen("hourglass", title, body), keys, home, menu)

    def covered(self) -> None:
        glass = self._box.timer
        self._was_running = bool(glass and glass.running(self._box.now))
        if glass:
            glass.pause(self._box.now)

    def uncovered(self) -> None:
        if self._box.timer and self._was_running:
            self._box.timer.run(self._box.now)

    def _set(self, length_s: float) -> None:
        self._length_s, self._box.timer = length_s, None

    def _turn(self) -> None:
        self._box.timer = Glass(self._length_s)
        self._box.timer.run(self._box.now)

    def _open_menu(self) -> None:
        box = self._box
        resume, home = Item("resume", "Resume", box.close), Item("home", "Home", box.go_home)
        box.open(Menu(box, "menu", "Paused", lambda: [resume, sound_item(box), home]))
