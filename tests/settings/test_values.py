"""Each row is a meaning and the ways that people spell it, with | between them."""

import pytest

from tests.settings.expected import settings_with

SPELLINGS = [
    ("when_i_dream.night", "night_s", 90, "90|90s|90 S|90 sec.|90 seconds|090|90.0|1:30|01:30"),
    ("when_i_dream.night", "night_s", 90, "1.5 min|1,5 min|1m30s|1 min 30"),
    ("when_i_dream.night", "night_s", 90, "1:30 min|'1:30'|“90 s”|90,"),
    ("when_i_dream.night", "night_s", 90, "90# short|90 s #1|90\u00a0s"),
    ("when_i_dream.night", "night_s", 45, "0:45|:45|0.75 min|45"),
    ("when_i_dream.night", "night_s", 180, "3 min|3m|3 mins|3 Minutes|3:00"),
    ("when_i_dream.night", "night_s", 5, "5|0:05"),
    ("when_i_dream.night", "night_s", 7.5, "7.5|7,5 s"),
    ("when_i_dream.night", "night_s", 3600, "60:00|60 min|3600"),
    ("twenty_dreams.timer", "timer_s", 120, "on|Yes|TRUE|on (2:00)|2:00|2 minutes"),
    ("twenty_dreams.timer", "timer_s", None, "off|No|none|0|0:00|~|"),
    ("when_i_dream.clue_clock", "clue_clock", True, "on|ON|yes|Y|True|1|enabled|'on'"),
    ("sound", "sound", False, "off|no|N|FALSE|0|disabled"),
    ("buttons.guess", "guess_pin", 5, "5|05|GPIO5|gpio 5|GPIO-05|BCM 5|bcm5"),
    ("buttons.guess", "guess_pin", 5, "BOARD29|physical pin 29"),
    ("buttons.guess", "guess_pin", 16, "016"),
    ("display.address", "address", 0x3C, "0x3c|0X3C|3C|60|0x78|78|0×3C"),
    ("display.address", "address", 0x3D, "0x3D|3d|61|0x7A"),
    ("display.address", "address", None, "auto"),
    ("display.driver", "driver", "sh1106", "SH1106|sh 1106|SH-1106|SH–1106"),
    ("display.driver", "driver", "ssd1306", "ssd1306|SSD1315|ssd 1315"),
    ("display.i2c_reset", "i2c_reset_pin", 25, "25|GPIO25|header pin 22"),
    ("display.i2c_reset", "i2c_reset_pin", None, "none|off|no"),
    ("board", "board", "none", "none|off"),
    ("display.bus", "bus", "i2c", "I2C|I²C|IIC"),
    ("display.bus", "bus", "spi", "SPI"),
    ("display.rotate", "upside_down", True, "180|180°|180 degrees|2|upside down|yes"),
    ("display.rotate", "upside_down", False, "0|0°|no"),
    ("display.brightness", "brightness_percent", 50, "50|50%|50 %|050"),
    ("buzzer.kind", "buzzer_kind", "none", "none|None|off|no"),
    ("buzzer.kind", "buzzer_kind", "active", "Active"),
    ("buzzer.active_high", "buzzer_active_high", False, "false|no"),
    ("language", "language", "en", "en|EN|en_GB|en-us|en_US.UTF-8|English|'english'"),
    ("phones", "phones", True, "on|Yes|true"),
    ("country", "country", "NO", "NO|no|No|'NO'"),
    ("country", "country", "GB", "GB|gb|UK|U.K."),
    ("country", "country", None, "none|off|~|"),
]

REFUSALS = [
    ("when_i_dream.night", "Mean 2 min?", "2"),
    ("when_i_dream.night", "5 s to 60 min", "0|4 s|0:04|61 min|3601|1.5"),
    ("when_i_dream.night", "two ways", "1.30|10.30|1.30 min|1,200|1.200 s"),
    ("when_i_dream.night", "such as 2:00", "soon|off|-90|1:5|1:75|1:30 s|1 30|1h30|1e2|nan|90 ms"),
    ("when_i_dream.night", "such as 2:00", "2h|2:00:00|2-3 min|30 s 1 min|90 or 120"),
    ("when_i_dream.night", "Too long", "9" * 5000),
    ("twenty_dreams.timer", "Mean 1 min?", "1"),
    ("buttons.pass", "GPIO11, or header pin 11", "pin 11|Pin11|GPIO pin 11"),
    ("buttons.pass", "write header pin 29", "29"),
    ("buttons.pass", "2 to 27", "0|1|28|GPIO99"),
    ("buttons.pass", "no free GPIO", "BOARD6|physical pin 41"),
    ("buttons.pass", "GPIO number", "left|-5|5.5|0x11|5, 6|1 7|true"),
    ("buttons.pass", "one value", "[5]|{pin: 5}"),
    ("display.address", "0x3C or 0x3D", "0x27|0x60|3|6 0|0x3C or 0x3D"),
    ("display.driver", "sh1106", "ssd1106|st7735"),
    ("display.rotate", "quarter", "90|270|-90|90°|1|3"),
    ("display.rotate", "0 or 180", "45|left|18 0"),
    ("display.brightness", "0 to 100", "255|101%|0.5|1.0|-1|bright"),
    ("buzzer.kind", "passive, active or none", "piezo|on"),
    ("sound", "on or off", "maybe|2|of"),
    ("board", "waveshare-oled-hat", "hat|oled hat|waveshare 2.23 oled hat|adafruit pioled|zero"),
    ("language", "one of en", "Klingon|xx|xx_GB|../en|en fr"),
    ("country", "two-letter code", "EN|on|Norway|G|44|en_GB"),
]


def nested(path, value):
    return path.replace(".", ":\n  ") + f": {value}\n"


@pytest.mark.parametrize(("path", "field", "meaning", "spellings"), SPELLINGS)
def test_everyday_spellings(read, path, field, meaning, spellings):
    for typed in spellings.split("|"):
        assert read(nested(path, typed)) == (settings_with(**{field: meaning}), ()), typed


@pytest.mark.parametrize(("path", "cure", "spellings"), REFUSALS, ids=lambda text: text[:30])
def test_what_is_ambiguous_or_impossible_is_a_fault(read, path, cure, spellings):
    for typed in spellings.split("|"):
        settings, faults = read(nested(path, typed))
        assert settings == settings_with(), typed
        (fault,) = faults
        assert fault.line == 1 + path.count(".")
        assert fault.text.startswith(path)
        assert typed[0] in "[{" or typed[:20] in fault.text
        assert cure in fault.text
        assert len(fault.text) <= 23 * 3 * 2  # two pages of the panel
