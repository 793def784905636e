"""`dreamglass sim` and `party` as processes, from their start to a clean exit."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from device.sim.invitation import Invitation
from device.sim.terminal import ENTER, LEAVE
from tests.process.daemon import PATIENCE_S, ROOT, eventually
from tests.web.room import Phone

PARTY = "party", "--phones", "127.0.0.1:0"
LINK = re.compile(r"Join at (http://[\d.:]+/\w{4})")


@pytest.fixture
def simulate(tmp_path):
    """Starts the simulator on a terminal, and returns the process and that terminal's far end."""
    with ExitStack() as stack:

        def simulate(*words, **variables):
            keyboard, tty = os.openpty()
            stack.callback(os.close, keyboard)
            stack.callback(os.close, tty)
            command = [sys.executable, "-m", "device", *(words or ["sim"]), "--data", tmp_path]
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


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_a_party_with_no_desktop_keeps_its_link_up_and_the_box_a_key_away(simulate):
    process, keyboard = simulate(*PARTY, "--game", "twenty-dreams", "--players", "Ana,Ben,Cy")
    link = LINK.search(read_until(keyboard, "Tab for the box"))[1]
    phone = Phone(link).join()
    os.write(keyboard, b"3")
    shown = read_until(keyboard, "Tab for the QR code")
    assert "[ CORRECT ]" in shown and link in shown
    assert phone.view["step"] == "prepare", "a key presses nothing that cannot be seen"
    os.write(keyboard, b"3")
    eventually(lambda: phone.view["step"] == "draw")
    os.write(keyboard, b"\t")
    assert Invitation(url=link).qr_code()[5] in read_until(keyboard, "Tab for the box")
    os.write(keyboard, b"q")
    read_until(keyboard, LEAVE)
    assert process.wait(PATIENCE_S) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_a_party_with_no_terminal_prints_its_link_and_code_and_opens_the_tv(tmp_path):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo \"$0\" > {opened}' %s"
    with subprocess.Popen(
        [sys.executable, "-m", "device", *PARTY, "--data", tmp_path],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "BROWSER": browser},
        stdout=subprocess.PIPE,
    ) as process:
        try:
            shown = read_until(process.stdout.fileno(), "Ctrl-C")
            link = LINK.search(shown)[1]
            assert "\n".join(Invitation(url=link).qr_code()) in shown
            tv = urlsplit(eventually(lambda: opened.exists() and opened.read_text().strip()))
            assert tv.netloc == urlsplit(link).netloc
            assert Phone(link).get(f"{tv.path}?{tv.query}").headers["Location"].startswith("/tv")
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
