"""What is on the panel, as data. The interface makes a Screen; `render` turns it into pixels."""

import math
from typing import NamedTuple

LINES = 3  # of text in the body
NAME_OPENS, NAME_CLOSES = "\x02", "\x03"  # no name holds a control character


def named(name: str) -> str:
    """Mark a name within a text as the part that may be shortened to make the text fit."""
    return f"{NAME_OPENS}{name}{NAME_CLOSES}"


def minutes(seconds: float) -> str:
    whole = math.ceil(seconds)
    return f"{whole // 60}:{whole % 60:02}"


class Row(NamedTuple):
    label: str
    value: str = ""
    total: str = ""  # bold, at the far right
    icon: str | None = None


class Rows(NamedTuple):
    """A list or a table, of which three rows show."""

    rows: tuple[Row, ...]
    first: int = 0
    cursor: int | None = None


class Prose(NamedTuple):
    """Wrapped text, of which three lines show."""

    lines: tuple[str, ...]
    first: int = 0


class Spotlight(NamedTuple):
    """One name or word, as large as it fits; or two lines, with a newline between."""

    big: str
    under: str = ""
    aside: str = ""  # in small print
    flank: str | None = None  # an icon on either side
    key_icons: tuple[str | None, ...] = ()  # one over each key


class Tally(NamedTuple):
    icon: str
    number: int
    label: str


class Tallies(NamedTuple):
    """Three counts side by side."""

    tallies: tuple[Tally, ...]
    under: str


class Sand(NamedTuple):
    seconds: int  # as the digits show it
    share: float  # of the sand that is still in the top bulb
    beat: int | None  # moves the falling grains along; None when none fall


class Timer(NamedTuple):
    """The glass and what goes with it."""

    sand: Sand
    piles: tuple[int, int] | None = None  # yellow, blue
    message: tuple[str, ...] = ()  # in place of the digits
    captions: tuple[str, ...] = ()  # of dealt pictures, in place of the hourglass
    under: str = ""


class Pictures(NamedTuple):
    captions: tuple[str, ...]


class Wheel(NamedTuple):
    """A name being spelled, over the letters to pick from."""

    typed: str
    letters: tuple[str, ...]
    cursor: int


class Border(NamedTuple):
    """A test card: a line round the panel's very edge, and an arrow if asked for."""

    lines: tuple[str, ...]
    arrow: bool = False


Body = Rows | Prose | Spotlight | Tallies | Timer | Pictures | Wheel | Border


class HoldBar(NamedTuple):
    label: str
    share: float


class Screen(NamedTuple):
    id: str
    title: str
    body: Body
    note: str = ""  # at the right of the title
    keys: tuple[str | None, ...] = (None, None, None)
    cast: tuple[str, ...] = ()  # the names that must not be mistaken for each other here
    turn_share: float | None = None  # of the clue clock's five seconds, still to run
    word: str | None = None  # a dealt word, which takes the whole header

    # Laid over whatever screen is showing.
    hold: HoldBar | None = None
    toast: str = ""
    warning: str = ""
    flash: bool = False
