"""Parses YAML into PyYAML's nodes, which keep each value as text and know their lines.

Loading it instead would turn a player called No into False and 017 into 15, and would let a
repeated key win in silence.
"""

import yaml

from device.common.textfile import UnreadableFile

MAX_DEPTH = 20

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader

# What the parser says that it was reading, and the cure for the line where that began.
_CURES = {
    "flow sequence": "Close the [ with ], and put odd names in quotes.",
    "flow mapping": "Close the { with }, and check its commas.",
    "quoted scalar": "Close the quotes, and take out any backslash.",
    "simple key": "A colon is missing. Write key: value.",
    "next token": "Put quotes around a value with odd signs.",
}


def parse_yaml(text: str) -> yaml.Node | None:
    """Return the root, or None for an empty file. Raise UnreadableFile with the line to mend."""
    try:
        _check_size(text)
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark, cure = error.problem_mark, "Check the indent, colons and quotes here and above."
        for context in _CURES:
            if context in (error.context or ""):
                mark, cure = error.context_mark or mark, _CURES[context]
        raise UnreadableFile(cure, mark.line + 1 if mark else None) from None
    return root


def line_of(node: yaml.Node | yaml.Event) -> int:
    return node.start_mark.line + 1 if node.start_mark else 1


def _check_size(text: str) -> None:
    """Refuse what could overflow the stack, or stand for millions of values through aliases."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        elif isinstance(event, yaml.CollectionStartEvent):
            depth += 1
            if depth > MAX_DEPTH:
                raise UnreadableFile(
                    f"Nested past {MAX_DEPTH} levels. Two are enough.", line_of(event)
                )
            if event.anchor:
                raise UnreadableFile("Take out the &, and write the values out.", line_of(event))
