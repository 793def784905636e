"""A whole screen: the header, the body, and the row that labels the keys."""

from typing import NamedTuple

from device.frame import HEIGHT, WIDTH, Frame
from device.render.bodies import draw_body
from device.render.canvas import BODY_TOP, KEYS_TOP, Canvas, Mark
from device.render.fonts import BODY, SMALL, TITLE, bold, width_of
from device.render.sprite import block, rounded
from device.screen import Body, Border, HoldBar, Screen, Timer

_WORD_FONTS = (bold(28), bold(24), bold(22), bold(18), bold(16), TITLE, BODY)
_KEY_WIDTH = 42
_KEY_HEIGHT = HEIGHT - KEYS_TOP
_KEY_BASELINE = HEIGHT - 2


class Drawing(NamedTuple):
    frame: Frame
    text: list[str]  # as drawn, without the keys' labels
    marks: list[Mark]


def draw(screen: Screen) -> Drawing:
    canvas = Canvas(screen.cast)
    framed = isinstance(screen.body, Border)
    if screen.word:
        _draw_word(canvas, screen, screen.word)
    elif screen.toast:
        canvas.ground(rounded(WIDTH, 15), 0, 0)
        canvas.write(screen.toast, 11, 2, WIDTH - 2, (BODY, SMALL), "centre")
    elif framed:
        canvas.write(screen.title, 13, 3, WIDTH - 3, (TITLE, BODY), "centre")
    else:
        _draw_header(canvas, screen)
    draw_body(canvas, _body(screen))
    # Nothing may hide a word, so there the toast borrows the keys' row.
    bar = screen.hold or (HoldBar(screen.toast, 1) if screen.word and screen.toast else None)
    if bar:
        _draw_hold_bar(canvas, bar)
    text = [mark.text for mark in canvas.marks if mark.text]
    if not bar:
        (_draw_bare_keys if framed else _draw_keys)(canvas, screen.keys)
    if screen.flash:
        canvas.ground(block(WIDTH, BODY_TOP - 1), 0, 0)
        canvas.ground(block(WIDTH, HEIGHT - BODY_TOP), 0, BODY_TOP)
    return Drawing(canvas.frame(), text, canvas.marks)


def _body(screen: Screen) -> Body:
    """With a word in the header, a warning goes under the time, in turns with what is there."""
    body = screen.body
    if screen.word and screen.warning and isinstance(body, Timer):
        return body if body.under and body.sand.seconds % 2 else body._replace(under=screen.warning)
    return body


def _draw_word(canvas: Canvas, screen: Screen, word: str) -> None:
    canvas.fill(word, _WORD_FONTS, 0, 16 if screen.turn_share is None else 14)
    if screen.turn_share and (width := round(screen.turn_share * WIDTH)):
        canvas.put(block(width, 1), 0, 15)


def _draw_header(canvas: Canvas, screen: Screen) -> None:
    if screen.warning:
        # The warning takes two lines, so that the title keeps most of its room.
        words = screen.warning.split()
        right = WIDTH - max(width_of(word, SMALL) for word in words) - 2
        canvas.write(screen.title, 12, 0, right - 2, (TITLE, BODY, SMALL))
        canvas.ground(rounded(WIDTH - right, 16), right, 0)
        for line, word in enumerate(words):
            canvas.write(word, 7 + line * 7, right, WIDTH, (SMALL,), "centre")
        canvas.read_as_one(len(words))
    else:
        right = WIDTH
        note_width = width_of(screen.note, BODY) + 4 if screen.note else 0
        canvas.write(screen.title, 12, 0, WIDTH - note_width, (TITLE, BODY))
        canvas.write(screen.note, 12, align="right")
    if screen.turn_share is None:
        canvas.put(block(right, 1), 0, 15)
    elif width := round(screen.turn_share * right):
        canvas.put(block(width, 2), 0, 14)


def _draw_keys(canvas: Canvas, labels: tuple[str | None, ...]) -> None:
    """Three tabs of one width, except that a long label takes room from the shorter ones."""
    needs = [width_of(label or "", SMALL) + 2 for label in labels]
    widths = [max(_KEY_WIDTH, need) for need in needs]
    while sum(widths) > len(labels) * _KEY_WIDTH:
        widths[max(range(len(labels)), key=lambda i: widths[i] - needs[i])] -= 1
    x = 0
    for label, width in zip(labels, widths, strict=True):
        if label:
            canvas.ground(rounded(width, _KEY_HEIGHT), x, KEYS_TOP)
            canvas.write(label, _KEY_BASELINE, x, x + width, (SMALL,), "centre")
        x += width + 1


def _draw_bare_keys(canvas: Canvas, labels: tuple[str | None, ...]) -> None:
    """Tabs would hide the test card's border."""
    for number, label in enumerate(labels):
        left = number * (_KEY_WIDTH + 1)
        canvas.write(label or "", _KEY_BASELINE - 1, left, left + _KEY_WIDTH, (SMALL,), "centre")


def _draw_hold_bar(canvas: Canvas, hold: HoldBar) -> None:
    filled = round(hold.share * (WIDTH - 2))
    canvas.ground(rounded(WIDTH, _KEY_HEIGHT), 0, KEYS_TOP)
    canvas.ground(block(WIDTH - 2 - filled, _KEY_HEIGHT - 2), 1 + filled, KEYS_TOP + 1)
    canvas.write(hold.label, _KEY_BASELINE, 2, WIDTH - 2, (SMALL,), "centre")
