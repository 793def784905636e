"""20 Dreams. A player here is a side: one person or a team.

A telling is entered when it ends: as a Forfeit, as a Reveal of everyone who matched, or as
AskEach and then one Match for each guesser.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import IllegalMove, require
from engine.game import Award, EndGame, Game, Join, Leave, Move, Player, Reason, Standing

__all__ = [
    "EMOTIONS",
    "AskEach",
    "Drawn",
    "FinishRound",
    "FixTelling",
    "Forfeit",
    "Match",
    "Reveal",
    "Telling",
    "TwentyDreams",
]

EMOTIONS = 20
_ROUNDS = {2: 9, 3: 6, 4: 4, 5: 3, 6: 3}
_FEWEST_TO_COMPETE = 3


@dataclass(frozen=True)
class Drawn:
    """A teller's cards. Only a front end that deals knows them."""

    emotion: str
    pictures: tuple[str, ...]


@dataclass(frozen=True)
class Telling:
    round: int  # from 1
    teller: int
    guessers: tuple[int, ...]  # from the teller's left
    matched: tuple[int, ...] = ()
    forfeit: bool = False
    drawn: Drawn | None = None

    def awards(self) -> tuple[Award, ...]:
        if self.forfeit:
            return ()
        if self.matched:
            tellers = Award(self.teller, len(self.matched) + 1, Reason.MATCHED)
        else:
            tellers = Award(self.teller, -1, Reason.UNMATCHED)
        missed = (guesser for guesser in self.guessers if guesser not in self.matched)
        return (tellers, *(Award(guesser, -1, Reason.MISSED) for guesser in missed))


@dataclass(frozen=True)
class Forfeit(Move):
    """The teller named the emotion."""

    drawn: Drawn | None = None


@dataclass(frozen=True)
class Reveal(Move):
    matched: tuple[int, ...]
    drawn: Drawn | None = None


@dataclass(frozen=True)
class AskEach(Move):
    """The cards are up, and each guesser will say whether theirs matched."""

    drawn: Drawn | None = None


@dataclass(frozen=True)
class Match(Move):
    player: int
    matched: bool


@dataclass(frozen=True)
class FinishRound(Move):
    """Make this round the last."""


@dataclass(frozen=True)
class FixTelling(Move):
    """Change how `tellings[index]` went."""

    index: int
    matched: tuple[int, ...]
    forfeit: bool = False


@dataclass(frozen=True, kw_only=True)
class TwentyDreams(Game):
    TABLE_SIZES = range(2, 7)

    tellings: tuple[Telling, ...] = ()
    asking: Telling | None = None  # the telling whose guessers are being asked
    unasked: tuple[int, ...] = ()
    _last_round: int | None = None

    @property
    def records(self) -> tuple[Telling, ...]:
        return self.tellings

    @property
    def cooperative(self) -> bool:
        """Two sides share one total, since it would always pay a rival to miss."""
        return len(self.players) < _FEWEST_TO_COMPETE

    @property
    def shared_total(self) -> int | None:
        return sum(row.score for row in self.standings()) if self.cooperative else None

    @property
    def rounds(self) -> int:
        """How many times each side tells. Sides that leave do not change it."""
        return _ROUNDS[len(self.players)] if self._last_round is None else self._last_round

    @property
    def round(self) -> int:
        """The round being played, from 1. It is past `rounds` once the game is over."""
        told = Counter(telling.teller for telling in self.tellings)
        return min(told[side.id] for side in self.seated) + 1

    @property
    def tellings_this_round(self) -> tuple[Telling, ...]:
        current = self.round
        return tuple(telling for telling in self.tellings if telling.round >= current)

    @property
    def tellers_to_come(self) -> tuple[Player, ...]:
        """The teller of every unfinished telling, in order."""
        told = Counter(telling.teller for telling in self.tellings)
        order = self._from_first()
        return tuple(side for n in range(self.rounds) for side in order if told[side.id] <= n)

    @property
    def turn(self) -> Player | None:
        return next(iter(self.tellers_to_come), None)

    @property
    def cards_in_hand(self) -> int:
        """Every side gives up one card a telling, unless it was forfeited."""
        return EMOTIONS - sum(not telling.forfeit for telling in self.tellings)

    @property
    def retired_emotions(self) -> frozenset[str]:
        """Where known. A forfeited emotion is shuffled back, so it is not among them."""
        return frozenset(t.drawn.emotion for t in self.tellings if t.drawn and not t.forfeit)

    def winners(self) -> tuple[Player, ...]:
        winners = super().winners()
        return self.players if winners and self.cooperative else winners

    def _merit(self, row: Standing) -> tuple[int, int]:
        return row.score, row.points

    def _apply(self, move: Move) -> Self:
        if isinstance(move, FixTelling):
            require(move.index in range(len(self.tellings)), "That telling has not been played.")
            tellings = list(self.tellings)
            tellings[move.index] = _ended(tellings[move.index], move.matched, move.forfeit)
            return replace(self, tellings=tuple(tellings))._checked()
        if self.turn is None:
            raise IllegalMove("The game is over.")
        match move:
            case EndGame():
                whole = self.round - 1
                kept = tuple(telling for telling in self.tellings if telling.round <= whole)
                stopped = replace(self, tellings=kept, asking=None, unasked=())
                return replace(stopped, _last_round=whole, ended_early=True)
            case FinishRound():
                early = self.ended_early or self.round < self.rounds
                return replace(self, _last_round=self.round, ended_early=early)
            case Join():
                raise IllegalMove("No side is added in mid-game. A newcomer joins a team.")
        if self.asking:
            return self._apply_while_asking(move, self.asking)
        return self._apply_between_tellings(move, self.turn.id)._checked()

    def _apply_between_tellings(self, move: Move, teller: int) -> Self:
        telling = Telling(self.round, teller, tuple(side.id for side in self.left_of(teller)))
        match move:
            case Forfeit(drawn):
                return self._with_telling(replace(telling, forfeit=True, drawn=drawn))
            case Reveal(matched, drawn):
                return self._with_telling(_ended(replace(telling, drawn=drawn), matched))
            case AskEach(drawn):
                return replace(self, asking=replace(telling, drawn=drawn), unasked=telling.guessers)
            case Leave(player):
                return self._without(player, fewest=_FEWEST_TO_COMPETE)
        raise IllegalMove("Not now: a story is being told.")

    def _apply_while_asking(self, move: Move, asking: Telling) -> Self:
        if not isinstance(move, Match):
            raise IllegalMove("Not now: the guessers have not all answered.")
        require(move.player in self.unasked, "That side has no card to show.")
        asking = _ended(asking, asking.matched + (move.player,) * bool(move.matched))
        if unasked := tuple(side for side in self.unasked if side != move.player):
            return replace(self, asking=asking, unasked=unasked)
        return self._with_telling(asking)

    def _with_telling(self, telling: Telling) -> Self:
        return replace(self, tellings=(*self.tellings, telling), asking=None, unasked=())

    def _checked(self) -> Self:
        """There is one white card of each emotion, and it comes back only after a forfeit."""
        retired: set[str] = set()
        for telling in (*self.tellings, self.asking):
            if telling and telling.drawn:
                emotion = telling.drawn.emotion
                require(emotion not in retired, "That emotion would be drawn after it was used up.")
                if not telling.forfeit:
                    retired.add(emotion)
        return self


def _ended(telling: Telling, matched: tuple[int, ...], forfeit: bool = False) -> Telling:
    require(set(matched) <= set(telling.guessers), "Only a guesser can match.")
    require(len(set(matched)) == len(matched), "A side lays only one card.")
    require(not (forfeit and matched), "Nobody guesses after a forfeit.")
    in_order = tuple(side for side in telling.guessers if side in matched)
    return replace(telling, matched=in_order, forfeit=forfeit)
