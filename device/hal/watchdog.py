"""Telling systemd that the box is up, and that its loop still turns."""

import os
import socket
from contextlib import suppress


class Watchdog:
    """Does nothing unless systemd asked for it."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._every_s = int(microseconds) / 2e6 if microseconds.isdecimal() else 0.0
        self._ready = False
        self.due: float | None = None

    def feed(self, now: float) -> None:
        if not self._address or (self._ready and (self.due is None or now < self.due)):
            return
        self._send(b"WATCHDOG=1" if self._ready else b"READY=1")
        self._ready = True
        self.due = now + self._every_s if self._every_s else None

    def _send(self, message: bytes) -> None:
        abstract = self._address.startswith("@")
        address = "\0" + self._address[1:] if abstract else self._address
        # If systemd cannot be told, it will restart the box, which is all that can be done.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.sendto(message, socket.MSG_DONTWAIT, address)
