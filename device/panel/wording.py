"""Small phrases that several screens share."""

from device.language import _, ngettext
from device.render.screen import named
from device.session.setup import UNNAMED


def spoken(stored: str) -> str:
    """A name as the table reads it. "Seat 3" is stored so, and translated when shown."""
    match = UNNAMED.fullmatch(stored)
    if match and match[1] == "Seat":
        return _("Seat {number}", number=match[2])
    if match and match[1] == "Team":
        return _("Team {number}", number=match[2])
    return stored


def name(stored: str) -> str:
    """A player's name, marked for use within a text."""
    return named(spoken(stored))


def listed(names: tuple[str, ...] | list[str]) -> str:
    return ", ".join(map(name, names))


def on_off(on: object) -> str:
    return _("on") if on else _("off")


def yes_no(yes: object) -> str:
    return _("yes") if yes else _("no")


def points(score: int) -> str:
    return ngettext("{n} point", "{n} points", score)


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def holds() -> str:
    return _("Hold PASS: undo.\nHold GUESS: pause,\nmenu and help.")


def pages(*texts: str) -> str:
    """Each text starts a page. Empty ones are left out."""
    return "\f".join(filter(None, texts))
