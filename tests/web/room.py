"""The real simulator under a script, its real server, and browsers with no page."""

import json
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.process.daemon import PATIENCE_S, ROOT, eventually

NAMES = ["Ana", "Ben", "Cy", "Di"]


def dealt(game, names=NAMES):
    return "--game", game, "--players", ",".join(names), "--cards", "box", "--seed", "1"


def children(pid):
    listing = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True)
    return [int(child) for child in listing.stdout.split()]


class Room:
    """`state` is the script's latest line of JSON."""

    def __init__(self, folder, *flags, address="127.0.0.1:0", config="", env=None, source=ROOT):
        self.data = folder / "data"
        (folder / "dreamglass.yaml").write_text(config)
        files = "--config", folder / "dreamglass.yaml", "--data", self.data
        phones = ("--phones", address) if address else ()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "device", "sim", "--script", "-", *files, *phones, *flags],
            cwd=source,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._read()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        """Nothing that a visitor does may put a word in the log."""
        if kind:
            self.process.kill()
        if self.process.returncode is None:
            _, log = self.process.communicate(timeout=PATIENCE_S)
            assert kind or (self.process.returncode, log) == (0, ""), log

    def pull_plug(self):
        self.process.kill()
        self.process.communicate(timeout=PATIENCE_S)

    @property
    def link(self):
        return self.state["phones"]

    @property
    def screen(self):
        return self.state["screen"]

    def say(self, *lines):
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            self._read()
        return self.state

    def tap(self, *keys):
        return self.say(*(f"tap {key}" for key in keys))

    def go_to(self, screen):
        self._tap_until("correct", "screen", screen)

    def choose(self, *entries):
        for entry in entries:
            self._tap_until("guess", "selected", entry)
            self.tap("correct")

    def phone(self, name=None):
        phone = Phone(self.link).join()
        if name:
            assert phone.do(do="sit", name=name).status == 200
        return phone

    def _tap_until(self, key, field, value):
        for _ in range(40):
            if self.state[field] == value:
                return
            self.tap(key)
        raise AssertionError(f"{key} never leads to {value}: {self.state}")

    def _read(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.state = json.loads(line)


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        assert self.json["error"].endswith(".")
        return self.status, self.json["code"]


class Phone:
    def __init__(self, link):
        parts = urlsplit(link)
        self.address, self.code = (parts.hostname, parts.port), parts.path[1:]
        self.cookie = ""

    def ask(self, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection(*self.address, timeout=PATIENCE_S)) as connection:
            connection.request(method, path, body, {"Cookie": self.cookie, **headers})
            answer = connection.getresponse()
            self.cookie = answer.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Reply(answer.status, answer.headers, answer.read())

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def join(self):
        assert self.get(f"/{self.code}").status == 200
        return self

    def do(self, **command):
        return self.ask("POST", "/api/do", json.dumps(command), Content_Type="application/json")

    def answer(self, do, **fields):
        """Answer the question that is open now."""
        return self.do(do=do, ask=self.view["ask"], **fields)

    @property
    def view(self):
        return self.get("/api/view").json

    def reachable(self):
        try:
            return self.get("/favicon.ico").status == 404
        except OSError:
            return False

    def await_server(self):
        eventually(self.reachable)

    def watch(self, query=""):
        return Stream(self, query)


class Stream:
    def __init__(self, phone, query=""):
        self._connection = HTTPConnection(*phone.address, timeout=PATIENCE_S)
        self._connection.request("GET", f"/api/events{query}", headers={"Cookie": phone.cookie})
        self.answer = self._connection.getresponse()

    def next(self):
        """The next view, or None once the stream has ended."""
        try:
            while line := self.answer.readline():
                if line.startswith(b"data: "):
                    return json.loads(line[6:])
        except ConnectionError:
            pass
        return None

    def until(self, **fields):
        """The views up to and including the first that has these values."""
        views = [self.next()]
        while not fields.items() <= views[-1].items():
            views.append(self.next())
        return views

    def close(self):
        self.answer.close()
        self._connection.close()


def connect(phone):
    return socket.create_connection(phone.address, PATIENCE_S)


def resident_kb(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS:"))
