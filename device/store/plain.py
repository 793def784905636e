"""Dataclasses and named tuples, to plain JSON values and back.

A field's name is its stored name. cattrs would do this, but importing it takes a fifth of the
time that the box has to start in.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from device.store.model import Unreadable


def to_plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    kind: Any = type(value)
    if _is_record(kind):
        return {name: to_plain(getattr(value, name)) for name in field_types(kind)}
    return [to_plain(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]


def from_plain(kind: Any, data: Any) -> Any:
    """Raises Unreadable unless the data has that type. Keys that it lacks are passed over."""
    origin, parts = get_origin(kind), get_args(kind)
    match data:
        case _ if origin is UnionType:  # always `X | None`
            return None if data is None and NoneType in parts else from_plain(parts[0], data)
        case dict() if origin is Mapping:
            return {_key(parts[0], key): from_plain(parts[1], item) for key, item in data.items()}
        case [*items] if origin is frozenset or (origin is tuple and parts[-1] is ...):
            return origin(from_plain(parts[0], item) for item in items)
        case [*items] if origin is tuple and len(items) == len(parts):
            return tuple(map(from_plain, parts, items))
        case dict() if origin is None and _is_record(kind) and data.keys() >= _required(kind):
            given = (item for item in field_types(kind).items() if item[0] in data)
            return kind(**{name: from_plain(part, data[name]) for name, part in given})
        case str() if isinstance(kind, EnumType) and data in _values(kind):
            return kind(data)
        case _ if type(data) is kind or (kind is float and type(data) is int):
            return data
        case str() if kind is str:
            return str(data)
    raise Unreadable(f"it has {str(data)[:40]} in place of a {getattr(kind, '__name__', kind)}")


@cache
def field_types(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


def _key(kind: Any, key: str) -> Any:
    """JSON's keys are text, even where they stand for a player's id."""
    return from_plain(kind, int(key) if kind is int and str(key).isdecimal() else key)


@cache
def _required(kind: Any) -> set[str]:
    if is_dataclass(kind):
        return {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}
    return {name for name in kind._fields if name not in kind._field_defaults}


def _values(kind: Any) -> list[str]:
    return [member.value for member in kind]
