"""What the box deals from."""

from collections.abc import Collection
from typing import NamedTuple

FEWEST_WORDS = 30


class Subject(NamedTuple):
    id: str  # the same in every language; games store it
    name: str  # as the panel shows it


class Word(NamedTuple):
    text: str
    subject: Subject | None  # None in a deck that names no subjects


class Decks(NamedTuple):
    words: tuple[Word, ...]
    emotions: tuple[str, ...]
    pictures: tuple[str, ...]  # a picture is named by its caption

    def words_without(self, subject_ids: Collection[str]) -> list[str] | None:
        """None if that would leave too few to play with."""
        words = [
            text for text, subject in self.words if not subject or subject.id not in subject_ids
        ]
        return words if len(words) >= FEWEST_WORDS else None
