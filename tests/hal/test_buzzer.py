import pytest
from gpiozero.pins.mock import MockPin, MockPWMPin

from device.hal import buzzer as buzzer_module
from device.hal.buzzer import Buzzer
from device.settings.model import Settings
from device.sounds import Note
from tests.hal.watch import Watch

TWO_NOTES = (Note(2000, 0), Note(0, 0), Note(3000, 0))
LONG_NOTE = (Note(2500, 60),)


@pytest.fixture
def heard(pins):
    """Each level written to the pin, with the pitch of its PWM."""
    watch = Watch()

    class Pin(MockPWMPin):
        def _set_state(self, value):
            super()._set_state(value)
            watch((value, self.frequency))

    pins.pin_class = Pin
    return watch


@pytest.fixture
def start(heard):
    started = []

    def start(**settings):
        started.append(Buzzer(Settings(**settings)))
        started[-1].open()
        heard.seen.clear()
        return started[-1]

    yield start
    for buzzer in started:
        buzzer.close()


@pytest.mark.parametrize(
    ("kind", "active_high", "trace"),
    [
        ("passive", True, [(0.5, 2000), (0, None), (0.5, 3000), (0, None)]),
        ("passive", False, [(0.5, 2000), (1, None), (0.5, 3000), (1, None)]),
        ("active", True, [(1, None), (0, None), (1, None), (0, None)]),
        ("active", False, [(0, None), (1, None), (0, None), (1, None)]),
    ],
)
def test_each_kind_plays_a_tune_and_ends_idle(start, pins, heard, kind, active_high, trace):
    buzzer = start(buzzer_kind=kind, buzzer_active_high=active_high)
    assert pins.pin(12).state == (not active_high)
    buzzer.play(TWO_NOTES)
    heard.until(lambda: heard.seen == trace)


def test_the_first_note_sounds_before_play_returns(start, heard):
    start().play(LONG_NOTE)
    assert heard.seen == [(0.5, 2500)]


def test_a_new_tune_cuts_off_what_sounds_and_what_waits(start, heard):
    buzzer = start()
    buzzer.play(LONG_NOTE)
    buzzer.play(LONG_NOTE, wait=True)
    buzzer.play(TWO_NOTES)
    heard.until(lambda: len(heard.seen) == 5)
    assert [hz for _, hz in heard.seen] == [2500, 2000, None, 3000, None]


def test_a_waiting_tune_follows_after_a_rest(monkeypatch, start, heard):
    monkeypatch.setattr(buzzer_module, "BETWEEN_TUNES", Note(0, 0))
    buzzer = start()
    buzzer.play(TWO_NOTES)
    buzzer.play(LONG_NOTE, wait=True)
    heard.until(lambda: len(heard.seen) == 5)
    assert [hz for _, hz in heard.seen] == [2000, None, 3000, None, 2500]


def test_kind_and_polarity_change_live(start, heard):
    buzzer = start()
    buzzer.play(LONG_NOTE)
    buzzer.configure(Settings(buzzer_kind="active", buzzer_active_high=False))
    buzzer.play(LONG_NOTE)
    assert heard.seen == [(0.5, 2500), (1, None), (0, None)]


def test_another_setting_does_not_cut_a_tune(start, heard):
    buzzer = start()
    buzzer.play(LONG_NOTE)
    buzzer.configure(Settings(driver="sh1106"))
    assert heard.seen == [(0.5, 2500)]


def test_no_buzzer_claims_no_pin_until_one_is_chosen(start, pins):
    buzzer = start(buzzer_kind="none")
    buzzer.play(LONG_NOTE)
    assert not pins.pins
    buzzer.configure(Settings())
    buzzer.play(LONG_NOTE)
    assert pins.pin(12).frequency == 2500


def test_a_pin_without_pwm_keeps_the_rhythm(start, pins):
    pins.pin_class = MockPin
    buzzer = start()
    buzzer.play(LONG_NOTE)
    buzzer.play(())
    assert [state for _, state in pins.pin(12).states] == [False, True, False]


def test_a_failing_pin_is_logged_once_and_never_raises(start, pins, caplog):
    buzzer = start()
    pins.pin(12).function = "input"
    buzzer.play(LONG_NOTE)
    buzzer.play(LONG_NOTE)
    assert len(caplog.records) == 1
