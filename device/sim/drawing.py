"""Keeps the picture of the box on the screen: its lid, its panel and its buttons."""

import math

import pygame

from device.common.events import Key
from device.common.frame import HEIGHT, WIDTH, Frame
from device.hal import Glow
from device.sim import lid
from device.sim.pixels import rows
from device.sim.presses import CHORD

_LIT = {Glow.BRIGHT: (190, 230, 255), Glow.DIM: (76, 98, 116), Glow.OFF: lid.GLASS}
_SCALES = range(2, 11)
_LARGEST_AT_FIRST = 6


class BoxDrawing:
    def __init__(self) -> None:
        pygame.font.init()
        desktop_height = pygame.display.get_desktop_sizes()[0][1]
        scale = _clamp(min(int(desktop_height * 0.85 / lid.SIZE[1]), _LARGEST_AT_FIRST))
        pygame.display.set_caption("Dreamglass")
        pygame.display.set_icon(lid.icon())
        pygame.display.set_allow_screensaver(True)
        pygame.display.set_mode((lid.SIZE[0] * scale, lid.SIZE[1] * scale), pygame.RESIZABLE)
        self._shown: tuple[Frame, Glow, frozenset[Key]] | None = None
        self._paint(scale)

    def invalidate(self) -> None:
        self._shown = None

    def keys_at(self, position: tuple[int, int]) -> tuple[Key, ...]:
        """The buttons that a click here presses."""
        left, top = self._origin()
        point = (position[0] - left) / self._scale, (position[1] - top) / self._scale
        for key, centre in lid.BUTTON_CENTRES.items():
            if math.dist(point, centre) <= lid.BUTTON_RADIUS + 1:
                return (key,)
        return CHORD if pygame.Rect(lid.CHORD_BAR).collidepoint(point) else ()

    def draw(self, frame: Frame, glow: Glow, down: frozenset[Key]) -> None:
        if self._shown == (frame, glow, down):
            return
        screen = self._screen()
        # Whole multiples only, so that every pixel of the panel is the same crisp square.
        scale = _clamp(min(screen.get_width() // lid.SIZE[0], screen.get_height() // lid.SIZE[1]))
        if scale != self._scale:
            self._paint(scale)

        screen.fill(lid.TABLE)
        screen.blit(self._lid, self._origin())
        screen.blit(self._panel(frame, glow), self._place(*lid.PANEL_CORNER))
        for key, centre in lid.BUTTON_CENTRES.items():
            button = self._buttons[key, key in down]
            screen.blit(button, button.get_rect(center=self._place(*centre)))
        pygame.display.flip()
        self._shown = frame, glow, down

    def _paint(self, scale: int) -> None:
        self._scale = scale
        self._lid = lid.lid(scale)
        self._grid = lid.pixel_grid(scale)
        self._buttons = {
            (key, down): lid.button(key, down, scale) for key in Key for down in (False, True)
        }

    def _panel(self, frame: Frame, glow: Glow) -> pygame.Surface:
        small = pygame.image.frombuffer(b"".join(rows(frame)), (WIDTH, HEIGHT), "P")
        small.set_palette([lid.GLASS, _LIT[glow]])
        panel = pygame.transform.scale(small.convert(), self._grid.get_size())
        panel.blit(self._grid, (0, 0))
        return panel

    def _screen(self) -> pygame.Surface:
        screen = pygame.display.get_surface()  # a new one after each resize
        assert screen is not None
        return screen

    def _origin(self) -> tuple[int, int]:
        return self._lid.get_rect(center=self._screen().get_rect().center).topleft

    def _place(self, x: float, y: float) -> tuple[int, int]:
        left, top = self._origin()
        return left + round(x * self._scale), top + round(y * self._scale)


def _clamp(scale: int) -> int:
    return max(_SCALES[0], min(scale, _SCALES[-1]))
