"""The guest's panel: a modelled controller, fed with what was written to its bus."""

import time

from device.common.frame import HEIGHT, WIDTH, is_lit
from tests.fake_bus import FakeI2c, FakePanel

_IGNORED = {0x20, 0x8D}  # an SSD1306's commands, which luma sends to an SH1106 too


class Panel:
    """`drain` returns the writes on its bus since the last call."""

    def __init__(self, drain, controller="ssd1306", *, upside_down=False):
        self._drain = drain
        self._model = FakePanel(controller, upside_down=upside_down)
        self._bus = FakeI2c(self._model)

    def look(self):
        """Every picture since the last look, the present one last."""
        frames = [self._model.frame()]
        for message in self._drain():
            self._bus.write(self._bus.address, message)
            frames.append(self._model.frame())
        assert set(self._model.unknown) <= _IGNORED, self._model.unknown
        return frames

    def comes_to_show(self, frame, within_s, part=slice(None)):
        deadline = time.monotonic() + within_s
        while frame[part] not in (seen[part] for seen in self.look()):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True

    def lose_power(self):
        self.look()
        self._model.lose_power()


def as_text(frame):
    """The picture in half-block characters, for a failure's message."""
    return "\n".join(
        "".join(" ▀▄█"[is_lit(frame, x, y) + 2 * is_lit(frame, x, y + 1)] for x in range(WIDTH))
        for y in range(0, HEIGHT, 2)
    )
