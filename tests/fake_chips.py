"""The kernel's side of `/dev/gpiochip*`: the two ioctls of linux/gpio.h that only ask."""

import struct
from pathlib import Path


class FakeChips:
    """Put `chips.ioctl` in place of `fcntl.ioctl`."""

    def __init__(self, dev, labels):
        self.labels = labels  # by chip number
        self.holders = {}  # by pin
        for number in labels:
            (dev / f"gpiochip{number}").touch()

    def ioctl(self, file, request, question):
        assert request >> 16 & 0x3FFF == len(question)  # a request carries its size
        name = Path(file.name).name
        if request & 0xFFFF == 0xB401:
            label = self.labels[int(name.removeprefix("gpiochip"))]
            return struct.pack("32s32sI", name.encode(), label.encode(), 54)
        assert request & 0xFFFF == 0xB405
        [pin] = struct.unpack_from("I", question, 64)
        holder = self.holders.get(pin)
        used = holder is not None
        return struct.pack("32s32sIIQ176x", b"", (holder or "").encode(), pin, 0, 4 | used)
