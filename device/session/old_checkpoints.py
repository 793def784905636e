"""The checkpoints of formats 1 and 2, in today's form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from device.session.rules import Rules
from device.session.state import HAND_OVER, PREPARE, SCORES, LaidGuess, Sighting, State
from device.store.model import Unreadable
from device.store.plain import from_plain, to_plain


class _Format1(NamedTuple):
    step: str
    left_s: float | None = None
    giver: int = 0  # at a hand-over, how many have looked


class _Format2Round(NamedTuple):
    left_s: float | None = None
    deal: int | None = None
    handed: tuple[int, ...] = ()  # who has looked on the box
    seen: tuple[int, ...] = ()  # and on a phone
    shown: bool = False
    guesses: Mapping[int, str] = {}


class _Format2(NamedTuple):
    step: str
    rounds: Mapping[str, _Format2Round]  # by the round's key, written as "2.0"


def upgraded(rules: Rules[Any, Any], state: State, checkpoint: dict[str, Any]) -> dict[str, Any]:
    """Raises Unreadable. `state` has the facts."""
    if "time_left" in checkpoint:
        return checkpoint
    if "rounds" in checkpoint:
        fields = _from_format_2(from_plain(_Format2, checkpoint))
    else:
        fields = _from_format_1(rules, state, from_plain(_Format1, checkpoint))
    return {"moves_before": state.move_count, **to_plain(fields)}


def _from_format_1(rules: Rules[Any, Any], state: State, old: _Format1) -> dict[str, Any]:
    game, turn = state.game, state.game.turn
    keys = [rules.round_key(game)]
    if game.last_move and len(game.undo().records) == len(game.records):
        keys.append(rules.round_key(game.undo()))  # a round that was just dropped, for an undo
    looked = game.seated if old.step not in (PREPARE, SCORES) else ()
    if turn and old.step == HAND_OVER:
        looked = game.left_of(turn.id)[: old.giver]
    return {
        "step": "emotions" if old.step == "guessing" else old.step,
        "time_left": [(key, old.left_s) for key in keys if key and old.left_s is not None],
        "handed": [Sighting(len(state.deals) - 1, player.id) for player in looked],
    }


def _from_format_2(old: _Format2) -> dict[str, Any]:
    """Its seats have the ticket ""."""
    if not all(number.isdecimal() for key in old.rounds for number in key.split(".")):
        raise Unreadable("it has a round with no number")
    dealt = [(round.deal, round) for round in old.rounds.values() if round.deal is not None]
    handed = [Sighting(deal, player) for deal, round in dealt for player in round.handed]
    handed += [Sighting(deal, player, "") for deal, round in dealt for player in round.seen]
    return {
        "step": old.step,
        "time_left": [
            (tuple(map(int, key.split("."))), round.left_s)
            for key, round in old.rounds.items()
            if round.left_s is not None
        ],
        "shown": [deal for deal, round in dealt if round.shown],
        "seen": handed,
        "handed": handed,
        "guesses": [
            LaidGuess(deal, player, "", text)
            for deal, round in dealt
            for player, text in round.guesses.items()
        ],
    }
