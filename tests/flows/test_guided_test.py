"""The guided test's questions. tests/process/test_daemon.py takes it with modelled parts."""

import pytest

from device.sim.virtual import NoHardware


@pytest.fixture
def tried(monkeypatch):
    tried = []
    monkeypatch.setattr(NoHardware, "configure", lambda self, settings: tried.append(settings))
    return tried


def test_beeps_count_the_controllers_even_with_the_sound_off(switch_on, tried):
    box = switch_on(config="sound: off").choose("test")
    steps = [(tried[-1].driver, box.sounds)]
    steps += [(box.tap("pass") and tried[-1].driver, box.sounds) for _ in range(3)]
    assert steps == [
        ("ssd1306", ["one"]),
        ("sh1106", ["two"]),
        ("ssd1309", ["three"]),
        ("ssd1306", ["one"]),
    ]
    assert box.tap("correct").sounds == ["step", "one"]


def test_the_answers_are_remembered(switch_on):
    box = switch_on().choose("test").tap("pass", "pass", "correct", "pass", "correct")
    box.tap("pass", "guess", "correct", "pass", "correct", "pass", "correct")
    assert box.text[0] == "All is well"
    settings = box.restart().box.launch.settings
    assert (settings.driver, settings.upside_down) == ("ssd1309", True)
    assert (settings.buzzer_kind, settings.buzzer_active_high) == ("active", False)
    assert not box.box.launch.first_start


def test_leaving_puts_back_what_was_only_tried(switch_on, tried):
    assert switch_on().choose("test").tap("pass").back().screen == "home"
    assert tried[-1].driver == "auto"


def test_a_swapped_button_a_dead_one_and_a_mute_buzzer_are_named(switch_on):
    box = switch_on().choose("test").tap("correct", "correct")
    assert box.tap("correct").text[0] == "That was CORRECT"
    box.tap("pass").wait(31).tap("correct", "correct", "pass", "pass")
    assert "GUESS did not answer. Check GPIO27" in box.read_on() and "GPIO12" in box.read_on()
