"""Every sound the box makes.

An active buzzer has one pitch, so no two cues share a rhythm. Notes last 40 ms or more, since
software PWM can start 20 ms late, and lie between 2 and 4 kHz, where a piezo is loudest.
"""

from enum import StrEnum
from typing import NamedTuple


class Note(NamedTuple):
    hz: int  # 0 is a rest
    seconds: float


Tune = tuple[Note, ...]

BETWEEN_TUNES = Note(0, 0.25)  # or two tunes would run together into one rhythm


def length_s(tune: Tune) -> float:
    return sum(note.seconds for note in tune)


class Cue(StrEnum):
    START = "start"
    MARK = "mark"
    TICK = "tick"
    BELL = "bell"
    CARD = "card"
    FOUL = "foul"
    TAP = "tap"
    UNDO = "undo"
    REFUSE = "refuse"
    WIN = "win"
    CHIRP = "chirp"
    NO_PANEL = "no-panel"
    ONE = "one"
    TWO = "two"
    THREE = "three"
    STEP = "step"
    SCALE = "scale"


class Sound(NamedTuple):
    cue: Cue
    wait: bool  # for the one before it to end, where that must be heard out


_C, _D, _E, _G, _A, _B = 2093, 2349, 2637, 3136, 3520, 3951


def _tune(*notes: tuple[int, int], gap_ms: int = 50) -> Tune:
    """Join (hertz, milliseconds) pairs with rests, which carry the rhythm on an active buzzer."""
    parts = [part for note in notes for part in ((0, gap_ms), note)][1:]
    return tuple(Note(hz, ms / 1000) for hz, ms in parts)


TUNES: dict[Cue, Tune] = {
    Cue.START: _tune((_C, 80), (_E, 80), (_G, 260)),
    Cue.MARK: _tune((_G, 160), (_G, 160), gap_ms=120),
    Cue.TICK: _tune((_A, 90)),
    Cue.BELL: _tune((_B, 120), (_G, 120), (_B, 120), (_G, 120), (_B, 450), gap_ms=40),
    Cue.CARD: _tune((_E, 50), (_E, 50), gap_ms=40),
    Cue.FOUL: _tune((_C, 300), (_A, 60), (_A, 60), (_A, 60)),
    Cue.TAP: _tune((_D, 40)),
    Cue.UNDO: _tune((_G, 180), (_C, 60)),
    Cue.REFUSE: _tune((_C, 350)),
    Cue.WIN: _tune((_C, 90), (_E, 90), (_G, 90), (_A, 240), (_G, 90), (_B, 420)),
    Cue.CHIRP: _tune((_E, 40), (_B, 130), gap_ms=40),
    Cue.NO_PANEL: _tune((_C, 600), (_C, 120), (_C, 120), gap_ms=200),
    # The guided test counts its choices aloud, and marks each new step with a long note.
    Cue.ONE: _tune((_G, 150)),
    Cue.TWO: _tune((_G, 150), (_G, 150), gap_ms=250),
    Cue.THREE: _tune((_G, 150), (_G, 150), (_G, 150), gap_ms=250),
    Cue.STEP: _tune((_E, 700)),
    Cue.SCALE: _tune((_C, 250), (_E, 250), (_G, 250), (_B, 250), gap_ms=80),
}
