import os
import subprocess
import sys
from array import array
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from device.hal import speaker as speaker_module
from device.hal.speaker import RATE_HZ, Speaker, samples
from device.settings.model import Settings
from device.sounds import TUNES, Cue, Note
from tests.hal.watch import Watch


@pytest.fixture
def played(monkeypatch):
    """The samples and the volume of each sound given to a stand-in for pygame."""
    watch = Watch()

    class Sound:
        def __init__(self, buffer):
            self.buffer = buffer

        def set_volume(self, volume):
            self.volume = volume

    channel = SimpleNamespace(play=lambda sound: watch((sound.buffer, sound.volume)))
    mixer = SimpleNamespace(
        init=lambda *_, **__: None, quit=lambda: None, Sound=Sound, Channel=lambda _: channel
    )
    monkeypatch.setitem(sys.modules, "pygame", SimpleNamespace(mixer=mixer))
    return watch


def test_a_note_has_its_pitch_and_length_and_does_not_click():
    wave = array("h", samples((Note(2637, 1), Note(0, 0.5))))
    assert len(wave) == 1.5 * RATE_HZ
    assert sum(a <= 0 < b for a, b in pairwise(wave)) == pytest.approx(2637, abs=5)
    assert wave[0] == 0
    assert not any(wave[RATE_HZ - 1 :])


def test_a_new_tune_cuts_off_the_rest_and_takes_the_new_volume(played):
    speaker = Speaker(70)
    speaker.play((Note(2000, 30),))
    played.until(lambda: played.seen)
    speaker.play(TUNES[Cue.WIN], wait=True)
    speaker.configure(Settings(volume_percent=20))
    speaker.play(TUNES[Cue.CARD])
    played.until(lambda: len(played.seen) == 2)
    speaker.close()
    assert played.seen[0][1] == 0.7
    assert played.seen[1:] == [(samples(TUNES[Cue.CARD]), 0.2)]


def test_a_waiting_tune_follows(monkeypatch, played):
    monkeypatch.setattr(speaker_module, "BETWEEN_TUNES", Note(0, 0))
    first, second = (Note(2000, 0.001),), (Note(3000, 0.001),)
    speaker = Speaker(100)
    speaker.play(first)
    speaker.play(second, wait=True)
    played.until(lambda: (samples(second), 1) in played.seen)
    speaker.close()
    assert played.seen[0] == (samples(first), 1)


def test_without_pygame_it_is_silent_and_says_why(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    speaker = Speaker(70)
    assert speaker.ready.wait(10)
    speaker.play(TUNES[Cue.BELL])
    speaker.close()
    assert "python3-pygame" in speaker.why_silent


@pytest.mark.parametrize(("driver", "says"), [("dummy", "None"), ("absent", "The speaker is")])
def test_the_real_mixer_prints_nothing_and_never_raises(driver, says):
    code = """
from device.hal.speaker import Speaker, TUNES
speaker = Speaker(70)
speaker.ready.wait()
speaker.play(TUNES["bell"])
speaker.close()
print(speaker.why_silent)
"""
    answer = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "SDL_AUDIODRIVER": driver},
        text=True,
    )
    assert answer.startswith(says)
