"""Every setting of the box, with its default.

A game lists its own in its folder. The names of both kinds are stored side by side in the
database, with what was chosen on the box and with the last good settings, so they are part of
its format. Every value survives JSON.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

SpeakerUse = Literal["auto", "on", "off"]
Driver = Literal["auto", "ssd1306", "sh1106", "ssd1309"]
Bus = Literal["i2c", "spi"]
BuzzerKind = Literal["passive", "active", "none"]

MIN_LENGTH_S = 5
MAX_LENGTH_S = 3600
# The lengths that a list offers.
_WHOLE_MINUTES = (3, 4, 5, 7, 10, 15, 20, 30, 60)
LENGTHS_S = (5, 10, 15, 20, 30, 45, 60, 90, 120, 150, *(60 * whole for whole in _WHOLE_MINUTES))


@dataclass(frozen=True)
class Settings:
    board: str = "auto"  # "none", or one of boards.py, whose settings have then been filled in

    pass_pin: int = 17
    guess_pin: int = 27
    correct_pin: int = 22

    driver: Driver = "auto"  # an SSD1306 until the guided test finds otherwise
    bus: Bus = "i2c"
    address: int | None = None  # None tries 0x3C, then 0x3D
    upside_down: bool = False
    brightness_percent: int = 80
    dc_pin: int = 24  # SPI only
    reset_pin: int = 25  # SPI only
    i2c_reset_pin: int | None = None  # for a seven-pin panel that was converted to I2C

    buzzer_pin: int = 12
    buzzer_kind: BuzzerKind = "passive"
    buzzer_active_high: bool = True
    speaker: SpeakerUse = "auto"  # "auto" takes only a USB sound card, and "on" takes any
    volume_percent: int = 70
    sound: bool = True

    language: str = "en"  # the name of a folder in device/language
    phones: bool = False
    country: str | None = None  # two capitals; the hotspot needs it

    players: tuple[str, ...] = ()

    game_options: Mapping[str, Any] = field(default_factory=dict, hash=False)  # of all the games

    def by_name(self) -> dict[str, Any]:
        """The box's settings and the games' together, as they are stored."""
        own: dict[str, Any] = vars(self) | {"players": list(self.players)}
        return {**own.pop("game_options"), **own}

    def with_values(self, values: Mapping[str, Any]) -> "Settings":
        """The inverse of `by_name`: a name that is not one of the box's is a game's."""
        merged = {**self.by_name(), **values}
        own = {name: merged.pop(name) for name in vars(self) if name != "game_options"}
        own["players"] = tuple(own["players"])
        return replace(self, **own, game_options=merged)
