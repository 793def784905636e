"""What goes between the header and the keys."""

from typing import assert_never

from device.frame import HEIGHT, WIDTH
from device.render.canvas import BODY_HEIGHT, BODY_TOP, Canvas
from device.render.fonts import BODY, SMALL, TITLE, bold, width_of
from device.render.sprite import block, from_points, icon, picture, rounded
from device.render.timer import draw_timer
from device.screen import (
    LINES,
    Body,
    Border,
    Pictures,
    Prose,
    Rows,
    Spotlight,
    Tallies,
    Timer,
    Wheel,
)

_LINE_HEIGHT = 12
_ASCENT = 10
_THIRDS = ((0, 42), (43, 85), (86, 128))
_LARGE_FONTS = (bold(32), bold(28), bold(24), bold(18), TITLE, BODY)


def draw_body(canvas: Canvas, body: Body) -> None:
    match body:
        case Rows():
            _draw_rows(canvas, body)
        case Prose():
            _draw_prose(canvas, body)
        case Spotlight():
            _draw_spotlight(canvas, body)
        case Tallies():
            _draw_tallies(canvas, body)
        case Timer():
            draw_timer(canvas, body)
        case Pictures():
            _draw_pictures(canvas, body)
        case Wheel():
            _draw_wheel(canvas, body)
        case Border():
            _draw_border(canvas, body)
        case _:
            assert_never(body)


def _baseline(line: int) -> int:
    return BODY_TOP + line * _LINE_HEIGHT + _ASCENT


def _draw_scroll_bar(canvas: Canvas, first: int, total: int) -> None:
    if total > LINES:
        length = max(4, BODY_HEIGHT * LINES // total)
        travel = (BODY_HEIGHT - length) * min(first, total - LINES) // (total - LINES)
        canvas.put(block(2, length), WIDTH - 2, BODY_TOP + travel)


def _draw_prose(canvas: Canvas, prose: Prose) -> None:
    for number, line in enumerate(prose.lines[prose.first : prose.first + LINES]):
        canvas.write(line, _baseline(number))
    _draw_scroll_bar(canvas, prose.first, len(prose.lines) + -len(prose.lines) % LINES)


def _draw_rows(canvas: Canvas, table: Rows) -> None:
    inset = 0 if table.cursor is None else 2
    edge = WIDTH - 4 if len(table.rows) > LINES else WIDTH
    left = inset + (12 if any(row.icon for row in table.rows) else 0)
    totals = max(max(16, width_of(r.total, TITLE)) + 5 if r.total else 0 for r in table.rows)
    right = edge - inset - totals
    for line, row in enumerate(table.rows[table.first : table.first + LINES]):
        baseline = _baseline(line)
        if table.first + line == table.cursor:
            canvas.ground(rounded(edge, _LINE_HEIGHT), 0, baseline - _ASCENT)
        if row.icon:
            canvas.put(icon(row.icon), inset, baseline - 8)
        value_width = width_of(row.value, BODY) + 4 if row.value else 0
        canvas.write(row.label, baseline, left, right - value_width)
        canvas.write(row.value, baseline, left, right, align="right")
        canvas.write(row.total, baseline + 1, right, edge - inset, (TITLE,), "right")
    _draw_scroll_bar(canvas, table.first, len(table.rows))


def _draw_spotlight(canvas: Canvas, spot: Spotlight) -> None:
    height = BODY_HEIGHT - 12 * bool(spot.under) - 9 * bool(spot.aside) - 10 * bool(spot.key_icons)
    flank = icon(spot.flank) if spot.flank else None
    lines = spot.big.split("\n")
    fonts = _LARGE_FONTS if len(lines) == 1 else (BODY,)
    for number, line in enumerate(lines):
        band = height // len(lines)
        big = canvas.fill(line, fonts, BODY_TOP + number * band, band)
    if flank and big.x >= flank.width + 4:
        for x in (big.x - flank.width - 4, big.x + big.sprite.width + 4):
            canvas.put(flank, min(x, WIDTH - flank.width), BODY_TOP + (height - flank.height) // 2)
    canvas.write(spot.aside, BODY_TOP + height + 8, fonts=(SMALL,), align="centre")
    canvas.write(spot.under, _baseline(LINES - 1), fonts=(BODY, SMALL), align="centre")
    for name, (left, right) in zip(spot.key_icons, _THIRDS, strict=False):
        if name:
            canvas.put(icon(name), (left + right - icon(name).width) // 2, BODY_TOP + 27)


def _draw_tallies(canvas: Canvas, tallies: Tallies) -> None:
    for tally, (left, right) in zip(tallies.tallies, _THIRDS, strict=True):
        symbol, count = icon(tally.icon), str(tally.number)
        font = bold(18) if len(count) < 3 else TITLE
        x = (left + right - symbol.width - 3 - width_of(count, font)) // 2
        canvas.put(symbol, x, BODY_TOP + 1)
        canvas.write(tally.label, BODY_TOP + 22, left - 3, right + 3, (SMALL,), "centre")
        canvas.write(count, BODY_TOP + 14, x + symbol.width + 3, fonts=(font,))
        canvas.read_as_one(2)
    canvas.write(tallies.under, _baseline(LINES - 1), align="centre")


def _draw_pictures(canvas: Canvas, pictures: Pictures) -> None:
    art = [sprite for sprite in map(picture, pictures.captions) if sprite]
    if len(art) < len(pictures.captions):  # a builder's own deck is words alone
        for line, caption in enumerate(pictures.captions):
            canvas.write(caption, _baseline(line), align="centre")
        return
    for sprite, caption, (left, right) in zip(art, pictures.captions, _THIRDS, strict=True):
        canvas.put(sprite, (left + right - sprite.width) // 2, BODY_TOP)
        canvas.write(caption, BODY_TOP + 35, left, right, (SMALL,), "centre")


def _draw_wheel(canvas: Canvas, wheel: Wheel) -> None:
    canvas.fill(f"{wheel.typed}_", (bold(18), TITLE, BODY), BODY_TOP, 19)
    baseline = BODY_TOP + 33

    def letter(offset: int) -> str:
        return wheel.letters[(wheel.cursor + offset) % len(wheel.letters)]

    width = width_of(letter(0), TITLE) + 8
    left = (WIDTH - width) // 2
    right = left + width
    canvas.ground(rounded(width, 16), left, baseline - 13)
    canvas.write(letter(0), baseline, left, right, (TITLE,), "centre")
    for offset in range(1, len(wheel.letters) // 2):
        if width_of(letter(-offset), BODY) + 5 > left:
            break
        left -= canvas.write(letter(-offset), baseline - 1, 0, left - 5, align="right") + 5
    for offset in range(1, len(wheel.letters) // 2):
        if right + 5 + width_of(letter(offset), BODY) > WIDTH:
            break
        right += canvas.write(letter(offset), baseline - 1, right + 5) + 5


def _draw_border(canvas: Canvas, card: Border) -> None:
    edge = [(x, y) for x in range(WIDTH) for y in (0, HEIGHT - 1)]
    edge += [(x, y) for x in (0, WIDTH - 1) for y in range(HEIGHT)]
    canvas.ground(from_points(edge, WIDTH, HEIGHT), 0, 0)
    left = 3
    if card.arrow:
        canvas.put(icon("arrow"), 8, BODY_TOP + 8)
        left += 8 + icon("arrow").width
    for line, text in enumerate(card.lines):
        canvas.write(text, _baseline(line), left, WIDTH - 3, align="centre")
