"""One night of When I Dream: its roles, its piles, and what they score."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import refuse_unless
from engine.frozen import frozen
from engine.game import Award, Reason
from engine.typed import shown

MAX_CARDS = 999  # in one night; far more than any deck holds
_BONUS = 2


class Role(StrEnum):
    FAIRY = "fairy"
    BOOGEYMAN = "boogeyman"
    SANDMAN = "sandman"


class Pile(StrEnum):
    YELLOW = "yellow"
    BLUE = "blue"
    ILLEGAL = "illegal"  # in front of whoever gave the clue


_ROLE_CARDS = {
    4: (1, 1, 2),
    5: (2, 1, 2),
    6: (3, 2, 1),
    7: (3, 2, 2),
    8: (4, 3, 1),
    9: (4, 3, 2),
    10: (5, 4, 1),
}


def role_cards(players: int) -> Counter[Role]:
    """The role cards shuffled for a table of this size. One of them is always left over."""
    refuse_unless(players in tuple(_ROLE_CARDS), "no-role-cards", given=shown(players))
    return Counter(dict(zip(Role, _ROLE_CARDS[players], strict=True)))


def check_roles(roles: Iterable[Role], players: int) -> None:
    cards = role_cards(players)
    for role, count in Counter(roles).items():
        have = cards[role]
        refuse_unless(count <= have, f"too-many-{role}-cards", players=players, n=have)


def check_piles(*counts: int) -> None:
    refuse_unless(min(counts) >= 0, "pile-not-whole")
    refuse_unless(sum(counts) <= MAX_CARDS, "too-many-cards", n=MAX_CARDS)


@dataclass(frozen=True)
class Night:
    """A finished night."""

    dreamer: int
    yellow: int
    blue: int
    retold: bool
    roles: Mapping[int, Role]  # by giver; empty if the table plays together
    fouls: tuple[int, ...] = ()  # the giver of each illegal clue
    words: tuple[tuple[str, Pile], ...] = ()  # where known, in the order played

    def __post_init__(self) -> None:
        object.__setattr__(self, "roles", frozen(self.roles))

    def awards(self) -> tuple[Award, ...]:
        awards = [Award(self.dreamer, self.yellow, Reason.DREAMER)]
        if self.retold:
            awards.append(Award(self.dreamer, _BONUS, Reason.RETOLD))
        awards += [Award(giver, *self._earned_by(role)) for giver, role in self.roles.items()]
        awards += [Award(giver, -1, Reason.ILLEGAL_CLUE) for giver in self.fouls]
        return tuple(awards)

    def _earned_by(self, role: Role) -> tuple[int, Reason]:
        if role == Role.FAIRY:
            return self.yellow, Reason.FAIRY
        if role == Role.BOOGEYMAN:
            return self.blue, Reason.BOOGEYMAN
        match abs(self.yellow - self.blue):
            case 0:
                return self.yellow + _BONUS, Reason.PILES_LEVEL
            case 1:
                return max(self.yellow, self.blue), Reason.PILES_ONE_APART
            case _:
                return min(self.yellow, self.blue), Reason.PILES_FAR_APART
