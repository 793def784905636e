"""Each named player's records. Only games that were finished, with a round scored, count."""

from dataclasses import dataclass, field

from device.history.entry import Entry
from device.session.saved import is_unnamed
from engine.names import name_key


@dataclass
class Record:
    name: str
    games: int = 0
    wins: int = 0
    best_score: dict[str, int] = field(default_factory=dict)  # by game
    best_night: int | None = None  # points as the dreamer
    best_teller: int | None = None  # cards won by telling, in one game


class Records:
    def __init__(self) -> None:
        self._by_key: dict[str, Record] = {}

    def add(self, entry: Entry) -> None:
        """Add games oldest first, so that a name keeps its latest spelling."""
        if not (entry["finished"] and entry["rounds"]):
            return
        for row in entry["standings"]:
            name, score = row["name"], row["score"]
            if is_unnamed(name):
                continue
            record = self._by_key.setdefault(name_key(name), Record(name))
            record.name = name
            record.games += 1
            record.wins += name in entry["winners"]
            best = record.best_score
            best[entry["game"]] = max(score, best.get(entry["game"], score))
            for round in entry["rounds"]:
                if round.get("dreamer") == name:
                    record.best_night = max(record.best_night or 0, round["gains"][name])
                elif round.get("teller") == name:
                    record.best_teller = max(record.best_teller or 0, score + row["penalties"])

    def ranked(self) -> list[Record]:
        return sorted(self._by_key.values(), key=lambda r: (-r.wins, -r.games, name_key(r.name)))
