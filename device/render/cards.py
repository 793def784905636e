"""What can stand on a card that the box deals. Each check returns None, or why not."""

from device.frame import WIDTH
from device.render.fonts import BODY, SMALL, Font, has_letters, width_of

CAPTION_WIDTH = 56  # beside the time, on a timed telling
_EMOTION_WIDTH = 110  # in a wrapped list, with its comma
_WORD_WIDTH = WIDTH - 2


def word_misfit(text: str) -> str | None:
    return _misfit(text, BODY, _WORD_WIDTH)


def emotion_misfit(text: str) -> str | None:
    return _misfit(text, BODY, _EMOTION_WIDTH)


def caption_misfit(text: str) -> str | None:
    return _misfit(text, SMALL, CAPTION_WIDTH)


def _misfit(text: str, font: Font, width: int) -> str | None:
    # No letter is narrower than a pixel, so a long line needs no measuring.
    if len(text) > width or width_of(text, font) > width:
        return "is too long for the panel"
    for letter in text:
        if not has_letters(letter, BODY):
            return f"has a letter that the box cannot draw (U+{ord(letter):04X})"
    return None
