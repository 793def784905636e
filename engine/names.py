"""What a player may be called."""

import unicodedata

from engine.errors import IllegalMove

MAX_NAME_LENGTH = 24

# Controls, surrogates, line breaks, and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(typed: str) -> str:
    """Return the name trimmed and in NFC, or raise IllegalMove saying why it cannot be one."""
    name = unicodedata.normalize("NFC", typed).strip()
    if any(unicodedata.category(c) in _UNSAFE_CATEGORIES or c in _REORDERING for c in name):
        raise IllegalMove(f"The name {name!a} has a control character in it.")
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise IllegalMove("A name cannot be empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise IllegalMove(f'The name "{name}" is longer than {MAX_NAME_LENGTH} characters.')
    return name


def name_key(name: str) -> str:
    """Two names with the same key are the same person's."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())
