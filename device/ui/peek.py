"""Showing one player their secret. Its sounds and timing are the same whatever it is."""

from typing import NamedTuple

from device.screen import Screen, Spotlight, named
from device.ui.box import Box
from device.ui.page import Action, Alarm, Do, View

PEEK_S = 5.0


class Secret(NamedTuple):
    owner: str
    value: str
    big: str
    hint: str
    icon: str | None = None
    seat: str = ""  # where the owner sits, if they have no name


class Peek:
    """A secret that hides itself goes back to its owner's `hand-over`, not on to the next
    player's. A late press meant to hide it then shows nobody else's."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._hides_at: float | None = None
        self._seen = False

    def view(self, secret: Secret, title: str, note: str, done: Do) -> View:
        owner = named(secret.owner)
        if self._hides_at is None:
            body = Spotlight(owner, "takes the box", secret.seat)
            seen = Action("Seen it", done) if self._seen else None
            keys = None, seen, Action("Peek", self._show)
            return View(Screen("hand-over", title, body, note), keys, about=secret.owner)
        body = Spotlight(secret.big, secret.hint, flank=secret.icon)
        return View(
            Screen("peek", f"Only for {owner}", body),
            (None, None, Action("Hide", done)),
            alarm=Alarm(self._hides_at, self._hide),
            about=secret.owner,
            secret=secret.value,
        )

    def _show(self) -> None:
        self._hides_at = self._box.now + PEEK_S

    def _hide(self) -> None:
        self._hides_at, self._seen = None, True
