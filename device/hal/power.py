"""Halts the Pi through logind, which a polkit rule lets the service's user do."""

import logging
import subprocess
import threading

from device.common.events import Post, Trouble
from device.language import N_

log = logging.getLogger(__name__)

_ANSWER_WAIT_S = 15


class Logind:
    def __init__(self, post: Post) -> None:
        self._post = post

    def off(self) -> None:
        # No daemon thread: the request must go out even if the loop ends straight after this.
        threading.Thread(target=self._ask, name="power", daemon=False).start()

    def _ask(self) -> None:
        try:
            answer = subprocess.run(
                ["systemctl", "poweroff", "--no-ask-password"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=_ANSWER_WAIT_S,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            self._refused(str(error))
        else:
            if answer.returncode > 0:  # below zero, the shutdown itself has killed it
                self._refused(" ".join(answer.stderr.split()))

    def _refused(self, detail: str) -> None:
        log.warning("Power-off was refused: %s", detail)
        self._post(
            Trouble(
                N_("Still on"),
                N_("The system refused to power off. Log in and run sudo poweroff, then unplug."),
                {},
            )
        )
