"""Spelling with three buttons: a keyboard for A to Z, and a wheel for everything else."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from device.language import _, pgettext
from device.panel.page import Binding, Face, cursor_key
from device.panel.ui import Ui
from device.panel.widgets import Item
from device.render.screen import Keypad, Screen, Wheel, named
from engine.names import MAX_NAME_LENGTH

# Each alphabet, and the sample that stands for it on the wheel.
_ALPHABETS = (
    ("abc", ascii_lowercase),
    ("áéñ", "áàâäãåąæçćčďéèêëěęğíìîïıłñńňóòôöõøőœřśšşșßťțúùûüůűýÿźżž"),
    ("αβγ", "αάβγδεέζηήθιίϊκλμνξοόπρσςτυύφχψωώ"),
    ("абв", "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"),
    ("123", "0123456789-'.&"),
)
_DONE = len(ascii_lowercase)  # the 27th choice, so that three taps in thirds reach any
_Z = _DONE - 1  # it shares its place with the space and the accents, at the cost of a fourth tap
_Z_AND_MORE = "Z _ é"


class _Speller:
    def __init__(
        self, ui: Ui, flow: str, title: str, done: Callable[[str], object], typed: str = ""
    ) -> None:
        self._ui, self._flow, self._title, self._done = ui, flow, title, done
        self.typed = typed

    def _cased(self, letter: str) -> str:
        """The first of each word is a capital."""
        return letter.upper()[0] if self.typed[-1:] in ("", " ", "-") else letter

    def _add(self, letter: str) -> None:
        if len(self.typed) < MAX_NAME_LENGTH:
            self.typed = (self.typed + letter).lstrip()
        else:
            self._ui.refuse(_("At most {number} letters", number=MAX_NAME_LENGTH))


class Keyboard(_Speller):
    """Each tap keeps a third of the choices that are left."""

    _first, _size = 0, _DONE + 1

    def face(self) -> Face:
        if self._size == 1:
            groups: Sequence[tuple[str, ...]] = ("Z",), (_("Space"),), ("áéñ",)
            keys = [
                cursor_key("Z", partial(self._type, "z")),
                cursor_key(_("Space"), partial(self._type, " ")),
                cursor_key(_("Others"), self._open_wheel),
            ]
        else:
            size = self._size // 3
            thirds = [range(first, first + size) for first in range(self._first, self._end, size)]
            groups = [_shown(third) for third in thirds]
            keys = [cursor_key(_label(third), partial(self._keep, third)) for third in thirds]
        shown = Screen(f"{self._flow}-type", self._title, Keypad(named(self.typed), tuple(groups)))
        begun = self.typed or self._size <= _DONE
        back = Binding(_("Back a tap"), self._go_back) if begun else self._ui.back
        wheel = Binding(_("Other letters"), self._open_wheel)
        return Face(shown, (keys[0], keys[1], keys[2]), back, wheel)

    @property
    def _end(self) -> int:
        return self._first + self._size

    def _keep(self, choices: range) -> None:
        if len(choices) > 1 or choices[0] == _Z:
            self._first, self._size = choices[0], len(choices)
        elif choices[0] == _DONE:
            self._start_letter()  # in case the name is refused, or the table comes back to it
            self._done(self.typed)
        else:
            self._type(ascii_lowercase[choices[0]])

    def _type(self, letter: str) -> None:
        self._add(self._cased(letter))
        self._start_letter()

    def _start_letter(self) -> None:
        self._first, self._size = 0, _DONE + 1

    def _go_back(self) -> None:
        if self._size <= _DONE:
            self._size *= 3
            self._first -= self._first % self._size
            return
        self.typed, last = self.typed[:-1], self.typed[-1].lower()
        if last in ascii_lowercase:
            self._first, self._size = ascii_lowercase.index(last) // 3 * 3, 3

    def _open_wheel(self) -> None:
        def leave() -> None:
            self.typed = wheel.typed
            self._start_letter()
            self._ui.close_to(self)

        def done(typed: str) -> None:
            leave()
            self._done(typed)

        wheel = LetterWheel(self._ui, self._flow, self._title, done, self.typed)
        wheel.leave = Binding(_("A to Z"), leave)
        wheel.alphabet = 1  # the keyboard has the first
        self._ui.open(wheel)


def _choice(number: int) -> str:
    if number == _DONE:
        return pgettext("a key, of five letters at most", "Done")
    return _Z_AND_MORE if number == _Z else ascii_lowercase[number].upper()


def _shown(choices: range) -> tuple[str, ...]:
    """Among others, Z stands with the letters, and what it shares its place with stands apart."""
    names = tuple(map(_choice, choices))
    return (*names[:-2], "Z", "_é", names[-1]) if _Z in choices[:-1] else names


def _label(choices: range) -> str:
    first, last = _choice(choices[0]), _choice(choices[-1])
    return first if first == last else f"{first}-{last}"


class LetterWheel(_Speller):
    leave: Binding | None = None  # back to the keyboard, if that is where it was opened
    alphabet = 0
    _at = 0

    def face(self) -> Face:
        items = self._items()
        item = items[self._at]
        keys = (
            cursor_key(
                pgettext("turn the wheel", "Left"), partial(self._turn, (self._at - 1) % len(items))
            ),
            cursor_key(
                pgettext("turn the wheel", "Right"),
                partial(self._turn, (self._at + 1) % len(items)),
            ),
            cursor_key(_("OK"), item.do),
        )
        wheel = Wheel(named(self.typed), tuple(item.label for item in items), self._at)
        back = Binding(_("Erase"), self._erase) if self.typed else self.leave or self._ui.back
        shown = Screen(f"{self._flow}-spell", self._title, wheel)
        return Face(shown, keys, back, self.leave, selected=item.id)

    def _items(self) -> list[Item]:
        letters = map(self._cased, _ALPHABETS[self.alphabet][1])
        following = (self.alphabet + 1) % len(_ALPHABETS)
        return [
            *(Item(letter, letter, partial(self._add, letter)) for letter in letters),
            Item("alphabet", _ALPHABETS[following][0], partial(self._switch, following)),
            Item("space", _("Space"), partial(self._add, " ")),
            Item("erase", _("Erase"), self._erase),
            Item("done", _("Done"), lambda: self._done(self.typed)),
        ]

    def _turn(self, to: int) -> None:
        self._at = to

    def _switch(self, alphabet: int) -> None:
        self.alphabet = alphabet
        self._at = len(_ALPHABETS[alphabet][1])  # stay on the switch, to go on to the next

    def _erase(self) -> None:
        self.typed = self.typed[:-1]
