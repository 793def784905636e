"""The players' names in the config."""

import re
from collections.abc import Iterable

from device.common.textfile import excerpt
from device.render.cards import name_misfit
from device.settings.values import BadValue
from engine.errors import IllegalMove
from engine.names import MAX_NAME_LENGTH, clean_name, name_key

LIKE_THIS = "Write names like [Ana, Ben]."


def split_names(text: str) -> tuple[str, ...]:
    """Read `Ana, Ben and Cy`, or `Ana; Ben`."""
    names = [name.strip() for name in re.split("[,;]", text) if name.strip()]
    if not names or text.casefold() == "none":
        return ()
    if text.isdecimal() or re.search(r'[\[\]"“”]', text) or {",", ";"} <= set(text[:-1]):
        raise BadValue(LIKE_THIS)
    *others, last = names
    # Where an earlier name has one too, "and" joins the members of a team.
    if not any(re.search(" (and|&) ", name) for name in others):
        if others and "& " in last:
            raise BadValue("Is & part of a name? Use a comma, or [brackets].")
        names = others + [name for name in re.split("(?:^| )and ", last) if name]
    if len(names) == 1 and re.search("[ /|]", last):
        raise BadValue("One name or more? Use commas, or [brackets] for one.")
    return check_names(names)


def check_names(typed_names: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for typed in typed_names:
        try:
            name = clean_name(typed)
        except IllegalMove:
            cure = f"Use 1 to {MAX_NAME_LENGTH} characters, and quotes around odd signs."
            raise BadValue(f'"{excerpt(typed, 15)}" is no name. {cure}') from None
        if misfit := name_misfit(name):
            raise BadValue(f"Name {len(names) + 1} {misfit}. Spell it another way.")
        key = name_key(name)
        if key in names:
            raise BadValue(f"{name} is the same name as {names[key]}. Change one.")
        names[key] = name
    return tuple(names.values())
