"""What the box remembers from one game to the next: the store's notes, with their types."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from device.session.plain import from_plain, to_plain
from device.session.rules import Rules
from device.session.seats import Seating
from device.session.setup import Setup, is_unnamed
from device.settings.boards import on_board
from device.settings.model import Settings
from device.store.model import Contents, Unreadable
from engine.names import name_key

_KNOWN_NAMES = 40
_NOTE_TYPES = {"settings": dict, "chosen": dict, "names": list, "table": dict, "options": dict}


class Memory:
    """A note is a convenience, so the box does without one that has the wrong shape."""

    def __init__(
        self, contents: Contents, keep: Callable[[str, Any], None], language: str | None = None
    ) -> None:
        """A `language` from the command line holds until another is chosen, and is not kept."""
        self._keep, self._language = keep, language
        self._notes = _well_shaped(contents)
        self.from_file = self.settings = _settings(Settings(), self.recall("settings", {}))

    def reload(self, contents: Contents) -> None:
        from_file = self.from_file
        self._notes = _well_shaped(contents)
        self.from_file = _settings(Settings(), self.recall("settings", {}))
        self.take_file(from_file)

    def recall(self, name: str, otherwise: Any = None) -> Any:
        return self._notes.get(name, otherwise)

    def note(self, name: str, value: Any) -> None:
        if self._notes.get(name) != value:
            self._notes[name] = value
            self._keep(name, value)

    def take_file(self, from_file: Settings) -> None:
        """A choice made on the box holds until that setting is changed in the file."""
        old, new = asdict(self.from_file), asdict(from_file)
        chosen = self.recall("chosen", {}).items()
        self.from_file = from_file
        self._set_chosen({name: value for name, value in chosen if old.get(name) == new.get(name)})
        self.note("settings", {**new, "players": list(from_file.players)})

    def choose(self, **changes: Any) -> None:
        if "language" in changes:
            self._language = None
        self._set_chosen({**self.recall("chosen", {}), **changes})

    def game_settings(self, rules: Rules[Any, Any]) -> dict[str, Any]:
        return {s.option: getattr(self.settings, s.option) for s in rules.settings}

    @property
    def tested(self) -> bool:
        """Whether the guided test has been seen through, or turned down."""
        return bool(self.recall("tested"))

    def mark_tested(self) -> None:
        self.note("tested", True)

    @property
    def last_setup(self) -> Setup | None:
        try:
            return Setup.from_stored(self.recall("table", {}))
        except Unreadable:
            return None

    def last_options(self, game: str) -> Mapping[str, Any]:
        """Formats 1 and 2 kept only the last table's, whichever game that was."""
        last = self.last_setup
        options: Mapping[str, Any] = self.recall("options", {}).get(
            game, last.options if last else {}
        )
        return options

    @property
    def seating(self) -> Seating:
        try:
            seating: Seating = from_plain(Seating, self.recall("seats", {}))
        except Unreadable:
            return Seating()  # the phones can sit down again
        return seating

    def remember_seating(self, seating: Seating) -> None:
        if seating.seats or self.seating.seats:
            self.note("seats", to_plain(seating))

    @property
    def last_people(self) -> tuple[str, ...]:
        """Who played last, teams' members too, as they sat."""
        last = self.last_setup
        if not (last and last.members):
            return last.names if last else ()
        order = {name: place for place, name in enumerate(self.learnt_names)}
        people = (name for team in last.members for name in team)
        return tuple(sorted(people, key=lambda name: order.get(name, len(order))))

    @property
    def names(self) -> list[str]:
        """Names to pick from: the config's, then those that have played, latest first."""
        return _once_each((*self.settings.players, *self.learnt_names))

    @property
    def learnt_names(self) -> list[str]:
        return list(self.recall("names", ()))

    def learn_names(self, names: Iterable[str]) -> None:
        real = [name for name in names if not is_unnamed(name)]
        self.note("names", _once_each((*real, *self.learnt_names))[:_KNOWN_NAMES])

    def forget_name(self, name: str) -> None:
        self.note("names", [other for other in self.learnt_names if other != name])

    def remember_table(self, setup: Setup) -> None:
        if (stored := setup.as_stored()) != self.recall("table"):
            self.note("table", stored)
            self.note("options", {**self.recall("options", {}), setup.game: dict(setup.options)})
            self.learn_names(setup.names)

    def _set_chosen(self, chosen: dict[str, Any]) -> None:
        self.note("chosen", chosen)
        asked = {"language": self._language} if self._language else {}
        base = on_board(self.from_file, chosen["board"]) if "board" in chosen else self.from_file
        self.settings = _settings(base, chosen | asked)


def _well_shaped(contents: Contents) -> dict[str, Any]:
    notes = {**contents.notes, **contents.private}
    return {k: v for k, v in notes.items() if isinstance(v, _NOTE_TYPES.get(k, object))}


def _settings(base: Settings, stored: Mapping[str, Any]) -> Settings:
    known = {field.name: stored[field.name] for field in fields(base) if field.name in stored}
    settings = replace(base, **known)
    return replace(settings, players=tuple(settings.players))


def _once_each(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name_key(name), name)
    return list(first.values())
