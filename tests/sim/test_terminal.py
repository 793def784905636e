"""The terminal on a pseudo-terminal, stepped through time by hand."""

import io
import os
import random
import re
import select
import sys
import termios
import threading
from contextlib import suppress

import pytest

from device.common.events import Key, Stop
from device.common.fault import CannotRun
from device.common.frame import HEIGHT, WIDTH, is_lit
from device.common.sounds import TUNES, Cue
from device.hal import Glow
from device.sim.characters import TerminalInfo, TerminalView, draw, draw_party
from device.sim.invitation import Invitation
from device.sim.keystrokes import KeystrokeReader
from device.sim.presses import PressQueue
from device.sim.terminal import ENTER, LEAVE, Terminal

FRAME = random.Random(1).randbytes(WIDTH * HEIGHT // 8)
LIT = {(x, y) for x in range(WIDTH) for y in range(HEIGHT) if is_lit(FRAME, x, y)}
SCENE = TerminalView(FRAME, Glow.BRIGHT, frozenset(), "")


def visible(lines):
    return [re.sub(r"\x1b\[[\d;]*m", "", line) for line in lines]


def picture(columns, lines, scene=SCENE):
    drawn = visible(draw(scene, TerminalInfo(columns, lines, unicode=True)))
    return [line.split("│")[1] for line in drawn if "│" in line]


def test_half_blocks_carry_every_pixel():
    halves = {" ": [], "▀": [0], "▄": [1], "█": [0, 1]}
    cells = [(x, y, c) for y, row in enumerate(picture(130, 38)) for x, c in enumerate(row)]
    assert {(x, 2 * y + dy) for x, y, c in cells for dy in halves[c]} == LIT


def test_braille_carries_every_pixel_at_80_by_24():
    dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]  # Unicode's 1 to 8
    assert {
        (2 * x + dx, 4 * y + dy)
        for y, row in enumerate(picture(80, 24))
        for x, c in enumerate(row)
        for bit, (dx, dy) in enumerate(dots)
        if ord(c) >> bit & 1
    } == LIT


@pytest.mark.parametrize("unicode", [True, False])
def test_it_fits_any_terminal(unicode):
    for size in ((1, 1), (63, 40), (64, 17), (66, 21), (80, 24), (128, 33), (129, 60), (200, 50)):
        lines = visible(draw(SCENE._replace(sound="bell"), TerminalInfo(*size, unicode)))
        assert len(lines) <= size[1]
        assert max(map(len, lines)) <= size[0]
        assert unicode or "".join(lines).isascii()


@pytest.mark.parametrize("size", [(80, 24), (103, 24), (120, 30), (200, 50)])
def test_a_party_shows_its_whole_code_and_the_box_beside_it_where_there_is_room(size):
    link = "http://192.168.100.123:54321/K7QM"
    invitation = Invitation((f"Join at {link}", "On a TV"), link)
    lines = visible(draw_party(SCENE, TerminalInfo(*size, True), invitation, box_first=False))
    code = invitation.qr_code()
    assert len(lines) <= size[1] and max(map(len, lines)) <= size[0]
    assert "\n".join(code) in "\n".join(line[: len(code[0])] for line in lines)
    assert link in "".join(lines)
    assert ("[ CORRECT ]" in "".join(lines)) == (size[0] > 80)


def test_it_shows_the_keys_a_pressed_button_and_the_glow():
    screen = TerminalInfo(80, 24, unicode=True)
    text = "\n".join(draw(SCENE._replace(down=frozenset([Key.GUESS])), screen))
    assert all(word in text for word in ("Left", "undo", "menu", "illegal clue", "test", "quit"))
    assert re.findall(r"\x1b\[7m\[ (\w+)", text) == ["GUESS"]
    assert draw(SCENE._replace(glow=Glow.DIM), screen) != draw(SCENE, screen)
    assert set("".join(picture(130, 38, SCENE._replace(glow=Glow.OFF)))) == {" "}


def type_in(*bursts, apart_s=0.02):
    """Return the events that come of typing each burst of bytes."""
    events, now = [], 0.0
    presses = PressQueue(events.append)
    keystrokes = KeystrokeReader(presses)
    for burst in (*bursts, *[b""] * 500):
        keystrokes.take(burst, now)
        now += presses.advance(now, apart_s)
    return events


def spelt(events):
    return " ".join("stop" if e == Stop() else "-+"[e.down] + e.key for e in events)


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        ("pass", [b"1", b"a", b"A", b"\x1b[D", b"\x1bOD", b"\x1b[A"]),
        ("guess", [b"2", b"s", b"\x1b[B"]),
        ("correct", [b"3", b"d", b"\x1b[C", b"\n"]),
    ],
)
def test_taps(key, spellings):
    for typed in spellings:
        down, up = events = type_in(typed)
        assert spelt(events) == f"+{key} -{key}"
        assert 0.03 < up.at - down.at < 0.5


@pytest.mark.parametrize(
    ("typed", "edges", "least_s"),
    [
        (b"u", "+pass -pass", 1),
        (b"m", "+guess -guess", 1),
        (b" ", "+pass +correct -pass -correct", 0.03),
        (b"t", "+pass +guess +correct -pass -guess -correct", 3),
    ],
)
def test_holds_and_chords(typed, edges, least_s):
    events = type_in(typed)
    assert spelt(events) == edges
    assert events[-1].at - events[0].at > least_s


def test_keys_typed_ahead_wait_their_turn():
    assert spelt(type_in(b"uu3", b"1q")) == (
        "+pass -pass +pass -pass +correct -correct +pass -pass stop"
    )


def test_a_repeating_key_is_not_many_holds():
    assert spelt(type_in(*[b"u"] * 20)) == "+pass -pass"
    assert spelt(type_in(b"u", b"u", apart_s=0.2)).count("+pass") == 2


def test_escape_quits_but_other_keys_that_begin_with_it_do_not():
    assert spelt(type_in(b"\x1b")) == "stop"
    assert spelt(type_in(b"\x1b", b"[", b"C")) == "+correct -correct"
    assert spelt(type_in(b"\x1b[3~\x1b[15;2~\x1bOQ\x1b[[A\x1bd\xc3\xa9x")) == ""


class Pty:
    def __init__(self, monkeypatch):
        self.keyboard, self.tty = os.openpty()
        termios.tcsetwinsize(self.tty, (24, 80))
        self.file = os.fdopen(self.tty, "w", encoding="utf-8")
        self.monkeypatch = monkeypatch

    def open(self, post):
        self.monkeypatch.setattr(sys, "stdin", self.file)
        self.monkeypatch.setattr(sys, "stdout", self.file)
        return Terminal(post)

    def read_until(self, wanted):
        seen = b""
        while wanted.encode() not in seen:
            assert select.select([self.keyboard], [], [], 20)[0], f"never saw {wanted!r}"
            seen += os.read(self.keyboard, 65536)
        return seen.decode(errors="ignore")


@pytest.fixture
def pty(monkeypatch):
    pty = Pty(monkeypatch)
    yield pty
    pty.file.close()
    with suppress(OSError):  # a test may have hung up
        os.close(pty.keyboard)


def test_a_whole_visit_leaves_the_terminal_as_it_was(pty):
    found = termios.tcgetattr(pty.tty)
    terminal = pty.open(lambda event: event == Stop() and terminal.close())
    running = threading.Thread(target=terminal.run, daemon=True)
    running.start()
    assert pty.read_until("illegal clue").startswith(ENTER)
    assert not termios.tcgetattr(pty.tty)[3] & termios.ECHO

    termios.tcsetwinsize(pty.tty, (40, 140))
    terminal.show(FRAME, Glow.BRIGHT)
    pty.read_until("█")
    terminal.sounder.play(TUNES[Cue.BELL])
    pty.read_until("\a")

    os.write(pty.keyboard, b"q")
    pty.read_until(LEAVE)
    running.join()
    assert termios.tcgetattr(pty.tty) == found


def test_a_crash_restores_the_terminal_too(pty):
    found = termios.tcgetattr(pty.tty)
    terminal = pty.open(lambda event: 1 / 0)
    os.write(pty.keyboard, b"1\n")
    with pytest.raises(ZeroDivisionError):
        terminal.run()
    pty.read_until(LEAVE)
    assert termios.tcgetattr(pty.tty) == found


def test_it_may_be_closed_before_it_runs_and_after(pty):
    terminal = pty.open(print)
    terminal.close()
    terminal.run()
    terminal.close()
    assert pty.read_until(LEAVE) == ENTER + LEAVE


def test_hanging_up_stops_the_box(pty):
    events = []
    terminal = pty.open(lambda event: (events.append(event), terminal.close()))
    os.close(pty.keyboard)
    terminal.run()
    assert events == [Stop()]


def test_with_no_terminal_it_points_to_scripts(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(CannotRun, match="--script"):
        Terminal(print)
