"""The guest's panel: a modelled SSD1306, fed with what the guest's kernel saw on the bus."""

import struct
import time

from device.frame import HEIGHT, WIDTH, is_lit
from tests.fake_bus import FakeI2c, FakePanel

DRAIN = "cat /sys/kernel/debug/panel_bus"
_PLUGGED = "/sys/module/panel_bus/parameters/plugged"


class Panel:
    def __init__(self, machine):
        self._machine = machine
        self._model = FakePanel("ssd1306")
        self._bus = FakeI2c(self._model)

    def look(self, command=DRAIN):
        """Every picture since the last look, the present one last."""
        log = self._machine.run_for_bytes(command)
        frames = [self._model.frame()]
        while len(log) > 1:
            (length,) = struct.unpack_from("<H", log)
            self._bus.write(self._bus.address, log[2 : 2 + length])
            frames.append(self._model.frame())
            log = log[2 + length :]
        assert not self._model.unknown
        return frames

    def comes_to_show(self, frame, within_s):
        deadline = time.monotonic() + within_s
        while frame not in self.look():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True

    def pull_out(self):
        self.look(f"echo N >{_PLUGGED}; {DRAIN}")
        self._model.lose_power()

    def put_back(self):
        self._machine.run(f"echo Y >{_PLUGGED}")


def as_text(frame):
    """The picture in half-block characters, for a failure's message."""
    return "\n".join(
        "".join(" ▀▄█"[is_lit(frame, x, y) + 2 * is_lit(frame, x, y + 1)] for x in range(WIDTH))
        for y in range(0, HEIGHT, 2)
    )
