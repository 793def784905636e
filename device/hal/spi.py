"""A panel on SPI, through luma, with its DC and RES wires on gpiozero's outputs."""

from collections.abc import Mapping

from gpiozero import OutputDevice
from luma.core.error import DeviceNotFoundError
from luma.core.interface import serial

from device.hal.oled import RESET_S, NoPanel
from device.settings.model import Settings

_SPI_HZ = 2_000_000  # the SH1106's limit; a whole frame takes 4 ms


class _Gpio:
    """What luma wants of RPi.GPIO, which fails on a Pi 5, done with gpiozero's outputs."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, outputs: Mapping[int, OutputDevice]) -> None:
        self._outputs = outputs

    def setup(self, pin: int, mode: int) -> None:
        pass

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level


class SpiBus:
    where = "SPI"

    def __init__(self, settings: Settings, outputs: Mapping[int, OutputDevice]) -> None:
        try:
            self._spi = serial.spi(
                gpio=_Gpio(outputs),
                gpio_DC=settings.dc_pin,
                gpio_RST=settings.reset_pin,
                bus_speed_hz=_SPI_HZ,
                reset_hold_time=RESET_S,
                reset_release_time=RESET_S,
            )
        except ImportError:
            raise NoPanel(
                "An SPI panel needs spidev. Run sudo apt install python3-spidev."
            ) from None
        except DeviceNotFoundError:
            raise NoPanel(
                "SPI is off. Run sudo raspi-config nonint do_spi 0, then reboot."
            ) from None
        except PermissionError:
            raise NoPanel(
                "No right to use /dev/spidev0.0. Add this user to the group spi."
            ) from None

    def command(self, *codes: int) -> None:
        self._spi.command(*codes)

    def data(self, columns: bytes) -> None:
        self._spi.data(list(columns))

    def is_dark(self) -> None:
        """These panels have no wire to answer on."""

    def close(self) -> None:
        self._spi.cleanup()
