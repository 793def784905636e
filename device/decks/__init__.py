"""The cards that the box deals: its own decks, and the lists that a user puts in their place."""

from device.decks.folder import has_decks, read_decks
from device.decks.model import Decks, DeckWord, Subject, can_deal
from device.decks.own import caption, face_of, own_decks, with_face

__all__ = [
    "DeckWord",
    "Decks",
    "Subject",
    "can_deal",
    "caption",
    "face_of",
    "has_decks",
    "own_decks",
    "read_decks",
    "with_face",
]
