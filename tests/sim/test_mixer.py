"""The window's sounds, on pygame's real mixer."""

from contextlib import closing

import pygame

from device.common.samples import samples
from device.common.sounds import BETWEEN_TUNES, TUNES, Cue, Note
from device.settings.model import Settings
from device.sim.mixer import Mixer

LONG, TAP, CARD = (Note(2000, 30),), TUNES[Cue.TAP], TUNES[Cue.CARD]


def test_tunes_wait_in_order_until_a_new_one_cuts_them_off(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with closing(Mixer()) as mixer:
        channel = pygame.mixer.Channel(0)
        mixer.play(LONG)
        mixer.play(TAP, wait=True)
        mixer.play(CARD, wait=True)
        waiting = (BETWEEN_TUNES, *TAP, BETWEEN_TUNES, *CARD)
        assert channel.get_queue().get_raw() == samples(waiting, 70)
        mixer.configure(Settings(volume_percent=20))
        mixer.play(LONG)
        assert (channel.get_sound().get_raw(), channel.get_queue()) == (samples(LONG, 20), None)


def test_with_no_audio_device_it_is_silent_and_says_why(monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    caplog.set_level("INFO")
    with closing(Mixer()) as mixer:
        mixer.play(TAP)
    assert "Check the audio device" in caplog.text
