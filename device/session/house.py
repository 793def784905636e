"""House rules. Each game declares its own once, for set-up, `start`, the flags and `again`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from device.decks import Decks
from device.session.setup import Setup


class HouseRule(NamedTuple):
    """An option as it stands for one table. A switch's values are False and True."""

    id: str  # of its field in the game's `Options`, its flag, and its item in set-up
    values: Sequence[int]  # that this table may have
    usual: int = False  # unless the table chooses
    rulebook: int = False
    deck: Callable[[Decks], object] | None = None  # one that it cannot be chosen without

    def value(self, setup: Setup) -> int:
        return setup.options.get(self.id) or self.usual

    def offers(self, decks: Callable[[], Decks]) -> Sequence[int]:
        if len(self.values) > 1 and self.deck and not self.deck(decks()):
            return (self.usual,)
        return self.values

    def allows(self, chosen: object, decks: Callable[[], Decks]) -> bool:
        """None and False are no choice at all."""
        if chosen is None or chosen is False:
            return True
        return type(chosen) is type(self.usual) and chosen in self.offers(decks)


def together(implied: bool, *, by_rulebook: bool = False) -> HouseRule:
    return HouseRule("together", (True,) if implied else (False, True), implied, by_rulebook)


def easy(setup: Setup, deck: Callable[[Decks], object]) -> HouseRule:
    return HouseRule("easy", (False, True) if setup.dealt else (False,), deck=deck)
