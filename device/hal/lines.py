"""One GPIO line, held through the kernel's character device (linux/gpio.h, version 2).

No library does this for us. lgpio polls, 1,300 times a second and for ever, and libgpiod's
bindings differ entirely between Bookworm and Trixie.
"""

import fcntl
import os
import struct
from enum import IntFlag
from pathlib import Path

CONSUMER = "dreamglass"  # the name under which other programs see our lines held

_SET_VALUES = 0xC010B40F
_GET_VALUES = 0xC010B40E
_SET_CONFIG = 0xC110B40D
_GET_LINE = 0xC250B407

_VALUES = struct.Struct("=Q Q")  # levels, mask
_CONFIG = struct.Struct("=Q I 20x I 4x Q Q 216x")  # flags, count; an attribute's id, value, mask
_REQUEST = struct.Struct("=I 252x 32s 272s I I 20x i")  # line, consumer, config, count, queue, fd
_EVENT = struct.Struct("=Q I 36x")  # nanoseconds on the monotonic clock, kind
_OUTPUT_VALUES = 2
_ROSE = 1
_QUEUED_EVENTS = 256  # the kernel's usual 16 are less than the chatter of one press


class Mode(IntFlag):
    INPUT = 1 << 2
    OUTPUT = 1 << 3
    RISING = 1 << 4
    FALLING = 1 << 5
    PULL_UP = 1 << 8
    PULL_DOWN = 1 << 9
    NO_PULL = 1 << 10


class GpioLine:
    """Every call raises OSError when the kernel refuses, with EBUSY for a line that is held."""

    def __init__(self, chip: Path, number: int, mode: Mode, level: bool) -> None:
        config = _config(mode, level)
        request = _REQUEST.pack(number, CONSUMER.encode(), config, 1, _QUEUED_EVENTS, 0)
        with chip.open("r+b", buffering=0) as file:
            self.fd: int = _REQUEST.unpack(fcntl.ioctl(file, _GET_LINE, request))[-1]
        os.set_blocking(self.fd, False)

    def configure(self, mode: Mode, level: bool) -> None:
        fcntl.ioctl(self.fd, _SET_CONFIG, _config(mode, level))

    def read(self) -> bool:
        levels, _ = _VALUES.unpack(fcntl.ioctl(self.fd, _GET_VALUES, _VALUES.pack(0, 1)))
        return bool(levels & 1)

    def write(self, level: bool) -> None:
        fcntl.ioctl(self.fd, _SET_VALUES, _VALUES.pack(level, 1))

    def take_edges(self) -> list[tuple[float, bool]]:
        """The time and new level of each edge that the kernel has queued."""
        try:
            events = os.read(self.fd, _EVENT.size * _QUEUED_EVENTS)
        except BlockingIOError:
            return []
        return [(ns / 1e9, kind == _ROSE) for ns, kind in _EVENT.iter_unpack(events)]

    def close(self) -> None:
        os.close(self.fd)


def _config(mode: Mode, level: bool) -> bytes:
    if Mode.OUTPUT in mode:
        return _CONFIG.pack(mode, 1, _OUTPUT_VALUES, level, 1)
    return _CONFIG.pack(mode, 0, 0, 0, 0)
