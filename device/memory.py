"""What the box remembers from one game to the next."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any, NamedTuple

from device.session.saved import SavedGame, Table, WordDealt, is_unnamed
from device.settings.model import Settings
from engine import TwentyDreams
from engine.names import name_key

RECENT_WORDS = 1000
_KNOWN_NAMES = 40


class Past(NamedTuple):
    """What is stored, as found at the start."""

    notes: Mapping[str, Any] = {}
    recent_words: tuple[str, ...] = ()  # oldest first
    best_totals: Mapping[str, int] = {}  # by pair_key


def pair_key(names: Iterable[str]) -> str:
    return "\n".join(sorted(map(name_key, names)))


def shared_total(saved: SavedGame) -> tuple[str, int] | None:
    """The pair and their total, if this is a whole game between two sides."""
    game = saved.game
    if isinstance(game, TwentyDreams) and game.over and not game.ended_early:
        total = game.shared_total
        return None if total is None else (pair_key(p.name for p in game.players), total)
    return None


class Memory:
    """Notes are plain JSON values. Each is handed to `keep` when it changes."""

    def __init__(self, past: Past, keep: Callable[[str, Any], None]) -> None:
        self.recent_words = past.recent_words
        self.best_totals = dict(past.best_totals)
        self._notes = dict(past.notes)
        self._keep = keep
        self.from_file = self.settings = _settings(Settings(), self._notes.get("settings", {}))

    def take_file(self, from_file: Settings) -> None:
        """A choice made on the box holds until that setting is changed in the file."""
        old, new = asdict(self.from_file), asdict(from_file)
        chosen = self._notes.get("chosen", {}).items()
        self.from_file = from_file
        self._set_chosen({name: value for name, value in chosen if old.get(name) == new.get(name)})
        self._note("settings", {**new, "players": list(from_file.players)})

    def choose(self, **changes: Any) -> None:
        self._set_chosen({**self._notes.get("chosen", {}), **changes})

    @property
    def tested(self) -> bool:
        """Whether the guided test has been seen through, or turned down."""
        return bool(self._notes.get("tested"))

    def mark_tested(self) -> None:
        self._note("tested", True)

    @property
    def last_table(self) -> Table | None:
        table: Table | None = self._notes.get("table")
        return table

    @property
    def names(self) -> list[str]:
        """Names to pick from: the config's, then those that have played, latest first."""
        return _once_each((*self.settings.players, *self._notes.get("names", ())))

    def learn_names(self, names: Iterable[str]) -> None:
        real = [name for name in names if not is_unnamed(name)]
        self._note("names", _once_each((*real, *self._notes.get("names", ())))[:_KNOWN_NAMES])

    def seat(self, table: Table) -> None:
        if table != self.last_table:
            self._note("table", table)
            self.learn_names(table.names)

    def put_away(self, saved: SavedGame) -> None:
        """Count a game among the earlier ones, now that it can no longer change."""
        words = (deal.word for deal in saved.deals if isinstance(deal, WordDealt))
        self.recent_words = (*self.recent_words, *words)[-RECENT_WORDS:]
        if shared := shared_total(saved):
            pair, total = shared
            self.best_totals[pair] = max(total, self.best_totals.get(pair, total))

    def _set_chosen(self, chosen: dict[str, Any]) -> None:
        self._note("chosen", chosen)
        self.settings = _settings(self.from_file, chosen)

    def _note(self, name: str, value: Any) -> None:
        if self._notes.get(name) != value:
            self._notes[name] = value
            self._keep(name, value)


def _settings(base: Settings, stored: Mapping[str, Any]) -> Settings:
    known = {field.name: stored[field.name] for field in fields(base) if field.name in stored}
    settings = replace(base, **known)
    return replace(settings, players=tuple(settings.players))


def _once_each(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name_key(name), name)
    return list(first.values())
