"""What both games share: the seats, the list of moves, and how rounds add up to a winner."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, Protocol, Self

from engine.errors import IllegalMove, require
from engine.names import clean_name, name_key


@dataclass(frozen=True)
class Player:
    """A player or a team. Moves name one by `id`, which outlasts any change of seat or name."""

    id: int
    name: str
    seated: bool = True


class Reason(StrEnum):
    """Why points were won or lost."""

    DREAMER = "dreamer"  # one for each yellow card
    RETOLD = "retold"  # the story had every yellow answer in it
    FAIRY = "fairy"  # one for each yellow card
    BOOGEYMAN = "boogeyman"  # one for each blue card
    PILES_LEVEL = "piles-level"  # a Sandman's: yellow, and two more
    PILES_ONE_APART = "piles-one-apart"  # a Sandman's: the larger pile
    PILES_FAR_APART = "piles-far-apart"  # a Sandman's: the smaller pile
    ILLEGAL_CLUE = "illegal-clue"
    MATCHED = "matched"  # a teller's: each matching card, and their own
    UNMATCHED = "unmatched"  # a teller's: nobody matched
    MISSED = "missed"  # a guesser's: the wrong emotion


@dataclass(frozen=True)
class Award:
    """Points for one reason. A penalty is negative."""

    player: int
    points: int
    reason: Reason


@dataclass(frozen=True)
class Standing:
    player: Player
    points: int
    penalties: int

    @property
    def score(self) -> int:
        return self.points - self.penalties


class Round(Protocol):
    """A finished night or telling."""

    def awards(self) -> tuple[Award, ...]: ...


class Move:
    """Something that happened at the table."""


@dataclass(frozen=True)
class Join(Move):
    """Someone sits down on the left of `after`. A leaver who comes back keeps their score."""

    name: str
    after: int


@dataclass(frozen=True)
class Leave(Move):
    player: int


@dataclass(frozen=True)
class Rename(Move):
    player: int
    name: str


@dataclass(frozen=True)
class EndGame(Move):
    """Stop early. An unfinished night, or an unfinished round of tellings, does not count."""


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A game at one moment. Begin one with `new`, and move on with `play`."""

    TABLE_SIZES: ClassVar[range]

    players: tuple[Player, ...]  # clockwise, leavers included
    first: int
    ended_early: bool = False
    last_move: Move | None = None
    _before: Self | None = field(default=None, compare=False, repr=False)

    @classmethod
    def new(cls, names: Sequence[str], first: int = 0) -> Self:
        """Seat these players clockwise, with ids from 0. The one with id `first` starts."""
        sizes = cls.TABLE_SIZES
        require(
            len(names) in sizes,
            f"This game needs {sizes[0]} to {sizes[-1]} players, not {len(names)}.",
        )
        require(first in range(len(names)), f"There is no player {first} to start.")
        players: tuple[Player, ...] = ()
        for name in names:
            players += (Player(len(players), _free_name(name, players)),)
        return cls(players=players, first=first)

    def play(self, move: Move) -> Self:
        """The game after this move. This is the only way to make one, so every move is checked."""
        if isinstance(move, Rename):
            self.player(move.player)
            others = [player for player in self.players if player.id != move.player]
            after = self._with_player(move.player, name=_free_name(move.name, others))
        else:
            after = self._apply(move)
        return replace(after, last_move=move, _before=self)

    def undo(self) -> Self:
        """The game before its last move."""
        if self._before is None:
            raise IllegalMove("There is nothing to undo.")
        return self._before

    @property
    def moves(self) -> tuple[Move, ...]:
        moves = []
        game = self
        while game.last_move is not None:
            moves.append(game.last_move)
            game = game.undo()
        return tuple(reversed(moves))

    @property
    @abstractmethod
    def records(self) -> Sequence[Round]:
        """The finished nights or tellings, in order."""

    @property
    @abstractmethod
    def turn(self) -> Player | None:
        """Who is dreaming or telling, or is next to. Nobody, once the game is over."""

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.seated)

    def player(self, id: int) -> Player:
        for player in self.players:
            if player.id == id:
                return player
        raise IllegalMove(f"There is no player {id!r}.")

    def left_of(self, id: int) -> tuple[Player, ...]:
        """Everyone else who is seated, clockwise from this player."""
        seat = self.players.index(self.player(id))
        return tuple(p for p in self.players[seat + 1 :] + self.players[:seat] if p.seated)

    def standings(self) -> tuple[Standing, ...]:
        """Finished rounds only. Best first, by score and then tie-break and then seat."""
        points = {player.id: 0 for player in self.players}
        penalties = dict(points)
        for record in self.records:
            for award in record.awards():
                (penalties if award.points < 0 else points)[award.player] += abs(award.points)
        rows = (Standing(p, points[p.id], penalties[p.id]) for p in self.players)
        return tuple(sorted(rows, key=self._merit, reverse=True))

    def winners(self) -> tuple[Player, ...]:
        """In seat order. Nobody has won until the game is over, or if no round was scored."""
        if not (self.over and self.records):
            return ()
        rows = [row for row in self.standings() if row.player.seated]
        return tuple(row.player for row in rows if self._merit(row) == self._merit(rows[0]))

    @property
    def decided_by_tie_break(self) -> bool:
        """Whether someone with the winning score is no winner."""
        winners = self.winners()
        rows = [row for row in self.standings() if row.player.seated]
        losers = (row for row in rows if row.player not in winners)
        return bool(winners) and any(row.score == rows[0].score for row in losers)

    @abstractmethod
    def _apply(self, move: Move) -> Self: ...

    @abstractmethod
    def _merit(self, row: Standing) -> tuple[int, int]:
        """The score and then the tie-break, where more is better."""

    def _from_first(self) -> tuple[Player, ...]:
        """Everyone who is seated, clockwise from whoever was to start."""
        first = self.player(self.first)
        return (first,) * first.seated + self.left_of(self.first)

    def _with_player(self, id: int, *, name: str | None = None, seated: bool | None = None) -> Self:
        old = self.player(id)
        new = Player(id, name or old.name, old.seated if seated is None else seated)
        return replace(self, players=tuple(new if p is old else p for p in self.players))

    def _without(self, id: int, fewest: int) -> Self:
        player = self.player(id)
        require(player.seated, f"{player.name} has already left.")
        require(len(self.seated) > fewest, f"At least {fewest} must stay at the table.")
        return self._with_player(id, seated=False)

    def _with_newcomer(self, join: Join) -> Self:
        most = self.TABLE_SIZES[-1]
        require(len(self.seated) < most, f"The table is full at {most}.")
        neighbour = self.player(join.after)
        require(neighbour.seated, f"{neighbour.name} has left.")
        name = _free_name(join.name, self.seated)
        same = (p.id for p in self.players if name_key(p.name) == name_key(name))
        newcomer = Player(next(same, len(self.players)), name)
        players = [player for player in self.players if player.id != newcomer.id]
        players.insert(players.index(neighbour) + 1, newcomer)
        return replace(self, players=tuple(players))


def _free_name(typed: str, others: Sequence[Player]) -> str:
    name = clean_name(typed)
    taken = any(name_key(other.name) == name_key(name) for other in others)
    require(not taken, f'Two players cannot both be called "{name}".')
    return name
