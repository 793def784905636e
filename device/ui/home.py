"""The first screen. What it leads to is imported when chosen, so that it is on the panel sooner."""

from functools import partial

from device.screen import Screen
from device.session.saved import TITLES
from device.ui.box import Box
from device.ui.page import Page, View
from device.ui.power import power_items
from device.ui.start import play_again
from device.ui.widgets import Cursor, Item


class Home(Page):
    def __init__(self, box: Box) -> None:
        self._box = box
        self._cursor = Cursor()

    def view(self) -> View:
        box = self._box
        again = Item("again", "Same table again", partial(play_again, box))
        items = [
            *([again] if box.memory.last_table else []),
            *(Item(game, title, partial(self._set_up, game)) for game, title in TITLES.items()),
            Item("hourglass", "Plain hourglass", self._open_hourglass),
            Item("history", "History", self._open_history),
            Item("settings", "Settings", self._open_settings),
            Item("test", "Test the box", self.open_test),
            *power_items(box),
        ]
        return self._cursor.view(partial(Screen, "home", "Dreamglass"), items)

    def covered(self) -> None:
        if self._box.session:  # after a game, `again` is the likeliest choice
            self._cursor = Cursor()

    def open_test(self) -> None:
        from device.ui.guided_test import GuidedTest

        if not any(isinstance(page, GuidedTest) for page in self._box.pages):
            self._box.open(GuidedTest(self._box))

    def _set_up(self, game: str) -> None:
        from device.ui.setup import Setup

        Setup(self._box, game).ask_count()

    def _open_hourglass(self) -> None:
        from device.ui.hourglass import Hourglass

        self._box.open(Hourglass(self._box))

    def _open_history(self) -> None:
        from device.ui.history import open_history

        open_history(self._box)

    def _open_settings(self) -> None:
        from device.ui.options import open_settings

        open_settings(self._box)
