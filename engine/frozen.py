"""A mapping that cannot change. Unlike MappingProxyType, it can be hashed and pickled."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def frozen(value: object) -> object:
    """A read-only copy of a mapping. Anything else is left as it is, for `play` to refuse."""
    return _FrozenMapping(value) if isinstance(value, Mapping) else value


class _FrozenMapping(Mapping[K, V]):
    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
