"""What is on the panel while the program loads, and when nothing may be."""

import sys
from contextlib import closing

import pytest
import smbus2

from device.cli import main
from device.common.frame import BLANK
from device.first_frame import NOTE_NAME, FirstFrame, logo
from device.hal import Glow
from device.settings.boards import BONNET, WAVESHARE, on_board
from device.settings.model import Settings
from device.store.folder import FolderLock, FolderTaken
from tests.fake_bus import FakeI2c, FakePanel
from tests.process.daemon import eventually


class Bench:
    """A box that has run before, with these settings."""

    def __init__(self, folder, monkeypatch, settings, controller="ssd1306", address=0x3C, **panel):
        self.config, self.data = folder / "dreamglass.yaml", folder
        self.config.write_text("")
        self.panel, self.seen = FakePanel(controller, **panel), set()
        self.bus = FakeI2c(self.panel, address, after_transfer=self._look)
        monkeypatch.setattr(smbus2, "SMBus", self.bus.SMBus)
        FirstFrame(self.config, self.data).remember(settings)

    def start(self):
        return closing(FirstFrame(self.config, self.data))

    def _look(self):
        self.seen.add(self.panel.frame())


@pytest.fixture
def bench(tmp_path, monkeypatch):
    interval = sys.getswitchinterval()
    yield lambda *arguments, **panel: Bench(tmp_path, monkeypatch, *arguments, **panel)
    sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("settings", "panel"),
    [
        (Settings(), {}),
        (Settings(driver="sh1106"), {"controller": "sh1106", "address": 0x3D}),
        (Settings(driver="ssd1309", upside_down=True), {"upside_down": True}),
        (on_board(Settings(), BONNET), {}),
    ],
)
def test_the_logo_comes_up_whole_and_goes_if_the_start_fails(bench, settings, panel):
    box = bench(settings, **panel)
    with box.start() as first_frame:
        first_frame.show()
        eventually(lambda: box.panel.frame() == logo())
    assert box.seen == {BLANK, logo()} and box.panel.frame() == BLANK


def test_the_panel_is_handed_over_lit(bench):
    box, picture = bench(Settings()), bytes([1]) * len(BLANK)
    with box.start() as first_frame:
        first_frame.show()
        eventually(lambda: logo() in box.seen)
        box.seen.clear()
        first_frame.hand_over(Settings()).show(picture, Glow.BRIGHT)
        eventually(lambda: box.panel.frame() == picture)
        assert BLANK not in box.seen


@pytest.mark.parametrize("settings", [on_board(Settings(), WAVESHARE), Settings(i2c_reset_pin=25)])
def test_a_panel_that_needs_pins_waits_for_them(bench, settings):
    box = bench(settings)
    with box.start() as first_frame:
        first_frame.show()
    assert box.bus.byte_count == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [("dreamglass.yaml", "display: {rotate: 180}"), *((NOTE_NAME, t) for t in ("", '{"b', "[]"))],
)
def test_an_edited_config_or_a_spoilt_note_leaves_the_bus_alone(bench, name, text):
    box = bench(Settings())
    (box.data / name).write_text(text)
    with box.start() as first_frame:
        first_frame.show()
    assert box.bus.byte_count == 0


def test_a_running_box_keeps_its_panel(bench):
    box = bench(Settings())
    running = FolderLock(box.data)
    running.take()
    with box.start() as first_frame, pytest.raises(FolderTaken):
        first_frame.show()
    running.release()
    assert box.bus.byte_count == 0


@pytest.mark.parametrize(
    "flags", ["--game chess --players A,B", "--players A,B", "--language xx", "--phones 80"]
)
def test_wrong_usage_touches_no_hardware(bench, monkeypatch, flags):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    box = bench(Settings())
    assert main(["run", "--config", str(box.config), "--data", str(box.data), *flags.split()]) == 2
    assert box.bus.byte_count == 0
