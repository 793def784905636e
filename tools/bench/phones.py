"""The real daemon and server with twelve open pages, on 127.0.0.1.

`python -m tools.bench.phones LINK SECONDS` is the flood, in a process of its own.
"""

import asyncio
import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from random import Random
from statistics import median

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from device.store.folder import read_private
from tests.process.daemon import ROOT, eventually
from tests.web.room import NAMES, Phone, Room, children, dealt, resident_kb
from tools.bench import live

PAGES = 12
FLOODING = 32  # connections that ask as fast as they are answered
STALLED = 100  # connections that send half a request
FLOOD_S = 90  # at the most
TEN = [*NAMES, "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]


class Page(threading.Thread):
    """Holds a socket as the real page does, and notes when each view and each cue arrives."""

    def __init__(self, phone, query):
        super().__init__(daemon=True)
        self.phone, self._query = phone, query
        self.view, self.arrived_at, self.cue_at = None, 0.0, 0.0
        self.start()
        eventually(lambda: self.view)

    def run(self):
        asyncio.run(self._listen())

    async def _listen(self):
        host = "{}:{}".format(*self.phone.address)
        headers = {"Cookie": self.phone.cookie, "Origin": f"http://{host}"}
        request = HTTPRequest(f"ws://{host}/api/socket{self._query}", headers=headers)
        line = await websocket_connect(request)
        while text := await line.read_message():
            message = json.loads(text)
            if "cue" in message:
                self.cue_at = time.monotonic()
            elif "view" in message:
                self.arrived_at, self.view = time.monotonic(), message["view"]


def open_pages(link, names):
    """A phone for each player, and TVs to make up the number."""
    phones = [Phone(link).join() for _ in range(PAGES)]
    for phone, name in zip(phones, names, strict=False):
        assert phone.do(do="sit", name=name).status == 200
    queries = ["?sound"] * len(names) + ["?sound&tv"] * (PAGES - len(names))
    return phones, list(map(Page, phones, queries))


@contextmanager
def table(folder, flooded, night="2:00"):
    """The daemon at `prepare` for ten, with their pages open."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    game = "--game", "when-i-dream", "--players", ",".join(TEN)
    with live.ours(folder, *game, "--phones", address, night=night) as daemon:
        daemon.wait_until_ready()
        door = eventually(lambda: read_private(folder / "data").get("phones"))
        link = f"http://{address}/{door['code']}"
        Phone(link).await_server()
        _, pages = open_pages(link, TEN)
        time.sleep(2.1)  # the last announcement of a seat
        if not flooded:
            yield daemon, pages
            return
        command = [sys.executable, "-m", "tools.bench.phones", link, str(FLOOD_S)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as flood:
            try:
                assert flood.stdout.readline()
                yield daemon, pages
                assert flood.poll() is None, "the flood ended before the measurement did"
            finally:
                flood.kill()


def lags_s(folder, flooded):
    """From a release to the last page that shows the card, and to the panel's last pixel."""
    random, to_pages, to_panel = Random(0), [], []
    with table(folder, flooded) as (daemon, pages):
        live.in_a_night(daemon)
        seeing = pages[1:]  # the dreamer's page must not change
        for cards in range(1, live.PRESSES + 1):
            daemon.watch()
            released_at = daemon.press("correct", 0.03)
            time.sleep(random.uniform(0.55, 0.8))
            to_panel.append(daemon.settled_at(live.PILES_COLUMN) - released_at)
            eventually(lambda n=cards: all(page.view["piles"]["yellow"] == n for page in seeing))
            to_pages.append(max(page.arrived_at for page in seeing) - released_at)
    return sorted(to_pages), sorted(to_panel)


def tap_lags_s(folder, flooded):
    """From a phone's tap to the last of all the pages. The dreamer's gets only the sound."""
    random, lags = Random(0), []
    with table(folder, flooded) as (daemon, pages):
        live.in_a_night(daemon)
        holder = pages[1]
        holder.phone.do(do="take-keys")
        for cards in range(1, live.PRESSES + 1):
            time.sleep(random.uniform(0.55, 0.8))
            ask, tapped_at = holder.view["actions"][0]["ask"], time.monotonic()
            assert holder.phone.do(do="act", id="right", ask=ask).status == 200
            eventually(lambda at=tapped_at: all(page.cue_at > at for page in pages))
            eventually(lambda n=cards: all(page.view["piles"]["yellow"] == n for page in pages[1:]))
            lags.append(max(max(page.arrived_at, page.cue_at) for page in pages) - tapped_at)
    return sorted(lags)


def bell_error_s(folder, times=3):
    errors = []
    for _ in range(times):
        with table(folder / f"bell-{len(errors)}", flooded=True, night=5) as (daemon, _):
            daemon.tap("correct", "correct")
            errors.append(live.short_night_error_s(daemon))
    return max(errors)


def hundred_games(folder):
    """The resident kB of the daemon and of the server, over games 11 to 20 and 91 to 100."""
    folder.mkdir()
    samples = []
    with Room(folder, *dealt("when-i-dream"), config="when_i_dream: {night: 12}") as room:
        phones, _ = open_pages(room.link, NAMES)
        for game in range(100):
            for dreamer in range(len(NAMES)):
                room.go_to("hand-over")
                for phone in phones[:dreamer] + phones[dreamer + 1 : len(NAMES)]:
                    assert phone.answer("seen").status == 200
                room.say("wait 1")
                room.go_to("night")
                room.tap("correct", "pass", "correct")
                room.say("wait 12")
                room.go_to("scores")
            room.go_to("result")
            assert phones[-1].get("/api/history.json?last=10").json[-1]["id"] == game + 1
            room.go_to("prepare")
            samples.append(tuple(map(resident_kb, (room.process.pid, *children(room.process.pid)))))
    return [tuple(map(median, zip(*ten, strict=True))) for ten in (samples[10:20], samples[90:])]


async def flood(link, seconds):
    """Eight cookies ask for views and send commands, while strangers guess codes or stall."""
    phones = [Phone(link).join() for _ in range(8)]
    address = phones[0].address
    assert address[0] == "127.0.0.1"
    command = json.dumps({"do": "seen", "ask": "never"})

    def request(number):
        head = f"HTTP/1.1\r\nHost: localhost\r\nCookie: {phones[number % 8].cookie}\r\n"
        posted = f"Content-Type: application/json\r\nContent-Length: {len(command)}\r\n"
        return (
            f"GET /api/view {head}\r\n",
            f"POST /api/do {head}{posted}\r\n{command}",
            "GET /AAAA HTTP/1.1\r\nHost: localhost\r\n\r\n",
        )[number % 3].encode()

    async def ask(text):
        reader, writer = await asyncio.open_connection(*address)
        while True:
            writer.write(text)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.partition(b"Content-Length: ")[2].split()[0]))

    async def stall():
        while True:
            reader, writer = await asyncio.open_connection(*address)
            writer.write(b"GET / HTTP/1.1\r\n")
            await reader.read()
            writer.close()

    print("flooding", flush=True)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            asking = (ask(request(number)) for number in range(FLOODING))
            await asyncio.gather(*asking, *(stall() for _ in range(STALLED)))


if __name__ == "__main__":
    asyncio.run(flood(sys.argv[1], float(sys.argv[2])))
