"""The tunes as sampled sound, for the box's speaker and the simulator's."""

import math
from array import array
from functools import lru_cache

from device.common.sounds import Note, Tune

RATE_HZ = 22_050
_PEAK = 16_000  # at full volume
_FADE_SAMPLES = 44  # 2 ms, so that a note neither starts nor ends with a click


def samples(tune: Tune, volume_percent: int) -> bytes:
    """The tune as signed 16-bit mono."""
    return b"".join(_note_samples(note, _PEAK * volume_percent // 100).tobytes() for note in tune)


def _note_samples(note: Note, peak: int) -> "array[int]":
    count = round(note.seconds * RATE_HZ)
    loop = _loop(note.hz, peak)
    wave = (loop * (count // len(loop) + 1))[:count]
    for i in range(min(_FADE_SAMPLES, count // 2)):
        wave[i] = wave[i] * i // _FADE_SAMPLES
        wave[-1 - i] = wave[-1 - i] * i // _FADE_SAMPLES
    return wave


@lru_cache(maxsize=16)
def _loop(hz: int, peak: int) -> "array[int]":
    """About 20 ms of whole cycles to repeat: a Pi Zero would take seconds over every sample."""
    if not hz:
        return array("h", [0])
    cycles = max(1, hz // 50)
    length = round(cycles * RATE_HZ / hz)
    step = math.tau * cycles / length
    return array("h", (round(peak * math.sin(step * i)) for i in range(length)))
