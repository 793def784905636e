"""The settings that can be changed on the box, as items for any list."""

from functools import partial

from device.screen import minutes
from device.ui.box import Box
from device.ui.widgets import Item, Menu
from device.ui.wording import on_off

_WHOLE_MINUTES = (3, 4, 5, 7, 10, 15, 20, 30, 60)
LENGTHS_S = (5, 10, 15, 20, 30, 45, 60, 90, 120, 150, *(60 * whole for whole in _WHOLE_MINUTES))


def open_settings(box: Box) -> None:
    def items() -> list[Item]:
        done = Item("back", "Done", box.close)
        return [night_item(box), clue_clock_item(box), timer_item(box), sound_item(box), done]

    box.open(Menu(box, "settings", "Settings", items))


def night_item(box: Box) -> Item:
    return _length_item(box, "night", "Night length", "night_s", may_be_off=False)


def timer_item(box: Box) -> Item:
    return _length_item(box, "timer", "Telling timer", "timer_s", may_be_off=True)


def clue_clock_item(box: Box) -> Item:
    on = box.settings.clue_clock
    return Item(
        "clue-clock", "Clue clock", lambda: box.memory.choose(clue_clock=not on), on_off(on)
    )


def sound_item(box: Box) -> Item:
    on = box.settings.sound
    return Item("sound", "Sound", lambda: box.memory.choose(sound=not on), on_off(on))


def _length_item(box: Box, id: str, label: str, setting: str, may_be_off: bool) -> Item:
    current: float | None = getattr(box.settings, setting)

    def text(length_s: float | None) -> str:
        return minutes(length_s) if length_s else "off"

    def choose(length_s: float | None) -> None:
        box.memory.choose(**{setting: length_s})
        box.close()

    def open_list() -> None:
        lengths = sorted({*LENGTHS_S, current or LENGTHS_S[0]})
        items = [
            Item(text(length), text(length), partial(choose, length))
            for length in ([None, *lengths] if may_be_off else lengths)
        ]
        box.open(Menu(box, f"settings-{id}", label, items, at=text(current)))

    return Item(id, label, open_list, text(current))
