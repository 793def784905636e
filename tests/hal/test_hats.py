"""The ready-made HATs on the modelled buses: named in the config, or found by a press."""

import random
import sys
import time

import pytest

from device.common.events import Answer, Edge, Key
from device.common.frame import BLANK
from device.hal import Glow, hats, painter
from device.hal.panel import OledPanel
from device.hal.pi import Pi
from device.settings.boards import BONNET, WAVESHARE, on_board
from device.settings.model import Settings
from tests.fake_bus import FakePanel, FakeSpi
from tests.hal.watch import Watch
from tests.process.daemon import eventually

PICTURE = random.Random(1).randbytes(len(BLANK))
KEYS = {WAVESHARE: (21, 20, 16), BONNET: (4, 5, 6)}


class HatRig:
    def __init__(self, board, settings, monkeypatch, pins, plug_in):
        monkeypatch.setattr(hats, "LOOK_AFTER_S", 0)
        monkeypatch.setattr(painter, "_CHECK_AT_FIRST_S", 0.01)
        self.pins, self.watch, self.found = pins, Watch(), []
        self.panel = FakePanel("sh1106", upside_down=True) if board == WAVESHARE else FakePanel()
        spi = FakeSpi(self.panel, lambda: pins.pin(24).state, after_transfer=self.watch)
        monkeypatch.setitem(sys.modules, "spidev", spi)
        self.spi = spi
        plug_in(self.panel, None if board == WAVESHARE else 0x3C, after_transfer=self.watch)
        self.pi = Pi(settings, self.watch, OledPanel(settings, self.watch))
        self.pi.panel.show(PICTURE, Glow.BRIGHT)
        self.pi.open_pins()
        self.pi.look_for_hat(self.found.append)

    def listening(self):
        pins = list(self.pins.pins.values())
        return {int(pin.info.name[4:]) for pin in pins if pin.when_changed}

    def press(self, pin, seconds=0.1):
        """Returns the keys that the loop would hear of, having done what it would do."""
        self.watch.seen.clear()
        if changed := self.pins.pin(pin).when_changed:
            now = time.monotonic()
            changed(now - seconds, 0)
            changed(now, 1)
        for event in list(self.watch.seen):
            if isinstance(event, Answer):
                event.deliver()
        return [event.key for event in self.watch.seen if isinstance(event, Edge) and event.down]

    def assert_works_as(self, board):
        self.watch.until(lambda: self.panel.frame() == PICTURE)
        assert self.listening() == set(KEYS[board])
        assert [self.press(pin) for pin in KEYS[board]] == [[key] for key in Key]


@pytest.fixture
def build(monkeypatch, pins, plug_in):
    boxes = []

    def build(board, settings):
        boxes.append(HatRig(board, settings, monkeypatch, pins, plug_in))
        return boxes[-1]

    yield build
    for box in boxes:
        box.pi.close()


@pytest.mark.parametrize("board", KEYS)
def test_a_board_that_is_named(build, board):
    build(board, on_board(Settings(), board)).assert_works_as(board)


@pytest.mark.parametrize(
    ("board", "pin"), [(WAVESHARE, 21), (WAVESHARE, 16), (BONNET, 5), (BONNET, 6)]
)
def test_a_board_is_found_by_one_press_which_does_nothing_else(build, board, pin):
    box = build(board, Settings())
    eventually(lambda: pin in box.listening())
    assert box.press(pin) == []
    assert box.found == [board]
    box.assert_works_as(board)


def test_nothing_is_driven_on_a_guess(build):
    box = build(WAVESHARE, Settings())
    eventually(lambda: {5, 21} <= box.listening())
    box.press(21, seconds=0.001)  # noise
    box.press(5)  # a Bonnet's key, but its panel would have answered
    assert (box.found, box.spi.byte_count) == ([], 0)
    assert {pin.function for pin in box.pins.pins.values()} == {"input"}


def test_beside_an_i2c_panel_only_two_more_pins_are_listened_to(build):
    box = build(BONNET, Settings())
    eventually(lambda: 6 in box.listening())
    assert box.listening() == {17, 27, 22, 5, 6}
    assert box.press(17) == [Key.PASS]


@pytest.mark.parametrize("settings", [{"board": "none"}, {"guess_pin": 23}, {"buzzer_pin": 5}])
def test_a_box_that_is_known_to_be_no_bonnet_is_not_taken_for_one(build, settings):
    box = build(BONNET, Settings(**settings))
    time.sleep(0.05)
    assert len(box.listening()) == 3
