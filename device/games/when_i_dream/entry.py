"""When I Dream in history."""

from typing import Any

from device.language import N_
from engine.when_i_dream import Night, WhenIDream

FEAT = N_("Best as dreamer")


def round_entry(night: Night, names: dict[int, str]) -> dict[str, Any]:
    return {
        "dreamer": names[night.dreamer],
        "yellow": night.yellow,
        "blue": night.blue,
        "retold": night.retold,
        "roles": {names[giver]: role for giver, role in night.roles.items()},
        "fouls": [names[giver] for giver in night.fouls],
        "words": [{"word": word, "pile": pile} for word, pile in night.words],
    }


def members_of(game: WhenIDream) -> dict[str, list[str]]:
    return {}


def shared_total(entry: dict[str, Any]) -> int | None:
    return None


def feat_of(entry: dict[str, Any], row: dict[str, Any]) -> int | None:
    """This player's points from their own night."""
    name = row["name"]
    return max((n["gains"][name] for n in entry["rounds"] if n["dreamer"] == name), default=None)


def describe(number: int, night: dict[str, Any]) -> str:
    """For the terminal, which is always in English."""
    text = f"Night {number}: {night['dreamer']}. Yellow {night['yellow']}, blue {night['blue']}"
    return f"{text}, retold" if night["retold"] else text
