"""The simulator on the host, which says what the guest's panel should show."""

import json
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image

from device.common.frame import PAGES, WIDTH
from tests.store.games import stored_moves

DREAMGLASS = Path(sys.executable).with_name("dreamglass")


class Twin:
    """`state` is its latest answer. `folder` holds its config and its games.

    Its virtual clock is kept in step with the host's, so that both hourglasses run alike.
    """

    def __init__(self, folder):
        self._folder = folder
        files = ["--config", folder / "dreamglass.yaml", "--data", folder]
        self._process = subprocess.Popen(
            [DREAMGLASS, "sim", "--script", "-", *files],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.state = json.loads(self._process.stdout.readline())
        self._now = time.monotonic()

    def press(self, keys, down_s, rest_s):
        self._do(f"down {keys}")
        self.wait(down_s)
        self._do(f"up {keys}")
        self.wait(rest_s)

    def choose(self, entry):
        """Open an entry of the list on show, in no time on the host's clock."""
        self._do(f"choose {entry}")

    def wait(self, seconds):
        self._do(f"wait {seconds:.3f}")
        self._now += seconds

    def get_in_step(self):
        time.sleep(max(0, self._now - time.monotonic()))
        self.wait(max(0, time.monotonic() - self._now))

    def frame(self):
        self._do(f"snap {self._folder}/twin.png")
        with Image.open(self._folder / "twin.png") as picture:
            return bytes(
                sum(bool(picture.getpixel((x, page * 8 + bit))) << bit for bit in range(8))
                for page in range(PAGES)
                for x in range(WIDTH)
            )

    def moves(self):
        return stored_moves(self._folder)

    def close(self):
        self._process.communicate()

    def _do(self, command):
        print(command, file=self._process.stdin, flush=True)
        self.state = json.loads(self._process.stdout.readline())
