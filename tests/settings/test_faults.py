"""What a builder is told, and what the box starts on meanwhile."""

from dataclasses import replace

import pytest

from device.settings.reader import MAX_BYTES, MAX_FAULTS, read_config
from tests.settings.expected import GAME_KEYS, settings_with

LAST_GOOD = settings_with(
    driver="ssd1309", upside_down=True, night_s=60, players=("Di",), sound=False
)


def told(faults):
    return [(fault.line, fault.text) for fault in faults]


def test_good_settings_hold_faulty_ones_fall_back_and_omitted_ones_reset(read):
    settings, faults = read("display:\n  driver: sh1106\n  rotate: 90\n", LAST_GOOD)
    assert settings == settings_with(driver="sh1106", upside_down=True)
    assert [str(fault) for fault in faults] == [
        "dreamglass.yaml line 3: display.rotate: 90. No quarter turns. Write 0 or 180."
    ]


def test_a_misspelt_key_keeps_the_setting_that_it_probably_meant(read):
    settings, faults = read("display:\n  driver: sh1106\n  rotat: 2\n", LAST_GOOD)
    assert settings == settings_with(driver="sh1106", upside_down=True)
    assert told(faults) == [(3, "display.rotat: 2. Unknown key. Did you mean rotate?")]

    settings, faults = read("dispaly:\n  driver: sh1106\n", LAST_GOOD)
    assert settings == settings_with(driver="ssd1309", upside_down=True)
    assert told(faults) == [(1, "dispaly. Unknown key. Did you mean display?")]


def test_every_fault_comes_at_once_in_line_order(read):
    text = "buttons:\n  pass: 22\nplayers:\n  - Ana\n  - ANA\nsound: on\nsound: off\nwifi: home"
    assert told(read(text).faults) == [
        (2, "buttons.pass: 22. PASS and CORRECT would share GPIO22. Move one."),
        (3, "players. ANA is the same name as Ana. Change one."),
        (7, "sound: off. Repeats line 6. Keep only one."),
        (8, "wifi: home. Unknown key. Remove it."),
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("night: 90", 1, "night: 90. Indent it under when_i_dream."),
        ("# display:\n  rotate: 180", 2, "Indent it under display."),
        ("buttons:\n  pass: 17\n  volume: 5", 3, "Indent it under speaker"),
        ("speaker:\n  volume: 70\n  sound: off", 3, "Take away its indent."),
        ("when_i_dream:\n  timer: 90", 2, "or use night or clue_clock"),
        ("buzzer:\n  type: active", 2, "Use pin, kind or active_high."),
        ("buzzer:\n  active_low: true", 2, "with the opposite value"),
        ("buttons:\n  left: 5", 2, "Use pass, guess or correct."),
        ("buttons: [5, 6, 13]", 1, "for pass, guess or correct"),
        ("when_i_dream: 90", 1, "for night or clue_clock"),
        ("display:\n  rotate 180", 2, "rotate 180. Write key: value"),
        ("display: {rotate: 0}\nDisplay: {Rotate: 180}", 2, "Repeats line 1"),
        ("display:\nrotate: 180", 2, "Indent it under display."),
        ("players: [Ana, &Ben]", 1, "quotes"),
        ("players: [Ana, !Ben ]", 1, "quotes"),
        ("just some words", 1, "Write key: value"),
        ("players: [Zoë, ZOE\u0308]", 1, "same name as Zoë"),
        ("players: [O'Neil, O’Neil]", 1, "same name as O'Neil"),
        ("players: [Ana, " + "x" * 25 + "]", 1, "24 characters"),
        ("players: [Ana, '']", 1, "is no name"),
        ('players: ["A\\u202ena"]', 1, "A?na"),
        ("players: Ana Ben Cy", 1, "One name or more?"),
        ("players: Ana, Ben & Cy", 1, "Is & part of a name?"),
        ("players:\n  - Ana, Ben\n  - Cy", 1, "One name or more?"),
        ("players: [Ana, Ben\n  Cy, Di]", 1, "comma is missing"),
        ("players: Ana, Ben]", 1, "like [Ana, Ben]"),
        ("players: [“Ana, Ben]", 1, "Check its quotes"),
        ("players: Ana, Player #2, Cy", 1, "name with # in quotes"),
        ("players: Ana, Ben ; the kids", 1, "like [Ana, Ben]"),
        ("players: 4", 1, "like [Ana, Ben]"),
        ("players:\n  - name: Ana", 1, "like [Ana, Ben]"),
    ],
)
def test_a_fault_names_its_line_and_its_cure(read, text, line, words):
    settings, (fault,) = read(text)
    assert settings == settings_with()
    assert fault.line == line
    assert words in fault.text


def runaway_aliases():
    rows = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 30)]
    return "\n".join(["k0: &k0 [x]", *rows])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("display:\n  driver: sh1106\nplayers: [Ana, Ben\n", 3, "Close the ["),
        ("players: [Ana, Ben\n\nwhen_i_dream:\n  night: 90\n", 1, "Close the ["),
        ("sound: on\ndisplay: {rotate: 0\nplayers: [Ana]\n", 2, "Close the {"),
        ('players: ["Ana, Ben]\nsound: on\n', 1, "Close the quotes"),
        ("display\n  driver: sh1106\n", 1, "colon is missing"),
        ("display:\n  driver sh1106\n  rotate: 0\n", 2, "colon is missing"),
        ("display:\n  driver: sh1106\n  rotate 0\nsound: on", 3, "colon is missing"),
        ("display: driver: sh1106", 1, "colons"),
        ("players: [Ben]\n  - Ana\n", 2, "indent"),
        ("players:\nAna\nsound off\n", 3, "colon is missing"),
        ("players: [Ana, @ben]", 1, "quotes"),
        ("[display]\nrotate = 180\nsound: on", 1, "colon is missing"),
        ("display:\n  driver = sh1106\n  bus = spi\n  rotate: 0", 2, "colon is missing"),
        ("players: &me [*me]", 1, "write the values out"),
        ('players: ["\\UFFFFFFFF"]', 1, "backslash"),
        ("sound: on\nplayers: " + "[" * 100 + "]" * 100, 2, "past 20 levels"),
        ("players: " + "[" * 100_000, 1, "players: [[["),
        ("".join(f"key{n}: 1\n" for n in range(MAX_FAULTS + 1)), 1, "Over 100 faults"),
        ("players: [Zoë]".encode("cp1252"), None, "Save it as UTF-8"),
        ("sound: on".encode("utf-16"), None, "Save it as UTF-8"),
        (runaway_aliases(), 1, "write the values out"),
        ("#" * (MAX_BYTES + 1), None, "too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_parsed_leaves_the_last_good_settings(read, text, line, words):
    settings, (fault,) = read(text, LAST_GOOD)
    assert settings == LAST_GOOD
    assert fault.line == line
    assert words in fault.text


def test_a_missing_file_is_a_fault(tmp_path):
    settings, (fault,) = read_config(tmp_path / "gone.yaml", LAST_GOOD, GAME_KEYS)
    assert settings == LAST_GOOD
    assert str(fault).startswith("gone.yaml: No such file.")


def test_buttons_may_swap_and_unused_parts_free_their_pins(read):
    assert read("buttons: {pass: 22, correct: 17}").faults == ()
    assert read("buttons: {pass: 12, guess: 24, correct: 10}\nbuzzer: none").faults == ()
    assert read("buttons: {pass: 2}\ndisplay: {bus: spi}").faults == ()


def test_a_pin_that_the_bus_needs_moves_and_the_bus_stays(read):
    settings, faults = read("display: {bus: spi}\nbuttons: {pass: 10, guess: 5}")
    assert settings == settings_with(bus="spi", guess_pin=5)
    assert told(faults) == [(2, "buttons.pass: 10. The SPI bus needs GPIO10. Use another pin.")]
    assert "I2C bus needs GPIO3" in read("buzzer: {pin: 3}").faults[0].text


def test_a_fallback_never_lands_on_a_pin_that_is_now_taken(read):
    settings, faults = read("buttons:\n  pass: left\n  guess: 17")
    assert settings == settings_with()
    assert [fault.line for fault in faults] == [2]


def test_half_of_a_swap_goes_back_to_the_whole(read):
    swapped = settings_with(pass_pin=22, correct_pin=17)
    settings, faults = read("buttons: {pass: 22}\nsound: off", swapped)
    assert settings == replace(swapped, sound=False)
    assert len(faults) == 1
