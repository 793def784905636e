"""What the finished rounds have made public, for the views and for history."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from device.session.rules import Entry, Rules
from device.session.setup import is_unnamed
from device.session.state import State
from engine import Player, Standing
from engine.game import Round
from engine.names import name_key


class Scores(NamedTuple):
    records: Sequence[Any]  # of the finished rounds
    standings: tuple[Standing, ...]
    winners: tuple[Player, ...]
    over: bool
    ended_early: bool
    by_tie_break: bool
    total: int | None  # of sides that play together
    best_total: int | None  # of the same people, in an earlier game
    counts_for_best: bool


def scores_of(rules: Rules[Any, Any], state: State, best_totals: Mapping[str, int]) -> Scores:
    game = state.game
    return Scores(
        records=rules.records(state),
        standings=game.standings(),
        winners=game.winners(),
        over=game.over,
        ended_early=game.ended_early,
        by_tie_break=game.decided_by_tie_break,
        total=game.shared_total,
        best_total=best_totals.get(_group(rules, state)),
        counts_for_best=bool(whole_total(rules, state)),
    )


def whole_total(rules: Rules[Any, Any], state: State) -> tuple[str, int] | None:
    """The group and its total, if named people have played a whole game together."""
    game = state.game
    if not game.over or game.ended_early:
        return None
    group, total = _group(rules, state), game.shared_total
    return (group, total) if group and total is not None else None


def entry_of(rules: Rules[Any, Any], state: State) -> Entry:
    """A history entry, less its id, date and total. These only ever gain fields."""
    game = state.game
    names = {player.id: player.name for player in game.players}
    teams = {name: list(rules.members(game, id)) for id, name in names.items()}
    return {
        "game": rules.id,
        "finished": game.over,
        "ended_early": game.ended_early,
        "cards": state.setup.cards,
        "house_rules": list(rules.departures(state.setup)),
        "players": list(names.values()),
        "left": [player.name for player in game.players if not player.seated],
        "standings": standing_rows(game.standings()),
        "winners": [player.name for player in game.winners()],
        "rounds": [
            rules.chronicle.round_entry(record, names)
            | {"gains": {names[id]: gain for id, gain in gains_of(record).items()}}
            for record in rules.records(state)
        ],
        "members": {name: members for name, members in teams.items() if members},
    }


def standing_rows(standings: Iterable[Standing]) -> list[Entry]:
    """The same in a script, on a phone and in history."""
    return [
        {"name": row.player.name, "score": row.score, "penalties": row.penalties}
        for row in standings
    ]


def gains_of(record: Round) -> Counter[int]:
    """What a round changed each player's score by, penalties included."""
    gains: Counter[int] = Counter()
    for award in record.awards():
        gains[award.player] += award.points
    return gains


def _group(rules: Rules[Any, Any], state: State) -> str:
    """The same for the same people and rules, and empty if they are nobody in particular."""
    game = state.game
    people = [name for p in game.players for name in rules.members(game, p.id) or (p.name,)]
    if all(map(is_unnamed, people)):
        return ""
    if departures := rules.departures(state.setup):
        house = " ".join(f"{id}={value}" for id, value in departures.items())
        people.append(f"{rules.id} for {len(game.players)}: {house}")
    return "\n".join(sorted(map(name_key, people)))
