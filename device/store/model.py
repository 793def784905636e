"""What the store takes and gives. It knows nothing of any game's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


class Unreadable(Exception):
    """Stored data fails its check. The message is a clause, such as "it is not a database"."""


@dataclass(frozen=True)
class StoredGame:
    uid: str
    body: dict[str, Any]  # JSON
    result: dict[str, Any] | None  # its history entry, once it is over
    closed: bool  # a restart does not offer it
    number: int | None = field(default=None, compare=False)  # the store gives it


@dataclass(frozen=True)
class Contents:
    """What the box needs at its start."""

    notes: Mapping[str, Any] = field(default_factory=dict)
    private: Mapping[str, Any] = field(default_factory=dict)
    in_play: StoredGame | None = None
    has_games: bool = False
    recent_words: tuple[str, ...] = ()  # oldest first
    best_totals: Mapping[str, int] = field(default_factory=dict)  # by pair, less the game in play


@dataclass(frozen=True)
class Restored:
    """How many games a restore changed, and how many it did not."""

    added: int = 0
    updated: int = 0
    already_here: int = 0
    removed: int = 0  # the backup had deleted them
    left_out: int = 0  # the box had deleted them
    ties: Sequence[int] = ()  # the numbers of the games for which only the checksum decided
    damaged: bool = False  # some of the backup could not be read
