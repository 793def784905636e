"""20 Dreams in history."""

from device.language import N_
from device.session.rules import Chronicle, Entry, Names
from engine.twenty_dreams import Telling


def _round_entry(telling: Telling, names: Names) -> Entry:
    return {
        "teller": names[telling.teller],
        "forfeit": telling.forfeit,
        "matched": [names[side] for side in telling.matched],
        "emotion": (telling.drawn and telling.drawn.emotion) or None,
        "pictures": list(telling.drawn.pictures) if telling.drawn else [],
    }


def _describe(number: int, telling: Entry) -> str:
    matched = f"{', '.join(telling['matched']) or 'Nobody'} matched"
    return f"Telling {number}: {telling['teller']}. {'Forfeit' if telling['forfeit'] else matched}"


def _cards_won(entry: Entry, row: Entry) -> int | None:
    told = any(telling["teller"] == row["name"] for telling in entry["rounds"])
    return row["score"] + row["penalties"] if told else None


def _shared_total(entry: Entry) -> int | None:
    """Two sides play together."""
    scores = [row["score"] for row in entry["standings"]]
    return sum(scores) if len(scores) == 2 else None


CHRONICLE = Chronicle(_round_entry, _describe, N_("Best as teller"), _cards_won, _shared_total)
