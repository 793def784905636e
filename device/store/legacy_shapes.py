"""The shapes of what formats 1 and 2 stored. Format 1 has no checksums, so this is its check."""

from types import NoneType
from typing import Any


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a value, a test, a tuple of choices, or a list or dict of shapes.

    A list of one shape stands for any number of such items.
    """
    match shape:
        case type():
            return isinstance(value, shape)
        case tuple():
            return any(fits(value, choice) for choice in shape)
        case [item]:
            return isinstance(value, list) and all(fits(each, item) for each in value)
        case list():
            same_length = isinstance(value, list) and len(value) == len(shape)
            return same_length and all(map(fits, value, shape))
        case dict():
            has_keys = isinstance(value, dict) and value.keys() >= shape.keys()
            return has_keys and all(fits(value[key], shape[key]) for key in shape)
    return bool(shape(value) if callable(shape) else value == shape)


def _is_roles_by_id(value: Any) -> bool:
    return _is_roles(value) and all(map(str.isdecimal, value))


def _is_roles(value: Any) -> bool:
    return isinstance(value, dict) and fits([*value.values()], [_ROLE])


def is_result(value: Any) -> bool:
    if not fits(value, _RESULT):
        return False
    names = {row["name"] for row in value["standings"]}
    return set(value["players"]) == names >= {*value["winners"], *value["left"]} and all(
        names >= round["gains"].keys()
        and fits([*round["gains"].values()], [int])
        and ("dreamer" not in round or round["dreamer"] in round["gains"])
        for round in value["rounds"]
    )


_TEXT, _NUMBER = (str, NoneType), (int, float)
_ROLE, _PILE = ("fairy", "boogeyman", "sandman"), ("yellow", "blue", "illegal")
_DRAWN = {"emotion": str, "pictures": [str]}
_PILES = {"yellow": int, "blue": int}
_NIGHT = {"dreamer": str, "retold": bool, "roles": _is_roles, "fouls": [str], **_PILES}
_TELLING = {"teller": str, "forfeit": bool, "matched": [str], "emotion": _TEXT, "pictures": [str]}
_RESULT = {
    "game": str,
    "finished": bool,
    "ended_early": bool,
    "cards": str,
    "players": [str],
    "left": [str],
    "winners": [str],
    "standings": [{"name": str, "score": int, "penalties": int}],
    "rounds": [
        (
            _NIGHT | {"words": [{"word": _TEXT, "pile": _PILE}], "gains": dict},
            _TELLING | {"gains": dict},
        )
    ],
}
_FIXED_NIGHT = {"dreamer": int, "roles": _is_roles_by_id, "fouls": [int], "words": [[_TEXT, _PILE]]}

GAME_ROW = [int, str, _TEXT, str, str, object, int, object, _TEXT, (int, NoneType)]
SETUP = {"game": str, "names": [str], "first": int, "sides": str, "cards": str, "left_out": [str]}
RULES = {"night_s": _NUMBER, "clue_clock": bool, "timer_s": (_NUMBER, None)}
FACTS: dict[str, dict[str, Any]] = {
    "join": {"name": str, "after": int},
    "reseat": {"player": int, "after": int},
    "join-team": {"name": str, "side": int},
    "rename": {"player": int, "name": str},
    "start-night": {"roles": (None, _is_roles_by_id)},
    "card": {"pile": _PILE, "word": _TEXT},
    "last-guess": {"pile": (_PILE, None), "word": _TEXT},
    "retell": {"complete": bool},
    "recount": {"illegal": int, **_PILES},
    "show-role": {"player": int, "role": _ROLE},
    "fix-night": {"index": int, "night": _NIGHT | _FIXED_NIGHT},
    "reveal": {"matched": [int], "drawn": (None, _DRAWN)},
    "match": {"player": int, "matched": bool},
    "fix-telling": {"index": int, "matched": [int], "forfeit": bool},
    "roles": {"dreamer": int, "replays": int, "roles": _is_roles_by_id},
    "word": {"dreamer": int, "replays": int, "card": int, "word": str},
    "emotions": {"emotions": [str], "withheld": object},
    "telling": {"telling": int, "teller": int, "drawn": _DRAWN},
    **{kind: {"player": int} for kind in ("leave", "skip", "blame")},
    **{kind: {"drawn": (None, _DRAWN)} for kind in ("forfeit", "ask-each")},
    **{k: {} for k in ("end-night", "replay-night", "check-count", "finish-round", "end-game")},
    "lost": {},  # see LOST_MOVES
}
