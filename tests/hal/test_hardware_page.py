"""Holds hardware.md and its pictures to the default config and to the Pi's real header."""

import re
from pathlib import Path

import pytest
import yaml
from gpiozero.pins.mock import MockFactory

from device.settings.model import Settings

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "hardware.md").read_text(encoding="utf-8")
HEADER = MockFactory().board_info.headers["J8"].pins
FIELDS = {
    "buttons.pass": "pass_pin",
    "buttons.guess": "guess_pin",
    "buttons.correct": "correct_pin",
    "buzzer.pin": "buzzer_pin",
    "display.dc": "dc_pin",
    "display.reset": "reset_pin",
}


def rows(text):
    """The header pin, the signal and the setting, if any, of each wire."""
    return re.findall(r"^\| [^|]+ \| (\d+) \| (\w+) \|(?: `(.+)`)? \|$", text, re.MULTILINE)


def section(title):
    return PAGE.partition(f"### {title}\n")[2].partition("\n#")[0]


def test_the_pin_tables_give_the_defaults():
    config = yaml.safe_load((ROOT / "config/dreamglass.yaml").read_bytes())
    signals = {setting: signal for _, signal, setting in rows(PAGE) if setting}
    assert signals.keys() == FIELDS.keys()
    for setting, signal in signals.items():
        part, key = setting.split(".")
        assert signal == f"GPIO{config[part][key]}" == f"GPIO{getattr(Settings(), FIELDS[setting])}"


def test_each_signal_is_where_the_header_has_it():
    assert len(rows(PAGE)) == 17
    for place, signal, _ in rows(PAGE):
        assert HEADER[int(place)].name == signal


@pytest.mark.parametrize("bus", ["I2C", "SPI"])
def test_each_picture_marks_the_pins_of_its_tables(bus):
    wires = rows(section("Buttons and buzzer") + section(f"An {bus} panel"))
    picture = (ROOT / f"docs/hardware/wiring-{bus.lower()}.svg").read_text(encoding="utf-8")
    assert set(re.findall(r'"bold">(\d+)<', picture)) == {place for place, _, _ in wires}
    assert set(re.findall(r"GPIO\d+", picture)) == {s for _, s, _ in wires if "GPIO" in s}
