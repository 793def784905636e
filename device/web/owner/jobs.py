"""The daemon's side of the owner's page. Jobs start on the loop's thread, and must not wait."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from device.session.commands import Refusal
from device.session.session import Session
from device.web.wire import Message

log = logging.getLogger(__name__)


class Responder(NamedTuple):
    """A job calls one of these once, sooner or later, from any thread."""

    send: Callable[[Message], None]

    def done(self, result: Any = None) -> None:
        self.send({"result": result})

    def refuse(self, code: str) -> None:
        self.send({"refusal": code})


class OwnerJobs:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Each is called with a Responder, and then the route's fields by name.
        self.jobs: dict[str, Callable[..., None]] = {"check": Responder.done}

    def start(self, message: Message, send: Callable[[Message], None]) -> None:
        reply = Responder(send)
        if not self._session.permits.allows(message["phone"], self._session.now):
            reply.refuse("not-allowed")
            return
        try:
            self.jobs[message["job"]](reply, **message["fields"])
        except Refusal as refusal:
            reply.refuse(refusal.code)
        except Exception:  # nothing that a phone says may stop the game
            log.exception("The owner's job %s failed", message["job"])
            reply.refuse("broken")
