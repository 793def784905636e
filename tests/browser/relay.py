"""A Wi-Fi between a browser and the box, whose connections can die with no word to either end."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, link, cookies=True):
        self.lost_requests = 0
        self._cookies = cookies
        self._box_port = urlsplit(link).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{self._box_port}/", f":{self._listener.getsockname()[1]}/")
        self._ends = []
        self._dead = set()
        self._carrying = True
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        """Every connection so far is dead for good, and so is each new one until `come_back`."""
        self._carrying = False
        self._dead.update(self._ends)

    def come_back(self):
        self._carrying = True

    def close(self):
        for end in self._listener, *self._ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._box_port))
                self._ends += near, far
                if not self._carrying:
                    self._dead.update((near, far))
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._dead:
                sink.sendall(data if self._cookies else data.replace(b"Set-Cookie", b"Dropped"))
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
            elif data.startswith((b"GET /api/", b"POST /api/")):
                self.lost_requests += 1
