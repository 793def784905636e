"""The panel's logic on a virtual clock, through the real luma, down to modelled controllers."""

import errno
import gc
import random
import sys
import tracemalloc
from dataclasses import replace

import pytest
import smbus2
from luma.core.interface.serial import i2c
from luma.oled import device as luma
from PIL import Image

from device.common.events import PanelFound, PanelLost
from device.common.frame import BLANK, HEIGHT, WIDTH, is_lit
from device.hal import LATE_S, Glow
from device.hal import pins as gpio
from device.hal.i2c import open_i2c
from device.hal.painter import Painter, Wanted
from device.hal.spi import SpiBus
from device.settings.model import Settings
from tests.fake_bus import FakePanel, FakeSpi

CONTROLLERS = ["ssd1306", "sh1106", "ssd1309"]
PICTURE = random.Random(1).randbytes(len(BLANK))


class Bench:
    """Does for a painter what its worker does, with a clock that only `wait` moves."""

    def __init__(self, connect=None, **settings):
        self.events = []
        self.now = 0.0
        self.wake_ups = 0
        self.wanted = Wanted(BLANK, Glow.OFF, Settings(**settings))
        connect = connect or open_i2c
        self.painter = Painter(lambda: connect(self.wanted.settings), self.events.append)

    def show(self, frame, glow=Glow.BRIGHT):
        self.wanted = self.wanted._replace(frame=frame, glow=glow)
        self.settle()
        return self

    def configure(self, **changes):
        self.wanted = self.wanted._replace(settings=replace(self.wanted.settings, **changes))
        self.settle()

    def step(self):
        self.again_at = self.painter.step(self.wanted, self.now)
        return self.again_at == self.now

    def settle(self):
        while self.step():
            pass

    def wait(self, seconds):
        end = self.now + seconds
        while self.again_at is not None and self.again_at <= end:
            self.now = self.again_at
            self.wake_ups += 1
            self.settle()
        self.now = end
        return self


@pytest.fixture
def spi(monkeypatch, pins):
    def wire(panel):
        monkeypatch.setitem(sys.modules, "spidev", FakeSpi(panel, lambda: pins.pin(24).state))
        return lambda settings: SpiBus(settings, outputs)

    outputs = {pin: gpio.open_output(pin, "display") for pin in (24, 25)}
    return wire


def scribble(frame, dice):
    changed = bytearray(frame)
    for _ in range(dice.choice([1, 3, 30])):
        start = dice.choice([0, WIDTH - 1, len(frame) - 1, dice.randrange(len(frame))])
        length = len(changed[start : start + dice.choice([1, 2, 9, 200])])
        changed[start : start + length] = dice.randbytes(length)
    return bytes(changed)


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_the_model_shows_what_stock_luma_draws(plug_in, controller, upside_down):
    panel = FakePanel(controller, upside_down=upside_down)
    plug_in(panel)
    image = Image.new("1", (WIDTH, HEIGHT))
    image.putdata([is_lit(PICTURE, x, y) for y in range(HEIGHT) for x in range(WIDTH)])
    device = getattr(luma, controller)(i2c(), rotate=2 * upside_down)
    device.persist = True
    device.display(image)
    assert panel.frame() == PICTURE


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("upside_down", [False, True])
def test_partial_updates_give_exactly_the_pixels(plug_in, spi, controller, bus, upside_down):
    panel = FakePanel(controller, upside_down=upside_down)
    plug_in(panel)
    connect = spi(panel) if bus == "spi" else None
    bench = Bench(connect, driver=controller, bus=bus, upside_down=upside_down)
    dice, frame = random.Random(2), BLANK
    for _ in range(40):
        frame = scribble(frame, dice)
        bench.show(frame)
        assert panel.frame() == frame
        bench.wait(dice.random())
    assert panel.frame() == frame


@pytest.mark.parametrize(
    ("columns", "cost"),
    [([], 0), ([5], 8), ([5, 6, 7], 10), ([5, 9], 12), ([5, 100], 16), ([127, 128], 16)],
)
def test_a_change_costs_its_bytes_and_seven_a_run(plug_in, columns, cost):
    bus = plug_in(FakePanel())
    bench = Bench().show(BLANK)
    before = bus.byte_count
    bench.show(bytes(i in columns for i in range(len(BLANK))))
    assert bus.byte_count - before == cost


def test_the_first_frame_is_sent_once_and_no_noise_is_seen(plug_in):
    panel, seen = FakePanel(), set()
    bus = plug_in(panel, after_transfer=lambda: seen.add(panel.frame()))
    Bench().show(PICTURE)
    assert seen == {BLANK, PICTURE}
    assert bus.byte_count < 1.15 * len(PICTURE)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_it_finds_the_panel_at_either_address(plug_in, address):
    plug_in(FakePanel(), address)
    assert Bench().show(PICTURE).events == [PanelFound(f"ssd1306 on I2C at 0x{address:X}")]


def test_a_panel_that_is_a_few_seconds_late_is_waited_for_in_silence(plug_in):
    panel = FakePanel()
    panel.unplug()
    plug_in(panel)
    bench = Bench().show(PICTURE).wait(LATE_S - 1)
    panel.replug()
    bench.wait(0.3)
    assert panel.frame() == PICTURE
    assert [type(event) for event in bench.events] == [PanelFound]


def test_a_named_address_is_the_only_one_tried(plug_in):
    plug_in(FakePanel(), 0x3D)
    [lost] = Bench(address=0x3C).show(PICTURE).wait(LATE_S + 1).events
    assert "0x3C" in lost.reason
    assert "display.address" in lost.reason


@pytest.mark.parametrize(
    ("code", "cure"),
    [(errno.ENOENT, "do_i2c"), (errno.EACCES, "group i2c"), (errno.EMFILE, "doctor")],
)
def test_a_bus_that_will_not_open_is_explained(monkeypatch, code, cure):
    def refuse(port):
        raise OSError(code, "refused")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    [lost] = Bench().show(PICTURE).wait(LATE_S + 1).events
    assert cure in lost.reason


def test_an_spi_panel_says_when_it_lacks_spidev(monkeypatch, spi):
    connect = spi(FakePanel())
    monkeypatch.setitem(sys.modules, "spidev", None)
    [lost] = Bench(connect, bus="spi").show(PICTURE).wait(LATE_S + 1).events
    assert "python3-spidev" in lost.reason


@pytest.mark.parametrize("has_status", [True, False])
def test_a_still_picture_is_back_within_two_seconds_of_replugging(plug_in, has_status):
    panel = FakePanel(has_status=has_status)
    plug_in(panel)
    bench = Bench().show(PICTURE)
    panel.unplug()
    bench.wait(30.5)
    panel.replug()
    bench.wait(1.5)
    assert panel.frame() == PICTURE
    assert [type(event) for event in bench.events] == [PanelFound, PanelLost, PanelFound]


def test_a_panel_pulled_at_any_transfer_recovers(plug_in):
    for transfers in range(1, 24):
        panel, countdown = FakePanel(), iter(range(transfers, -99, -1))
        plug_in(panel, after_transfer=lambda p=panel, c=countdown: next(c) == 1 and p.unplug())
        bench = Bench().show(PICTURE)
        bench.wait(2)
        panel.replug()
        bench.wait(2)
        assert panel.frame() == PICTURE


def test_looking_for_a_panel_keeps_no_memory_and_no_handle(plug_in):
    panel = FakePanel()
    bus = plug_in(panel)
    bench = Bench().show(PICTURE)
    tracemalloc.start()
    for _ in range(5):
        panel.replug()
        bench.wait(2)
        panel.unplug()
        bench.wait(60)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000
    assert bus.open_handles == 0


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize(("kind", "within_s"), [("status", 1.5), ("mute", 9.5), ("spi", 9.5)])
def test_a_panel_that_lost_power_unnoticed_is_repainted(plug_in, spi, controller, kind, within_s):
    panel = FakePanel(controller, has_status=kind == "status")
    plug_in(panel)
    bench = Bench(spi(panel) if kind == "spi" else None, driver=controller).show(PICTURE)
    dice, frame = random.Random(3), PICTURE
    for _ in range(6):
        panel.lose_power()
        frame = scribble(frame, dice)
        bench.show(frame).wait(within_s)
        assert panel.frame() == frame
        bench.wait(dice.uniform(0, 9))


@pytest.mark.parametrize(("has_status", "frames_a_second"), [(True, 0.025), (False, 0.14)])
def test_watching_over_a_well_panel_is_cheap_and_unseen(plug_in, has_status, frames_a_second):
    panel, seen = FakePanel(has_status=has_status), set()
    bus = plug_in(panel)
    bench = Bench().show(PICTURE)
    bus.byte_count = 0
    bus.after_transfer = lambda: seen.add((panel.frame(), panel.contrast))
    bench.wait(63)
    assert seen == {(PICTURE, 204)}
    assert bus.byte_count / 63 < frames_a_second * len(PICTURE)
    assert bench.wake_ups < 63


def test_a_press_overtakes_a_repaint(plug_in):
    panel = FakePanel(has_status=False)
    bus = plug_in(panel)
    bench = Bench().show(BLANK)
    bench.now = 9
    assert bench.step()  # the repaint has begun
    pressed, costs = BLANK[:-1] + b"\xff", []
    bus.byte_count = 0
    bus.after_transfer = lambda: panel.frame() == pressed and costs.append(bus.byte_count)
    bench.show(pressed)
    assert costs[0] == 8


def test_it_dims_then_sleeps_without_waking_up(plug_in):
    panel = FakePanel()
    plug_in(panel)
    bench = Bench(brightness_percent=100).show(PICTURE)
    assert panel.contrast == 255
    bench.show(PICTURE, Glow.DIM)
    assert (panel.frame(), panel.contrast) == (PICTURE, 15)
    bench.show(PICTURE, Glow.OFF).wait(3600)
    assert (panel.on, bench.wake_ups) == (False, 0)
    panel.lose_power()
    bench.show(PICTURE)
    assert (panel.frame(), panel.contrast) == (PICTURE, 255)


def test_a_missing_panel_is_not_looked_for_while_asleep(plug_in):
    panel = FakePanel()
    panel.unplug()
    plug_in(panel)
    bench = Bench().show(PICTURE, Glow.OFF)
    bench.wait(3600)
    assert bench.wake_ups == 0
    panel.replug()
    bench.show(PICTURE)
    assert panel.frame() == PICTURE


@pytest.mark.parametrize(("real", "wrong"), [("sh1106", "auto"), ("ssd1306", "sh1106")])
def test_the_wrong_controller_is_two_columns_out_and_the_right_one_mends_it(plug_in, real, wrong):
    panel = FakePanel(real)
    plug_in(panel)
    bench = Bench(driver=wrong).show(PICTURE)
    assert panel.frame() != PICTURE
    assert PICTURE[2 : WIDTH - 2] in panel.frame()[:WIDTH]
    bench.configure(driver=real)
    assert panel.frame() == PICTURE


def test_it_turns_over_live(plug_in):
    panel = FakePanel(upside_down=True)
    plug_in(panel)
    bench = Bench().show(PICTURE)
    assert panel.frame() != PICTURE
    bench.configure(upside_down=True)
    assert panel.frame() == PICTURE
