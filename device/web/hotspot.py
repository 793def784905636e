"""A Wi-Fi network of the box's own, held up through NetworkManager until the daemon hangs up.

This runs as root, so it takes nothing from the daemon but three short and plain words. The
connection is never saved: after a restart the Pi is back on its usual network.
"""

import json
import os
import re
import select
import socket
import subprocess
from contextlib import suppress

from device.web.wire import Cause, encode

_CONNECTION = "dreamglass-hotspot"  # dreamglass-hotspot.service names it too
_START = re.compile(r"[A-Z]{2} [A-Za-z]{1,32} [a-z0-9]{8,63}")
_LONGEST_LINE_BYTES = 1000
_RADIO_WAIT_S = 20
_UP_WAIT_S = 60
_CHECK_S = 15
_SETTINGS = {
    "connection.autoconnect": "no",
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
    # The Zero W's radio takes WPA only in just this form.
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
}


class HotspotError(Exception):
    def __init__(self, cause: Cause, detail: str) -> None:
        self.cause, self.detail = cause, detail


def serve(daemon: socket.socket) -> None:
    with daemon.makefile("rb") as lines:
        line = lines.readline(_LONGEST_LINE_BYTES)
    if not line:
        return
    start = json.loads(line)
    country, name, password = start["country"], start["name"], start["password"]
    try:
        if not _START.fullmatch(f"{country} {name} {password}"):
            raise HotspotError(
                Cause.NO_HOTSPOT, "the country, the name or the password is malformed"
            )
        _bring_up(daemon, country, name, password)
        daemon.sendall(encode({"is": "up"}))
        while not _hangs_up(daemon, _CHECK_S):
            if _CONNECTION not in _nmcli("-g", "NAME", "connection", "show", "--active"):
                raise HotspotError(Cause.NO_HOTSPOT, "NetworkManager took it down")
    except HotspotError as fault:
        daemon.sendall(encode({"is": "fault", "cause": fault.cause, "detail": fault.detail}))
        _take_down()
        # The daemon calls again as soon as this ends, and trying is hard work for a small Pi.
        _hangs_up(daemon, _CHECK_S)
    finally:
        _take_down()


def _bring_up(daemon: socket.socket, country: str, name: str, password: str) -> None:
    radio = _find_radio()
    _run(Cause.NO_HOTSPOT, "iw", "reg", "set", country)
    _nmcli("radio", "wifi", "on")
    for _ in range(_RADIO_WAIT_S):
        if _radios().get(radio) != "unavailable" or _hangs_up(daemon, 1):
            break
    _take_down()
    settings = _SETTINGS | {"wifi.ssid": name, "wifi-sec.psk": password}
    _nmcli(
        *("connection", "add", "save", "no", "type", "wifi", "con-name", _CONNECTION),
        *("ifname", radio, *(word for setting in settings.items() for word in setting)),
    )
    _nmcli("--wait", str(_UP_WAIT_S), "connection", "up", "id", _CONNECTION)


def _find_radio() -> str:
    for radio, state in sorted(_radios().items()):
        if state != "unmanaged":
            return radio
    raise HotspotError(Cause.NO_RADIO, "NetworkManager has no Wi-Fi device")


def _radios() -> dict[str, str]:
    """Each Wi-Fi device's state."""
    lines = _run(Cause.NO_MANAGER, "nmcli", "-g", "DEVICE,TYPE,STATE", "device")
    devices = (line.rsplit(":", 2) for line in lines)
    return {name: state for name, kind, state in devices if kind == "wifi"}


def _take_down() -> None:
    with suppress(HotspotError):
        _nmcli("connection", "delete", "id", _CONNECTION)


def _hangs_up(daemon: socket.socket, within_s: float) -> bool:
    """The daemon says nothing after its first line, so anything to read is the end."""
    return bool(select.select([daemon], [], [], within_s)[0])


def _nmcli(*arguments: str) -> list[str]:
    return _run(Cause.NO_HOTSPOT, "nmcli", *arguments)


def _run(cause: Cause, *command: str) -> list[str]:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env={**os.environ, "LC_ALL": "C"},
            timeout=2 * _UP_WAIT_S,
        )
    except OSError as error:
        raise HotspotError(cause, f"cannot run {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise HotspotError(cause, f"{command[0]} does not answer") from None
    if done.returncode:
        raise HotspotError(cause, f"{command[0]}: {' '.join(done.stderr.split())[:300]}")
    return done.stdout.splitlines()
