"""The masked dreamer can hear. The real buzzer driver runs here, on a mock pin and virtual time."""

from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.hal import buzzer as driver
from device.settings.model import Settings
from device.sim.virtual import NoHardware
from tests.hands import DREAM


@pytest.fixture
def pin_trace(switch_on, monkeypatch):
    """Play a night with every card on one key. Returns (time, level, hertz) for each pin change."""

    def trace_night(key, kind, config, cards):
        trace, clock = [], SimpleNamespace(now=0.0)

        class Pin(MockPWMPin):
            def _set_state(self, value):
                super()._set_state(value)
                trace.append((clock.now, value, self.frequency))

        def run_until(now):
            while buzzer._note_ends_at is not None and buzzer._note_ends_at <= now:
                clock.now = buzzer._note_ends_at
                buzzer._next_note()
            clock.now = now

        def play(_, tune, wait=False):
            run_until(box.box.session.now)
            buzzer.play(tune, wait=wait)

        monkeypatch.setattr(Device, "pin_factory", MockFactory(pin_class=Pin))
        monkeypatch.setattr(driver, "time", SimpleNamespace(monotonic=lambda: clock.now))
        monkeypatch.setattr(NoHardware, "play", play)
        buzzer = driver.Buzzer(Settings(buzzer_kind=kind))
        buzzer._claim()
        box = switch_on(DREAM, config=f"when_i_dream: {{night: 35, {config}}}", cards=cards)
        box.go_to("night").tap(key, key, "pass+correct", key).undo().menu("resume").go_to("night")
        box.wait(box.clock - 0.5).tap(key, key).wait(1).tap(key)
        assert box.tap("guess").screen.startswith("retell")
        run_until(box.box.now + 5)
        buzzer.close()
        Device.pin_factory.close()
        return trace

    return trace_night


@pytest.mark.parametrize("cards", ["table", "box"])
@pytest.mark.parametrize("kind", ["passive", "active"])
def test_right_wrong_and_passed_make_the_same_trace_on_the_pin(pin_trace, kind, cards):
    right, wrong, passed = (pin_trace(key, kind, "", cards) for key in ("correct", "guess", "pass"))
    assert len(right) > 50
    assert right == wrong == passed


def test_so_do_right_and_wrong_with_the_clue_clock(pin_trace):
    right, wrong = (
        pin_trace(key, "passive", "clue_clock: on", "table") for key in ("correct", "guess")
    )
    assert right == wrong
