"""The artwork of the simulated box. Every length is in the panel's pixels."""

import pygame

from device.common.events import Key
from device.common.frame import HEIGHT, WIDTH

Colour = tuple[int, int, int]
Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, width, height

SIZE = (164, 148)
PANEL_CORNER = (18, 22)
BUTTON_RADIUS = 10.5
# Each sits under its third of the panel's bottom row.
BUTTON_CENTRES = {key: (18 + WIDTH * (2 * n + 1) / 6, 103.5) for n, key in enumerate(Key)}
CHORD_BAR = (55, 133, 54, 7)

TABLE = (17, 16, 26)
GLASS = (4, 6, 11)
_NIGHT = (43, 44, 92)
_BRASS = (226, 190, 116)
_CHALK = (226, 226, 244)
_FAINT = (158, 160, 204)
_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)

_CAPS = {Key.PASS: (206, 210, 224), Key.GUESS: (62, 134, 238), Key.CORRECT: (250, 200, 52)}
_ARROWS = {Key.PASS: (-1, 0), Key.GUESS: (0, 1), Key.CORRECT: (1, 0)}
_LETTERS = {Key.PASS: "1A", Key.GUESS: "2S", Key.CORRECT: "3D"}
_HOLDS = {Key.PASS: "hold to undo", Key.GUESS: "hold for the menu"}
_STARS = ((24, 11, 1.5), (32, 13.5, 0.9), (39, 9.5, 0.7), (60.5, 99, 0.9), (104, 108, 1.1))


class _SmoothSurface:
    """Draws at twice the size and then shrinks, since pygame's shapes have jagged edges."""

    def __init__(self, size: Point, scale: int, ground: Colour) -> None:
        self._size = round(size[0] * scale), round(size[1] * scale)
        self._unit = 2 * scale
        self._surface = pygame.Surface((2 * self._size[0], 2 * self._size[1]))
        self._surface.fill(ground)

    def finished(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)

    def rectangle(self, colour: Colour, area: Area, radius: float = 0, grow: float = 0) -> None:
        left, top, width, height = area
        corner = self._at((left - grow, top - grow))
        rect = pygame.Rect(corner, self._at((width + 2 * grow, height + 2 * grow)))
        pygame.draw.rect(self._surface, colour, rect, 0, round((radius + grow) * self._unit))

    def circle(self, colour: Colour, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, colour, self._at(centre), radius * self._unit)

    def polygon(self, colour: Colour, centre: Point, *corners: Point) -> None:
        points = [self._at((centre[0] + x, centre[1] + y)) for x, y in corners]
        pygame.draw.polygon(self._surface, colour, points)

    def text(self, colour: Colour, centre: Point, words: str, height: float) -> None:
        image = pygame.font.Font(None, round(height * self._unit)).render(words, True, colour)
        self._surface.blit(image, image.get_rect(center=self._at(centre)))

    def _at(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self._unit), round(point[1] * self._unit)


def lid(scale: int) -> pygame.Surface:
    """Everything that never moves."""
    art = _SmoothSurface(SIZE, scale, TABLE)
    _case(art)
    _stars(art)
    _nameplate(art)
    _bezel(art)
    for key in Key:
        _legend(art, key)
    _chord_bar(art)
    art.text(_FAINT, (25, 136.6), "T: all three", 3.5)
    art.text(_FAINT, (139, 136.6), "Esc: quit", 3.5)
    return art.finished()


def button(key: Key, down: bool, scale: int) -> pygame.Surface:
    """An arcade button in its collar, on a square of the lid."""
    middle = BUTTON_RADIUS + 1.5
    art = _SmoothSurface((2 * middle, 2 * middle), scale, _NIGHT)
    art.circle(_mix(_NIGHT, _BLACK, 0.35), (middle, middle + 0.7), BUTTON_RADIUS + 0.2)
    art.circle(_mix(_BRASS, _NIGHT, 0 if down else 0.35), (middle, middle), BUTTON_RADIUS)
    art.circle(GLASS, (middle, middle), BUTTON_RADIUS - 0.6)

    cap = _mix(_CAPS[key], _BLACK, 0.28 if down else 0)
    radius, top = (8.1, middle + 0.4) if down else (8.6, middle - 1)
    art.circle(_mix(cap, _BLACK, 0.5), (middle, middle + 0.6), radius)
    art.circle(_mix(cap, _WHITE, 0.1 if down else 0.55), (middle, top), radius)
    art.circle(cap, (middle, top + 0.2), radius - 0.25)
    for step in range(16):  # the dish, lit from above
        shade = _mix(_mix(cap, _BLACK, 0.13), _mix(cap, _WHITE, 0.12), step / 15)
        art.circle(shade, (middle, top + step * 0.2), radius - 1.6 - step * 0.2)
    return art.finished()


def pixel_grid(scale: int) -> pygame.Surface:
    """The faint gaps between an OLED's pixels, to lay over the panel."""
    grid = pygame.Surface((WIDTH * scale, HEIGHT * scale), pygame.SRCALPHA)
    gap = (*GLASS, 9 * scale)
    for n in range(1, WIDTH + 1):
        grid.fill(gap, (n * scale - 1, 0, 1, HEIGHT * scale))
    for n in range(1, HEIGHT + 1):
        grid.fill(gap, (0, n * scale - 1, WIDTH * scale, 1))
    return grid


def icon() -> pygame.Surface:
    art = _SmoothSurface((9, 9), 7, _NIGHT)
    _hourglass(art, (4.5, 4.5))
    return art.finished()


def _case(art: _SmoothSurface) -> None:
    left, top, width, height = face = (5, 4, SIZE[0] - 10, SIZE[1] - 9.5)
    for step in range(10):  # its shadow on the table
        shadow = _mix(TABLE, _BLACK, step / 12)
        art.rectangle(shadow, (left, top + 2, width, height), 8, grow=3 - step * 0.3)
    art.rectangle(_mix(_NIGHT, _BLACK, 0.45), (left, top + 2, width, height), 8)
    art.rectangle(_mix(_NIGHT, _WHITE, 0.22), face, 8)
    art.rectangle(_NIGHT, (left, top + 0.3, width, height - 0.1), 8, grow=-0.2)
    for x in (left + 6, left + width - 6):
        for y in (top + 6, top + height - 6):
            art.circle(_mix(_NIGHT, _BLACK, 0.5), (x, y + 0.2), 1.9)
            art.circle(_mix(_BRASS, _NIGHT, 0.25), (x, y), 1.5)
            art.polygon(_NIGHT, (x, y), (-1.1, 0.7), (-0.8, 1), (1.1, -0.7), (0.8, -1))


def _stars(art: _SmoothSurface) -> None:
    for x, y, r in _STARS:
        waist = r / 4
        points = [(0, -r), (waist, -waist), (r, 0), (waist, waist)]
        art.polygon(_mix(_BRASS, _NIGHT, 0.3), (x, y), *points, *((-a, -b) for a, b in points))


def _nameplate(art: _SmoothSurface) -> None:
    _hourglass(art, (58.5, 11.3))
    art.text(_BRASS, (86, 11.6), " ".join("DREAMGLASS"), 6.4)
    for column in range(6):  # the buzzer's holes
        for row in range(3):
            centre = (130 + column * 2.6 + row % 2 * 1.3, 9.2 + row * 2.2)
            art.circle(_mix(_NIGHT, _BLACK, 0.7), centre, 0.65)


def _hourglass(art: _SmoothSurface, centre: Point) -> None:
    x, y = centre
    glass = ((-2, -3), (2, -3), (0.3, 0), (2, 3), (-2, 3), (-0.3, 0))
    art.polygon(_mix(_NIGHT, _WHITE, 0.3), centre, *glass)
    art.polygon(_BRASS, centre, (-1.1, -1.6), (1.1, -1.6), (0, 0.2))
    art.polygon(_BRASS, centre, (-1.8, 3), (1.8, 3), (0, 1.3))
    for top in (y - 3.5, y + 2.9):
        art.rectangle(_BRASS, (x - 2.6, top, 5.2, 0.6), 0.3)


def _bezel(art: _SmoothSurface) -> None:
    panel = (*PANEL_CORNER, WIDTH, HEIGHT)
    art.rectangle(_mix(_BRASS, _NIGHT, 0.45), panel, grow=4)
    art.rectangle(_mix(_NIGHT, _BLACK, 0.6), panel, grow=3.6)
    art.rectangle(GLASS, panel, grow=2.8)


def _legend(art: _SmoothSurface, key: Key) -> None:
    """The button's name, the keys that press it, and what a hold does."""
    x = BUTTON_CENTRES[key][0]
    art.text(_CHALK, (x, 118.4), key.name, 5)
    for offset in (-5.4, 0, 5.4):
        art.rectangle(_mix(_NIGHT, _WHITE, 0.16), (x + offset - 2.2, 121.4, 4.4, 4.4), 0.9)
    dx, dy = _ARROWS[key]
    art.polygon(_CHALK, (x - 5.4, 123.6), (dx, dy), (-dx - dy, -dy - dx), (dy - dx, dx - dy))
    for offset, letter in zip((0, 5.4), _LETTERS[key], strict=True):
        art.text(_CHALK, (x + offset, 123.7), letter, 3.8)
    if key in _HOLDS:
        art.text(_FAINT, (x, 128.8), _HOLDS[key], 3.7)


def _chord_bar(art: _SmoothSurface) -> None:
    """A bar that is drawn joined to the two buttons that it presses."""
    left, top, width, height = CHORD_BAR
    wire, y = _mix(_BRASS, _NIGHT, 0.45), top + height / 2
    start, end = BUTTON_CENTRES[Key.PASS][0], BUTTON_CENTRES[Key.CORRECT][0]
    art.rectangle(wire, (start, y - 0.15, end - start, 0.3))
    for x, reach in ((start, 131.5), (end, 127.5)):
        art.rectangle(wire, (x - 0.15, reach, 0.3, y - reach))
    art.rectangle(wire, CHORD_BAR, height / 2, grow=-0.2)
    art.rectangle(_mix(_NIGHT, _BLACK, 0.3), CHORD_BAR, height / 2, grow=-0.5)
    art.text(_CHALK, (left + width / 2, y), "Illegal clue: click here, or Space", 3.7)


def _mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
