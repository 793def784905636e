"""The yellow words, for the givers to tick off while the dreamer tells the story.

Ticking is silent, and so is all that leads to it: a beep would tell the dreamer of a hit.
"""

from functools import partial

from device.render.typeset import wrap
from device.screen import LINES, Prose, Screen, named
from device.ui.page import Action, View
from device.ui.widgets import Cursor, Item


class Checklist:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words
        self._told: set[int] = set()
        self._cursor: Cursor | None = None  # set while the list is open

    def view(self, no: Action, yes: Action) -> View:
        if self._cursor:
            return self._list(self._cursor)
        untold = [word for number, word in enumerate(self.words) if number not in self._told]
        if untold:
            lines = _listen_for(untold)
        elif self.words:
            lines = wrap("Every word was told.")
        else:
            lines = wrap("Mask on! No yellow words. Does the story earn its 2 points?")
        tick = Action("Tick off", self._open, None) if self.words else None
        return View(Screen("retell", "Tell the dream", Prose(lines)), (no, tick, yes))

    def _list(self, cursor: Cursor) -> View:
        items = [
            Item(
                word,
                named(word),
                partial(self._tick, n),
                icon="ticked" if n in self._told else "box",
            )
            for n, word in enumerate(self.words)
        ]
        items.append(Item("done", "Done", self._close))
        view = cursor.view(partial(Screen, "retell-words", "Tick them off"), items, cue=None)
        return view._replace(hold_pass=Action("Back", self._close, None))

    def _open(self) -> None:
        self._cursor = Cursor()

    def _close(self) -> None:
        self._cursor = None

    def _tick(self, number: int) -> None:
        self._told ^= {number}
        if len(self._told) == len(self.words):
            self._close()


def _listen_for(words: list[str]) -> tuple[str, ...]:
    """As many words as fit. Ticking those off makes room for the rest."""
    shown = len(words)
    while True:
        rest = [f"+{len(words) - shown} more"] if shown < len(words) else []
        lines = wrap(f"Mask on! Listen for:\n{', '.join(words[:shown] + rest)}")
        if len(lines) <= LINES:
            return lines
        shown -= 1
