"""Plays the buzzer's tunes through pygame's mixer, or stays silent where it cannot."""

import logging
import math
import os
import threading
import time
from array import array
from collections import deque
from functools import cache
from typing import Any

from device.hal.buzzer import BETWEEN_TUNES
from device.settings.model import Settings
from device.sounds import TUNES, Note, Tune, length_s

log = logging.getLogger(__name__)

RATE_HZ = 22_050
_PEAK = 16_000
_FADE_SAMPLES = 44  # 2 ms, so that a note neither starts nor ends with a click
_CLOSE_WAIT_S = 1.0


def prepare_pygame() -> None:
    """Before it is imported: SDL would swallow SIGTERM, and the banner spoil standard output."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


class Speaker:
    """pygame is imported and the audio device opened on a worker, as both are slow."""

    def __init__(self, volume_percent: int) -> None:
        self.ready = threading.Event()  # set once the mixer has opened, or has failed to
        self.why_silent: str | None = None
        self._volume_percent = volume_percent
        self._tunes: deque[Tune] = deque()
        self._free_at = 0.0
        self._closing = False
        self._changed = threading.Condition()
        prepare_pygame()
        self._worker = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._worker.start()

    def play(self, tune: Tune, *, wait: bool = False) -> None:
        with self._changed:
            if self.why_silent:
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
            import pygame

            pygame.mixer.init(RATE_HZ, size=-16, channels=1, buffer=512, allowedchanges=0)
            self._serve(pygame.mixer)
            pygame.mixer.quit()
        except ImportError:
            self.why_silent = "The speaker needs pygame. Run sudo apt install python3-pygame."
        except Exception as error:  # pygame's own, mostly for want of an audio device
            self.why_silent = f"The speaker is silent ({error}). Check the audio device."
        if self.why_silent:
            log.info("%s", self.why_silent)
        self.ready.set()

    def _serve(self, mixer: Any) -> None:
        @cache
        def sound(tune: Tune) -> Any:
            return mixer.Sound(buffer=samples(tune))

        for cue in TUNES.values():  # made ahead, so that every cue starts after the same delay
            sound(cue)
        channel = mixer.Channel(0)
        self.ready.set()
        while (tune := self._next_tune()) is not None:
            if tune:
                sound(tune).set_volume(self._volume_percent / 100)
                channel.play(sound(tune))
            else:
                channel.stop()

    def _next_tune(self) -> Tune | None:
        """Wait until a tune is due. None means that it is time to close."""
        with self._changed:
            while not self._closing:
                now = time.monotonic()
                if self._tunes and now >= self._free_at:
                    self._free_at = now + length_s(self._tunes[0])
                    return self._tunes.popleft()
                self._changed.wait(self._free_at - now if self._tunes else None)
        return None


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
