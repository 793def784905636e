"""Checks a builder's decks, keeping every entry that can be played and saying why others cannot."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from device.decks.codepage import first_garbled
from device.decks.model import Decks, Word
from device.decks.rows import Row, read_rows
from device.fault import Fault
from device.render.cards import caption_misfit, emotion_misfit, word_misfit
from device.textfile import Unreadable, read_text
from engine.names import name_key

MAX_FILE_BYTES = 1024 * 1024
MAX_SUBJECT_LENGTH = 14
MAX_FAULTS_SHOWN = 5  # per file; each is a page or two to press through on the box
_QUOTED_LENGTH = 20  # with its quotes and a colon, one line of the panel
_USING_OURS = "Using the box's deck."


class Kind(NamedTuple):
    plural: str
    fewest: int
    misfit: Callable[[str], str | None]
    headings: str  # what a spreadsheet's column of them may be called


WORDS = Kind("words", 30, word_misfit, "word words noun nouns wort wörter mot mots palabra слово")
EMOTIONS = Kind("emotions", 20, emotion_misfit, "emotion emotions feeling feelings gefühl émotion")
PICTURES = Kind("pictures", 12, caption_misfit, "picture pictures caption captions bild image")


def replace_decks(
    ours: Decks, files: Mapping[str, Sequence[Path]]
) -> tuple[Decks, tuple[Fault, ...]]:
    faults: list[Fault] = []

    def read(kind: Kind) -> list[Word]:
        if kind.plural not in files:
            return []
        path, *spares = files[kind.plural]
        entries, found = _read_deck(path, kind)
        faults.extend(found)
        faults.extend(
            Fault(spare.name, None, f"Not read, as {path.name} is. Keep one.") for spare in spares
        )
        return entries

    decks = Decks(
        words=tuple(read(WORDS)) or ours.words,
        emotions=tuple(entry.text for entry in read(EMOTIONS)) or ours.emotions,
        pictures=tuple(entry.text for entry in read(PICTURES)) or ours.pictures,
    )
    return decks, tuple(faults)


def _read_deck(path: Path, kind: Kind) -> tuple[list[Word], list[Fault]]:
    """Return no entries at all if the file cannot be played with."""
    try:
        rows = list(read_rows(read_text(path, MAX_FILE_BYTES)))
    except Unreadable as error:
        return [], [Fault(path.name, None, f"{error} {_USING_OURS}")]
    if row := first_garbled(path, rows):
        return [], [_fault(path, row, f"wrong letters? Save the file as UTF-8. {_USING_OURS}")]
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) * 2 > len(rows):
        why = f"several columns. Keep one entry a line. {_USING_OURS}"
        return [], [_fault(path, wide[0], why)]

    entries, refused = _sift(_without_heading(rows, kind), kind)
    faults = [_fault(path, row, why) for row, why in refused[:MAX_FAULTS_SHOWN]]
    if more := refused[MAX_FAULTS_SHOWN:]:
        faults.append(
            Fault(path.name, more[0][0].line, f"{len(more)} more left out, from here on.")
        )
    if len(entries) < kind.fewest:
        why = f"Too few {kind.plural}: {len(entries)}. Add {kind.fewest - len(entries)} more."
        return [], [*faults, Fault(path.name, None, f"{why} {_USING_OURS}")]
    return entries, faults


def _without_heading(rows: list[Row], kind: Kind) -> list[Row]:
    is_heading = rows and name_key(rows[0].cells[0]).rstrip(":") in kind.headings.split()
    return rows[1:] if is_heading else rows


def _sift(rows: list[Row], kind: Kind) -> tuple[list[Word], list[tuple[Row, str]]]:
    """Return the entries, each as it was first spelled, and the rows refused with the reason."""
    entries: dict[str, Word] = {}
    subjects: dict[str, str] = {}
    subject = None
    refused = []
    for row in rows:
        text, why = row.cells[0], None
        if len(row.cells) > 1:
            why = "one entry a line. Split it, or put it in quotes."
        elif text.startswith("[") and text.endswith("]"):
            name = text[1:-1].strip()
            why = _subject_misfit(name)
            subject = subjects.setdefault(name_key(name), name) if name and not why else None
        elif (key := name_key(text)) not in entries and not (why := kind.misfit(text)):
            entries[key] = Word(text, subject)
        if why:
            refused.append((row, why))
    return list(entries.values()), refused


def _subject_misfit(name: str) -> str | None:
    if len(name) > MAX_SUBJECT_LENGTH:
        return f"shorten this subject to {MAX_SUBJECT_LENGTH} letters."
    # Letter by letter, since a subject may be longer than a caption.
    return next(filter(None, map(caption_misfit, name.replace(" ", ""))), None)


def _fault(path: Path, row: Row, why: str) -> Fault:
    text = ", ".join(row.cells)
    if len(text) > _QUOTED_LENGTH:
        text = text[: _QUOTED_LENGTH - 3] + "..."
    printable = "".join(c if c.isprintable() else "?" for c in text)
    return Fault(path.name, row.line, f'"{printable}": {why}')
