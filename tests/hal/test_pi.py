"""The whole hardware layer, with its threads, on mock pins and a modelled panel."""

import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockPWMPin

from device.common.events import Key, PanelLost, Trouble
from device.common.fault import CannotRun
from device.common.frame import BLANK
from device.common.sounds import Note
from device.hal import Glow, painter
from device.hal import panel as panel_module
from device.hal.panel import OledPanel
from device.hal.pi import Pi
from device.settings.model import Settings
from tests.fake_bus import FakePanel, FakeSpi
from tests.hal.watch import Watch

PICTURE = random.Random(1).randbytes(len(BLANK))
LONG_NOTE = (Note(3000, 60),)


@pytest.fixture
def watch():
    return Watch()


@pytest.fixture
def panel():
    return FakePanel()


@pytest.fixture
def bus(plug_in, panel, watch):
    return plug_in(panel, after_transfer=watch)


@pytest.fixture
def start(pins, bus, watch):
    started = []

    def start(post=watch, **settings):
        settings = Settings(**settings)
        started.append(Pi(settings, post, OledPanel(settings, post)))
        return started[-1]

    yield start
    for pi in started:
        pi.close()


def edges(watch):
    return [event for event in watch.seen if hasattr(event, "key")]


def test_the_panel_alone_loads_no_slow_library():
    code = "import sys, device.hal.panel; print({'gpiozero', 'luma', 'PIL'} & set(sys.modules))"
    answer = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert answer.strip() == b"set()"


def test_the_first_frame_does_not_wait_for_the_pins(start, panel, watch):
    start().panel.show(PICTURE, Glow.BRIGHT)
    watch.until(lambda: panel.frame() == PICTURE)


def test_an_spi_panel_is_reset_and_painted_once_its_pins_are_open(
    monkeypatch, start, pins, panel, watch
):
    spi = FakeSpi(panel, lambda: pins.pin(24).state, after_transfer=watch)
    monkeypatch.setitem(sys.modules, "spidev", spi)
    pi = start(bus="spi")
    pi.panel.show(PICTURE, Glow.BRIGHT)
    pi.open_pins()
    watch.until(lambda: panel.frame() == PICTURE)
    assert [state for _, state in pins.pin(25).states] == [0, 1]


def test_a_converted_panel_answers_only_after_a_pulse_on_its_reset(start, pins, panel, watch):
    class Reset(MockPWMPin):
        def _set_state(self, value):
            if value and not self._state:
                panel.replug()
            super()._set_state(value)

    pins.pin(25, pin_class=Reset)
    panel.unplug()
    pi = start(i2c_reset_pin=25)
    pi.panel.show(PICTURE, Glow.BRIGHT)
    pi.open_pins()
    watch.until(lambda: panel.frame() == PICTURE)
    assert [state for _, state in pins.pin(25).states] == [0, 1]


def test_a_slow_bus_is_given_only_the_newest_frame(start, bus, panel, watch):
    pi, stalled, seen = start(), threading.Lock(), set()
    pi.panel.show(BLANK, Glow.BRIGHT)
    watch.until(lambda: panel.on)

    def transfer():
        with stalled:
            seen.add(panel.frame()[0])
            watch()

    bus.after_transfer = transfer
    with stalled:
        for number in range(1, 100):
            pi.panel.show(bytes([number]) + BLANK[1:], Glow.BRIGHT)
    watch.until(lambda: 99 in seen)
    assert len(seen) <= 3  # the blank one, the one that was on its way, and the last


def test_with_no_panel_the_buttons_and_buzzer_still_work(monkeypatch, start, pins, panel, watch):
    monkeypatch.setattr(painter, "LATE_S", 0)
    panel.unplug()
    pi = start()
    pi.open_pins()
    watch.until(lambda: watch.seen)
    assert isinstance(watch.seen[0], PanelLost)
    pins.pin(22).drive_low()
    pi.sounder.play(LONG_NOTE)
    assert (edges(watch)[0].key, pins.pin(12).state) == (Key.CORRECT, 0.5)


def test_closing_silences_blanks_and_frees(start, pins, bus, panel, watch):
    pi = start()
    pi.open_pins()
    pi.panel.show(PICTURE, Glow.BRIGHT)
    pi.sounder.play(LONG_NOTE)
    watch.until(lambda: panel.on)
    pi.close()
    assert not panel.on
    assert not any(map(any, panel.ram))
    assert (pins.pin(12).state, pins.pin(12).frequency, bus.open_handles) == (0, None, 0)
    for pin in (12, 17, 22, 27):
        LED(pin).close()


def test_closing_can_leave_a_last_picture_lit(start, panel):
    pi = start()
    pi.panel.show(PICTURE, Glow.BRIGHT)
    pi.close(keep_picture=True)
    assert panel.frame() == PICTURE


def test_closing_gives_up_on_a_bus_that_hangs_and_still_frees_the_pins(
    monkeypatch, start, bus, watch
):
    monkeypatch.setattr(panel_module, "CLOSE_WAIT_S", 0)
    freed = threading.Event()

    def hang():
        watch("hung")
        freed.wait(10)
        freed.set()  # so that a `close` that does wait fails the test, and does not hang it

    bus.after_transfer = hang
    pi = start()
    pi.open_pins()
    watch.until(lambda: "hung" in watch.seen)
    pi.close()
    still_open, transfers = bus.open_handles, watch.seen.count("hung")
    freed.set()
    assert (still_open, transfers) == (1, 1)
    with LED(17) as free:
        assert not free.closed


def test_every_edge_is_posted_with_its_level_and_time(start, pins, watch):
    assert start(guess_pin=5).open_pins() == frozenset()
    before = time.monotonic()
    for _ in range(3):
        pins.pin(5).drive_low()
        pins.pin(5).drive_high()
    assert [edge[:2] for edge in edges(watch)] == [(Key.GUESS, True), (Key.GUESS, False)] * 3
    times = [before, *(edge.at for edge in edges(watch)), time.monotonic()]
    assert times == sorted(times)


def test_a_late_callback_keeps_the_kernels_stamp_and_level(start, pins, watch):
    start().open_pins()
    stamp = time.monotonic() - 0.5
    pins.pin(17).when_changed(stamp, 0)  # by now the pin is high again
    pins.pin(17).when_changed(stamp + 0.001, 0)
    assert edges(watch) == [(Key.PASS, True, stamp)]


@pytest.mark.parametrize("offset_s", [-1e6, 5, 1.7e9])
def test_a_stamp_from_another_clock_is_replaced(start, pins, watch, offset_s):
    start().open_pins()
    before = time.monotonic()
    pins.pin(17).when_changed(before + offset_s, 0)
    assert before <= edges(watch)[0].at <= time.monotonic()


def test_an_edge_that_cannot_be_posted_is_logged_and_the_next_one_arrives(
    start, pins, watch, caplog
):
    def post(event):
        if getattr(event, "down", False):
            raise RuntimeError("no room")
        watch(event)

    start(post=post).open_pins()
    pins.pin(17).drive_low()
    pins.pin(17).drive_high()
    assert "An edge of pass was lost" in caplog.text
    assert [edge[:2] for edge in edges(watch)] == [(Key.PASS, False)]


def test_it_says_which_buttons_are_down_at_the_start(start, pins, watch):
    class Jammed(MockPWMPin):
        def drive_high(self):
            pass

    pins.pin(27, pin_class=Jammed)
    assert start().open_pins() == {Key.GUESS}
    assert edges(watch) == []


@pytest.mark.parametrize(("pin", "setting"), [(27, "buttons.guess"), (12, "buzzer.pin")])
def test_a_busy_pin_is_named_with_its_setting(start, pin, setting):
    with LED(pin), pytest.raises(CannotRun, match=f"^GPIO{pin} is busy.*{setting}.*$"):
        start().open_pins()


def test_the_plain_mock_factory_plays_a_passive_buzzer(monkeypatch, start, no_factory):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    pi = start()
    pi.open_pins()
    pi.sounder.play(LONG_NOTE)
    assert Device.pin_factory.pin(12).frequency == 3000


def test_a_speaker_plays_along_with_the_buzzer(monkeypatch, start, pins):
    played = []

    class Speaker:
        def __init__(self, settings):
            played.append(settings.volume_percent)

        def play(self, tune, *, wait):
            played.append(tune)

        def close(self):
            pass

    monkeypatch.setattr("device.hal.pi.Speaker", Speaker)
    pi = start(volume_percent=30)
    pi.open_pins()
    pi.sounder.play(LONG_NOTE)
    assert (played, pins.pin(12).state) == ([30, LONG_NOTE], 0.5)


@pytest.mark.parametrize(("ending", "refused"), [("exit 0", 0), ("exit 1", 1), ("kill $$", 0)])
def test_power_off_asks_logind_and_reports_a_refusal(
    monkeypatch, tmp_path, start, watch, ending, refused
):
    fake = tmp_path / "systemctl"
    fake.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/asked"\n{ending}\n')
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))  # and nothing else, so never the real one
    power_off(start())
    assert (tmp_path / "asked").read_text() == "poweroff --no-ask-password\n"
    assert sum(isinstance(event, Trouble) for event in watch.seen) == refused


def test_power_off_with_no_systemctl_is_a_refusal(monkeypatch, tmp_path, start, watch):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    power_off(start())
    assert any(isinstance(event, Trouble) for event in watch.seen)


def power_off(pi):
    pi.power.off()
    for thread in threading.enumerate():
        if thread.name == "power":
            thread.join()
