"""When I Dream.

A night passes through its phases in order, and each move belongs to one phase. The engine has
no clock: the guessing lasts until a LastGuess or an EndNight. The seats change only between
nights, so a night's givers never do.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from engine.errors import refusal, refuse_unless
from engine.frozen import frozen
from engine.game import EndGame, Game, Join, Leave, Move, Player, Reseat, Standing
from engine.night import Night, Pile, Role, check_piles, check_roles, role_cards

__all__ = [
    "Blame",
    "Card",
    "CheckCount",
    "EndNight",
    "FixNight",
    "LastGuess",
    "Night",
    "Phase",
    "Pile",
    "Recount",
    "ReplayNight",
    "Retell",
    "Role",
    "ShowRole",
    "Skip",
    "StartNight",
    "Tonight",
    "WhenIDream",
    "role_cards",
]


class Phase(StrEnum):
    """What a night is waiting for."""

    GUESSES = "guesses"
    STORY = "story"
    COUNT = "count"
    FOULS = "fouls"
    ROLES = "roles"


@dataclass(frozen=True)
class StartNight(Move):
    """A front end that deals gives the roles now; then there is nothing to count or to show."""

    roles: Mapping[int, Role] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "roles", frozen(self.roles))


@dataclass(frozen=True)
class Card(Move):
    """A right guess goes to yellow, a wrong one or a pass to blue, an illegal clue to neither."""

    pile: Pile
    word: str | None = None


@dataclass(frozen=True)
class LastGuess(Move):
    """Time is up. With no pile, the dreamer leaves the card."""

    pile: Pile | None
    word: str | None = None


@dataclass(frozen=True)
class EndNight(Move):
    """Stop the guessing now, and score the night as it stands."""


@dataclass(frozen=True)
class ReplayNight(Move):
    """Throw this night away, to play it again from the deal."""


@dataclass(frozen=True)
class Retell(Move):
    complete: bool


@dataclass(frozen=True)
class Recount(Move):
    """The real cards say otherwise."""

    yellow: int
    blue: int
    illegal: int


@dataclass(frozen=True)
class CheckCount(Move):
    """The real cards agree."""


@dataclass(frozen=True)
class Blame(Move):
    """This giver has the card of an illegal clue in front of them."""

    player: int


@dataclass(frozen=True)
class ShowRole(Move):
    player: int
    role: Role


@dataclass(frozen=True)
class Skip(Move):
    """This player would rather not dream, and plays on."""

    player: int


@dataclass(frozen=True)
class FixNight(Move):
    """Replace `nights[index]`. Who dreamed and who gave clues cannot change."""

    index: int
    night: Night


@dataclass(frozen=True)
class Tonight:
    """The night in progress."""

    dreamer: int
    givers: tuple[int, ...]  # from the dreamer's left
    yellow: int = 0
    blue: int = 0
    illegal: int = 0
    words: tuple[tuple[str, Pile], ...] = ()
    guessing: bool = True
    retold: bool | None = None
    counted: bool = False
    fouls: tuple[int, ...] = ()
    roles: Mapping[int, Role] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "roles", frozen(self.roles))

    @property
    def phase(self) -> Phase:
        if self.guessing:
            return Phase.GUESSES
        if self.retold is None:
            return Phase.STORY
        if not self.counted:
            return Phase.COUNT
        return Phase.FOULS if len(self.fouls) < self.illegal else Phase.ROLES

    @property
    def hidden_givers(self) -> tuple[int, ...]:
        """Those who have yet to show their role."""
        return tuple(giver for giver in self.givers if giver not in self.roles)

    @property
    def roles_left(self) -> Counter[Role]:
        return role_cards(len(self.givers) + 1) - Counter(self.roles.values())

    def _apply(self, move: Move) -> Self:
        match move, self.phase:
            case Card(pile, word), Phase.GUESSES:
                return self._with_card(pile, word)
            case ((LastGuess(None) | EndNight()), Phase.GUESSES):
                return replace(self, guessing=False)
            case LastGuess(pile, word), Phase.GUESSES if pile:
                refuse_unless(pile != Pile.ILLEGAL, "illegal-last-guess")
                return replace(self._with_card(pile, word), guessing=False)
            case Retell(complete), Phase.STORY:
                return replace(self, retold=complete)
            case Recount(yellow, blue, illegal), Phase.COUNT:
                check_piles(yellow, blue, illegal)
                return replace(self, yellow=yellow, blue=blue, illegal=illegal)
            case CheckCount(), Phase.COUNT:
                return replace(self, counted=True)
            case Blame(player), Phase.FOULS:
                refuse_unless(player in self.givers, "foul-not-by-giver")
                return replace(self, fouls=(*self.fouls, player))
            case ShowRole(player, role), Phase.ROLES:
                refuse_unless(player in self.hidden_givers, "no-role-to-show")
                roles = {**self.roles, player: role}
                check_roles(roles.values(), len(self.givers) + 1)
                return replace(self, roles=roles)
        raise refusal(f"waiting-for-{self.phase}")

    def _with_card(self, pile: Pile, word: str | None) -> Self:
        yellow = self.yellow + (pile == Pile.YELLOW)
        blue = self.blue + (pile == Pile.BLUE)
        illegal = self.illegal + (pile == Pile.ILLEGAL)
        check_piles(yellow, blue, illegal)
        words = self.words if word is None else (*self.words, (word, pile))
        return replace(self, yellow=yellow, blue=blue, illegal=illegal, words=words)


@dataclass(frozen=True, kw_only=True)
class WhenIDream(Game):
    TABLE_SIZES = range(4, 11)

    nights: tuple[Night, ...] = ()
    tonight: Tonight | None = None
    skipped: frozenset[int] = frozenset()

    @property
    def records(self) -> tuple[Night, ...]:
        return self.nights

    @property
    def dreamers_to_come(self) -> tuple[Player, ...]:
        """Those who have yet to finish a night, in the order that the mask will reach them."""
        if self.ended_early:
            return ()
        order = self.left_of(self.nights[-1].dreamer) if self.nights else self._from_first()
        done = self.skipped | {night.dreamer for night in self.nights}
        return tuple(player for player in order if player.id not in done)

    @property
    def turn(self) -> Player | None:
        return next(iter(self.dreamers_to_come), None)

    def _merit(self, row: Standing) -> tuple[int, int]:
        return row.score, -row.penalties

    def _apply(self, move: Move) -> Self:
        if isinstance(move, FixNight):
            return self._fixed(move.index, move.night)
        if self.turn is None:
            raise refusal("game-over")
        if isinstance(move, EndGame):
            return replace(self, tonight=None, ended_early=True)
        if self.tonight is None:
            return self._apply_between_nights(move, self.turn.id)
        refuse_unless(not isinstance(move, Join | Leave | Reseat | Skip), "night-in-progress")
        if isinstance(move, ReplayNight):
            return replace(self, tonight=None)
        return self._with_tonight(self.tonight._apply(move))

    def _apply_between_nights(self, move: Move, dreamer: int) -> Self:
        match move:
            case StartNight(roles):
                tonight = Tonight(dreamer, tuple(giver.id for giver in self.left_of(dreamer)))
                if roles is not None:
                    refuse_unless(set(roles) == set(tonight.givers), "roles-not-for-givers")
                    check_roles(roles.values(), len(self.seated))
                    tonight = replace(tonight, roles=roles, counted=True)
                return replace(self, tonight=tonight)
            case Join():
                return self._with_newcomer(move)
            case Leave(player):
                return self._without(player, fewest=self.TABLE_SIZES[0])
            case Reseat():
                return self._reseated(move)
            case Skip(player):
                who = self.player(player)
                refuse_unless(who in self.dreamers_to_come, "no-night-to-come", name=who.name)
                return replace(self, skipped=self.skipped | {player})
        raise refusal("no-night-started")

    def _with_tonight(self, now: Tonight) -> Self:
        if now.phase != Phase.ROLES or now.hidden_givers:
            return replace(self, tonight=now)
        roles = {giver: now.roles[giver] for giver in now.givers}
        retold = bool(now.retold)
        night = Night(now.dreamer, now.yellow, now.blue, retold, roles, now.fouls, now.words)
        return replace(self, tonight=None, nights=(*self.nights, night))

    def _fixed(self, index: int, night: Night) -> Self:
        refuse_unless(index in range(len(self.nights)), "no-such-night")
        old = self.nights[index]
        same_table = night.dreamer == old.dreamer and set(night.roles) == set(old.roles)
        refuse_unless(same_table, "fix-changes-table")
        refuse_unless(set(night.fouls) <= set(night.roles), "foul-not-by-giver")
        check_piles(night.yellow, night.blue, len(night.fouls))
        check_roles(night.roles.values(), len(night.roles) + 1)
        return replace(self, nights=(*self.nights[:index], night, *self.nights[index + 1 :]))
