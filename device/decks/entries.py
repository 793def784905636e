"""Sorts a list's rows into the entries that can be dealt and those that cannot."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from device.decks.model import Word
from device.decks.rows import Row
from device.render.cards import caption_misfit
from engine.names import name_key

MAX_SUBJECT_LENGTH = 14
# Measuring letters that the fonts lack is slow, so a list that is mostly refused is not read out.
_PATIENCE = 200


class Refusal(NamedTuple):
    row: Row
    why: str  # follows the entry in a sentence, and gives the cure


class Sifted(NamedTuple):
    entries: list[Word]  # each once, as it was first spelled
    refusals: list[Refusal]
    gave_up: bool = False


def sift(rows: Sequence[Row], misfit: Callable[[str], str | None]) -> Sifted:
    entries: dict[str, Word] = {}
    subjects: dict[str, str] = {}
    subject = None
    refusals: list[Refusal] = []
    for row in rows:
        text, why = row.cells[0], None
        if len(row.cells) > 1:
            why = "is several entries. Split it, or put it in quotes."
        elif text.startswith("[") and text.endswith("]"):
            name = text[1:-1].strip()
            why = _subject_misfit(name)
            subject = subjects.setdefault(name_key(name), name) if name and not why else None
        elif (key := name_key(text)) in entries:
            continue
        elif flaw := _leftover(text) or misfit(text):
            why = f"{flaw}. Change it."
        else:
            entries[key] = Word(text, subject)
        if why:
            refusals.append(Refusal(row, why))
            if len(refusals) > max(_PATIENCE, len(entries)):
                return Sifted([], refusals, gave_up=True)
    return Sifted(list(entries.values()), refusals)


def _leftover(text: str) -> str | None:
    """Notice the marks of an entry that was cut in two, or copied with its surroundings."""
    if not text.isprintable():
        return "has a hidden character in it"
    if text.count('"') % 2:
        return "has a lone quote mark"
    if text.startswith("["):
        return "has no closing bracket"
    return "has an HTML tag in it" if "<" in text and ">" in text else None


def _subject_misfit(name: str) -> str | None:
    if len(name) > MAX_SUBJECT_LENGTH:
        return f"is too long for a subject. Keep to {MAX_SUBJECT_LENGTH} letters."
    # Letter by letter, since a subject may be longer than a caption.
    misfit = next(filter(None, map(caption_misfit, name)), None)
    return misfit and f"{misfit}. Change it."
