"""A frame as rows of pixels, which is how screens and terminals want it."""

from device.frame import WIDTH, Frame

_BIT_OF_EACH_BYTE = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]


def rows(frame: Frame) -> list[bytes]:
    """From the top down, with a byte for each pixel: 1 where it is lit."""
    pages = (frame[start : start + WIDTH] for start in range(0, len(frame), WIDTH))
    return [page.translate(table) for page in pages for table in _BIT_OF_EACH_BYTE]
