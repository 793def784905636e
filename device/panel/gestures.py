"""From a contact's edges to taps, holds and the chord. Pure: time is passed in.

`Contacts` removes chatter and spikes. `Gestures` reads what is left. At most one press counts at
a time, the one that began with no other button down.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from device.common.events import Edge, Key

# A press must outlast any spike, and be seen well within a 30 ms tap. A release is what the
# player waits for, so it only has to outlast a 2 ms spike; a late bounce is caught afterwards.
PRESS_S = 0.012
RELEASE_S = 0.004
LATE_BOUNCE_S = 0.015
# A finger that rocks on a held button breaks the contact for longer than any spike.
HELD_S = 0.15
HELD_RELEASE_S = 0.021

BAR_S = 0.5
HOLD_S = 1.0
ALL_THREE_S = 3.0
STUCK_S = 10.0
_BAR_STEP_S = 0.05


class Contacts:
    """Passes on an edge once its level has lasted, still stamped with when it began."""

    def __init__(self, down: Iterable[Key] = ()) -> None:
        self._down = set(down)
        self._pending: dict[Key, Edge] = {}
        self._changed_at: dict[Key, float] = {}

    def see(self, edge: Edge) -> None:
        if edge.down == (edge.key in self._down):
            self._pending.pop(edge.key, None)
        else:
            self._pending.setdefault(edge.key, edge)

    @property
    def deadline(self) -> float | None:
        return min(map(self._settles_at, self._pending.values()), default=None)

    def take_settled(self, now: float) -> list[Edge]:
        edges = [edge for edge in self._pending.values() if self._settles_at(edge) <= now]
        for edge in edges:
            del self._pending[edge.key]
            self._down ^= {edge.key}
            self._changed_at[edge.key] = edge.at
        return sorted(edges, key=lambda edge: edge.at)

    def _settles_at(self, edge: Edge) -> float:
        changed_at = self._changed_at.get(edge.key, float("-inf"))
        if edge.down:
            return max(edge.at, changed_at + LATE_BOUNCE_S) + PRESS_S
        held = round(edge.at - changed_at, 6) >= HELD_S
        return edge.at + (HELD_RELEASE_S if held else RELEASE_S)


class GestureKind(Enum):
    TAP = auto()
    HOLD = auto()
    CHORD = auto()
    ALL_THREE = auto()


class Gesture(NamedTuple):
    kind: GestureKind
    key: Key  # the first one down


class Gestures:
    def __init__(self) -> None:
        self._down_at: dict[Key, float] = {}  # without the stuck, and those down from the start
        self._lead: Key | None = None
        self._chord_allowed = False
        self._chord = False
        self._all_three_at: float | None = None

    @property
    def idle(self) -> bool:
        return not self._down_at

    def press(self, key: Key, at: float, chord_allowed: bool) -> None:
        if self.idle:
            self._lead, self._chord, self._chord_allowed = key, False, chord_allowed
        self._down_at[key] = at
        if len(self._down_at) == len(Key):
            self._lead, self._all_three_at = None, at
        elif self._chord_allowed and self._down_at.keys() == {Key.PASS, Key.CORRECT}:
            self._chord = True

    def release(self, key: Key, at: float) -> Gesture | None:
        began_at = self._down_at.pop(key, None)
        if began_at is None:
            return None
        self._all_three_at = None
        lead = self._lead
        if lead is None or not (self._chord or key == lead):
            return None
        self._lead = None
        if self._chord:
            return Gesture(GestureKind.CHORD, lead)
        return (
            Gesture(GestureKind.TAP, key) if key == Key.CORRECT or at < began_at + BAR_S else None
        )

    def take_due(self, now: float) -> Gesture | None:
        for key in [key for key, at in self._down_at.items() if now >= at + STUCK_S]:
            del self._down_at[key]
            if key == self._lead or self._chord:
                self._lead = None
        if self._all_three_at is not None and now >= self._all_three_at + ALL_THREE_S:
            self._all_three_at = None
            return Gesture(GestureKind.ALL_THREE, Key.PASS)
        held = self._holding
        if held and now >= self._down_at[held] + HOLD_S:
            self._lead = None
            return Gesture(GestureKind.HOLD, held)
        return None

    def bar(self, now: float) -> tuple[Key, float] | None:
        """The button whose hold bar shows, and how full it is."""
        held = self._holding
        if held is None or now < self._down_at[held] + BAR_S:
            return None
        return held, min(1.0, (now - self._down_at[held] - BAR_S) / (HOLD_S - BAR_S))

    def deadline(self, now: float) -> float | None:
        times = [at + STUCK_S for at in self._down_at.values()]
        if self._all_three_at is not None:
            times.append(self._all_three_at + ALL_THREE_S)
        if held := self._holding:
            began_at = self._down_at[held]
            times += [began_at + HOLD_S, began_at + BAR_S]
            if now >= times[-1]:
                times[-1] = now + _BAR_STEP_S
        return min(times, default=None)

    @property
    def _holding(self) -> Key | None:
        return None if self._chord or self._lead == Key.CORRECT else self._lead
