"""20 Dreams. A player here is a side: one person or a team.

A telling is entered when it ends: as a Forfeit, as a Reveal of everyone who matched, or as
AskEach and then one Match for each guesser.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import refusal, refuse_unless
from engine.game import Award, EndGame, Game, Join, Leave, Move, Player, Reason, Reseat, Standing
from engine.names import clean_name, exact_key, known_spelling, name_key
from engine.typed import check_type

__all__ = [
    "EASY_EMOTIONS",
    "EMOTIONS",
    "AskEach",
    "Drawn",
    "FinishRound",
    "FixTelling",
    "Forfeit",
    "JoinTeam",
    "Match",
    "Reveal",
    "Telling",
    "TwentyDreams",
]

EMOTIONS = 20
EASY_EMOTIONS = 10
MAX_MEMBERS = 24  # in all the teams together
_ROUNDS = {2: 9, 3: 6, 4: 4, 5: 3, 6: 3}
_FEWEST_TO_COMPETE = 3
_FEWEST_EASY_CHOICES = 4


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


@dataclass(frozen=True)
class JoinTeam(Move):
    """A latecomer, or someone whose team has left, joins this side. It may come at any time."""

    name: str
    side: int


@dataclass(frozen=True, kw_only=True)
class TwentyDreams(Game):
    TABLE_SIZES = range(2, 7)

    easy: bool = False
    tellings: tuple[Telling, ...] = ()
    asking: Telling | None = None  # the telling whose guessers are being asked
    unasked: tuple[int, ...] = ()
    _last_round: int | None = None
    _members: tuple[tuple[str, int], ...] = ()  # each person, and their side

    @classmethod
    def new(
        cls,
        names: Sequence[str],
        first: int = 0,
        members: Sequence[Sequence[str]] = (),
        *,
        rounds: int | None = None,
        together: bool = False,
        easy: bool = False,
    ) -> Self:
        """As `Game.new`. For teams, `members` may give the people of each side, in seat order.

        An `easy` game has ten emotions, which are shuffled back when fewer than four are left.
        """
        check_type(easy, bool, "easy")
        game = super().new(names, first, rounds=rounds, together=together)
        game = replace(game._with_members(members), easy=easy)
        seen: set[str] = set()
        for name, _ in game._members:
            refuse_unless(name_key(name) not in seen, "already-in-a-team", name=name)
            seen.add(name_key(name))
        return game

    @classmethod
    def most_rounds(cls, players: int) -> int:
        return _ROUNDS.get(players, 0)

    def members_of(self, side_id: int) -> tuple[str, ...]:
        """The people in this team, in the order that they joined. None, if it was given none."""
        team = self.player(side_id)
        return tuple(name for name, side in self._members if side == team.id)

    @property
    def records(self) -> tuple[Telling, ...]:
        return self.tellings

    @property
    def cooperative(self) -> bool:
        """Two sides always share one total, since it would always pay a rival to miss."""
        return self.together or len(self.players) < _FEWEST_TO_COMPETE

    @property
    def rounds(self) -> int:
        """How many times each side tells. Sides that leave do not change it."""
        if self._last_round is not None:
            return self._last_round
        return self._rounds or _ROUNDS[len(self.players)]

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
        retired: set[str] = set()
        for telling in self.tellings:
            if telling.drawn and not telling.forfeit:
                retired.add(telling.drawn.emotion)
            if self.easy and EASY_EMOTIONS - len(retired) < _FEWEST_EASY_CHOICES:
                retired.clear()
        return frozenset(retired)

    def _merit(self, row: Standing) -> tuple[int, int]:
        return row.score, row.points

    def _apply(self, move: Move) -> Self:
        if isinstance(move, FixTelling):
            refuse_unless(move.index in range(len(self.tellings)), "no-such-telling")
            tellings = list(self.tellings)
            tellings[move.index] = _ended(tellings[move.index], move.matched, move.forfeit)
            return replace(self, tellings=tuple(tellings))._checked()
        if self.turn is None:
            raise refusal("game-over")
        match move:
            case EndGame():
                whole = self.round - 1
                kept = tuple(telling for telling in self.tellings if telling.round <= whole)
                stopped = replace(self, tellings=kept, asking=None, unasked=())
                return replace(stopped, _last_round=whole, ended_early=True)
            case FinishRound():
                early = self.ended_early or self.round < self.rounds
                return replace(self, _last_round=self.round, ended_early=early)
            case JoinTeam(name, side):
                self._check_not_playing_alone(name, side)
                return self._with_member(name, side)
            case Join():
                raise refusal("no-new-side")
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
                return self._without(player, _FEWEST_TO_COMPETE)
            case Reseat():
                return self._reseated(move)
        raise refusal("story-in-progress")

    def _apply_while_asking(self, move: Move, asking: Telling) -> Self:
        if not isinstance(move, Match):
            raise refusal("guessers-to-answer")
        refuse_unless(move.player in self.unasked, "no-card-to-show")
        if move.matched:
            asking = _ended(asking, (*asking.matched, move.player))
        if unasked := tuple(side for side in self.unasked if side != move.player):
            return replace(self, asking=asking, unasked=unasked)
        return self._with_telling(asking)

    def _with_known_spelling(self, move: Move) -> Move:
        """Someone who joins a team may be in one already, or be a rival who plays alone."""
        if isinstance(move, JoinTeam):
            alone = [side.name for side in self.seated if not self.members_of(side.id)]
            people = [name for name, _ in self._members] + alone
            return replace(move, name=known_spelling(move.name, people))
        return move

    def _with_telling(self, telling: Telling) -> Self:
        return replace(self, tellings=(*self.tellings, telling), asking=None, unasked=())

    def _with_members(self, members: Sequence[Sequence[str]]) -> Self:
        check_type(members, Sequence[Sequence[str]], "members")
        sides = len(self.players)
        refuse_unless(
            len(members) in (0, sides), "members-not-by-side", sides=sides, given=len(members)
        )
        game = self
        for side, team in enumerate(members):
            for name in team:
                game = game._with_member(name, side)
        return game

    def _with_member(self, typed: str, side: int) -> Self:
        name = clean_name(typed)
        self._still_seated(side)
        others = []
        for member, team in self._members:
            if exact_key(member) == exact_key(name):
                refuse_unless(not self.player(team).seated, "already-in-a-team", name=member)
            else:
                others.append((member, team))
        refuse_unless(len(others) < MAX_MEMBERS, "teams-full", n=MAX_MEMBERS)
        return replace(self, _members=(*others, (name, side)))

    def _check_not_playing_alone(self, name: str, side: int) -> None:
        """A side with no members may be one person, who cannot play for a rival as well."""
        for rival in self.left_of(side):
            if exact_key(rival.name) == exact_key(clean_name(name)) and not self.members_of(
                rival.id
            ):
                raise refusal("name-taken", name=rival.name)

    def _checked(self) -> Self:
        """There is one white card of each emotion, and it comes back only after a forfeit."""
        if self.easy:  # any may come again, and a fix of a forfeit moves the moment of the shuffle
            return self
        retired: set[str] = set()
        for telling in (*self.tellings, self.asking):
            if telling and telling.drawn:
                emotion = telling.drawn.emotion
                refuse_unless(emotion not in retired, "emotion-used-up")
                if not telling.forfeit:
                    retired.add(emotion)
        return self


def _ended(telling: Telling, matched: tuple[int, ...], forfeit: bool = False) -> Telling:
    refuse_unless(set(matched) <= set(telling.guessers), "match-not-by-guesser")
    refuse_unless(len(set(matched)) == len(matched), "matched-twice")
    refuse_unless(not (forfeit and matched), "match-after-forfeit")
    in_order = tuple(side for side in telling.guessers if side in matched)
    return replace(telling, matched=in_order, forfeit=forfeit)
