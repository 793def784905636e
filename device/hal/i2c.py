"""A panel on I2C. This goes straight to smbus2, the library beneath luma, which loads quickly."""

import time
from typing import Any

import smbus2

from device.hal.oled import ADDRESSES, I2C_PORT, NOP, RESET_S, STATUS_DARK, NoPanel
from device.settings.model import Settings

_COMMANDS, _DATA = 0x00, 0x40  # the control byte that opens each message


class I2cBus:
    def __init__(self, address: int) -> None:
        self.where = f"I2C at 0x{address:02X}"
        self._address = address
        try:
            self._smbus = smbus2.SMBus(I2C_PORT)
        except FileNotFoundError:
            raise NoPanel(
                "I2C is off. Run sudo raspi-config nonint do_i2c 0, then reboot."
            ) from None
        except PermissionError:
            raise NoPanel(
                f"No right to use /dev/i2c-{I2C_PORT}. Add this user to the group i2c."
            ) from None

    def command(self, *codes: int) -> None:
        self._smbus.write_i2c_block_data(self._address, _COMMANDS, list(codes))

    def data(self, columns: bytes) -> None:
        self._smbus.i2c_rdwr(smbus2.i2c_msg.write(self._address, [_DATA, *columns]))

    def is_dark(self) -> bool | None:
        try:
            return bool(self._smbus.read_byte_data(self._address, _COMMANDS) & STATUS_DARK)
        except Exception:
            return None

    def close(self) -> None:
        self._smbus.close()


def open_i2c(settings: Settings, reset: Any = None) -> I2cBus:
    """Open the first address at which something takes a command. `reset` is the output on RES."""
    if reset is not None:
        for level in 0, 1:
            reset.value = level
            time.sleep(RESET_S)
    addresses = ADDRESSES if settings.address is None else (settings.address,)
    for address in addresses:
        bus = I2cBus(address)
        try:
            bus.command(NOP)
        except OSError:
            bus.close()
        else:
            return bus
    tried = " or ".join(f"0x{address:02X}" for address in addresses)
    also = "" if settings.address is None else ", or set display.address to auto"
    raise NoPanel(f"No panel answers on I2C at {tried}. Check its four wires{also}.")
