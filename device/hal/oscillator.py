"""A program that makes a square wave on one GPIO line, and sleeps when there is none to make.

    python oscillator.py LINE_FD

It is a process apart because a thread would have to share the interpreter's lock with the
drawing, and every frame would be heard as a rasp. To start quickly it imports nothing of ours.

An ordinary process would lose most of its edges to a busy one on the same core, so this one asks
for real-time priority, which the service may have. It gives that up for the rest of any note that
takes too much of the core, since the daemon must still run, if only to end the note.

Each order on standard input is answered with a byte, once the wave before it has stopped. When
standard input ends, as it does if the box is killed in mid-note, the line is left floating.
"""

import os
import struct
import sys
from contextlib import suppress
from fcntl import ioctl
from select import select
from time import monotonic, process_time

ORDER = struct.Struct("d d")  # seconds high and seconds low; zeros stop the wave

MOST_OF_THE_CORE = 0.7
_JUDGED_EVERY_S = 0.02

# From linux/gpio.h, as in lines.py.
_SET_VALUES = 0xC010B40F
_SET_CONFIG = 0xC110B40D
_HIGH, _LOW = struct.pack("=Q Q", 1, 1), struct.pack("=Q Q", 0, 1)
_FLOATING = struct.pack("=Q 264x", 1 << 2 | 1 << 10)


def obey(line: int, orders: int, answers: int) -> None:
    try:
        _set_real_time(True)
        while order := os.read(orders, ORDER.size):
            os.write(answers, b".")
            high_s, low_s = ORDER.unpack(order)
            if high_s and low_s:
                _oscillate(line, high_s, low_s, orders)
                _set_real_time(True)
    finally:
        ioctl(line, _SET_CONFIG, _FLOATING)


def _oscillate(line: int, high_s: float, low_s: float, orders: int) -> None:
    """Return when an order is waiting. Each edge is timed from the first, so the pitch is true."""
    halves, watched = ((_HIGH, high_s), (_LOW, low_s)), (orders,)
    due = judged_at = monotonic()
    used_s = process_time()
    while True:
        if due - judged_at > _JUDGED_EVERY_S:
            if process_time() - used_s > MOST_OF_THE_CORE * (due - judged_at):
                _set_real_time(False)
            judged_at, used_s = due, process_time()
        for level, seconds in halves:
            ioctl(line, _SET_VALUES, level)
            due += seconds
            left_s = due - monotonic()
            if left_s < -seconds:  # the missed edges are dropped, as catching up would squeak
                due -= left_s
            if select(watched, (), (), left_s if left_s > 0 else 0)[0]:
                return


def _set_real_time(on: bool) -> None:
    with suppress(PermissionError):  # outside the service
        os.sched_setscheduler(0, os.SCHED_FIFO if on else os.SCHED_OTHER, os.sched_param(int(on)))


if __name__ == "__main__":
    obey(int(sys.argv[1]), sys.stdin.fileno(), sys.stdout.fileno())
