"""Which languages the box has: each folder here with an about.txt is one.

The folder's name is the language's code. about.txt gives its English name, then its own.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path

from device.language import ENGLISH, FOLDER

# As in fr, fr_CA, fr-ca, fr_FR.UTF-8, de_DE@euro and es-419.
_LOCALE = re.compile(r"([a-z]{2,3})(?:[_-]([a-z]{2}|\d{3}))?(?:\.[\w-]+)?(?:@\w+)?")


def known_languages() -> dict[str, str]:
    """Each language's own name by its code, with English first."""
    return {code: names[-1] for code, names in _names(FOLDER).items()}


def find_language(text: str) -> str | None:
    """Return the code for a code, a locale or either name, whatever its case and accents."""
    languages = _names(FOLDER)
    codes = {_bare(word): code for code, names in languages.items() for word in (*names, code)}
    wanted = _bare(text)
    if locale := _LOCALE.fullmatch(wanted):
        language, region = locale.groups()
        return codes.get(f"{language}_{region}") or codes.get(language)
    return codes.get(wanted)


@cache
def _names(folder: Path) -> dict[str, list[str]]:
    found = {}
    for about in folder.glob("*/about.txt"):
        lines = about.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        code = about.parent.name
        found[code] = [line.strip() for line in lines if line.strip()][:2] or [code]
    return {code: found[code] for code in sorted(found, key=lambda code: (code != ENGLISH, code))}


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
