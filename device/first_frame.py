"""The picture that is on the panel while the rest of the program loads.

Reading the config and the store takes longer than sending a frame. So a running box notes its
panel's settings in a small file, which the next start trusts if the config has not been touched.
Without that note, or if the panel needs GPIO pins, the panel stays dark until the first screen.

Every import here delays the picture.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from device.common.events import Inbox
from device.common.frame import BLANK, HEIGHT, WIDTH, Frame
from device.hal import Glow
from device.hal.panel import OledPanel
from device.settings.model import Settings
from device.settings.wiring import panel_pins
from device.store.folder import FolderLock

NOTE_NAME = "panel.json"

_WIRING = ("bus", "address", "i2c_reset_pin")
_NOTED = (*_WIRING, "driver", "upside_down", "brightness_percent")

_LOGO = """
###########..................................................................................
.#.......#...................................................................................
.#.......#.......#####...........................................###.........................
.##.....##.......##..##...........................................##.........................
..#######........##...##..........................................##.........................
...#####.........##...##.##.####..#####...#####..######...######..##...#####...######..######
....###..........##...##.####....##...##......##.##.#.##.##...##..##.......##.##......##.....
.....#...........##...##.###.....##...##..######.##.#.##.##...##..##...######.##......##.....
....#.#..........##...##.##......#######.##...##.##.#.##.##...##..##..##...##..#####...#####.
...#.#.#.........##...##.##......##......##...##.##.#.##.##...##..##..##...##......##......##
..#.....#........##..##..##......##......##...##.##.#.##.##...##..##..##...##......##......##
.#...#...#.......#####...##.......#####...######.##.#.##..######.####..######.######..######.
.#..###..#....................................................##.............................
.#.#####.#................................................#####..............................
###########..................................................................................
"""


def logo() -> Frame:
    rows = _LOGO.split()
    left, top = (WIDTH - len(rows[0])) // 2, (HEIGHT - len(rows)) // 2
    frame = bytearray(BLANK)
    for y, row in enumerate(rows, top):
        for x, pixel in enumerate(row, left):
            frame[y // 8 * WIDTH + x] |= (pixel == "#") << y % 8
    return bytes(frame)


class FirstFrame:
    def __init__(self, config: Path, data: Path) -> None:
        # Each write to the bus ends with a wait for the interpreter's lock, of 5 ms by default.
        sys.setswitchinterval(0.0002)
        self.inbox = Inbox()  # the loop's, which holds the panel's news until there is a loop
        self._path = data / NOTE_NAME
        status = config.stat()
        self._config_version = [str(config), status.st_size, status.st_mtime_ns]
        self._note = self._read_note()
        self._panel: OledPanel | None = None

    def show(self) -> None:
        """Raises FolderTaken if a box is running, since the panel is then that box's."""
        if not self._note:
            return
        lock = FolderLock(self._path.parent)
        try:
            lock.take()
        except OSError:
            return  # the store will say what is wrong with the folder
        lock.release()
        settings = Settings(**{name: self._note[name] for name in _NOTED})
        if not panel_pins(settings):
            self._panel = OledPanel(settings, self.inbox.put)
            self._panel.show(logo(), Glow.BRIGHT)
            self._panel.load_driver()  # first, since the panel cannot be lit without it

    def hand_over(self, settings: Settings) -> OledPanel:
        """The panel, now that the true settings are known. It keeps its picture if it can."""
        if any(self._note.get(name) != getattr(settings, name) for name in _WIRING):
            self.close()
        self._panel = self._panel or OledPanel(settings, self.inbox.put)
        self._panel.configure(settings)
        self._panel.load_driver()
        return self._panel

    def remember(self, settings: Settings) -> None:
        note = {name: getattr(settings, name) for name in _NOTED}
        note["config"] = self._config_version
        if note != self._note:
            self._note = note
            with suppress(OSError):  # the next start will only be dark for longer
                self._path.write_text(json.dumps(note), encoding="utf-8")

    def close(self) -> None:
        if self._panel:
            self._panel.close()
        self._panel = None

    def _read_note(self) -> dict[str, Any]:
        """Empty if it is missing, was cut short, or is about another config."""
        with suppress(OSError, ValueError):
            note = json.loads(self._path.read_bytes())
            whole = isinstance(note, dict) and note.keys() == {*_NOTED, "config"}
            if whole and note["config"] == self._config_version:
                return dict(note)
        return {}
