"""The hourglass: how long is left, and what it sounds as it runs."""

import math
from typing import NamedTuple

from device.common.sounds import Cue

GRACE_S = 1.5  # how long 0:00 stays after the bell
BEAT_S = 0.25  # between one picture of the falling sand and the next

_CUES = (
    *((seconds, Cue.MARK) for seconds in (60, 30, 10)),
    *((seconds, Cue.TICK) for seconds in (5, 4, 3, 2, 1)),
    (0, Cue.BELL),
)


class Glass(NamedTuple):
    """It keeps the time left and never a date, which can jump."""

    length_s: float
    kept_s: float  # what was left when it was last started or paused
    ends_at: float | None = None  # None while it is paused

    @classmethod
    def full(cls, length_s: float) -> "Glass":
        return cls(length_s, length_s)

    def run(self, now: float) -> "Glass":
        if self.ends_at is None and self.kept_s > 0:
            return self._replace(ends_at=now + self.kept_s)
        return self

    def pause(self, now: float) -> "Glass":
        return Glass(self.length_s, self.left_s(now))

    def left_s(self, now: float) -> float:
        return max(0.0, self._to_go_s(now))

    def running(self, now: float) -> bool:
        return self.ends_at is not None and self._to_go_s(now) > 0

    def ringing_s(self, now: float) -> float | None:
        """How long ago the bell rang, for as long as 0:00 stays."""
        if self.ends_at is not None and -GRACE_S < self._to_go_s(now) <= 0:
            return -self._to_go_s(now)
        return None

    def cues(self, since: float, now: float) -> list[Cue]:
        return [cue for at_s, cue in _CUES if self.left_s(now) <= at_s < self.left_s(since)]

    def next_beat(self, now: float) -> float | None:
        """When the picture next changes. Every cue falls on a beat."""
        if self.ends_at is None or self._to_go_s(now) <= -GRACE_S:
            return None
        return self.ends_at - (math.ceil(self._to_go_s(now) / BEAT_S) - 1) * BEAT_S

    def _to_go_s(self, now: float) -> float:
        if self.ends_at is None:
            return self.kept_s
        return round(self.ends_at - now, 6)  # so that a beat's own time counts as reached
