"""The real box: its panel, buttons, buzzer, speaker and power switch."""

import logging
from collections.abc import Callable
from functools import partial

from gpiozero import OutputDevice

from device.common.events import Answer, Key, Post, Trouble
from device.common.fault import CannotRun
from device.common.sounds import Tune
from device.hal import Panel, Power, Sounder, pins
from device.hal.buttons import Button, button_pins
from device.hal.buzzer import Buzzer
from device.hal.hats import HatDetector
from device.hal.i2c import open_i2c
from device.hal.oled import PanelBus
from device.hal.panel import OledPanel
from device.hal.power import Logind
from device.hal.speaker import Speaker
from device.hal.spi import SpiBus
from device.settings.boards import could_be_a_hat, on_board
from device.settings.model import Settings
from device.settings.wiring import panel_pins

log = logging.getLogger(__name__)


class Pi:
    def __init__(self, settings: Settings, post: Post, panel: OledPanel) -> None:
        self._settings = settings
        self._post = post
        self._oled = panel
        self._buzzer = Buzzer(settings)
        self._sounders = _SounderGroup(self._buzzer, Speaker(settings))
        self._buttons: list[Button] = []
        self._panel_outputs: dict[int, OutputDevice] = {}
        self._hat_detector: HatDetector | None = None

        self.panel: Panel = self._oled
        self.sounder: Sounder = self._sounders
        self.power: Power = Logind(post)

    def open_pins(self) -> frozenset[Key]:
        """Start listening and sounding, and say which buttons are already down.

        Raises `CannotRun`. Call `close` either way.
        """
        settings = self._settings
        pins.choose_factory()
        self._open_panel_pins(settings)  # first, so that it can show what goes wrong with the rest
        self._oled.connect_with(self._connect)
        self._open_buttons(settings)
        self._buzzer.open()
        return frozenset(button.key for button in self._buttons if button.is_down)

    def look_for_hat(self, found: Callable[[str], None]) -> None:
        """If a HAT's key is pressed, become that board, and call `found` on the loop's thread."""
        if could_be_a_hat(self._settings):

            def tell_the_loop(board: str) -> None:
                self._post(Answer(partial(self._switch_to_hat, board, found)))

            self._hat_detector = HatDetector(self._settings, self._oled.answers, tell_the_loop)

    def close(self, *, keep_picture: bool = False) -> None:
        """Fall silent, go dark and free the pins. `keep_picture` leaves the last frame lit."""
        self._sounders.close()
        self._oled.close(keep_picture=keep_picture)
        self._stop_looking()
        for part in (*self._buttons, *self._panel_outputs.values()):
            _close_quietly(part.close)

    def _switch_to_hat(self, board: str, found: Callable[[str], None]) -> None:
        log.info("This is a %s", board)
        self._stop_looking()
        settings, plain_buttons = on_board(self._settings, board), len(self._buttons)
        try:
            self._open_panel_pins(settings)
            self._open_buttons(settings)
        except CannotRun as fault:
            self._post(Trouble("No buttons", str(fault)))
            return
        for _ in range(plain_buttons):
            _close_quietly(self._buttons.pop(0).close)
        self._settings = settings
        self._oled.configure(settings)
        found(board)

    def _stop_looking(self) -> None:
        if self._hat_detector:
            _close_quietly(self._hat_detector.close)

    def _open_panel_pins(self, settings: Settings) -> None:
        for setting, pin in panel_pins(settings).items():
            self._panel_outputs[pin] = pins.open_output(pin, setting)

    def _open_buttons(self, settings: Settings) -> None:
        for key, pin in button_pins(settings).items():
            self._buttons.append(Button(key, pin, self._post))

    def _connect(self) -> PanelBus:
        settings = self._settings
        if settings.bus == "spi":
            return SpiBus(settings, self._panel_outputs)
        reset = settings.i2c_reset_pin
        return open_i2c(settings, None if reset is None else self._panel_outputs[reset])


class _SounderGroup:
    """Several sounders as one."""

    def __init__(self, *members: Sounder) -> None:
        self._members = members

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        for member in self._members:
            member.play(tune, wait=wait)

    def configure(self, settings: Settings) -> None:
        for member in self._members:
            member.configure(settings)

    def close(self) -> None:
        for member in self._members:
            _close_quietly(member.close)


def _close_quietly(close: Callable[[], None]) -> None:
    try:
        close()
    except Exception as error:  # a pin library's own; the other parts must still be closed
        log.warning("A pin could not be freed: %r", error)
