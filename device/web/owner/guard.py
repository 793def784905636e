"""What every route of the owner's page is built on."""

import json
from typing import Any

from device.web.handler import PhoneHandler
from device.web.refusals import Refused
from device.web.wire import Message

_JOB_WAIT_S = 300.0  # a large restore, on a slow card


class OwnerHandler(PhoneHandler):
    """A route for a phone that the box has allowed. Any other gets 403."""

    async def prepare(self) -> None:
        await super().prepare()
        await self.ask_daemon("check")

    async def ask_daemon(self, job: str, **fields: Any) -> Any:
        """Have one of `OwnerJobs.jobs` done, and return its result. Raises its refusal."""
        question = {"is": "manage", "phone": self.phone, "job": job, "fields": fields}
        # Each job has a queue of its own, so that a slow one holds up nothing else of this phone's.
        answer = await self.box.ask(f"{self.phone}/{job}", question, _JOB_WAIT_S)
        return answer["result"]

    def expect_type(self, content_type: str) -> None:
        sent = self.request.headers.get("Content-Type", "").partition(";")[0]
        if sent.strip().lower() != content_type:
            raise Refused("malformed")

    def json_body(self) -> Message:
        self.expect_type("application/json")
        try:
            said = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise Refused("malformed") from None
        if not isinstance(said, dict):
            raise Refused("malformed")
        return said
