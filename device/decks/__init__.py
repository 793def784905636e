"""The cards that the box deals: its own decks, and those that a builder puts in their place."""

from pathlib import Path

from device.common.fault import Fault
from device.decks.folder import deck_files, has_decks
from device.decks.model import Decks, Subject, Word
from device.decks.own import caption, own_decks
from device.language import ENGLISH

__all__ = ["Decks", "Subject", "Word", "caption", "has_decks", "own_decks", "read_decks"]


def read_decks(folder: Path | None, language: str = ENGLISH) -> tuple[Decks, tuple[Fault, ...]]:
    """Return our decks, each replaced by the folder's if that has one fit to play. Never raises."""
    files = deck_files(folder)
    if not files:
        return own_decks(language), ()
    # Imported late: checking entries loads the fonts, and most boxes have nothing to check.
    from device.decks.reader import replace_decks

    return replace_decks(files, language)
