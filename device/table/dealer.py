"""The box as the cards: what any game draws them with."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from device.decks import Decks


class Dealer(NamedTuple):
    decks: Decks
    random: Random
    recent_words: Sequence[str] = ()  # of earlier games, oldest first

    def stalest(
        self,
        deck: Sequence[str],
        seen: Sequence[str],
        before: Sequence[str] = (),
        fits: Callable[[str], bool] = lambda card: True,
    ) -> str:
        """A card that nobody has seen; failing that, one of those seen longest ago."""
        last_seen = {card.casefold(): when for when, card in enumerate((*before, *seen))}
        unseen = [card for card in deck if card.casefold() not in last_seen]
        while unseen:
            if fits(card := unseen.pop(self.random.randrange(len(unseen)))):
                return card
        by_age = sorted(
            (card for card in deck if card.casefold() in last_seen and fits(card)),
            key=lambda card: last_seen[card.casefold()],
        )
        unused = [card for card in by_age if last_seen[card.casefold()] < len(before)] or by_age
        return self.random.choice(unused[: len(unused) // 4 + 1])
