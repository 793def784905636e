"""The config file's keys, and the setting that each one fills."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from device.settings import values
from device.settings.players import split_names


class ConfigKey(NamedTuple):
    path: str  # as the manual has it: `sound`, or `display.driver` for a key in a section
    field: str  # of Settings, or of a game's options
    parse: Callable[[str], object]
    default: object = None  # of a game's key only; Settings has the others'

    @property
    def section(self) -> str:
        return self.path.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    def read(self, typed: str) -> object:
        """Return the setting that this text means, or raise BadValue."""
        return self.parse(typed if self is PLAYERS else values.plain(typed))


PLAYERS = ConfigKey("players", "players", split_names)

BOX_KEYS = (
    ConfigKey("board", "board", values.board),
    ConfigKey("buttons.pass", "pass_pin", values.pin),
    ConfigKey("buttons.guess", "guess_pin", values.pin),
    ConfigKey("buttons.correct", "correct_pin", values.pin),
    ConfigKey("display.driver", "driver", values.driver),
    ConfigKey("display.bus", "bus", values.bus),
    ConfigKey("display.address", "address", values.address),
    ConfigKey("display.rotate", "upside_down", values.upside_down),
    ConfigKey("display.brightness", "brightness_percent", values.percent),
    ConfigKey("display.dc", "dc_pin", values.pin),
    ConfigKey("display.reset", "reset_pin", values.pin),
    ConfigKey("display.i2c_reset", "i2c_reset_pin", values.pin_or_none),
    ConfigKey("buzzer.pin", "buzzer_pin", values.pin),
    ConfigKey("buzzer.kind", "buzzer_kind", values.buzzer_kind),
    ConfigKey("buzzer.active_high", "buzzer_active_high", values.yes_or_no),
    ConfigKey("speaker.enabled", "speaker", values.speaker),
    ConfigKey("speaker.volume", "volume_percent", values.percent),
    ConfigKey("sound", "sound", values.yes_or_no),
    ConfigKey("language", "language", values.language),
    ConfigKey("phones", "phones", values.yes_or_no),
    ConfigKey("country", "country", values.country),
    PLAYERS,
)
BY_FIELD = {key.field: key for key in BOX_KEYS}

# What a single value after a section's name stands for, as in `buzzer: none`.
_SHORT_FOR = {"display": "driver", "buzzer": "buzzer_kind", "speaker": "speaker"}


def short_for(section: str, value: str) -> ConfigKey | None:
    if section == "buzzer" and value[-1:].isdecimal():
        return BY_FIELD["buzzer_pin"]
    return BY_FIELD.get(_SHORT_FOR.get(section, ""))


class KeyTable:
    """The box's keys and the games', found however they are typed."""

    def __init__(self, game_keys: Iterable[ConfigKey]) -> None:
        self._keys = (*BOX_KEYS, *game_keys)
        self._sections = {_bare(key.section): key.section for key in self._keys if key.section}
        self._by_path = {_bare(key.path): key for key in self._keys}

    def find_section(self, typed: str) -> str | None:
        return self._sections.get(_bare(typed))

    def find_key(self, path: str) -> ConfigKey | None:
        return self._by_path.get(_bare(path))

    def keys_in(self, section: str) -> list[ConfigKey]:
        return [key for key in self._keys if key.section == section]

    def names_in(self, section: str) -> str:
        *others, last = (key.name for key in self.keys_in(section))
        return f"{', '.join(others)} or {last}" if others else last

    def opens_with_key(self, line: str) -> bool:
        """Whether a line with no colon is a setting or a section that has lost it."""
        texts = line, line.split()[0]
        return any(self.find_section(text) or self.find_key(text) for text in texts)

    def explain_unknown(self, section: str, typed: str) -> tuple[str, list[ConfigKey]]:
        """Return the cure for an unknown key, and the keys that were probably meant."""
        siblings = {key.name: [key] for key in self.keys_in(section)}
        sections = {name: self.keys_in(name) for name in self._sections.values()}
        if section and (key := self.find_key(typed)):
            return "Take away its indent.", [key]
        if section and (inner := self.find_section(typed)):
            return "Take away its indent.", sections[inner]
        if _bare(typed) == "activelow":  # its nearest key means the opposite
            return "Write active_high, with the opposite value.", [BY_FIELD["buzzer_active_high"]]
        for key in self._keys:
            if _bare(key.name) == _bare(typed):
                instead = f", or use {self.names_in(section)}" if section else ""
                return f"Indent it under {key.section}{instead}.", [key]
        known = siblings if section else siblings | sections
        if close := get_close_matches(typed.casefold(), known, n=1, cutoff=0.65):
            return f"Unknown key. Did you mean {close[0]}?", known[close[0]]
        cure = f"Use {self.names_in(section)}." if section else "Remove it."
        return f"Unknown key. {cure}", []


def _bare(typed: str) -> str:
    """`Active-High` and `active_high` are one key, and a title may have 20 for twenty."""
    return "".join(filter(str.isalnum, typed.casefold())).replace("20", "twenty")
