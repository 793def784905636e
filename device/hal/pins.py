"""Chooses gpiozero's pin factory and claims pins, with a plain reason when it cannot."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gpiozero import Device, Factory, GPIOPinInUse, OutputDevice
from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.common.fault import CannotRun
from device.hal import LATE_S
from device.hal.chip import header_chip
from device.hal.date import pi_model
from device.hal.factory import KernelFactory

log = logging.getLogger(__name__)

OURS = "kernel"  # the factory in factory.py
_LOOK_AGAIN_S = 0.1


def factory_name() -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or OURS


def choose_factory() -> None:
    """Set `Device.pin_factory`. Left alone, gpiozero takes one that polls."""
    name = factory_name()
    try:
        Device.pin_factory = Device.pin_factory or _factory(name)
    except CannotRun:
        raise
    except Exception as error:  # each pin library has errors of its own
        cure = "Run dreamglass doctor" if name == OURS else "Unset GPIOZERO_PIN_FACTORY"
        raise CannotRun(f"The pin library {name} cannot start ({_line(error)}). {cure}.") from None
    log.info("Pins through %s", type(Device.pin_factory).__name__)


@contextmanager
def claiming(pin: int, setting: str) -> Iterator[None]:
    """Turn a failure to open this pin into its cause and cure."""
    try:
        yield
    except Exception as error:
        # Not every pin library's errors have a number, but they say "busy" as the kernel does.
        if isinstance(error, GPIOPinInUse) or "busy" in str(error):
            raise CannotRun(
                f"GPIO{pin} is busy. Stop what holds it (for the service: sudo systemctl stop "
                f"dreamglass), or change {setting} in the config."
            ) from None
        raise CannotRun(
            f"GPIO{pin} cannot be used ({_line(error)}). Run dreamglass doctor, or change "
            f"{setting} in the config."
        ) from None


def open_output(pin: int, setting: str, *, active_high: bool = True) -> OutputDevice:
    """It starts switched off."""
    with claiming(pin, setting):
        return OutputDevice(pin, active_high=active_high)


def _factory(name: str) -> Factory:
    if name == OURS:
        return KernelFactory(_await_chip())
    if name == "mock" and "GPIOZERO_MOCK_PIN_CLASS" not in os.environ:
        return MockFactory(pin_class=MockPWMPin)  # as every pin of a real Pi can do PWM
    Device.ensure_pin_factory()
    return Device.pin_factory


def _await_chip() -> Path:
    """The service starts early in the boot, when the chip or our right to it may be yet to come."""
    may_come = "NOTIFY_SOCKET" in os.environ or pi_model() is not None
    give_up_at = time.monotonic() + LATE_S
    while True:
        try:
            chip = header_chip()
        except CannotRun:
            if not may_come or time.monotonic() >= give_up_at:
                raise
            time.sleep(_LOOK_AGAIN_S)
        else:
            log.info("The header is %s", chip)
            return chip


def _line(error: Exception) -> str:
    return " ".join(str(error).split()).strip("'") or type(error).__name__
