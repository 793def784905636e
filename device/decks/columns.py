"""Finds the entries in a table of several columns, one of which has a heading such as Word."""

import csv
import io
import re
from itertools import chain, islice

from device.decks.entry import Headings, ListEntry, as_heading, clean

_COMMENT = re.compile(r"#\D")  # unlike the numbering "#12"
_HEADING_WITHIN = 10  # rows, counting those of a title


def column_entries(text: str, separator: str, headings: Headings) -> list[ListEntry] | None:
    """None unless this separator makes a table with such a heading."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, row) for row in reader if any(row))
    top = list(islice(rows, 2 * _HEADING_WITHIN))
    place = _find_heading([row for _, row in top], headings)
    if place is None:
        return None
    index, column = place
    header, subject, entries = top[index][1], "", []
    for line, row in chain(top[index + 1 :], rows):
        if len(row) <= column or row == header or _COMMENT.match(row[0]):
            continue
        cell = clean(row[column])
        if any(row[len(header) :]):  # a separator has split a cell, and nobody knows which
            entries.append(ListEntry(line, clean(", ".join(row)), subject, several=True))
        elif cell.startswith("[") and cell.endswith("]"):
            subject = clean(cell[1:-1])
        elif cell.strip("-:"):  # Markdown draws a line under its headings
            entries.append(ListEntry(line, cell, subject))
    return entries


def _find_heading(rows: list[list[str]], headings: Headings) -> tuple[int, int] | None:
    """The heading's row and column."""
    wide = [index for index, row in enumerate(rows) if len(row) > 1]
    full = [index for index in wide if sum(map(bool, rows[index])) > 1]
    if not full or len(wide) <= max(2, len(rows) // 2):
        return None
    # Below the first full row, "name" or "card" is more likely to be an entry.
    for known, indexes in (headings.sure, wide[:_HEADING_WITHIN]), (headings.likely, full[:1]):
        for index in indexes:
            names = [as_heading(cell) for cell in rows[index]]
            if heading := next((name for name in known if name in names), None):
                return index, names.index(heading)
    return None
