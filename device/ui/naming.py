"""Picking a name from those the box knows, or spelling one with three buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from device.screen import Screen, Wheel, named
from device.ui.box import Box
from device.ui.page import Action, Page, View
from device.ui.widgets import Item, Menu
from engine.errors import require
from engine.names import MAX_NAME_LENGTH, clean_name, name_key

# Each alphabet, and the sample that stands for it on the wheel.
_ALPHABETS = (
    ("abc", "abcdefghijklmnopqrstuvwxyz"),
    ("áéñ", "áàâäãåąæçćčďéèêëěęğíìîïıłñńňóòôöõøőœřśšşșßťțúùûüůűýÿźżž"),
    ("αβγ", "αάβγδεέζηήθιίϊκλμνξοόπρσςτυύφχψωώ"),
    ("абв", "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"),
    ("123", "0123456789-'.&"),
)


def pick_name(
    box: Box,
    id: str,
    title: str,
    taken: Sequence[str],
    done: Callable[[str], object],
    *,
    unnamed: str | None = None,
    at: str | None = None,
) -> None:
    """Offer every known name that is not taken. `unnamed` is the choice of having none."""
    used = {name_key(name) for name in taken}
    free = [name for name in box.memory.names if name_key(name) not in used]

    def spelled(typed: str) -> None:
        name = clean_name(typed)
        require(name_key(name) not in used, f'Someone is already called "{name}".')
        box.memory.learn_names([name])
        box.close()
        done(name)

    items = [Item(name, named(name), partial(done, name)) for name in free]
    speller = f"{id.partition('-')[0]}-spell"
    items.append(
        Item("spell", "Spell a name", lambda: box.open(Spell(box, speller, title, spelled)))
    )
    if unnamed and name_key(unnamed) not in used:
        items.append(Item(unnamed, f"Just {unnamed}", partial(done, unnamed)))
    box.open(Menu(box, id, title, items, at=at, cast=[*free, *taken]))


class Spell(Page):
    """A wheel of letters. The first of each word is a capital."""

    def __init__(self, box: Box, id: str, title: str, done: Callable[[str], object]) -> None:
        self._box, self._id, self._title, self._done = box, id, title, done
        self._typed = ""
        self._alphabet = 0
        self._at = 0

    def view(self) -> View:
        items = self._items()
        item = items[self._at]
        keys = (
            Action("Left", partial(self._turn, (self._at - 1) % len(items))),
            Action("Right", partial(self._turn, (self._at + 1) % len(items))),
            Action("OK", item.do),
        )
        wheel = Wheel(named(self._typed), tuple(item.label for item in items), self._at)
        back = Action("Erase", self._erase) if self._typed else self._box.back
        return View(Screen(self._id, self._title, wheel), keys, back, selected=item.id)

    def _items(self) -> list[Item]:
        letters = list(_ALPHABETS[self._alphabet][1])
        if self._typed[-1:] in ("", " ", "-"):
            letters = [letter.upper()[0] for letter in letters]
        following = (self._alphabet + 1) % len(_ALPHABETS)
        return [
            *(Item(letter, letter, partial(self._add, letter)) for letter in letters),
            Item("alphabet", _ALPHABETS[following][0], partial(self._switch, following)),
            Item("space", "Space", partial(self._add, " ")),
            Item("erase", "Erase", self._erase),
            Item("done", "Done", lambda: self._done(self._typed)),
        ]

    def _turn(self, to: int) -> None:
        self._at = to

    def _switch(self, alphabet: int) -> None:
        self._alphabet = alphabet
        self._at = len(_ALPHABETS[alphabet][1])  # stay on the switch, to go on to the next

    def _add(self, letter: str) -> None:
        if len(self._typed) < MAX_NAME_LENGTH:
            self._typed = (self._typed + letter).lstrip()
        else:
            self._box.refuse(f"At most {MAX_NAME_LENGTH} letters")

    def _erase(self) -> None:
        self._typed = self._typed[:-1]
