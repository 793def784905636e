"""Our own pin factory, on a modelled kernel. `make vm-test` runs it on a real one."""

import fcntl
import os
import signal
import struct
import sys
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from gpiozero import Device

from device.common.events import Key
from device.common.fault import CannotRun
from device.common.sounds import Note
from device.hal import oscillator, pins
from device.hal.buttons import Button
from device.hal.buzzer import Buzzer
from device.settings.model import Settings
from tests.fake_chips import FLOATING, NO_PULL, OUTPUT, FakeChips
from tests.hal.watch import Watch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs epoll")

# The real program, but that each request goes down the line's file for the test to read.
OSCILLATOR = """
import fcntl, os, pathlib, runpy
pathlib.Path(__file__).with_suffix('.pid').write_text(str(os.getpid()))
fcntl.ioctl = lambda line, request, question: os.write(line, question[:2])
runpy.run_path({path!r}, run_name="__main__")
"""
HIGH, LOW, LET_GO = (struct.pack("H", value) for value in (1, 0, FLOATING))


@pytest.fixture
def chips(monkeypatch, tmp_path, no_factory):
    chips = FakeChips(tmp_path, {0: "pinctrl-bcm2835"})
    program = tmp_path / "oscillator.py"
    program.write_text(OSCILLATOR.format(path=oscillator.__file__))
    monkeypatch.setattr(oscillator, "__file__", str(program))
    monkeypatch.setattr(fcntl, "ioctl", chips.ioctl)
    monkeypatch.setattr(pins, "header_chip", lambda: tmp_path / "gpiochip0")
    pins.choose_factory()
    yield chips
    Device.pin_factory.close()


def obey_one_order():
    orders, ordering = os.pipe()
    os.write(ordering, oscillator.ORDER.pack(0.00025, 0.00025))
    os.close(ordering)
    with Path(os.devnull).open("wb") as answers:
        oscillator.obey(0, orders, answers.fileno())
    os.close(orders)


def test_edges_come_with_the_kernels_stamps_and_no_lgpio(chips):
    watch, start_ns = Watch(), time.monotonic_ns() - 10**9
    with closing(Button(Key.PASS, 17, watch)) as button:
        assert not button.is_down
        for n in range(41):
            chips.lines[17].edge(bool(n % 2), start_ns + n)
        watch.until(lambda: len(watch.seen) == 41)
        assert button.is_down
    assert watch.seen == [(Key.PASS, not n % 2, (start_ns + n) / 1e9) for n in range(41)]
    assert "lgpio" not in sys.modules


def test_closing_one_button_frees_it_and_leaves_the_others_working(chips):
    watch = Watch()
    with closing(Button(Key.PASS, 17, watch)):
        Button(Key.GUESS, 27, watch).close()
        assert chips.lines[27].released
        with closing(Button(Key.GUESS, 27, watch)):
            for pin in 17, 27:
                chips.lines[pin].edge(False, time.monotonic_ns())
            watch.until(lambda: len(watch.seen) == 2)


def test_a_held_line_is_busy(chips):
    chips.holders[17] = "onewire"
    with pytest.raises(CannotRun, match=r"^GPIO17 is busy.*buttons\.pass"):
        Button(Key.PASS, 17, Watch())


def test_an_output_never_shows_the_other_level_and_is_left_floating(chips):
    pins.open_output(12, "buzzer.pin", active_high=False).close()
    assert chips.lines[12].history == [(OUTPUT | NO_PULL, True), (FLOATING, False)]
    assert chips.lines[12].released


def test_a_note_is_a_square_wave_and_then_the_line_floats(chips):
    with closing(Buzzer(Settings())) as buzzer:
        buzzer.open()
        line = chips.lines[12]
        assert line.flags == FLOATING
        buzzer.play((Note(100, 60),))
        line.kernel_end.settimeout(10)
        assert [line.kernel_end.recv(2) for _ in range(4)] == [HIGH, LOW] * 2
        buzzer.play(())
        assert line.flags == FLOATING
    rest = b"".join(iter(lambda: line.kernel_end.recv(999), b""))  # until no process holds it
    assert rest.endswith(LET_GO)


def test_the_line_floats_after_a_note_in_which_the_oscillator_died(chips, tmp_path):
    with closing(Buzzer(Settings())) as buzzer:
        buzzer.open()
        buzzer.play((Note(100, 60),))
        pid = int((tmp_path / "oscillator.pid").read_text())
        os.kill(pid, signal.SIGKILL)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        buzzer.play(())
        assert chips.lines[12].flags == FLOATING


@pytest.mark.parametrize(("cost", "gives_way"), [(0.6, False), (0.8, True), (1, True)])
def test_the_wave_has_real_time_priority_unless_it_would_starve_the_box(
    monkeypatch, cost, gives_way
):
    now, policies = 0.0, []

    def sleep(watched, _, __, seconds):
        nonlocal now
        now += seconds
        return (watched if now > 0.025 else ()), (), ()

    monkeypatch.setattr(oscillator, "monotonic", lambda: now)
    monkeypatch.setattr(oscillator, "process_time", lambda: now * cost)
    monkeypatch.setattr(oscillator, "select", sleep)
    monkeypatch.setattr(oscillator, "ioctl", lambda *_: None)
    monkeypatch.setattr(os, "sched_setscheduler", lambda _, policy, __: policies.append(policy))
    obey_one_order()
    assert policies == [os.SCHED_FIFO, *[os.SCHED_OTHER] * gives_way, os.SCHED_FIFO]


def test_the_wave_keeps_its_pitch_through_late_wakings_and_floats_when_orphaned(monkeypatch):
    now, edges = 0.0, []

    def sleep(watched, _, __, seconds):
        nonlocal now
        now += seconds + (0.01 if len(edges) == 50 else 0.00006)
        return (watched if len(edges) == 100 else ()), (), ()

    monkeypatch.setattr(oscillator, "monotonic", lambda: now)
    monkeypatch.setattr(oscillator, "select", sleep)
    monkeypatch.setattr(os, "sched_setscheduler", lambda *_: None)
    monkeypatch.setattr(oscillator, "ioctl", lambda _, __, asked: edges.append((now, asked[:2])))
    obey_one_order()
    assert [level for _, level in edges] == [HIGH, LOW] * 50 + [LET_GO]
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(edges)]
    assert gaps[1:49] + gaps[52:] == pytest.approx([0.00025] * 96)
