"""The whole firmware on a virtual clock, with no panel and no buzzer."""

from datetime import datetime
from pathlib import Path
from typing import Any

from PIL import Image

from device.assembly import Assembly
from device.common.events import Edge, Inbox, Key
from device.common.frame import HEIGHT, WIDTH, Frame
from device.common.sounds import Cue, Tune
from device.hal import Glow
from device.launch import Launch, Options
from device.loop import waiting
from device.session.scores import standing_rows
from device.settings.model import Settings
from device.sim.pixels import rows

_GLOWS = {Glow.BRIGHT: "bright", Glow.DIM: "dim", Glow.OFF: "asleep"}
_AWAITING = ("history", "erasing", "power-off")


class NoHardware:
    """Stands in for the panel, the buzzer and the power switch."""

    def show(self, frame: Frame, glow: Glow) -> None: ...
    def play(self, tune: Tune, *, wait: bool = False) -> None: ...
    def configure(self, settings: Settings) -> None: ...
    def off(self) -> None: ...
    def close(self) -> None: ...


def local_date() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class VirtualBox:
    def __init__(self, options: Options) -> None:
        self.now = 0.0
        self.inbox = Inbox()
        self.calls = Inbox()  # from the phones
        self.launch = Launch(options, self.inbox.put, self.calls.put)
        self.launch.check_decks()
        self.assembly = Assembly(
            self.launch, NoHardware(), NoHardware(), NoHardware(), local_date, self.now
        )
        self.loop, self.session = self.assembly.loop, self.assembly.session
        self._sounds: list[Cue] = []
        self.wait(0)

    def set_key(self, key: Key, down: bool) -> None:
        self.inbox.put(Edge(key, down, self.now))

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.loop.step(self.now, list(waiting(self.inbox)))
        self._sounds += self.loop.sounded

    def settle(self) -> None:
        """Let the database catch up, in no time at all, and take in what it has to say."""
        self.launch.store.flush()
        while not self.inbox.empty():
            self.wait(0)
            self.launch.store.flush()

    def take_answers(self) -> None:
        """If a page awaits the store, let it answer now, and not just before the next press."""
        if self.loop.controller.face.screen.id in _AWAITING:
            self.settle()

    def serve(self) -> None:
        """Wait for the next call from the phones, and answer it in no time at all."""
        self.inbox.put(self.calls.get())
        self.settle()

    def report(self) -> dict[str, Any]:
        """One line of a script's output. It holds the sounds since the last report."""
        controller, session = self.loop.controller, self.session
        face, screen = controller.face, controller.screen
        seen = session.view() if session.state else None
        glass = seen.glass if seen else session.glass
        sounds, self._sounds = self._sounds, []
        return {
            "screen": screen.id,
            "text": self.loop.drawing.text,
            "about": face.about or (seen and seen.turn and seen.turn.name),
            "selected": face.selected,
            "keys": dict(zip(Key, screen.keys, strict=True)),
            "clock": float(glass.left_s(self.now)) if glass else None,
            "sounds": sounds,
            "standings": standing_rows(seen.scores.standings) if seen else [],
            "winners": [player.name for player in seen.scores.winners] if seen else [],
            "secret": face.secret if controller.glow != Glow.OFF else None,
            "panel": _GLOWS[controller.glow],
            "phones": self.assembly.link and self.assembly.link.url,
        }

    def snap(self, path: Path) -> None:
        pixels = b"".join(rows(self.loop.drawing.frame))
        Image.frombytes("1", (WIDTH, HEIGHT), pixels, "raw", "1;8").save(path, "PNG")

    def close(self) -> None:
        self.loop.finish(self.now)
        self.launch.close()
