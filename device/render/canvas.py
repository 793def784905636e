"""A picture in the making, which remembers what was drawn where."""

from typing import Literal, NamedTuple

from device.common.frame import HEIGHT, PAGES, WIDTH, Frame
from device.render.fonts import BODY, Font, lettering
from device.render.sprite import Sprite
from device.render.typeset import fit

# Two-colour panels have a gap above row 16, so the header ends there and nothing crosses it.
BODY_TOP = 17
BODY_HEIGHT = 36
KEYS_TOP = 54
THIRD = 42  # of the width, less the gaps between

Align = Literal["left", "centre", "right"]
_EVERY_PIXEL = (1 << WIDTH * HEIGHT) - 1


class Mark(NamedTuple):
    x: int
    y: int
    sprite: Sprite
    text: str | None = None
    ground: bool = False  # a patch of light for other marks to be cut out of
    font: Font | None = None


class Canvas:
    """Marks are drawn by exclusive or, so text on a ground comes out dark."""

    def __init__(self, cast: tuple[str, ...]) -> None:
        self.marks: list[Mark] = []
        self.cast = cast

    def put(self, sprite: Sprite, x: int, y: int, text: str | None = None) -> None:
        self.marks.append(Mark(x, y, sprite, text))

    def ground(self, sprite: Sprite, x: int, y: int) -> None:
        self.marks.append(Mark(x, y, sprite, ground=True))

    def write(
        self,
        text: str,
        baseline: int,
        left: int = 0,
        right: int = WIDTH,
        fonts: tuple[Font, ...] = (BODY,),
        align: Align = "left",
    ) -> int:
        """Write between two columns, in the first font that fits. Returns the width used."""
        if not text:
            return 0
        shown, font = fit(text, fonts, right - left, self.cast)
        sprite = lettering(shown, font)
        spare = right - left - sprite.width
        x = left + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.marks.append(Mark(x, baseline + sprite.top, sprite, shown, font=font))
        return sprite.width

    def read_as_one(self, count: int) -> None:
        """The last few texts are one phrase, such as a label and its number."""
        marks = self.marks[-count:]
        phrase = " ".join(mark.text or "" for mark in marks)
        self.marks[-count:] = [mark._replace(text="") for mark in marks]
        self.marks[-1] = marks[-1]._replace(text=phrase)

    def fill(
        self, text: str, fonts: tuple[Font, ...], top: int, height: int, left: int = 0
    ) -> Mark:
        """Write in the middle of a band of rows, in the first font that fits it both ways."""
        shown, font = fit(text, fonts, WIDTH - left, self.cast, height)
        sprite = lettering(shown, font)
        x, y = (left + WIDTH - sprite.width) // 2, top + (height - sprite.height) // 2
        self.marks.append(Mark(x, y, sprite, shown, font=font))
        return self.marks[-1]

    def frame(self) -> Frame:
        bits = 0
        for mark in self.marks:
            bits ^= mark.sprite.bits << max(0, mark.x * HEIGHT + mark.y)
        columns = (bits & _EVERY_PIXEL).to_bytes(WIDTH * PAGES, "little")
        return b"".join(columns[page::PAGES] for page in range(PAGES))


def share_out(needs: list[int]) -> list[tuple[int, int]]:
    """Left and right edges for three things side by side. A wide one takes room from the others."""
    widths = [max(THIRD, need) for need in needs]
    while sum(widths) > len(needs) * THIRD:
        widths[max(range(len(needs)), key=lambda i: widths[i] / max(1, needs[i]))] -= 1
    lefts = [sum(widths[:number]) + number for number in range(len(widths))]
    return [(left, left + width) for left, width in zip(lefts, widths, strict=True)]
