"""Sorts a list's rows into the entries that can be dealt and those that cannot."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from device.decks.model import Subject, Word
from device.decks.rows import MAX_ENTRY_LENGTH, Row
from device.render.cards import name_misfit
from engine.names import name_key

MAX_SUBJECT_LENGTH = 14
# Measuring letters that the fonts lack is slow, so a list that is mostly refused is not read out.
_PATIENCE = 200
_RUN_TOGETHER = re.compile(r"[^\W\d][,;|][^\W\d]")  # unlike "Paris, Texas" and "10,000"
_MOJIBAKE = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")  # as where "é" has become "Ã©"


class Refusal(NamedTuple):
    row: Row
    why: str  # follows the entry in a sentence, and gives the cure


class Sifted(NamedTuple):
    entries: list[Word]  # each once, as it was first spelled
    refusals: list[Refusal]
    gave_up: bool = False


def sift(rows: Sequence[Row], misfit: Callable[[str], str | None]) -> Sifted:
    entries: dict[str, Word] = {}
    subjects: dict[str, Subject] = {}
    subject = None
    refusals: list[Refusal] = []
    for row in rows:
        text, why = row.cells[0], None
        if len(row.cells) > 1 or (len(row.pieces) > 1 and _RUN_TOGETHER.search(text)):
            why = "is several entries. Split it, or put it in quotes."
        elif len(text) > MAX_ENTRY_LENGTH:
            why = f"is too long: over {MAX_ENTRY_LENGTH} characters. Change it."
        elif (name := row.subject) is not None:
            why = _subject_misfit(name)
            id = name_key(name)
            subject = subjects.setdefault(id, Subject(id, name)) if name and not why else None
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
    if text.startswith("[") and "]" not in text:
        return "has no closing bracket"
    if text.count("[") != text.count("]") or "{" in text or "}" in text:
        return "is a piece of JSON or of a program"
    if _MOJIBAKE.search(text):
        return "has a letter that another program garbled"
    return "has an HTML tag in it" if "<" in text and ">" in text else None


def _subject_misfit(name: str) -> str | None:
    if len(name) > MAX_SUBJECT_LENGTH:
        return f"is too long for a subject. Keep to {MAX_SUBJECT_LENGTH} letters."
    misfit = name_misfit(name)
    return misfit and f"{misfit}. Change it."
