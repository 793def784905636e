"""What the box deals from."""

from typing import NamedTuple


class Word(NamedTuple):
    text: str
    subject: str | None  # None in a deck that names no subjects


class Decks(NamedTuple):
    words: tuple[Word, ...]
    emotions: tuple[str, ...]
    pictures: tuple[str, ...]  # a picture is named by its caption
