"""Refuses a value that is not of the type that its annotation names."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from engine.errors import refusal


def check_fields(value: object) -> None:
    if is_dataclass(value):
        for field in fields(value):
            name = f"{type(value).__name__}.{field.name}"
            check_type(getattr(value, field.name), field.type, name)


def check_type(value: object, kind: Any, name: str) -> None:
    if not _is_of_type(value, kind):
        wanted = kind.__name__ if isinstance(kind, type) else str(kind)
        raise refusal("wrong-type", field=name, given=shown(value), type=wanted)
    check_fields(value)


def shown(value: object) -> str:
    """A repr that is short enough for a sentence."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python will not print an int of thousands of digits
        return "..."


def _is_of_type(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is None:
        # True is an int to Python, but (True, False) must not be read as players 1 and 0.
        return isinstance(value, kind) and isinstance(value, bool) == (kind is bool)
    if origin is UnionType:
        return any(_is_of_type(value, part) for part in parts)
    # A string is a sequence too, but "Abel" must not be read as four players.
    if not isinstance(value, origin) or isinstance(value, str):
        return False
    if origin is Mapping:
        return all(all(map(_is_of_type, pair, parts)) for pair in value.items())
    if origin is Sequence or parts[-1] is ...:
        return all(_is_of_type(item, parts[0]) for item in value)
    return len(value) == len(parts) and all(map(_is_of_type, value, parts))
