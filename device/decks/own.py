"""The decks that come with the box, in each language's folder. The tests check them."""

from collections.abc import Iterator, Mapping
from functools import cache

from device.decks.model import Decks, DeckWord, Subject
from device.language import ENGLISH, FOLDER


@cache
def own_decks(language: str = ENGLISH) -> Decks:
    """English stands in for any deck that the language lacks."""

    def deck(name: str) -> tuple[DeckWord, ...]:
        return tuple(_entries(language, name)) or tuple(_entries(ENGLISH, name))

    return Decks(
        words=deck("words.txt"),
        emotions=tuple(entry.text for entry in deck("emotions.txt")),
        pictures=tuple(entry.text for entry in _entries(ENGLISH, "pictures.txt")),
    )


def caption(picture: str, language: str) -> str:
    """What to show under a picture. One that is not ours has only the caption it came with."""
    return captions(language).get(picture, picture)


@cache
def captions(language: str) -> Mapping[str, str]:
    """A picture's id is its English caption. Other languages have lines such as `cat = chat`."""
    lines = (entry.text.partition("=") for entry in _entries(language, "pictures.txt"))
    return {picture.strip(): text.strip() for picture, _, text in lines if text.strip()}


def _entries(language: str, name: str) -> Iterator[DeckWord]:
    try:
        text = (FOLDER / language / name).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return
    subject = None
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            id, _, name = line.strip("[]").rpartition(" = ")
            subject = Subject(id or name.lower(), name)
        elif line and not line.startswith("#"):
            yield DeckWord(line, subject)
