"""Waits for a worker thread without sleeping."""

import threading


class Watch:
    """Whoever changes something calls this; `until` looks again each time."""

    def __init__(self):
        self.seen = []
        self._changed = threading.Condition()

    def __call__(self, *things):
        with self._changed:
            self.seen.extend(things)
            self._changed.notify_all()

    def until(self, condition):
        with self._changed:
            assert self._changed.wait_for(condition, timeout=10)
