"""Choosing the pin library and the chip."""

import fcntl
import sys
from functools import partial
from pathlib import Path

import pytest
from gpiozero import Device, PinUnknownPi

from device.common.fault import CannotRun
from device.hal import chip
from device.hal import pins as gpio
from device.hal.pins import choose_factory
from tests.fake_chips import FakeChips


@pytest.fixture
def chips(monkeypatch, tmp_path):
    def chips(labels):
        monkeypatch.setattr(fcntl, "ioctl", FakeChips(tmp_path, labels).ioctl)

    return chips


@pytest.mark.parametrize(
    ("labels", "number"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(chips, tmp_path, labels, number):
    chips(labels)
    assert chip.header_chip(tmp_path).name == f"gpiochip{number}"


def test_a_laptops_chip_is_not_taken_for_the_header(chips, tmp_path):
    chips({0: "INT34BB:00"})
    with pytest.raises(CannotRun, match="dreamglass sim"):
        chip.header_chip(tmp_path)


def test_a_chip_that_may_not_be_opened_names_the_group(monkeypatch, chips, tmp_path):
    def refuse(*_, **__):
        raise PermissionError

    chips({0: "pinctrl-rp1"})
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(CannotRun, match="group gpio"):
        chip.header_chip(tmp_path)


def test_another_factory_is_gpiozeros_to_choose(monkeypatch, no_factory):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", "mockchargingpin")
    choose_factory()
    assert Device.pin_factory.pin_class.__name__ == "MockChargingPin"


def test_a_missing_pin_library_is_no_reason_to_fall_back(monkeypatch, no_factory):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(CannotRun, match=r"lgpio cannot start.*Unset GPIOZERO_PIN_FACTORY"):
        choose_factory()


def test_an_unknown_factory_is_explained(monkeypatch, no_factory):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    with pytest.raises(CannotRun, match=r"mokc.*Unset GPIOZERO_PIN_FACTORY"):
        choose_factory()


def test_a_factory_that_is_already_set_is_kept_and_logged(monkeypatch, pins, caplog):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    caplog.set_level("INFO")
    choose_factory()
    assert Device.pin_factory is pins
    assert "MockFactory" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="it needs epoll")
@pytest.mark.parametrize("booting", [True, False])
def test_a_late_chip_is_waited_for_only_where_it_may_come(monkeypatch, no_factory, booting):
    refusals = [CannotRun("no chip"), CannotRun("no right")]

    def header_chip():
        if refusals:
            raise refusals.pop(0)
        return Path("/dev/gpiochip0")

    monkeypatch.setattr(gpio, "header_chip", header_chip)
    monkeypatch.setattr(gpio, "_LOOK_AGAIN_S", 0)
    monkeypatch.setattr(gpio, "pi_model", lambda: "Raspberry Pi" if booting else None)
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    if booting:
        choose_factory()
        assert Device.pin_factory.chip.name == "gpiochip0"
    else:
        with pytest.raises(CannotRun, match="no chip"):
            choose_factory()


def test_a_chip_that_never_comes_is_given_up(monkeypatch, no_factory, tmp_path):
    monkeypatch.setattr(gpio, "header_chip", partial(chip.header_chip, tmp_path))
    monkeypatch.setattr(gpio, "LATE_S", 0.01)
    monkeypatch.setenv("NOTIFY_SOCKET", "@systemd")
    with pytest.raises(CannotRun, match="no Raspberry Pi GPIO chip"):
        choose_factory()


@pytest.mark.parametrize(
    ("error", "cause"),
    [(PinUnknownPi("no revision"), "no revision"), (OSError("no irq"), "no irq")],
)
def test_only_a_busy_pin_is_called_busy(monkeypatch, pins, error, cause):
    def fail():
        raise error

    monkeypatch.setattr(pins, "_get_board_info", fail)
    with pytest.raises(CannotRun, match=cause) as refusal:
        gpio.open_output(12, "buzzer.pin")
    assert "busy" not in str(refusal.value)
