"""A page holds only a cursor. It gives a Face: a screen, and what each gesture does there."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from device.common.sounds import Cue
from device.render.screen import Screen

Do = Callable[[], object]


class Binding(NamedTuple):
    """What a key, a hold or the chord does."""

    label: str
    do: Do
    cue: Cue | None = Cue.TAP  # sounded afterwards, unless `do` made a sound of its own
    cursor: bool = False  # it only moves a cursor or types, so it is never taken for a slip


def cursor_key(label: str, do: Do, cue: Cue | None = Cue.TAP) -> Binding:
    return Binding(label, do, cue, cursor=True)


class Alarm(NamedTuple):
    at: float
    do: Do


Keys = tuple[Binding | None, Binding | None, Binding | None]


class Face(NamedTuple):
    screen: Screen  # its key labels are filled in from `keys`
    keys: Keys
    hold_pass: Binding | None = None
    hold_guess: Binding | None = None
    chord: Binding | None = None
    alarm: Alarm | None = None
    busy: bool = False  # no problem or question may cover it

    # For a script's report.
    about: str | None = None  # if not the dreamer or teller
    selected: str | None = None
    secret: str | None = None


class Page(Protocol):
    def face(self) -> Face: ...


class Still:
    """A page that needs no cursor."""

    def __init__(self, face: Callable[[], Face]) -> None:
        self.face = face
