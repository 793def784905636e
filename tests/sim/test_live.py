"""`dreamglass sim` as a process, from its start to a clean exit."""

import os
import select
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from device.sim.terminal import ENTER, LEAVE
from tests.process.daemon import PATIENCE_S, ROOT, eventually


@pytest.fixture
def simulate(tmp_path):
    """Starts the simulator on a terminal, and returns the process and that terminal's far end."""
    with ExitStack() as stack:

        def simulate(**variables):
            keyboard, tty = os.openpty()
            stack.callback(os.close, keyboard)
            stack.callback(os.close, tty)
            command = [sys.executable, "-m", "device", "sim", "--data", tmp_path]
            environment = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", **variables}
            process = subprocess.Popen(command, cwd=ROOT, env=environment, stdin=tty, stdout=tty)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process, keyboard

        yield simulate


def read_until(keyboard, text):
    shown = b""
    while text.encode() not in shown:
        assert select.select([keyboard], [], [], PATIENCE_S)[0], shown
        shown += os.read(keyboard, 4096)
    return shown.decode(errors="replace")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_with_no_desktop_it_plays_in_the_terminal_and_q_quits(simulate):
    process, keyboard = simulate()
    assert read_until(keyboard, "[ CORRECT ]").startswith(ENTER)
    os.write(keyboard, b"q")
    read_until(keyboard, LEAVE)
    assert process.wait(PATIENCE_S) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_with_a_desktop_it_opens_a_window_and_leaves_the_terminal_alone(simulate):
    process, keyboard = simulate(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    maps = Path(f"/proc/{process.pid}/maps")
    eventually(lambda: "pygame/display" in maps.read_text())
    process.send_signal(signal.SIGTERM)
    assert process.wait(PATIENCE_S) == 0
    assert not select.select([keyboard], [], [], 0)[0]
