"""The daemon's side of the hotspot. All of it runs on the loop's thread, and none of it waits."""

import logging
import os
from collections.abc import Callable
from functools import partial

from device.common.events import Post
from device.session.memory import Memory
from device.web.channel import Channel, call
from device.web.door import Door
from device.web.wire import Cause, Message

log = logging.getLogger(__name__)

_HOTSPOT_NAME = "Dreamglass"


class Radio:
    """The hotspot's password, and whether it is wanted, are stored with the door."""

    def __init__(
        self, memory: Memory, post: Post, door: Callable[[], Door], set_door: Callable[[Door], None]
    ) -> None:
        self.fault: Cause | None = None
        self._memory, self._post, self._door, self._set_door = memory, post, door, set_door
        self._channel: Channel | None = None
        self._hotspot_up = False

    @property
    def hotspot_wanted(self) -> bool:
        return self._door().hotspot

    @property
    def hotspot(self) -> tuple[str, str] | None:
        """The hotspot's name and password, while it is up."""
        return (_HOTSPOT_NAME, self._door().password) if self._hotspot_up else None

    def set_hotspot(self, on: bool) -> None:
        self.close()
        self._channel, self._hotspot_up, self.fault = None, False, None
        unit = os.environ.get("DREAMGLASS_HOTSPOT_SOCKET")
        if on and not unit:
            self.fault = Cause.NO_RADIO
        elif on and not self._memory.settings.country:
            self.fault = Cause.NO_COUNTRY
        elif on and unit:
            self._channel = Channel(partial(call, unit), self._post, self._hear)
        self._set_door(self._door()._replace(hotspot=self._channel is not None))

    def close(self) -> None:
        if self._channel:
            self._channel.close()

    def _hear(self, message: Message) -> None:
        match message:
            case {"is": "connected"} if self._channel:
                start = {"name": _HOTSPOT_NAME, "password": self._door().password}
                self._channel.send(
                    {"is": "start", "country": self._memory.settings.country, **start}
                )
            case {"is": "up"}:
                log.info("The hotspot is up")
                self._hotspot_up, self.fault = True, None
            case {"is": "fault", "cause": str(cause), "detail": str(detail)}:
                if cause != self.fault:
                    log.warning("No hotspot: %s", detail)
                self._hotspot_up, self.fault = False, Cause(cause)
            case {"is": "lost"}:
                self._hotspot_up = False
                self.fault = self.fault or Cause.NO_HOTSPOT
