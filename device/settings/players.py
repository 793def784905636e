"""Reads the list of names, in brackets, in bullets, or just with commas."""

import re
from collections.abc import Iterator

from device.settings.findings import Findings, shorten
from device.settings.keys import PLAYERS
from device.settings.outline import Items, Node, Text, as_typed, is_blank
from device.settings.tidy import NUMBER_SIGN
from device.settings.values import BadValue
from engine.errors import IllegalMove
from engine.names import MAX_NAME_LENGTH, clean_name, name_key

_LIKE_THIS = "Write names like [Ana, Ben]."
_NO_COMMA = "A comma is missing at the end of a line."


def read_players(node: Node, findings: Findings) -> tuple[str, ...]:
    """Return the good names, and report each bad one."""
    names: dict[str, str] = {}
    for line, typed in _listed(node, findings):
        try:
            name = _name(typed)
            key = name_key(name).replace("’", "'")
            if twin := names.get(key):
                raise BadValue(f"Same name as {shorten(twin)}. Change or remove one.")
            names[key] = name
        except BadValue as cure:
            findings.refuse(PLAYERS, line, typed, str(cure))
    return tuple(names.values())


def _listed(node: Node, findings: Findings) -> Iterator[tuple[int, str]]:
    items = node.items if isinstance(node, Items) else [node]
    for item in items:
        try:
            if not isinstance(item, Text):
                raise BadValue(_LIKE_THIS)
            if item is node:
                names = [] if is_blank(item) else _sentence(item)
            else:
                names = _item(item, alone=len(items) == 1)
            yield from ((item.line, name) for name in names)
        except BadValue as cure:
            findings.refuse(PLAYERS, item.line, as_typed(item), str(cure))


def _item(item: Text, *, alone: bool) -> list[str]:
    if item.quoted:
        return [item.text]
    if "\n" in item.text and not alone:
        raise BadValue(_NO_COMMA)
    names = _split(item.text)
    if len(names) > 1 and (not alone or "," in item.text):
        raise BadValue("One name or more? Give each its own place, or use quotes.")
    return names


def _sentence(value: Text) -> list[str]:
    """Read `Ana, Ben and Cy`."""
    text = value.text.strip()
    if text.casefold() == "none":
        return []
    if text.isdecimal() or text[0] == "(" or text.count("[") != text.count("]"):
        raise BadValue(_LIKE_THIS)
    names = _split(text)
    if "\n" in text or not names:
        return names
    *others, last = names
    # Where an earlier name has one too, "and" joins the members of a team.
    if not any(re.search(" (and|&) ", name) for name in others):
        if others and "& " in last:
            raise BadValue("Is & part of a name? Use a comma, or [brackets].")
        names = others + [name for name in re.split("(?:^| )and ", last) if name]
    if len(names) == 1 and re.search("[ /|]", last) and not value.quoted:
        raise BadValue("One name or more? Use commas, or [brackets] for one.")
    return names


def _split(text: str) -> list[str]:
    if NUMBER_SIGN in text:
        raise BadValue("# starts a comment. Put a name with # in quotes.")
    if "," in text and ";" in text.rstrip(";"):
        raise BadValue("Use only commas between names.")
    parts = re.split("[,;]" if re.search("[,;]", text) else "\n", text)
    names = [part.strip() for part in parts if part.strip()]
    if any("\n" in name for name in names):
        raise BadValue(_NO_COMMA)
    if any(name[0] in '"“”„«‘' or sum(map(name.count, '"“”«»')) % 2 for name in names):
        raise BadValue("Check its quotes, or leave them out.")
    return names


def _name(typed: str) -> str:
    broken = BadValue("It has a broken character. Type it again.")
    if "\ufffd" in typed:
        raise broken
    try:
        return clean_name(typed)
    except IllegalMove:
        # The engine's own sentence repeats the name, and the panel has no room for that.
        if len(typed.strip()) > MAX_NAME_LENGTH:
            raise BadValue(f"Too long. Use {MAX_NAME_LENGTH} characters at most.") from None
        raise (broken if typed.strip() else BadValue("A name is empty. Remove it.")) from None
