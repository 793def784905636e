"""The box as the cards: what any game draws them with."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from device.decks import Decks, own_decks


class Dealer(NamedTuple):
    decks: Callable[[str], Decks] = own_decks  # in a language
    seed: int = 0
    recent_words: Sequence[str] = ()  # of earlier games, oldest first

    def random(self, deal: int) -> Random:
        """Each deal has its own chances, so trying a step out changes nothing that follows."""
        return Random(f"{self.seed}/{deal}")


def stalest(
    random: Random,
    deck: Sequence[str],
    seen: Sequence[str],
    before: Sequence[str] = (),
    fits: Callable[[str], bool] = lambda card: True,
) -> str:
    """A card that nobody has seen; failing that, one of those seen longest ago."""
    last_seen = {card.casefold(): when for when, card in enumerate((*before, *seen))}
    unseen = [card for card in deck if card.casefold() not in last_seen]
    while unseen:
        if fits(card := unseen.pop(random.randrange(len(unseen)))):
            return card
    by_age = sorted(
        (card for card in deck if card.casefold() in last_seen and fits(card)),
        key=lambda card: last_seen[card.casefold()],
    )
    unused = [card for card in by_age if last_seen[card.casefold()] < len(before)] or by_age
    return random.choice(unused[: len(unused) // 4 + 1])
