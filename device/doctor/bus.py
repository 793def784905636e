"""Checks the panel's bus and who answers on it. It sends addresses, and never a byte of data."""

import errno
import re
from collections.abc import Iterator

import smbus2

from device.doctor.finding import Finding, fault, note, ok
from device.doctor.machine import BOOT_CONFIG, Machine
from device.hal.oled import ADDRESSES, I2C_PORT
from device.settings.boards import WAVESHARE, could_be_a_hat
from device.settings.model import Settings

FAST_HZ = 400_000

_DEVICE = f"/dev/i2c-{I2C_PORT}"
_ADAPTER = f"/sys/bus/i2c/devices/i2c-{I2C_PORT}"
_ALL_ADDRESSES = range(0x08, 0x78)
# An empty write can corrupt some EEPROMs, so their addresses are read instead, as i2cdetect does.
_EEPROMS = {*range(0x30, 0x38), *range(0x50, 0x60)}
_WIRES = "VCC to pin 1, SDA to pin 3, SCL to pin 5 and GND to pin 9"


def panel_bus(machine: Machine) -> Iterator[Finding]:
    if machine.settings.bus == "spi":
        yield from _spi(machine)
    elif machine.path(_DEVICE).exists():
        yield _speed(machine)
        yield from _answers(machine)
    elif machine.path(_ADAPTER).exists():
        yield fault(
            f"I2C is on, but {_DEVICE} is missing.",
            "Run sudo modprobe i2c-dev, and add a line i2c-dev to /etc/modules.",
        )
    else:
        yield _bus_is_off(machine, "I2C", "i2c_arm")


def shutdown_overlay(machine: Machine) -> Iterator[Finding]:
    on_clock_line = re.compile(r"dtoverlay=gpio-shutdown\b(?!.*gpio_pin=(?!3\b))")
    if machine.settings.bus == "i2c" and any(map(on_clock_line.match, machine.boot_lines())):
        yield fault(
            "The gpio-shutdown overlay takes GPIO3, the panel's clock line.",
            f"Remove it from {BOOT_CONFIG} or give it another gpio_pin, then reboot.",
        )


def _spi(machine: Machine) -> Iterator[Finding]:
    if machine.path("/dev/spidev0.0").exists():
        yield ok("SPI is on.")
        yield note(
            "An SPI panel cannot answer, so its wires cannot be checked.",
            "If it stays dark, compare them with hardware.md, or press a HAT fully home.",
        )
    else:
        yield _bus_is_off(machine, "SPI", "spi")


def _bus_is_off(machine: Machine, name: str, parameter: str) -> Finding:
    line = f"dtparam={parameter}=on"
    if line in machine.boot_lines():
        return fault(
            f"{name} is off, though {BOOT_CONFIG} has {line}.",
            "Reboot. If it is still off, move that line under [all].",
        )
    return fault(f"{name} is off.", f"Add {line} under [all] in {BOOT_CONFIG}, then reboot.")


def _speed(machine: Machine) -> Finding:
    try:
        hz = int.from_bytes(machine.path(f"{_ADAPTER}/of_node/clock-frequency").read_bytes())
    except OSError:
        return ok("I2C is on.")
    text = f"I2C is on, at {hz // 1000} kHz."
    cure = f"set dtparam=i2c_arm_baudrate={FAST_HZ} under [all] in {BOOT_CONFIG}, then reboot."
    if hz < FAST_HZ:
        return note(text, f"For a quicker panel, {cure}")
    if hz > FAST_HZ:
        return note(text, f"That is more than panels are made for. If it drops out, {cure}")
    return ok(text)


def _answers(machine: Machine) -> Iterator[Finding]:
    try:
        answering, held = _scan()
    except PermissionError:
        yield note(f"This user may not look at {_DEVICE}.", "Run sudo dreamglass doctor.")
        return
    except TimeoutError:
        yield fault("The I2C bus is stuck.", f"Look for a short, and check the wires: {_WIRES}.")
        return

    named = machine.settings.address
    wanted = ADDRESSES if named is None else (named,)
    if len(answering) == len(_ALL_ADDRESSES):
        yield fault("Every I2C address answers, so SDA is held low.", f"Check the wires: {_WIRES}.")
        return
    if panel := next((address for address in wanted if address in answering), None):
        yield ok(f"A panel answers at {_hex(panel)}.")
    elif taken := [address for address in wanted if address in held]:
        yield fault(
            f"A kernel driver holds the panel at {_hex(*taken)}.",
            f"Remove its dtoverlay line, such as ssd1306, from {BOOT_CONFIG}, then reboot.",
        )
    elif panel := next((address for address in ADDRESSES if address in answering), None):
        yield fault(
            f"Nothing answers at {_hex(*wanted)}, but a panel does at {_hex(panel)}.",
            "Set display.address to auto in the config.",
        )
    else:
        yield fault(f"No panel answers at {_hex(*wanted)}.", f"Check its wires: {_WIRES}.")
        yield from _other_causes(machine.settings)
    if others := [address for address in answering if address != panel]:
        yield note(f"Something else answers at {_hex(*others)}.")


def _other_causes(settings: Settings) -> Iterator[Finding]:
    if could_be_a_hat(settings):
        yield note(f"Waveshare's OLED HAT is on SPI. For that, set board to {WAVESHARE}.")
    if settings.i2c_reset_pin is None:
        yield note("A 7-pin panel that was converted to I2C needs display.i2c_reset, and its wire.")
    yield note(
        "A panel that works on an Arduino but not here may be one that never acknowledges.",
        "Linux cannot drive those on I2C. Use SPI if it has seven pins, or another panel.",
    )


def _scan() -> tuple[list[int], list[int]]:
    """The addresses that answer, and those that a kernel driver holds."""
    answering, held = [], []
    with smbus2.SMBus(I2C_PORT) as bus:
        for address in _ALL_ADDRESSES:
            try:
                (bus.read_byte if address in _EEPROMS else bus.write_quick)(address)
            except TimeoutError:
                raise  # every other address would take as long
            except OSError as error:
                if error.errno == errno.EBUSY:
                    held.append(address)
            else:
                answering.append(address)
    return answering, held


def _hex(*addresses: int) -> str:
    return ", ".join(f"0x{address:02X}" for address in addresses)
