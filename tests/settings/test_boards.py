"""One line sets up a ready-made HAT."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.settings.expected import settings_with

BUNDLED = (Path(__file__).parents[2] / "config" / "dreamglass.yaml").read_text(encoding="utf-8")
WAVESHARE = settings_with("waveshare-oled-hat", 21, 20, 16, "sh1106", "spi", upside_down=True)
BONNET = settings_with("adafruit-oled-bonnet", 4, 5, 6, "ssd1306", address=0x3C)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (WAVESHARE, "waveshare-oled-hat|Waveshare OLED HAT|WAVESHARE_OLED_HAT|WaveShareOledHat"),
        (WAVESHARE, "waveshare|Wave share – OLED hat|Waveshare 1.3″ OLED HAT"),
        (BONNET, "adafruit-oled-bonnet|Adafruit OLED Bonnet|adafruit_oled_bonnet|bonnet"),
        (BONNET, "Adafruit 128×64 OLED Bonnet|Adafruit"),
    ],
)
def test_a_board_by_any_spelling(read, meant, spellings):
    for typed in spellings.split("|"):
        assert read(f"board: {typed}") == (meant, ()), typed


@pytest.mark.parametrize("meant", [WAVESHARE, BONNET])
def test_the_defaults_that_a_new_card_spells_out_override_nothing(read, meant):
    assert read(BUNDLED.replace("board: auto", f"board: {meant.board}")) == (meant, ())


@pytest.mark.parametrize(
    "where", ["board: {}\n" + BUNDLED, BUNDLED + "board: {}\n"], ids=["top", "end"]
)
def test_a_line_added_to_a_new_cards_file_is_no_repeat_of_its_auto(read, where):
    assert read(where.format("waveshare")) == (WAVESHARE, ())


def test_a_key_that_differs_from_its_default_overrides_the_board(read):
    text = "buttons: {pass: 27, correct: 22}\nboard: bonnet\ndisplay: {rotate: 180}"
    assert read(text) == (replace(BONNET, pass_pin=27, upside_down=True), ())


def test_a_clash_with_the_board_is_blamed_on_the_key_that_was_changed(read):
    settings, [fault] = read("buzzer: {pin: 21}\nbuttons: {pass: 17}\nboard: waveshare")
    assert (settings, fault.line) == (WAVESHARE, 1)
    assert "PASS and the buzzer would share GPIO21" in fault.text


def test_a_misspelt_board_keeps_the_last_good_one(read):
    settings, [fault] = read(BUNDLED.replace("board: auto", "board: wavshare"), WAVESHARE)
    assert settings == WAVESHARE
    assert "waveshare-oled-hat" in fault.text


@pytest.mark.parametrize("pin", [3, 17])
def test_the_reset_of_a_converted_panel_needs_a_pin_of_its_own(read, pin):
    settings, [fault] = read(f"display: {{i2c_reset: {pin}}}")
    assert settings == settings_with()
    assert fault.text.startswith("display.i2c_reset")
