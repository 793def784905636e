"""What the box deals in When I Dream. A deal is written down for its place in the game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from device.decks import can_deal
from device.table.dealer import Dealer
from device.table.saved import Deal
from engine.when_i_dream import Role, role_cards

Deals = tuple[Deal, ...]


class RolesDealt(NamedTuple):
    dreamer: int
    replays: int  # of this dreamer's night, before this deal
    roles: Mapping[int, Role]


class WordDealt(NamedTuple):
    dreamer: int
    replays: int
    card: int  # how many cards of the night came before
    word: str


def with_roles(
    deals: Deals, dealer: Dealer, dreamer: int, replays: int, givers: Sequence[int]
) -> tuple[Deals, int]:
    """The deals with this night's roles among them, and which of them that is."""
    for number, deal in enumerate(deals):
        match deal:
            case RolesDealt() if deal[:2] == (dreamer, replays) and {*deal.roles} == {*givers}:
                return deals, number
    cards = list(role_cards(len(givers) + 1).elements())
    roles = dict(zip(givers, dealer.random.sample(cards, len(givers)), strict=True))
    return (*deals, RolesDealt(dreamer, replays, roles)), len(deals)


def word_at(deals: Deals, dreamer: int, replays: int, card: int) -> str | None:
    for deal in reversed(deals):
        if isinstance(deal, WordDealt) and deal[:2] == (dreamer, replays) and deal.card <= card:
            # If an earlier card was dealt afresh, all that followed it are spent.
            return deal.word if deal.card == card else None
    return None


def words_in(deals: Deals) -> tuple[str, ...]:
    return tuple(deal.word for deal in deals if isinstance(deal, WordDealt))


def fresh_word(deals: Deals, dealer: Dealer, left_out: Sequence[str]) -> str:
    deck = dealer.decks.words_without(left_out) or [word.text for word in dealer.decks.words]
    return dealer.stalest(deck, words_in(deals), dealer.recent_words, can_deal)
