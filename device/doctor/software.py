"""Checks the libraries, and the rights of the user who runs the box."""

import os
from collections.abc import Iterator
from importlib.util import find_spec

from device.doctor.finding import Finding, fault, note, ok
from device.doctor.machine import SERVICE_USER, Machine
from device.hal import pins
from device.hal.oled import I2C_PORT
from device.hal.sound_cards import chosen_card


def libraries(machine: Machine) -> Iterator[Finding]:
    factory = pins.factory_name()
    if factory != pins.OURS:
        yield note(f"GPIOZERO_PIN_FACTORY chooses the pin library {factory} in place of ours.")
    missing = [
        fault(f"The library {module} is missing.", f"Run sudo apt install python3-{module}.")
        for module in _modules_needed(machine)
        if not _installed(module)
    ]
    yield from missing or [ok("The libraries are installed.")]


def rights(machine: Machine) -> Iterator[Finding]:
    """Judge the service's user if there is one, and otherwise whoever is asking."""
    devices = _devices_needed(machine)
    if any(line.startswith(f"{SERVICE_USER}:") for line in machine.lines("/etc/passwd")):
        who, login = f"The user {SERVICE_USER}", SERVICE_USER
        then = "sudo systemctl restart dreamglass"
        rows = (line.split(":") for line in machine.lines("/etc/group"))
        joined = {row[0] for row in rows if SERVICE_USER in row[-1].split(",")}
        lacking = [group for group in devices if group not in joined]
    else:
        who, login, then = "This user", "$USER", "log in again"
        lacking = [
            group
            for group, pattern in devices.items()
            if not all(os.access(path, os.R_OK | os.W_OK) for path in machine.root.glob(pattern))
        ]
    for group in lacking:
        yield fault(
            f"{who} is not in the group {group}.",
            f"Run sudo usermod -aG {group} {login}, then {then}.",
        )
    if not lacking:
        yield ok(f"{who} has the rights of the groups {', '.join(devices)}.")


def _modules_needed(machine: Machine) -> Iterator[str]:
    yield "luma.oled"
    if machine.settings.bus == "spi":
        yield "spidev"


def _devices_needed(machine: Machine) -> dict[str, str]:
    """The device files that the settings call for, by the group that owns them."""
    devices = {"gpio": "dev/gpiochip*"}
    if machine.settings.bus == "spi":
        devices["spi"] = "dev/spidev0.0"
    else:
        devices["i2c"] = f"dev/i2c-{I2C_PORT}"
    if chosen_card(machine.settings.speaker, machine.root):
        devices["audio"] = "dev/snd/pcm*p"
    return devices


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:  # its parent package is missing too
        return False
