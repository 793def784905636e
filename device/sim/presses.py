"""Presses the box's buttons no faster than a person could, and in the order asked.

A touchpad's click or a typed key takes no time at all. The box would drop so short a press as a
spike, and would take two quick ones for chatter or for a chord. So edges wait their turn here.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from device.common.events import Edge, Key, Post, Stop

SHORTEST_PRESS_S = 0.06
SHORTEST_REST_S = 0.06

CHORD = (Key.PASS, Key.CORRECT)


class _QueuedEdge(NamedTuple):
    key: Key
    down: bool
    held_s: float = 0  # of a release: how long the key must have been down


class PressQueue:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._queue: deque[_QueuedEdge | Stop] = deque()
        self._down_at: dict[Key, float] = {}
        self._rested_at = float("-inf")

    @property
    def down(self) -> frozenset[Key]:
        return frozenset(self._down_at)

    def press(self, keys: Iterable[Key]) -> None:
        self._queue.extend(_QueuedEdge(key, down=True) for key in keys)

    def release(self, keys: Iterable[Key], held_s: float = SHORTEST_PRESS_S) -> None:
        self._queue.extend(_QueuedEdge(key, down=False, held_s=held_s) for key in keys)

    def stop(self) -> None:
        """Stop the box, once the presses before this have been made."""
        self._queue.append(Stop())

    def advance(self, now: float, longest_wait_s: float) -> float:
        """Post whatever is due, and return how long the caller may sleep."""
        while self._queue:
            if (due := self._due(self._queue[0])) > now:
                return min(due - now, longest_wait_s)
            self._post_now(self._queue.popleft(), now)
        return longest_wait_s

    def _due(self, item: _QueuedEdge | Stop) -> float:
        if isinstance(item, Stop) or item.down:
            return self._rested_at
        return self._down_at[item.key] + item.held_s

    def _post_now(self, item: _QueuedEdge | Stop, now: float) -> None:
        if isinstance(item, Stop):
            self._post(item)
            return
        if item.down:
            self._down_at[item.key] = now
        else:
            del self._down_at[item.key]
            self._rested_at = now + SHORTEST_REST_S
        self._post(Edge(item.key, item.down, now))
