"""What the box deals from."""

from collections.abc import Collection
from typing import NamedTuple

FEWEST_WORDS = 30


class Word(NamedTuple):
    text: str
    subject: str | None  # None in a deck that names no subjects


class Decks(NamedTuple):
    words: tuple[Word, ...]
    emotions: tuple[str, ...]
    pictures: tuple[str, ...]  # a picture is named by its caption

    def words_without(self, subjects: Collection[str]) -> list[str] | None:
        """None if that would leave too few to play with."""
        words = [word.text for word in self.words if word.subject not in subjects]
        return words if len(words) >= FEWEST_WORDS else None
