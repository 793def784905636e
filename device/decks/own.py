"""The decks that come with the box. The tests check them, so start-up need not."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from device.decks.model import Decks, Word


@cache
def own_decks() -> Decks:
    return Decks(
        words=tuple(_entries("words.txt")),
        emotions=tuple(entry.text for entry in _entries("emotions.txt")),
        pictures=tuple(entry.text for entry in _entries("pictures.txt")),
    )


def _entries(name: str) -> Iterator[Word]:
    subject = None
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            subject = line.strip("[]")
        elif line and not line.startswith("#"):
            yield Word(line, subject)
