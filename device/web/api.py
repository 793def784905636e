"""The game under `/api/`: a view, a stream of views, a command, and the link to join by."""

import io
import json
from functools import lru_cache

import segno

from device.web import limits
from device.web.box import EventStream
from device.web.handler import PhoneHandler
from device.web.refusals import Refused
from device.web.wire import TV

_FIELDS = ("do", "name", "ask", "emotion")
_RETRY_MS = 1000


class ViewHandler(PhoneHandler):
    async def get(self) -> None:
        viewer = TV if "tv" in self.request.query_arguments else self.phone
        answer = await self.box.ask(self.phone, {"is": "look", "phone": viewer})
        self.send_json(answer["view"])


class EventsHandler(PhoneHandler):
    _stream: EventStream | None = None

    async def get(self) -> None:
        flags = self.request.query_arguments
        # A browser hides comments from the page, which needs to see that the box is still there.
        heartbeat = "event: beat\ndata: {}\n\n" if "beat" in flags else ": beat\n\n"
        stream = self._stream = self.box.open_stream(
            self.phone, TV if "tv" in flags else self.phone
        )
        self.site.connections.carries_stream(self.connection)
        self.connection.set_nodelay(True)
        self.set_header("Content-Type", "text/event-stream")
        self.set_header("Connection", "close")
        opening = f"retry: {_RETRY_MS}\n"
        try:
            while True:
                view = await stream.take(limits.HEARTBEAT_S)
                event = f"data: {json.dumps(view)}\n\n" if view else heartbeat
                if stream.ended or not await self.send_piece(opening + event):
                    break
                opening = ""
        finally:
            self.box.close_stream(stream)

    def on_connection_close(self) -> None:
        if self._stream:
            self._stream.end()

    def on_finish(self) -> None:
        if self._stream:
            self.connection.close()


class CommandHandler(PhoneHandler):
    async def post(self) -> None:
        await self.box.ask(
            self.phone, {"is": "do", "phone": self.phone, "command": self._command()}
        )
        await self.box.saved()
        answer = await self.box.ask(self.phone, {"is": "look", "phone": self.phone})
        self.send_json(answer["view"])

    def _command(self) -> dict[str, str]:
        """Another site's form can post text, but never JSON without this server's leave."""
        kind = self.request.headers.get("Content-Type", "").partition(";")[0]
        if kind.strip().lower() != "application/json":
            raise Refused("not-json")
        try:
            said = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise Refused("not-json") from None
        if not isinstance(said, dict):
            raise Refused("malformed")
        return {name: said[name] for name in _FIELDS if isinstance(said.get(name), str)}


class JoinHandler(PhoneHandler):
    def get(self, form: str) -> None:
        address = self.site.address or self.request.host
        link = f"http://{address}/{self.box.code}"
        if form == "json":
            self.send_json({"link": link, "code": self.box.code, "address": address})
        else:
            self.set_header("Content-Type", "image/svg+xml")
            self.write(_qr_code(link))


class UnknownApiHandler(PhoneHandler):
    async def prepare(self) -> None:
        await super().prepare()
        raise Refused("not-found")


@lru_cache(maxsize=4)
def _qr_code(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make(link, micro=False).save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()
