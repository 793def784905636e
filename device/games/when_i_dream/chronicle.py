"""When I Dream in history."""

from device.language import N_
from device.session.rules import Chronicle, Entry, Names
from engine.when_i_dream import Night


def _round_entry(night: Night, names: Names) -> Entry:
    return {
        "dreamer": names[night.dreamer],
        "yellow": night.yellow,
        "blue": night.blue,
        "retold": night.retold,
        "roles": {names[giver]: role for giver, role in night.roles.items()},
        "fouls": [names[giver] for giver in night.fouls],
        "words": [{"word": word, "pile": pile} for word, pile in night.words],
    }


def _describe(number: int, night: Entry) -> str:
    text = f"Night {number}: {night['dreamer']}. Yellow {night['yellow']}, blue {night['blue']}"
    return f"{text}, retold" if night["retold"] else text


def _best_night(entry: Entry, row: Entry) -> int | None:
    """This player's points from their own night."""
    name = row["name"]
    return max((n["gains"][name] for n in entry["rounds"] if n["dreamer"] == name), default=None)


CHRONICLE = Chronicle(_round_entry, _describe, N_("Best as dreamer"), _best_night)
