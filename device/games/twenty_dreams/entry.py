"""20 Dreams in history."""

from typing import Any

from device.language import N_
from engine.twenty_dreams import Telling, TwentyDreams

FEAT = N_("Best as teller")


def round_entry(telling: Telling, names: dict[int, str]) -> dict[str, Any]:
    return {
        "teller": names[telling.teller],
        "forfeit": telling.forfeit,
        "matched": [names[side] for side in telling.matched],
        "emotion": telling.drawn.emotion if telling.drawn else None,
        "pictures": list(telling.drawn.pictures) if telling.drawn else [],
    }


def members_of(game: TwentyDreams) -> dict[str, list[str]]:
    teams = {side.name: list(game.members_of(side.id)) for side in game.players}
    return {name: members for name, members in teams.items() if members}


def shared_total(entry: dict[str, Any]) -> int | None:
    """Two sides play together."""
    scores = [row["score"] for row in entry["standings"]]
    return sum(scores) if len(scores) == 2 else None


def feat_of(entry: dict[str, Any], row: dict[str, Any]) -> int | None:
    """The cards that this side won by telling."""
    told = any(telling["teller"] == row["name"] for telling in entry["rounds"])
    return row["score"] + row["penalties"] if told else None


def describe(number: int, telling: dict[str, Any]) -> str:
    """For the terminal, which is always in English."""
    matched = f"{', '.join(telling['matched']) or 'Nobody'} matched"
    return f"Telling {number}: {telling['teller']}. {'Forfeit' if telling['forfeit'] else matched}"
