"""Everything about a game that outlives the process."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from device.table.subject_ids import subject_ids

if TYPE_CHECKING:
    from engine import Game

UNNAMED = re.compile(r"(seat|team) (\d+)", re.IGNORECASE)

Deal = tuple[Any, ...]  # cards that the box has dealt; each game has its own kinds


def is_unnamed(name: str) -> bool:
    """Whether this is a place at the table, such as "Seat 3", and so nobody in particular."""
    return bool(UNNAMED.fullmatch(name))


class Setup(NamedTuple):
    """Who plays what, and how. This is what `again` repeats."""

    game: str
    names: tuple[str, ...]
    first: int = 0
    sides: str = "players"  # or "teams", or "sentence-each"
    cards: str = "table"  # or "box"
    left_out: tuple[str, ...] = ()  # ids of the subjects whose words are not dealt
    members: tuple[tuple[str, ...], ...] = ()  # of each team, where they have names
    language: str = "en"  # of the decks

    def written(self) -> dict[str, Any]:
        """As it is stored."""
        return {
            "game": self.game,
            "names": list(self.names),
            "first": self.first,
            "sides": self.sides,
            "cards": self.cards,
            "left_out": list(self.left_out),
            "members": [list(team) for team in self.members],
            "language": self.language,
        }

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> "Setup":
        """Format 1 has no members and no language."""
        return cls(
            fields["game"],
            tuple(fields["names"]),
            fields["first"],
            fields["sides"],
            fields["cards"],
            subject_ids(fields["left_out"]),
            tuple(map(tuple, fields.get("members", ()))),
            fields.get("language", "en"),
        )


class HouseRules(NamedTuple):
    """The settings as they stood when the game began."""

    night_s: float
    clue_clock: bool
    timer_s: float | None


class SharedTotal(NamedTuple):
    """What two named sides scored together in a whole game."""

    pair: str  # the same for the same people, in any order
    total: int


class SavedGame(NamedTuple):
    uid: str
    started: str | None  # an ISO time, if the box knew the date
    setup: Setup
    rules: HouseRules
    game: "Game"
    deals: tuple[Deal, ...] = ()
    checkpoint: Mapping[str, Any] = {}  # JSON: where to pick up. No score depends on it.
    given_up: bool = False
    closed: bool = False  # given up, or its result has been shown: a restart does not offer it
    shared: SharedTotal | None = None
