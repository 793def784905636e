"""The panel's worker: it takes the newest picture, so that a slow bus holds up nobody.

This loads no gpiozero, so that a first frame can be up before `pi` is imported.
"""

import threading
import time
from collections.abc import Callable
from functools import partial

from device.common.events import Post
from device.common.frame import BLANK, Frame
from device.hal import Glow
from device.hal.i2c import open_i2c
from device.hal.oled import PanelBus, init_commands
from device.hal.painter import Painter, Wanted
from device.settings.model import Settings
from device.settings.wiring import panel_pins

CLOSE_WAIT_S = 1.5


class OledPanel:
    """A plain I2C panel is driven at once. One that needs GPIO pins waits for `connect_with`."""

    def __init__(self, settings: Settings, post: Post) -> None:
        # Until the first frame comes, the idle bus clears the panel's memory in the dark.
        self._wanted = Wanted(BLANK, Glow.OFF, settings)
        self._closing = False
        self._changed = threading.Condition()
        self._connect: Callable[[], PanelBus] = partial(open_i2c, settings)
        self._painter = Painter(lambda: self._connect(), post)
        self._worker = threading.Thread(target=self._work, name="panel", daemon=True)
        if not panel_pins(settings):
            self._worker.start()

    def connect_with(self, connect: Callable[[], PanelBus]) -> None:
        """From now on the worker calls this to find the panel, as often as needed."""
        self._connect = connect
        if not self._worker.is_alive():
            self._worker.start()

    def answers(self) -> bool:
        return self._painter.has_panel

    def load_driver(self) -> None:
        """Load luma on this thread. On the worker, its absence would pass for a missing panel."""
        init_commands(self._wanted.controller)

    def show(self, frame: Frame, glow: Glow) -> None:
        with self._changed:
            self._want(self._wanted._replace(frame=frame, glow=glow))

    def configure(self, settings: Settings) -> None:
        with self._changed:
            self._want(self._wanted._replace(settings=settings))

    def close(self, *, keep_picture: bool = False) -> None:
        with self._changed:
            if not keep_picture:
                self.show(BLANK, Glow.OFF)
            self._closing = True
            self._changed.notify()
        if self._worker.is_alive():
            self._worker.join(CLOSE_WAIT_S)

    def _want(self, wanted: Wanted) -> None:
        if wanted != self._wanted and not self._closing:
            self._wanted = wanted
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                wanted, closing = self._wanted, self._closing
            now = time.monotonic()
            again_at = self._painter.step(wanted, now)
            if closing and again_at != now:
                break
            with self._changed:
                if self._wanted is wanted and not self._closing:
                    self._changed.wait(None if again_at is None else again_at - time.monotonic())
        self._painter.close()
