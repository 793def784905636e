"""The box as the cards.

Every deal is written down for its place in the game, and asking for that place again gives the
same cards. Deals are not moves: undo cannot make anyone forget what they have seen.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from device.decks import Decks
from device.session.saved import Deal, EmotionsDealt, RolesDealt, TellingDealt, WordDealt
from engine import TwentyDreams
from engine.twenty_dreams import EMOTIONS, Drawn
from engine.when_i_dream import Role, role_cards

_PICTURES_A_TELLING = 3


class Dealer:
    def __init__(
        self,
        decks: Decks,
        random: Random,
        deals: Iterable[Deal] = (),
        left_out: Sequence[str] = (),
        recent_words: Sequence[str] = (),
    ) -> None:
        self.deals = tuple(deals)
        self._decks = decks
        self._random = random
        self._recent_words = recent_words  # of earlier games, oldest first
        self._words = decks.words_without(left_out) or [word.text for word in decks.words]

    def roles(self, dreamer: int, replays: int, givers: Sequence[int]) -> Mapping[int, Role]:
        for deal in self.deals:
            match deal:
                case RolesDealt() if deal[:2] == (dreamer, replays) and {*deal.roles} == {*givers}:
                    return deal.roles
        cards = list(role_cards(len(givers) + 1).elements())
        roles = dict(zip(givers, self._random.sample(cards, len(givers)), strict=True))
        self.deals += (RolesDealt(dreamer, replays, roles),)
        return roles

    def word(self, dreamer: int, replays: int, card: int) -> str:
        for deal in reversed(self.deals):
            if isinstance(deal, WordDealt) and deal[:2] == (dreamer, replays) and deal.card <= card:
                if deal.card == card:
                    return deal.word
                break  # an earlier card was dealt afresh, which spends all that followed it
        return self.fresh_word(dreamer, replays, card)

    def fresh_word(self, dreamer: int, replays: int, card: int) -> str:
        seen = [deal.word for deal in self.deals if isinstance(deal, WordDealt)]
        word = self._stalest(self._words, seen, self._recent_words)
        self.deals += (WordDealt(dreamer, replays, card, word),)
        return word

    def emotions(self) -> EmotionsDealt:
        for deal in self.deals:
            if isinstance(deal, EmotionsDealt):
                return deal
        emotions = sorted(self._random.sample(self._decks.emotions, EMOTIONS), key=str.casefold)
        deal = EmotionsDealt(tuple(emotions), withheld=self._random.choice(emotions))
        self.deals += (deal,)
        return deal

    def drawn(self, game: TwentyDreams, teller: int) -> Drawn:
        emotions, withheld = self.emotions()
        retired = game.retired_emotions
        dealt = [deal for deal in self.deals if isinstance(deal, TellingDealt)]
        place = len(game.tellings), teller
        for deal in reversed(dealt):
            # Taking back a forfeit can retire an emotion that was dealt again after it.
            if deal[:2] == place and deal.drawn.emotion not in retired:
                return deal.drawn
        seen = [picture for deal in dealt for picture in deal.drawn.pictures]
        for _ in range(_PICTURES_A_TELLING):
            seen.append(self._stalest(self._decks.pictures, seen))
        emotion = self._random.choice([e for e in emotions if e != withheld and e not in retired])
        drawn = Drawn(emotion, tuple(seen[-_PICTURES_A_TELLING:]))
        self.deals += (TellingDealt(*place, drawn),)
        return drawn

    def _stalest(self, deck: Sequence[str], seen: Sequence[str], before: Sequence[str] = ()) -> str:
        """A card that nobody has seen; failing that, one of those seen longest ago."""
        last_seen = {card.casefold(): when for when, card in enumerate((*before, *seen))}
        if unseen := [card for card in deck if card.casefold() not in last_seen]:
            return self._random.choice(unseen)
        by_age = sorted(deck, key=lambda card: last_seen[card.casefold()])
        unused = [card for card in by_age if last_seen[card.casefold()] < len(before)] or by_age
        return self._random.choice(unused[: len(unused) // 4 + 1])
