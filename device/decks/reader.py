"""Reads a builder's decks, and says what is wrong with them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from device.decks.codepage import first_garbled
from device.decks.entries import sift
from device.decks.model import FEWEST_WORDS, Decks, Word
from device.decks.rows import Row, read_rows
from device.fault import Fault
from device.render.cards import caption_misfit, emotion_misfit, word_misfit
from device.textfile import Unreadable, read_text
from engine.names import name_key

MAX_FILE_BYTES = 1024 * 1024
MAX_FAULTS_SHOWN = 5  # per file; each is a page or two to press through on the box
_QUOTED_LENGTH = 20  # with its quotes, one line of the panel
_TITLE_ROWS = 3
_USING_OURS = "Using the box's deck."


class Kind(NamedTuple):
    plural: str
    fewest: int
    misfit: Callable[[str], str | None]
    headings: str  # what a spreadsheet's column of them may be called


WORDS = Kind(
    "words", FEWEST_WORDS, word_misfit, "word words noun nouns wort wörter mot mots palabra слово"
)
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
        return [], [_fault(path, row, f"looks misread. Save the file as UTF-8. {_USING_OURS}")]
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) * 2 > len(rows):
        why = f"is several columns. Keep one entry a line. {_USING_OURS}"
        return [], [_fault(path, wide[0], why)]

    entries, refusals, gave_up = sift(_without_heading(rows, kind), kind.misfit)
    faults = [_fault(path, row, why) for row, why in refusals[:MAX_FAULTS_SHOWN]]
    if gave_up:
        return [], [*faults, Fault(path.name, None, f"Most entries are at fault. {_USING_OURS}")]
    if rest := refusals[MAX_FAULTS_SHOWN:]:
        faults.append(
            Fault(path.name, rest[0].row.line, f"{len(rest)} more left out from here on.")
        )
    if len(entries) < kind.fewest:
        why = f"Too few {kind.plural}: {len(entries)}. Add {kind.fewest - len(entries)} more."
        return [], [*faults, Fault(path.name, None, f"{why} {_USING_OURS}")]
    return entries, faults


def _without_heading(rows: list[Row], kind: Kind) -> list[Row]:
    """Drop a column's heading, and with it any title that an empty row sets apart above it."""
    for index, row in enumerate(rows[: _TITLE_ROWS + 1]):
        stands_first = index == 0 or row.line > rows[index - 1].line + 1
        if stands_first and name_key(row.cells[0]).rstrip(":") in kind.headings.split():
            return rows[index + 1 :]
    return rows


def _fault(path: Path, row: Row, why: str) -> Fault:
    text = ", ".join(row.cells)
    if len(text) > _QUOTED_LENGTH:
        text = text[: _QUOTED_LENGTH - 3] + "..."
    printable = "".join(c if c.isprintable() else "?" for c in text)
    return Fault(path.name, row.line, f'"{printable}" {why}')
