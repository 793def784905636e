"""The simulator in a terminal, for when there is no display."""

import codecs
import os
import select
import socket
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from device.common.events import Post, Stop
from device.common.fault import CannotRun
from device.common.frame import BLANK, Frame
from device.common.sounds import TUNES, Cue, Tune, length_s
from device.hal import Glow, Sounder
from device.settings.model import Settings
from device.sim.characters import TerminalInfo, TerminalView, draw, draw_party, hides_box
from device.sim.invitation import Invitation
from device.sim.keystrokes import KeystrokeReader
from device.sim.presses import PressQueue

_POLL_S = 0.25  # how soon a new size is noticed
_SOUND_SHOWN_S = 0.7

# The spare screen, no cursor and no wrapping; and back again.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


class Terminal:
    def __init__(self, post: Post) -> None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
            raise CannotRun(
                "There is no display and no terminal to play in. "
                "Run this in a terminal, or drive it with --script FILE."
            )
        self._input, self._output = sys.stdin.fileno(), sys.stdout.fileno()
        self._unicode = codecs.lookup(sys.stdout.encoding).name == "utf-8"
        self._post = post
        self._presses = PressQueue(post)
        self._keystrokes = KeystrokeReader(self._presses)
        self._captions = _Captions(self._wake)
        self.sounder: Sounder = self._captions
        self._picture = BLANK, Glow.OFF
        self._closed = False
        self._invitation: Invitation | None = None  # at a party
        self._box_first = False
        self._shown: tuple[TerminalView, TerminalInfo, Invitation | None, bool] | None = None
        self._lines: list[str] = []
        # Another thread cannot interrupt a wait for keys, except by making something readable.
        self._news, self._waker = socket.socketpair()
        self._waker.setblocking(False)

    def show(self, frame: Frame, glow: Glow) -> None:
        self._picture = frame, glow
        self._wake()

    def invite(self, invitation: Invitation) -> None:
        self._invitation = invitation
        self._wake()

    def configure(self, settings: Settings) -> None:
        """A terminal has no controller, and is never upside down."""

    def close(self) -> None:
        self._closed = True
        self._wake()

    def run(self) -> None:
        """Serve the terminal until `close` is called, and leave it as it was found."""
        with self._news, self._waker:
            try:
                with self._taken_over():
                    while not self._closed:
                        self._wait(self.step(time.monotonic()))
            except (OSError, EOFError, termios.error):  # it hung up
                self._post(Stop())
                while not self._closed:
                    self._news.recv(4096)

    def step(self, now: float) -> float:
        """Take input and draw, once. Returns how long to sleep."""
        self._keystrokes.take(self._for_the_box(self._typed()), now)
        wait_s = self._presses.advance(now, _POLL_S)
        self._draw(TerminalView(*self._picture, self._presses.down, self._captions.playing(now)))
        if self._captions.take_bell():
            self._write("\a")
        return wait_s

    def _wake(self) -> None:
        with suppress(OSError):  # full of wake-ups already, or `run` is over
            self._waker.send(b".")

    def _wait(self, seconds: float) -> None:
        if self._news in select.select([self._input, self._news], [], [], seconds)[0]:
            self._news.recv(4096)

    def _typed(self) -> bytes:
        if not select.select([self._input], [], [], 0)[0]:
            return b""
        if typed := os.read(self._input, 4096):
            return typed
        raise EOFError

    def _for_the_box(self, typed: bytes) -> bytes:
        """While the QR code hides the box, a key only brings the box back, and presses nothing."""
        if not (typed and self._invitation and hides_box(self._invitation, self._screen())):
            return typed
        was_shown = self._box_first
        self._box_first = not (was_shown and typed == b"\t")
        return typed if was_shown or typed.lower() == b"q" else b""

    def _screen(self) -> TerminalInfo:
        size = os.get_terminal_size(self._output)  # a serial line says 0 by 0
        return TerminalInfo(size.columns or 80, size.lines or 24, self._unicode)

    def _draw(self, scene: TerminalView) -> None:
        screen, invitation = self._screen(), self._invitation
        shown = scene, screen, invitation, self._box_first
        if self._shown == shown:
            return
        if invitation:
            lines = draw_party(scene, screen, invitation, self._box_first)
        else:
            lines = draw(scene, screen)
        text = ""
        if not self._shown or self._shown[1:] != shown[1:]:
            self._lines, text = [""] * len(lines), "\x1b[2J"
        for number, (old, new) in enumerate(zip(self._lines, lines, strict=True), 1):
            if new != old:
                text += f"\x1b[{number};1H{new}"
        self._write(text)
        self._shown, self._lines = shown, lines

    def _write(self, text: str) -> None:
        data = text.encode()
        while data:
            data = data[os.write(self._output, data) :]

    @contextmanager
    def _taken_over(self) -> Iterator[None]:
        found = termios.tcgetattr(self._input)
        input_flags, output_flags, control_flags, local_flags, *speeds, keys = found
        keys = list(keys)
        keys[termios.VMIN], keys[termios.VTIME] = 1, 0
        # Ctrl-C still stops the box. Ctrl-Z and Ctrl-\ would leave the terminal as we set it.
        keys[termios.VSUSP] = keys[termios.VQUIT] = os.fpathconf(self._input, "PC_VDISABLE")
        input_flags &= ~termios.IXON
        local_flags &= ~(termios.ICANON | termios.ECHO)
        wanted = [input_flags, output_flags, control_flags, local_flags, *speeds, keys]
        try:
            termios.tcsetattr(self._input, termios.TCSANOW, wanted)
            self._write(ENTER)
            yield
        finally:
            termios.tcflush(self._input, termios.TCIFLUSH)  # or the shell would get our keys
            termios.tcsetattr(self._input, termios.TCSANOW, found)
            self._write(LEAVE)


class _Captions:
    """Names each sound and rings the bell, since a terminal may be far from any speaker."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._cues = {tune: cue for cue, tune in TUNES.items()}
        self._caption = "", 0.0  # and when it ends
        self._ring = False

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        cue = self._cues.get(tune, "")
        self._caption = cue, time.monotonic() + max(length_s(tune), _SOUND_SHOWN_S)
        if cue is Cue.BELL:
            self._ring = True
        self._wake()

    def configure(self, settings: Settings) -> None:
        """There is no buzzer to choose."""

    def close(self) -> None:
        self._caption = "", 0.0

    def playing(self, now: float) -> str:
        name, until = self._caption
        return name if now < until else ""

    def take_bell(self) -> bool:
        if not self._ring:
            return False
        self._ring = False
        return True
