"""What the outside world can tell the loop. Any thread may post these; only the loop acts."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from queue import SimpleQueue
from typing import NamedTuple


class Key(StrEnum):
    """The buttons, from left to right."""

    PASS = "pass"
    GUESS = "guess"
    CORRECT = "correct"


class Edge(NamedTuple):
    """A contact closed or opened, chatter and all."""

    key: Key
    down: bool
    at: float  # time.monotonic(), read where the edge was seen


class PanelLost(NamedTuple):
    """No panel answers. Sent once, however long that lasts."""

    reason: str  # one line, with the cause and the cure


class PanelFound(NamedTuple):
    """A panel answers, at the start or again after being lost."""

    description: str  # such as "ssd1306 on I2C at 0x3C"


class Trouble(NamedTuple):
    """Something that the table should read on the `problem` screen."""

    title: str  # two or three words
    text: str  # the cause and the cure
    values: Mapping[str, object] | None = None  # given where `text` is a message to translate

    def __str__(self) -> str:
        text = self.text if self.values is None else self.text.format(**self.values)
        return f"{self.title.format(**self.values or {})}: {' '.join(text.split())}"


class Saving(NamedTuple):
    """Saving has started to fail, or works again."""

    fault: str | None


class Answer(NamedTuple):
    """A worker has done what it was asked. The loop makes this call on its own thread."""

    deliver: Callable[[], None]


class Call(NamedTuple):
    """A word from the phones. The loop takes it after any presses, and at the present time."""

    deliver: Callable[[], None]


class Stop(NamedTuple):
    """Save and leave the loop."""


Event = Edge | PanelLost | PanelFound | Trouble | Saving | Answer | Call | Stop
Post = Callable[[Event], None]
Inbox = SimpleQueue[Event]  # unlike Queue, safe to put into from a signal handler
