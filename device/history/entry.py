"""A game in the words of `history --json`. These outputs only ever gain fields."""

from collections import Counter
from typing import Any

from device.session.saved import AnyGame, Table
from engine import Game, WhenIDream
from engine.game import Round
from engine.twenty_dreams import Telling
from engine.when_i_dream import Night

Entry = dict[str, Any]


def standings_of(game: Game) -> list[Entry]:
    return [
        {"name": row.player.name, "score": row.score, "penalties": row.penalties}
        for row in game.standings()
    ]


def gains_of(record: Round) -> Counter[int]:
    """What a round changed each player's score by, penalties included."""
    gains: Counter[int] = Counter()
    for award in record.awards():
        gains[award.player] += award.points
    return gains


def result_of(game: AnyGame, table: Table) -> Entry:
    """All of an entry but its id and date. A finished game stores this, and needs no replay."""
    names = {player.id: player.name for player in game.players}
    if isinstance(game, WhenIDream):
        rounds = [_night(night, names) for night in game.nights]
    else:
        rounds = [_telling(telling, names) for telling in game.tellings]
    return {
        "game": table.game,
        "finished": game.over,
        "ended_early": game.ended_early,
        "cards": table.cards,
        "players": list(names.values()),
        "left": [player.name for player in game.players if not player.seated],
        "standings": standings_of(game),
        "winners": [player.name for player in game.winners()],
        "rounds": rounds,
    }


def _night(night: Night, names: dict[int, str]) -> Entry:
    return {
        "dreamer": names[night.dreamer],
        "yellow": night.yellow,
        "blue": night.blue,
        "retold": night.retold,
        "roles": {names[giver]: role for giver, role in night.roles.items()},
        "fouls": [names[giver] for giver in night.fouls],
        "words": [{"word": word, "pile": pile} for word, pile in night.words],
        "gains": {names[id]: gain for id, gain in gains_of(night).items()},
    }


def _telling(telling: Telling, names: dict[int, str]) -> Entry:
    return {
        "teller": names[telling.teller],
        "forfeit": telling.forfeit,
        "matched": [names[side] for side in telling.matched],
        "emotion": telling.drawn.emotion if telling.drawn else None,
        "pictures": list(telling.drawn.pictures) if telling.drawn else [],
        "gains": {names[id]: gain for id, gain in gains_of(telling).items()},
    }
