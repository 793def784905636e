"""`dreamglass party`: the simulator with phones open, their link in the terminal, and a TV."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from device.assembly import Assembly
from device.hal import Sounder
from device.sim.invitation import Invitation, coloured, invitation_to
from device.sim.virtual import NoHardware

_LOOK_S = 0.1


class Unattended(NoHardware):
    """With no window and no terminal, the phones are all there is."""

    def __init__(self) -> None:
        self.sounder: Sounder = NoHardware()
        self._closed = threading.Event()

    def run(self) -> None:
        print("The box's own buttons need a desktop or a terminal.", file=sys.stderr)
        self._closed.wait()

    def close(self) -> None:
        self._closed.set()


def invite(
    box: Assembly, show: Callable[[Invitation], None], over: Callable[[], bool], everywhere: bool
) -> None:
    """Show the link whenever it changes, as when Wi-Fi comes up, and open the TV's page once."""
    shown, opened = Invitation(), False
    while not over():
        time.sleep(_LOOK_S)
        invitation = invitation_to(box.link)
        if invitation.url and not opened:
            opened = True
            open_tv = partial(_open_tv, invitation.url, everywhere)
            threading.Thread(target=open_tv, daemon=True).start()
        if invitation != shown and invitation.lines:
            shown = invitation
            show(invitation)


def print_invitation(invitation: Invitation) -> None:
    code = invitation.qr_code() if sys.stdout.encoding.lower() == "utf-8" else []
    if sys.stdout.isatty():
        code = list(map(coloured, code))
    print(*code, *invitation.lines, "Ctrl-C ends the party.", sep="\n", flush=True)


def _open_tv(url: str, everywhere: bool) -> None:
    """The browser runs apart, so that it cannot write on the terminal or die of our Ctrl-C."""
    link = urlsplit(url)
    # Where we listen on every address, this one outlasts the Wi-Fi, and may keep the screen on.
    address = f"127.0.0.1:{link.port}" if everywhere else link.netloc
    # With TERM set and no desktop, Python would start a text browser.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    subprocess.run(
        [sys.executable, "-m", "webbrowser", f"http://{address}/tv?code={link.path[1:]}"],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        check=False,
    )
