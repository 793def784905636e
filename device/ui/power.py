"""Powering off, which waits until everything is saved."""

from functools import partial

from device.render.typeset import wrap
from device.screen import Prose, Screen
from device.ui.box import Box
from device.ui.page import Alarm, Page, View
from device.ui.widgets import Item, confirm, problem

_READING_S = 3.0  # the panel goes dark as soon as the halt begins


def power_items(box: Box) -> list[Item]:
    """The end of `home` and of `menu`."""
    items = [Item("power-off", "Power off", lambda: box.open(PowerOff(box)))]
    if fault := box.saving_fault:
        page = problem(box, "Not saving", f"Play goes on, and is saved when it can be.\f{fault}")
        items.insert(0, Item("not-saving", "Why not saving?", partial(box.open, page)))
    return items


class PowerOff(Page):
    def __init__(self, box: Box) -> None:
        self._box = box
        self._text = "Saving..."
        self._alarm: Alarm | None = None
        box.services.after_saving(self._saved)

    def view(self) -> View:
        screen = Screen("power-off", "Good night", Prose(wrap(self._text)))
        back = self._box.back
        return View(screen, (back, None, None), hold_pass=back, alarm=self._alarm)

    def _saved(self) -> None:
        box = self._box
        if box.pages[-1] is not self:
            return
        if box.saving_fault:
            box.close()
            confirm(
                box,
                "Power off?",
                "The box could not save. What is unsaved will be lost.",
                self._anyway,
            )
        else:
            self._count_down("Saved.")

    def _anyway(self) -> None:
        self._box.swap(self)
        self._count_down("Not saved.")

    def _count_down(self, state: str) -> None:
        self._text = f"{state} Safe to unplug 15 seconds after this goes dark."
        self._alarm = Alarm(self._box.now + _READING_S, self._halt)

    def _halt(self) -> None:
        self._alarm = None
        self._box.services.power_off()
