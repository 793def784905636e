"""What a player may be called, and when two names are one person's."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.errors import refusal, refuse_unless

MAX_NAME_LENGTH = 24

# Normalising a long run of accents takes quadratic time, so no more than this is looked at.
_MAX_TYPED = 1000

# Controls, surrogates, line breaks, and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

# What has no ink though it is outside category Cf: the rest of Unicode's "default ignorable"
# characters, such as fillers and variation selectors, and the blank of Braille.
_INKLESS = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# The flags of England, Scotland and Wales differ only by invisible tags after a black flag.
_FLAG_OR_CHARACTER = "(?s)\U0001f3f4[\U000e0061-\U000e007a]+\U000e007f|."

# Keyboards differ in which of these they type for an apostrophe or a hyphen.
_APOSTROPHES = "`\u00b4\u02bb\u02bc\u2018\u2019\u201b\u2032\uff07"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
_TO_ASCII = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_DASHES, "-"))


def clean_name(typed: str) -> str:
    """Return the name trimmed and in NFC, or raise IllegalMove saying why it cannot be one."""
    name = storable_name(typed)
    refuse_unless(name_key(name), "name-empty")
    return name


def name_key(name: str) -> str:
    """Two names with the same key are the same person's.

    The key ignores case, the encoding of accents, invisible characters, and the kind of
    apostrophe, dash or space.
    """
    return exact_key(" ".join(visible(name[:_MAX_TYPED]).split())).translate(_TO_ASCII)


def known_spelling(typed: str, known: Iterable[str]) -> str:
    """The known name that is the same person's as this one, or else the name as typed."""
    alike = [name for name in known if name_key(name) == name_key(typed)]
    if alike and exact_key(clean_name(typed)) not in map(exact_key, alike):
        return alike[0]
    return typed


def visible(text: str) -> str:
    """The text without its zero-width and other inkless characters. Spaces stay."""
    if text.isascii() or all(map(_has_ink, set(text))):
        return text
    return "".join(part for part in re.findall(_FLAG_OR_CHARACTER, text) if _has_ink(part[0]))


def storable_name(typed: str) -> str:
    """As `clean_name`, but a stored name may be one that only looks empty."""
    name = unicodedata.normalize("NFC", typed.strip()[:_MAX_TYPED]).strip()
    if any(unicodedata.category(c) in _UNSAFE_CATEGORIES or c in _REORDERING for c in name):
        raise refusal("name-has-control", name=ascii(_shortened(name)))
    refuse_unless(name, "name-empty")
    if len(name) > MAX_NAME_LENGTH or len(typed.strip()) > _MAX_TYPED:
        raise refusal("name-too-long", name=_shortened(name), n=MAX_NAME_LENGTH)
    return name


def exact_key(name: str) -> str:
    """Only case and the encoding of accents are ignored, as in the oldest stored games."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


@lru_cache(maxsize=1024)
def _has_ink(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and not re.match(_INKLESS, character)


def _shortened(name: str) -> str:
    most = 2 * MAX_NAME_LENGTH
    return name if len(name) <= most else f"{name[:most]}..."
