"""Keeps a panel showing the wanted picture, through loose wires and lost power.

There is no thread or clock here: the worker calls `step` with the time.

- A panel is lit only when all of its memory is known, so it never shows noise.
- It is set up last, just before it is lit, so that the bus need not wait for luma.oled to load.
- Changes go first, and a repaint goes a page a step, so a press waits for one page at most.
- A panel that lost power comes back dark, and takes writes as if nothing had happened. If its
  status byte has been seen to tell dark from lit, that gives it away. Any other is set up and
  repainted every few seconds, which cannot be seen on one that is well.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from device.common.events import PanelFound, PanelLost, Post
from device.common.frame import PAGES, Frame, pages_of
from device.hal import LATE_S, Glow, oled
from device.hal.oled import NoPanel, PanelBus
from device.settings.model import Settings

log = logging.getLogger(__name__)

CHECK_S = 1.25  # with the 0.1 s of a whole frame, a replugged panel is back within two seconds
_CHECK_AT_FIRST_S = 0.25
BLIND_REPAINT_S = 8.5  # it starts at the next check, and must be over within ten seconds
REPAINT_S = 60.0  # mends pixels that noise on the wires has spoilt


class Wanted(NamedTuple):
    frame: Frame
    glow: Glow
    settings: Settings

    @property
    def controller(self) -> str:
        return "ssd1306" if self.settings.driver == "auto" else self.settings.driver

    @property
    def contrast(self) -> int:
        level = 255 * self.settings.brightness_percent // 100
        return max(1, level if self.glow is Glow.BRIGHT else level // 16)


class Painter:
    def __init__(self, connect: Callable[[], PanelBus], post: Post) -> None:
        self._connect = connect
        self._post = post
        self._state: _PanelState | None = None
        self._lost = False
        self._retry_at = 0.0
        self._grace_until: float | None = None  # a panel that is late at the start is no fault

    @property
    def has_panel(self) -> bool:
        return self._state is not None

    def step(self, wanted: Wanted, now: float) -> float | None:
        """Do the most urgent work, and say when to step again if nothing else is wanted."""
        if self._grace_until is None:
            self._grace_until = now + LATE_S
        if self._state or now >= self._retry_at:
            try:
                return self._paint(wanted, now)
            except Exception as error:  # luma's errors are no OSErrors, and the game must go on
                if now < self._grace_until:
                    self.close()
                    self._retry_at = now + _CHECK_AT_FIRST_S
                else:
                    self._lose(error)
                    self._retry_at = now + CHECK_S
        return None if wanted.glow is Glow.OFF else self._retry_at

    def close(self) -> None:
        if self._state:
            with suppress(OSError):
                self._state.bus.close()
        self._state = None

    def _paint(self, wanted: Wanted, now: float) -> float | None:
        if self._state:
            return self._state.step(wanted, now)
        self._state = _PanelState(self._connect())
        again_at = self._state.step(wanted, now)
        self._lost, self._grace_until = False, now
        self._post(PanelFound(f"{wanted.controller} on {self._state.bus.where}"))
        return again_at

    def _lose(self, error: Exception) -> None:
        if self._state:
            reason = f"The panel on {self._state.bus.where} stopped answering. Check its wires."
        elif isinstance(error, NoPanel):
            reason = str(error)
        else:
            reason = f"The panel cannot be opened ({error}). Run dreamglass doctor."
        self.close()
        if not self._lost:
            self._lost = True
            self._post(PanelLost(reason))


class _PanelState:
    """What one panel is believed to hold, for as long as it answers."""

    def __init__(self, bus: PanelBus) -> None:
        self.bus = bus
        self._controller: str | None = None  # None until the first step
        self._pages: dict[int, bytes] = {}  # those whose content is known
        self._to_repaint: list[int] = []
        self._contrast: int | None = None
        self._set_up = False
        self._lit = False
        self._asleep = False
        self._status_works = False
        self._check_at = 0.0
        self._repainted_at = 0.0

    def step(self, wanted: Wanted, now: float) -> float | None:
        awake = wanted.glow is not Glow.OFF
        # Nobody watches a sleeping panel, so it may have lost power.
        if wanted.controller != self._controller or (awake and self._asleep):
            self._start_afresh(wanted, now)
        if self._lit and not awake:
            self.bus.command(oled.DISPLAY_OFF)
            self._lit, self._asleep = False, True

        frame = oled.turned(wanted.frame) if wanted.settings.upside_down else wanted.frame
        pages = pages_of(frame)
        for page, old in self._pages.items():
            for start, end in oled.changed_runs(old, pages[page]):
                self._write(wanted, page, start, pages[page][start:end])
            self._pages[page] = pages[page]

        if self._lit and now >= self._check_at:
            self._check(wanted, now)
        if self._to_repaint:
            page = self._to_repaint.pop(0)
            self._write(wanted, page, 0, pages[page])
            self._pages[page] = pages[page]
        if self._to_repaint:
            return now
        if awake and wanted.contrast != self._contrast:
            self._light(wanted)
        return self._check_at if awake else None

    def _write(self, wanted: Wanted, page: int, x: int, columns: bytes) -> None:
        self.bus.command(*oled.move_to(wanted.controller, page, x))
        self.bus.data(columns)

    def _start_afresh(self, wanted: Wanted, now: float) -> None:
        self.bus.command(oled.DISPLAY_OFF)
        self._lit = self._asleep = False
        self._status_works = self.bus.is_dark() is True
        self._controller = wanted.controller
        self._pages.clear()
        self._check_at = now + CHECK_S
        self._begin_repaint(now)

    def _begin_repaint(self, now: float) -> None:
        self.bus.command(*oled.PAGE_ADDRESSING, oled.MIRRORED)
        self._set_up = False
        self._to_repaint = list(range(PAGES))
        self._contrast = None  # so that it ends by lighting the panel
        self._repainted_at = now

    def _light(self, wanted: Wanted) -> None:
        if not self._set_up:
            self.bus.command(*oled.init_commands(wanted.controller))
            self.bus.command(*oled.PAGE_ADDRESSING)
            self._set_up = True
        self.bus.command(oled.CONTRAST, wanted.contrast, oled.DISPLAY_ON)
        if not self._lit:
            self._status_works = self._status_works and self.bus.is_dark() is False
        self._lit, self._contrast = True, wanted.contrast

    def _check(self, wanted: Wanted, now: float) -> None:
        self._check_at = now + CHECK_S
        dark = self.bus.is_dark() if self._status_works else None
        if dark:
            log.warning("The panel lost power for a moment. Check its wires.")
            self._start_afresh(wanted, now)
        elif now - self._repainted_at >= (BLIND_REPAINT_S if dark is None else REPAINT_S):
            self._begin_repaint(now)
        elif dark is None:
            self.bus.command(oled.NOP)  # raises if the panel has gone
