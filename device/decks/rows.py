"""Turns a list, as an editor or a spreadsheet saved it, into rows of clean cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_SEPARATORS = "\t;,|"
_SEPARATOR_HINT = re.compile(r'\s*"?sep=([^\w" ])"?[\t;, ]*', re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_RULE = re.compile(r"```\w*|[-=_*]+")  # a code fence, or a line drawn under a title
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")
# Soft hyphens, zero-width spaces and direction marks come along with text pasted from the web.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060]")
# No card holds this much, and the csv module refuses a very long cell.
_MAX_LINE_LENGTH = 50_000


class Row(NamedTuple):
    line: int  # counted from 1
    cells: list[str]  # those with something in them; at least one


def read_rows(text: str) -> Iterator[Row]:
    separators = _SEPARATORS
    for number, line in enumerate(_clean(text).split("\n"), start=1):
        if not line:
            continue
        if line.isalpha():  # nearly every line, and nothing below would change it
            yield Row(number, [line])
        elif hint := _SEPARATOR_HINT.fullmatch(line):
            separators = hint[1] + _SEPARATORS
        elif cells := _cells(line.strip()[:_MAX_LINE_LENGTH], separators):
            yield Row(number, cells)


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _cells(line: str, separators: str) -> list[str]:
    cells = []
    for cell in _split(line, separators):
        text, comments = _COMMENT.subn("", " ".join(cell.split()))
        text = _BULLET.sub("", text).strip(separators + " ")
        if text and not _RULE.fullmatch(text):
            cells.append(text)
        if comments:
            break
    return cells


def _split(line: str, separators: str) -> list[str]:
    pieces = line.split('"')
    outside_quotes = "".join(pieces[::2])
    separator = next((each for each in separators if each in outside_quotes), ",")
    # A lone quote mark stays in its cell, to be refused rather than run on into the next line.
    if len(pieces) == 1 or len(pieces) % 2 == 0:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
