"""What the SSD1306, SSD1309 and SH1106 have in common, and the one way they differ.

All three are written a page at a time, which is the only way an SH1106 knows. A panel driven
as the wrong controller is therefore just two columns out, and the guided test can be read on it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Protocol

from device.common.frame import WIDTH, Frame

I2C_PORT = 1
ADDRESSES = (0x3C, 0x3D)
RESET_S = 0.001  # how long RES is held low, and then how long the panel needs

DISPLAY_OFF = 0xAE
DISPLAY_ON = 0xAF
CONTRAST = 0x81
NOP = 0xE3
PAGE_ADDRESSING = (0x20, 0x02)  # to an SH1106, nothing and then a harmless column number
MIRRORED = 0xA1  # as in each init sequence; an SSD1306 applies it as the columns arrive
STATUS_DARK = 0x40

# Starting a run costs seven bytes on I2C, so a gap of up to seven is cheaper to send than skip.
_RUN = re.compile(rb"[^\x00](?:\x00{0,7}[^\x00])*")
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class NoPanel(Exception):
    """No panel can be reached. The message is one line, with the cause and the cure."""


class PanelBus(Protocol):
    """A way to one panel. Writing to a panel that has gone raises."""

    where: str  # such as "I2C at 0x3C"

    def command(self, *codes: int) -> None: ...

    def data(self, columns: bytes) -> None: ...

    def is_dark(self) -> bool | None:
        """What the panel's status byte says, or None if it cannot be read."""

    def close(self) -> None: ...


@cache  # luma's exit hook keeps every device that was ever made, at 320 KB each
def init_commands(controller: str) -> bytes:
    """luma's init sequence, less what would blank, clear or dim a panel that is lit.

    luma is slow to import. It loads here, so that the first frame can be on the bus meanwhile.
    """
    from luma.core.interface import serial
    from luma.oled import device as controllers

    commands = bytearray()

    class Recorder(getattr(controllers, controller)):  # type: ignore[misc]
        def command(self, *codes: int) -> None:
            commands.extend(codes)

        def _left_to_the_painter(self, *_: object) -> None:
            pass

        contrast = clear = show = cleanup = _left_to_the_painter

    Recorder(serial.noop())
    return bytes(commands).removeprefix(bytes([DISPLAY_OFF]))


def move_to(controller: str, page: int, x: int) -> tuple[int, int, int]:
    """The commands that make the next data land at this place in the picture."""
    column = x + 2 if controller == "sh1106" else x  # its glass is centred on 132 columns
    return 0xB0 | page, column & 0x0F, 0x10 | column >> 4


def changed_runs(old: bytes, new: bytes) -> Iterator[tuple[int, int]]:
    """The spans of a page that are cheapest to send to turn `old` into `new`."""
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
    return (run.span() for run in _RUN.finditer(difference))


def turned(frame: Frame) -> Frame:
    """The picture, upside down."""
    return frame[::-1].translate(_BITS_REVERSED)
