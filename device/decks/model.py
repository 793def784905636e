"""What the box deals from."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from typing import NamedTuple

from device.render.cards import word_misfit

FEWEST_WORDS = 30


class Subject(NamedTuple):
    id: str  # the same in every language; games store it
    name: str  # as the panel shows it


class DeckWord(NamedTuple):
    text: str
    subject: Subject | None  # None in a deck that names no subjects
    from_table: bool = False  # it is in one of the table's own subjects


class Decks(NamedTuple):
    words: tuple[DeckWord, ...]  # not all have been measured: ask `can_deal` of each one drawn
    emotions: tuple[str, ...]
    pictures: tuple[str, ...]  # a picture is named by its caption
    # What Easy deals. Each is empty where a builder's deck replaces the box's.
    easy_words: tuple[DeckWord, ...] = ()
    easy_emotions: tuple[str, ...] = ()

    def words_without(self, subject_ids: Collection[str]) -> list[str] | None:
        """None if that would leave too few that can be dealt."""
        words = [w.text for w in self.words if not w.subject or w.subject.id not in subject_ids]
        enough = list(islice(filter(can_deal, words), FEWEST_WORDS))
        return words if len(enough) == FEWEST_WORDS else None


@cache
def can_deal(word: str) -> bool:
    """Whether the panel can draw this word and has room for it. Too slow to ask of a whole list."""
    return word_misfit(word) is None
