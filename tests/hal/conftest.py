import pytest
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from tests.fake_bus import FakeI2c


@pytest.fixture(autouse=True)
def no_sound_card(monkeypatch):
    """Or the tests would beep in the USB headset of whoever runs them."""
    monkeypatch.setattr("device.hal.speaker.chosen_card", lambda _: None)


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(Device, "pin_factory", factory)
    return factory


@pytest.fixture
def no_factory(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.delenv("GPIOZERO_MOCK_PIN_CLASS", raising=False)


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(panel, address=0x3C, **options):
        bus = FakeI2c(panel, address, **options)
        monkeypatch.setattr(smbus2, "SMBus", bus.SMBus)
        return bus

    return plug_in
