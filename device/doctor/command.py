"""Runs the doctor on the settings that the box would start with."""

from pathlib import Path

from device.doctor import doctor
from device.launch import take_config
from device.session.memory import Memory
from device.store.archive import read_notes
from device.store.model import Contents


def examine(config: Path, data: Path) -> int:
    memory = Memory(Contents(read_notes(data)), keep=lambda name, value: None)
    faults = take_config(config, memory)
    return doctor(memory.settings, faults, config, data)
