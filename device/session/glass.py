"""The hourglass: how long is left, and what it sounds as it runs."""

import math

from device.sounds import Cue

GRACE_S = 1.5  # how long 0:00 stays after the bell
BEAT_S = 0.25  # between one picture of the falling sand and the next

_CUES = (
    *((seconds, Cue.MARK) for seconds in (60, 30, 10)),
    *((seconds, Cue.TICK) for seconds in (5, 4, 3, 2, 1)),
    (0, Cue.BELL),
)


class Glass:
    """Starts paused. It keeps the time left and never a date, which can jump."""

    def __init__(self, length_s: float, left_s: float | None = None) -> None:
        self.length_s = length_s
        self._left_s = length_s if left_s is None else left_s  # when last started or paused
        self._heard_s = self._left_s
        self._ends_at: float | None = None

    def run(self, now: float) -> None:
        if self._ends_at is None and self._left_s > 0:
            self._ends_at = now + self._left_s

    def pause(self, now: float) -> None:
        self._left_s = self.left_s(now)
        self._ends_at = None

    def left_s(self, now: float) -> float:
        return self._left_s if self._ends_at is None else max(0.0, self._to_go_s(now))

    def running(self, now: float) -> bool:
        return self._ends_at is not None and self._to_go_s(now) > 0

    def ringing_s(self, now: float) -> float | None:
        """How long ago the bell rang, for as long as 0:00 stays."""
        if self._ends_at is not None and -GRACE_S < self._to_go_s(now) <= 0:
            return -self._to_go_s(now)
        return None

    def take_cues(self, now: float) -> list[Cue]:
        """The sounds that have come due since the last call."""
        left_s, heard_s = self.left_s(now), self._heard_s
        self._heard_s = left_s
        return [cue for at_s, cue in _CUES if left_s <= at_s < heard_s]

    def next_beat(self, now: float) -> float | None:
        """When the picture next changes. Every cue falls on a beat."""
        if self._ends_at is None or self._to_go_s(now) <= -GRACE_S:
            return None
        return self._ends_at - (math.ceil(self._to_go_s(now) / BEAT_S) - 1) * BEAT_S

    def _to_go_s(self, now: float) -> float:
        assert self._ends_at is not None
        return round(self._ends_at - now, 6)  # so that a beat's own time counts as reached
