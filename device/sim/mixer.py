"""The window's sounds, through pygame's mixer. With no audio device it is silent."""

import logging

import pygame

from device.common.samples import RATE_HZ, samples
from device.common.sounds import BETWEEN_TUNES, Tune
from device.settings.model import Settings

log = logging.getLogger(__name__)


class Mixer:
    def __init__(self) -> None:
        self._volume_percent = Settings().volume_percent
        self._channel: pygame.mixer.Channel | None = None
        try:
            pygame.mixer.init(RATE_HZ, size=-16, channels=1, buffer=512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError) as error:  # the latter with no mixer module
            log.info("The simulator is silent (%s). Check the audio device.", error)

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        if self._channel is None:
            return
        if wait and self._channel.get_busy():
            waiting = self._channel.get_queue()  # a channel holds only one
            sound = samples((BETWEEN_TUNES, *tune), self._volume_percent)
            before = waiting.get_raw() if waiting else b""
            self._channel.queue(pygame.mixer.Sound(buffer=before + sound))
        else:
            self._channel.play(pygame.mixer.Sound(buffer=samples(tune, self._volume_percent)))

    def configure(self, settings: Settings) -> None:
        self._volume_percent = settings.volume_percent

    def close(self) -> None:
        if self._channel is not None:
            self._channel = None
            pygame.mixer.quit()
