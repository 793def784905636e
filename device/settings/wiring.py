"""Finds wiring that cannot exist, and the nearest wiring that can."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from device.settings.model import Settings

# With SPI switched on, the kernel holds both chip selects and MISO, though a panel needs neither.
BUS_PINS = {"i2c": (2, 3), "spi": (7, 8, 9, 10, 11)}

_PARTS = {
    "pass_pin": "PASS",
    "guess_pin": "GUESS",
    "correct_pin": "CORRECT",
    "buzzer_pin": "the buzzer",
    "dc_pin": "display DC",
    "reset_pin": "display reset",
    "i2c_reset_pin": "display reset",
}
_WIRING = (*_PARTS, "bus", "buzzer_kind", "board")


class Clash(NamedTuple):
    pin: int
    fields: tuple[str, str]  # of Settings: two parts, or a part and then "bus"
    cure: str


def panel_pins(settings: Settings) -> dict[str, int]:
    """The pins that the panel needs beside its bus, by their keys in the config."""
    if settings.bus == "spi":
        return {"display.dc": settings.dc_pin, "display.reset": settings.reset_pin}
    return {} if settings.i2c_reset_pin is None else {"display.i2c_reset": settings.i2c_reset_pin}


def clashes(settings: Settings) -> Iterator[Clash]:
    pins: dict[str, int] = {field: getattr(settings, field) for field in _PARTS}
    if settings.buzzer_kind == "none":
        del pins["buzzer_pin"]
    if settings.bus != "spi":
        del pins["dc_pin"], pins["reset_pin"]
    if settings.bus == "spi" or settings.i2c_reset_pin is None:
        del pins["i2c_reset_pin"]
    for field, pin in pins.items():
        if pin in BUS_PINS[settings.bus]:
            cure = f"The {settings.bus.upper()} bus needs GPIO{pin}. Use another pin."
            yield Clash(pin, (field, "bus"), cure)
    for one, other in combinations(pins, 2):
        if pins[one] == pins[other]:
            cure = f"{_PARTS[one]} and {_PARTS[other]} would share GPIO{pins[one]}. Move one."
            yield Clash(pins[one], (one, other), cure[0].upper() + cure[1:])


def without_clashes(settings: Settings, last_good: Settings, written: Collection[str]) -> Settings:
    """Move as little as will do back to where it last worked; `written` fields go first."""
    while clashing := {field for clash in clashes(settings) for field in clash.fields}:
        # The bus goes last of all: on the wrong one, nobody could read what the fault is.
        moved = {f for f in clashing - {"bus"} if getattr(settings, f) != getattr(last_good, f)}
        if not moved:
            return _take(settings, Settings() if any(clashes(last_good)) else last_good, _WIRING)
        settings = _take(settings, last_good, moved.intersection(written) or moved)
    return settings


def _take(settings: Settings, source: Settings, fields: Collection[str]) -> Settings:
    return replace(settings, **{field: getattr(source, field) for field in fields})
