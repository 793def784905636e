"""The real box: its panel, buttons, buzzer, speaker and power switch.

The slow libraries are imported where they are first needed, so that the first frame can be on
the panel before gpiozero loads.
"""

import logging
from collections.abc import Callable
from typing import Any

from device.events import Key, Post
from device.hal import Panel, Power, Sounder, pins
from device.hal.buttons import Button, button_pins
from device.hal.buzzer import Buzzer
from device.hal.oled import Link
from device.hal.panel import OledPanel
from device.hal.power import Logind
from device.settings.model import Settings
from device.sounds import Tune

log = logging.getLogger(__name__)

_PICTURE_FIRST_S = 0.5  # how long the buttons give way to a slow panel


class Pi:
    def __init__(self, settings: Settings, post: Post) -> None:
        self._settings = settings
        self._post = post
        self._oled = OledPanel(settings, post)
        self._buzzer = Buzzer(settings)
        self._chorus = _Chorus(self._buzzer)
        self._buttons: list[Button] = []
        self._spi_outputs: dict[int, Any] = {}

        self.panel: Panel = self._oled
        self.sounder: Sounder = self._chorus
        self.power: Power = Logind(post)

        if settings.bus == "i2c":
            self._oled.start(self._connect)

    def open_pins(self) -> frozenset[Key]:
        """Start listening and sounding, and say which buttons are already down.

        Raises `CannotRun`. Call `close` either way.
        """
        settings = self._settings
        self._oled.wait_until_shown(_PICTURE_FIRST_S)  # or gpiozero's import would starve it
        pins.choose_factory()
        if settings.bus == "spi":  # first, so that it can show what goes wrong with the rest
            for pin, setting in (settings.dc_pin, "dc"), (settings.reset_pin, "reset"):
                self._spi_outputs[pin] = pins.open_output(pin, f"display.{setting}")
            self._oled.start(self._connect)
        for key, pin in button_pins(settings).items():
            self._buttons.append(Button(key, pin, self._post))
        self._buzzer.open()
        if settings.speaker:
            from device.hal.speaker import Speaker

            self._chorus.voices.append(Speaker(settings.volume_percent))
        return frozenset(button.key for button in self._buttons if button.is_down)

    def close(self, *, keep_picture: bool = False) -> None:
        """Fall silent, go dark and free the pins. `keep_picture` leaves the last frame lit."""
        self._chorus.close()
        self._oled.close(keep_picture=keep_picture)
        for part in (*self._buttons, *self._spi_outputs.values()):
            _close_quietly(part.close)

    def _connect(self) -> Link:
        from device.hal import link

        if self._settings.bus == "spi":
            return link.SpiLink(self._settings, self._spi_outputs)
        return link.open_i2c(self._settings)


class _Chorus:
    """Several sounders as one."""

    def __init__(self, *voices: Sounder) -> None:
        self.voices = list(voices)

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        for voice in self.voices:
            voice.play(tune, wait=wait)

    def configure(self, settings: Settings) -> None:
        for voice in self.voices:
            voice.configure(settings)

    def close(self) -> None:
        for voice in self.voices:
            _close_quietly(voice.close)


def _close_quietly(close: Callable[[], None]) -> None:
    try:
        close()
    except Exception as error:  # a pin library's own; the other parts must still be closed
        log.warning("A pin could not be freed: %r", error)
