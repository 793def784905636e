"""Facts as JSON. The names in this file are the stored format: add to them, and change none."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

from device.session.saved import (
    AnyGame,
    Checkpoint,
    Deal,
    EmotionsDealt,
    HouseRules,
    RolesDealt,
    Step,
    Table,
    TellingDealt,
    WordDealt,
)
from engine import EndGame, Join, Leave, Rename
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from engine.game import Move

# What reading damaged JSON, or replaying impossible facts, can raise.
GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)

_KINDS: dict[str, type[Move | Deal]] = {
    "join": Join,
    "leave": Leave,
    "rename": Rename,
    "end-game": EndGame,
    "start-night": dream.StartNight,
    "card": dream.Card,
    "last-guess": dream.LastGuess,
    "end-night": dream.EndNight,
    "replay-night": dream.ReplayNight,
    "retell": dream.Retell,
    "recount": dream.Recount,
    "check-count": dream.CheckCount,
    "blame": dream.Blame,
    "show-role": dream.ShowRole,
    "skip": dream.Skip,
    "fix-night": dream.FixNight,
    "forfeit": twenty.Forfeit,
    "reveal": twenty.Reveal,
    "ask-each": twenty.AskEach,
    "match": twenty.Match,
    "finish-round": twenty.FinishRound,
    "fix-telling": twenty.FixTelling,
    "roles": RolesDealt,
    "word": WordDealt,
    "emotions": EmotionsDealt,
    "telling": TellingDealt,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}

# Fields that JSON does not bring back as they were. Any other list becomes a tuple.
_REVIVERS: dict[str, Callable[[Any], Any]] = {
    "pile": dream.Pile,
    "role": dream.Role,
    "roles": lambda roles: {int(id): dream.Role(role) for id, role in roles.items()},
    "words": lambda words: tuple((word, dream.Pile(pile)) for word, pile in words),
    "night": lambda night: dream.Night(**_revive(night)),
    "drawn": lambda drawn: twenty.Drawn(**_revive(drawn)),
}


def to_json(value: Any) -> str:
    fields = value._asdict() if hasattr(value, "_asdict") else value
    return json.dumps(fields, default=_plain, ensure_ascii=False, separators=(",", ":"))


def encode(fact: Move | Deal) -> tuple[str, str]:
    """A fact's kind, and its fields."""
    return _NAMES[type(fact)], to_json(fact)


def decode(kind: str, fields: str) -> Any:
    return _KINDS[kind](**_revive(json.loads(fields)))


def replay(table: Table, moves: Iterable[tuple[str, str]]) -> AnyGame:
    game = table.new_game()
    for kind, fields in moves:
        game = game.play(decode(kind, fields))
    return game


def decode_table(text: str) -> Table:
    table = Table(**_revive(json.loads(text)))
    table.new_game()  # refuses a table that no game could have had
    return table


def decode_rules(text: str) -> HouseRules:
    night_s, clue_clock, timer_s = HouseRules(**json.loads(text))
    return HouseRules(float(night_s), bool(clue_clock), timer_s and float(timer_s))


def decode_checkpoint(text: str) -> Checkpoint:
    """A game can go on without its checkpoint, so a garbled one is no fault."""
    try:
        step, left_s, giver = Checkpoint(**json.loads(text))
        left_s = None if left_s is None else max(0.0, float(left_s))
        return Checkpoint(Step(step) if step in tuple(Step) else None, left_s, int(giver))
    except GARBLED:
        return Checkpoint(step=None)


def _plain(value: Any) -> Any:
    assert is_dataclass(value) and not isinstance(value, type)
    return asdict(value)


def _revive(fields: dict[str, Any]) -> dict[str, Any]:
    def revived(name: str, value: Any) -> Any:
        if value is not None and name in _REVIVERS:
            return _REVIVERS[name](value)
        return tuple(value) if isinstance(value, list) else value

    return {name: revived(name, value) for name, value in fields.items()}
