"""Mends the few things that people really type and YAML does not allow. Lines keep their place."""

import re
from textwrap import dedent

from device.settings.keys import PLAYERS, KeyTable
from engine.names import visible

_ODD_SPACE = re.compile(r"[^\S\n]")  # such as a tab or a non-breaking space
# Only around a whole value, so that a name keeps its apostrophe.
_CURLY_QUOTES = re.compile(r"(?<![^ \[{,:])[“”„«‘’‚]([^\"]{0,200}?)[“”»‘’](?= *(?:[,:\]}#]|$))")
_KEY = re.compile(r"( *)((?:20 ?)?[^\W\d][\w .–-]{0,60}):(.*)")
_KEY_IN_BRACES = re.compile(r"([{,] *[\w -]+):(?=\S)")
_BULLET = re.compile(r"^(?:[-–—•◦▪*+]|\d\d?[.)] ) *")


def tidy(text: str, keys: KeyTable) -> str:
    lines = []  # without comments, or the fence around a pasted example
    names_follow = False
    for typed in _ODD_SPACE.sub(" ", visible(text)).split("\n"):
        lines.append(
            "" if typed.lstrip().startswith(("#", "```")) else _CURLY_QUOTES.sub(r'"\1"', typed)
        )
    lines = dedent("\n".join(lines)).split("\n")
    for number, line in enumerate(lines):
        if match := _KEY.match(line):
            indent, key, value = match.groups()
            if value.lstrip().startswith("{"):
                value = _KEY_IN_BRACES.sub(r"\1: ", value)
            # A new card has `players: []`, and people add the names below it.
            bare = value.split("#")[0].strip() in ("", "[]")
            names_follow = bare and keys.find_key(key) is PLAYERS
            # There are only two levels, so any indent is the second.
            lines[number] = f"{'  ' if indent else ''}{key}: {'' if names_follow else value}"
        elif names_follow and line.strip() not in ("", "---", "..."):
            name = line.strip()
            names_follow = not name.startswith("[") and not keys.opens_with_key(name)
            lines[number] = f"  - {_BULLET.sub('', name)}" if names_follow else f"  {name}"
    return "\n".join(lines)
