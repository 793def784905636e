"""The pages that every flow is made of: a list, a text, a table, a question and a number."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from device.render.typeset import wrap
from device.screen import LINES, Prose, Row, Rows, Screen, Spotlight
from device.sounds import Cue
from device.ui.box import Box
from device.ui.page import Action, Do, Keys, Page, View


class Item(NamedTuple):
    id: str
    label: str
    do: Do
    value: str = ""
    icon: str | None = None


class Cursor:
    """A place in a list, moved by PASS and GUESS. It wraps."""

    def __init__(self, at: int = 0) -> None:
        self.at = at

    def view(
        self, screen: Callable[[Rows], Screen], items: Sequence[Item], cue: Cue | None = Cue.TAP
    ) -> View:
        at = min(self.at, len(items) - 1)
        rows = tuple(Row(item.label, item.value, icon=item.icon) for item in items)
        first = max(0, min(at - 1, len(items) - LINES))
        keys = (
            Action("Up", partial(self._move, (at - 1) % len(items)), cue),
            Action("Down", partial(self._move, (at + 1) % len(items)), cue),
            Action("OK", items[at].do, cue),
        )
        return View(screen(Rows(rows, first, at)), keys, selected=items[at].id)

    def _move(self, to: int) -> None:
        self.at = to


class Pager:
    """A place in more lines than fit. "More" turns the page, and wraps."""

    def __init__(self) -> None:
        self.first = 0

    def more(self, total: int) -> Action | None:
        return Action("More", partial(self._turn, total)) if total > LINES else None

    def prose(self, text: str, cast: tuple[str, ...] = ()) -> tuple[Prose, Action | None]:
        lines = wrap(text, cast)
        return Prose(lines, self.first if self.first < len(lines) else 0), self.more(len(lines))

    def rows(self, rows: Sequence[Row]) -> tuple[Rows, Action | None]:
        first = max(0, min(self.first, len(rows) - LINES))
        return Rows(tuple(rows), first), self.more(len(rows))

    def _turn(self, total: int) -> None:
        self.first = self.first + LINES if self.first + LINES < total else 0


class Menu(Page):
    """A list. Give a function for `items` if they change while it is open."""

    def __init__(
        self,
        box: Box,
        id: str,
        title: str,
        items: Sequence[Item] | Callable[[], Sequence[Item]],
        *,
        at: str | None = None,
        note: str = "",
        cast: Sequence[str] = (),
    ) -> None:
        self._box = box
        self._items = items if callable(items) else lambda: items
        self._screen = partial(Screen, id, title, note=note, cast=tuple(cast))
        ids = [item.id for item in self._items()]
        self._cursor = Cursor(ids.index(at) if at in ids else 0)

    def view(self) -> View:
        return self._cursor.view(self._screen, self._items())._replace(hold_pass=self._box.back)


class Notice(Page):
    """Text or a table to page through. Unless other keys are given, CORRECT closes it."""

    def __init__(
        self,
        box: Box,
        id: str,
        title: str,
        content: str | Sequence[Row],
        *,
        left: Action | None = None,
        right: Action | None = None,
        note: str = "",
        cast: Sequence[str] = (),
    ) -> None:
        self._box = box
        self._content = content
        self._cast = tuple(cast) or box.cast
        self._screen = partial(Screen, id, title, note=note, cast=self._cast)
        self._left, self._right = left, right or Action("OK", box.close)
        self._pager = Pager()

    def view(self) -> View:
        if isinstance(self._content, str):
            body, more = self._pager.prose(self._content, self._cast)
            screen = self._screen(body)
        else:
            table, more = self._pager.rows(self._content)
            screen = self._screen(table)
        return View(screen, (self._left, more, self._right), hold_pass=self._box.back)


def problem(box: Box, title: str, text: str) -> Notice:
    return Notice(box, "problem", title, text, right=Action("Carry on", box.close))


def refusal(box: Box, reason: str) -> None:
    box.open(Notice(box, "refused", "Not possible", reason))
    box.sound(Cue.REFUSE)


def confirm(box: Box, title: str, text: str, do: Do, cue: Cue = Cue.TAP) -> None:
    no, yes = Action("No", box.close), Action("Yes", do, cue)
    box.open(Notice(box, "confirm", title, text, left=no, right=yes))


class Counter(Page):
    """A number from 0 up, one tap at a time."""

    def __init__(self, box: Box, title: str, number: int, done: Callable[[int], object]) -> None:
        self._box, self._title, self._done = box, title, done
        self._was = self._number = number

    def view(self) -> View:
        keys: Keys = (
            Action("One less", partial(self._add, -1)) if self._number else None,
            Action("One more", partial(self._add, +1)),
            Action("OK", self._accept),
        )
        body = Spotlight(str(self._number), f"was {self._was}")
        screen = Screen("number", self._title, body)
        return View(screen, keys, hold_pass=self._box.back, selected=str(self._number))

    def _add(self, change: int) -> None:
        self._number += change

    def _accept(self) -> None:
        self._box.close()
        if self._number != self._was:
            self._done(self._number)
