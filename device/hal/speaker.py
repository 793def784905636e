"""Plays the buzzer's tunes through pygame's mixer, or stays silent where it cannot."""

import logging
import math
import os
import threading
import time
from array import array
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from device.common.sounds import TUNES, Note, Tune, length_s
from device.hal.buzzer import BETWEEN_TUNES
from device.hal.sound_cards import SoundCard
from device.settings.model import Settings

log = logging.getLogger(__name__)

RATE_HZ = 22_050
_PEAK = 16_000
_FADE_SAMPLES = 44  # 2 ms, so that a note neither starts nor ends with a click
_CLOSE_WAIT_S = 1.0
OPEN_FOR_S = 30.0  # after the last sound; an open mixer wakes 43 times a second


def prepare_pygame() -> None:
    """Before it is imported: SDL would swallow SIGTERM, and the banner spoil standard output."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


class Speaker:
    """pygame is imported and the audio device opened on a worker, as both are slow.

    `find_card` is asked before each tune, so a card that was plugged in meanwhile plays it.
    """

    def __init__(
        self, volume_percent: int, find_card: Callable[[], SoundCard | None] = lambda: None
    ) -> None:
        self.ready = threading.Event()  # set once the mixer has opened, or has failed to
        self.why_silent: str | None = None
        self._volume_percent = volume_percent
        self._find_card = find_card
        self._tunes: deque[Tune] = deque()
        self._free_at = 0.0
        self._closing = False
        self._changed = threading.Condition()
        prepare_pygame()
        self._worker = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._worker.start()

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        with self._changed:
            if self._closing:
                return
            if not wait:
                self._tunes.clear()
                self._free_at = 0.0
            elif self._tunes or time.monotonic() < self._free_at:
                self._tunes.append((BETWEEN_TUNES,))
            self._tunes.append(tune)
            self._changed.notify()

    def configure(self, settings: Settings) -> None:
        self._volume_percent = settings.volume_percent

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._worker.join(_CLOSE_WAIT_S)

    def _work(self) -> None:
        try:
            import pygame  # optional, and slow to load
        except ImportError:
            self._fall_silent("The speaker needs pygame. Run sudo apt install python3-pygame.")
            self._closing = True
            self.ready.set()
            return
        mixer = _Mixer(pygame)
        for cue in TUNES.values():  # made ahead, so that every cue starts after the same delay
            samples(cue)
        self._sound(mixer, ())
        self.ready.set()
        while not self._closing:
            tune = self._next_tune(OPEN_FOR_S if mixer.is_open else None)
            if tune is None:
                mixer.close()
            else:
                self._sound(mixer, tune)
        mixer.close()

    def _sound(self, mixer: "_Mixer", tune: Tune) -> None:
        try:
            mixer.open(self._find_card())
            mixer.play(tune, self._volume_percent)
        except Exception as error:  # pygame's own, mostly for want of an audio device
            mixer.close()
            self._fall_silent(f"The speaker is silent ({error}). Check the audio device.")
        else:
            self.why_silent = None

    def _fall_silent(self, why: str) -> None:
        if why != self.why_silent:
            log.info("%s", why)
        self.why_silent = why

    def _next_tune(self, patience_s: float | None) -> Tune | None:
        """Wait until a tune is due. None means a long silence, or that it is time to close."""
        with self._changed:
            while not self._closing:
                now = time.monotonic()
                if not self._tunes:
                    if not self._changed.wait(patience_s):
                        break
                elif now < self._free_at:
                    self._changed.wait(self._free_at - now)
                else:
                    self._free_at = now + length_s(self._tunes[0])
                    return self._tunes.popleft()
        return None


class _Mixer:
    def __init__(self, pygame: Any) -> None:
        self.is_open = False
        self._pygame = pygame
        self._card: SoundCard | None = None
        self._user_chose = "AUDIODEV" in os.environ  # where SDL takes ALSA's device from

    def open(self, card: SoundCard | None) -> None:
        if self.is_open and card == self._card:
            return
        self.close()
        if not self._user_chose:
            os.environ.pop("AUDIODEV", None)
            if card and card.usb:
                os.environ["AUDIODEV"] = card.alsa_device
        self._pygame.mixer.init(RATE_HZ, size=-16, channels=1, buffer=512, allowedchanges=0)
        if card and card != self._card and not self._user_chose:
            log.info("Speaker: %s", card.name)
        self.is_open, self._card = True, card

    def play(self, tune: Tune, volume_percent: int) -> None:
        channel = self._pygame.mixer.Channel(0)
        if tune:
            sound = self._pygame.mixer.Sound(buffer=samples(tune))
            sound.set_volume(volume_percent / 100)
            channel.play(sound)
        else:
            channel.stop()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._pygame.mixer.quit()


@cache
def samples(tune: Tune) -> bytes:
    """The tune as signed 16-bit mono."""
    return b"".join(_note_samples(note).tobytes() for note in tune)


def _note_samples(note: Note) -> "array[int]":
    count = round(note.seconds * RATE_HZ)
    loop = _loop(note.hz)
    wave = (loop * (count // len(loop) + 1))[:count]
    for i in range(min(_FADE_SAMPLES, count // 2)):
        wave[i] = wave[i] * i // _FADE_SAMPLES
        wave[-1 - i] = wave[-1 - i] * i // _FADE_SAMPLES
    return wave


@cache
def _loop(hz: int) -> "array[int]":
    """About 20 ms of whole cycles to repeat: a Pi Zero would take seconds over every sample."""
    if not hz:
        return array("h", [0])
    cycles = max(1, hz // 50)
    length = round(cycles * RATE_HZ / hz)
    step = math.tau * cycles / length
    return array("h", (round(_PEAK * math.sin(step * i)) for i in range(length)))
