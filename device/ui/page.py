"""A page turns the state of things into a View: a screen, and what each gesture does on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from device.screen import Screen
from device.sounds import Cue

Do = Callable[[], object]


class Action(NamedTuple):
    label: str
    do: Do
    cue: Cue | None = Cue.TAP  # sounded afterwards, unless `do` made a sound of its own


class Alarm(NamedTuple):
    at: float
    do: Do


Keys = tuple[Action | None, Action | None, Action | None]


class View(NamedTuple):
    screen: Screen  # its key labels are filled in from `keys`
    keys: Keys
    hold_pass: Action | None = None
    hold_guess: Action | None = None
    chord: Action | None = None
    alarm: Alarm | None = None
    about: str | None = None  # if not the dreamer or teller
    selected: str | None = None
    secret: str | None = None


class Page(ABC):
    @abstractmethod
    def view(self) -> View: ...

    def covered(self) -> None:  # noqa: B027
        """Another page has opened over this one."""

    def uncovered(self) -> None:  # noqa: B027
        """This page is on top again."""


class Still(Page):
    """A page that keeps no state of its own."""

    def __init__(self, view: Callable[[], View]) -> None:
        self._view = view

    def view(self) -> View:
        return self._view()
