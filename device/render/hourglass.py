"""The hourglass. Each lit pixel of sand that leaves the top bulb lands in the bottom one."""

from functools import cache, lru_cache

from device.render.sprite import Sprite, from_points

WIDTH, HEIGHT = 23, 36
_MIDDLE = WIDTH // 2
_NECK = HEIGHT // 2
_CAP_ROWS = 2
# How far the wall stands from the middle, row by row from under the cap to the neck.
_WALL = (9, 9, 9, 9, 9, 9, 9, 8, 8, 7, 6, 5, 4, 3, 2, 2)
_HEADROOM = 2  # rows left empty in a full bulb
_GRAIN_SPACING = 3

Point = tuple[int, int]


@lru_cache(maxsize=8)
def hourglass(share: float, beat: int | None) -> Sprite:
    top, bottom = _bulbs()
    left = max(round(share * len(top)), share > 0)
    sand = top[len(top) - left :] + bottom[: len(top) - left]
    if beat is not None and left:
        rows = range(_NECK, HEIGHT - _CAP_ROWS - 1)
        sand += [(_MIDDLE, y) for y in rows if (y - beat) % _GRAIN_SPACING == 0]
    return Sprite(_glass().bits | from_points(sand, WIDTH, HEIGHT).bits, WIDTH, HEIGHT)


def _mirrored(points: list[Point]) -> list[Point]:
    return [(x, HEIGHT - 1 - y) for x, y in points]


@cache
def _glass() -> Sprite:
    cap = [(x, y) for x in range(WIDTH) for y in range(_CAP_ROWS)]
    walls = [
        (_MIDDLE + side * reach, y) for y, reach in enumerate(_WALL, _CAP_ROWS) for side in (-1, 1)
    ]
    return from_points(cap + walls + _mirrored(cap + walls), WIDTH, HEIGHT)


@cache
def _bulbs() -> tuple[list[Point], list[Point]]:
    """The top bulb's grains in the order that they leave, and the places where they land."""
    inside = [
        (x, y)
        for y, reach in enumerate(_WALL, _CAP_ROWS)
        for x in range(_MIDDLE - reach + 2, _MIDDLE + reach - 1)
        if y > _CAP_ROWS
    ]
    grains = [(x, y) for x, y in inside if y > _CAP_ROWS + _HEADROOM]
    # Sand sinks in the middle as it drains, and heaps up in the middle as it lands.
    top = sorted(grains, key=lambda p: p[1] + abs(p[0] - _MIDDLE) * 0.3)
    bottom = sorted(_mirrored(inside), key=lambda p: abs(p[0] - _MIDDLE) * 0.6 - p[1])
    return top, bottom
