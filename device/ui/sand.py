"""A glass as the panel shows it."""

import math

from device.screen import Sand
from device.session.glass import BEAT_S, Glass

_SMOOTH_BELOW_S = 30  # a longer glass's level moves once a second, which spares the bus


def sand(glass: Glass, now: float) -> Sand:
    left_s = glass.left_s(now)
    beats = math.ceil(left_s / BEAT_S)
    level_s = beats * BEAT_S if glass.length_s < _SMOOTH_BELOW_S else math.ceil(left_s)
    share = min(1.0, level_s / glass.length_s)
    return Sand(math.ceil(left_s), share, -beats if glass.running(now) else None)
