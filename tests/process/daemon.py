"""The real daemon as a process, worked through tests/process/rig.py."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE_S = 30


def eventually(condition):
    """Wait for something that must happen, however slow the machine is."""
    give_up_at = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.01)
    return result


class Daemon:
    """Any other attribute is a call to the rig's method of that name."""

    def __init__(self, *arguments, **panel):
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.process.rig", json.dumps(panel), *map(str, arguments)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def __getattr__(self, method):
        def call(*arguments):
            print(json.dumps([method, *arguments]), file=self.process.stdin, flush=True)
            answer = self.process.stdout.readline()
            assert answer, self.process.stderr.read()
            return json.loads(answer)

        return call

    def wait_until_ready(self):
        eventually(self.ready)
        time.sleep(0.4)  # the chirp
        return self

    def tap(self, *keys, rest_s=0.55):
        for key in keys:
            self.press(key, 0.035, 3)
            time.sleep(rest_s)

    def shows(self, frame):
        return eventually(lambda: self.frame() == frame.hex())

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status, the state that the hardware was left in, and the log."""
        self.process.send_signal(number)
        out, log = self.process.communicate(timeout=PATIENCE_S)
        return self.process.returncode, json.loads(out), log
