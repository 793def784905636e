"""The game under `/api/`: a view, a stream of views, a command, and the link to join by."""

import io
import json
from functools import lru_cache

import segno

from device.language import translations
from device.web import limits
from device.web.box import EventStream
from device.web.handler import PhoneHandler
from device.web.refusals import Refused
from device.web.wire import TV, Message

_RETRY_MS = 1000


class ViewHandler(PhoneHandler):
    async def get(self) -> None:
        viewer = TV if "tv" in self.request.query_arguments else self.phone
        answer = await self.box.ask(self.phone, {"is": "look", "phone": viewer})
        self.send_json(_translated(answer["view"], self.language))


class EventsHandler(PhoneHandler):
    _stream: EventStream | None = None

    async def get(self) -> None:
        flags = self.request.query_arguments
        # A browser hides comments from the page, which needs to see that the box is still there.
        heartbeat = "event: beat\ndata: {}\n\n" if "beat" in flags else ": beat\n\n"
        stream = self._stream = self.box.open_stream(
            self.phone, TV if "tv" in flags else self.phone
        )
        stream.wants_cues = "sound" in flags
        self.site.connections.carries_stream(self.connection)
        self.connection.set_nodelay(True)
        self.set_header("Content-Type", "text/event-stream")
        self.set_header("Connection", "close")
        opening = f"retry: {_RETRY_MS}\n"
        try:
            while True:
                view, cues = await stream.take(limits.HEARTBEAT_S)
                events = f"data: {json.dumps(_translated(view, self.language))}\n\n" if view else ""
                events += "".join(f"event: cue\ndata: {json.dumps(cue)}\n\n" for cue in cues)
                if stream.ended or not await self.send_piece(opening + (events or heartbeat)):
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
        self.send_json(_translated(answer["view"], self.language))

    def _command(self) -> Message:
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
        return {name: value for name, value in said.items() if _is_shallow(value, depth=2)}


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


def _is_shallow(value: object, depth: int) -> bool:
    """No command needs more than lists of lists, and the daemon's parser has a limit too."""
    if isinstance(value, list):
        return depth > 0 and all(_is_shallow(item, depth - 1) for item in value)
    return not isinstance(value, dict)


def _translated(view: Message, language: str) -> Message:
    """An action has the same words as its key on the box."""
    gettext = translations(language, "box").gettext
    actions = [
        action | {"label": gettext(action["label"]).format(name=action.get("about"))}
        for action in view["actions"]
    ]
    return view | {"actions": actions}


@lru_cache(maxsize=4)
def _qr_code(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make(link, micro=False).save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()
