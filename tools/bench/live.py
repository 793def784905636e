"""Measurements of the real daemon, on mock pins and a modelled 100 kHz bus."""

import sqlite3
import time
from contextlib import closing
from random import Random
from statistics import median
from string import ascii_lowercase
from typing import NamedTuple

from device.common.sounds import TUNES, Cue
from tests.process.daemon import Daemon

FRAME_BYTES = 1034
PILES_COLUMN = 99
PRESSES = 40
GAME = ("--game", "when-i-dream", "--players", "Ana,Ben,Cy,Di")


def baseline():
    return Daemon("baseline", hz=100_000)


def ours(folder, *flags, night="2:00", **panel):
    folder.mkdir(exist_ok=True)
    config = folder / "dreamglass.yaml"
    text = f"display: {{driver: ssd1306}}\nwhen_i_dream: {{night: {night}}}"
    if not config.exists() or config.read_text() != text:  # a fresh config has no first frame
        config.write_text(text)
    return Daemon("run", "--config", config, "--data", folder / "data", *flags, hz=100_000, **panel)


def with_words(folder, count):
    """The folder, with a words.txt of this many different words."""
    random, words = Random(0), set()
    while len(words) < count:
        words.add("".join(random.choices(ascii_lowercase, k=random.randint(4, 10))))
    folder.mkdir()
    (folder / "words.txt").write_text("\n".join(sorted(words)))
    return folder


class StartTimes(NamedTuple):
    """Seconds from the start of the process."""

    lit: float  # the box lights its panel only once a whole frame is on it
    ready: float  # the first screen is whole, and the buttons are listened to


def start_s(starts, times=11):
    """The median times for each way of starting."""
    samples = [[] for _ in starts]
    for _ in range(times):  # in turns, so that a busy spell slows them all alike
        for start, taken in zip(starts, samples, strict=True):
            with start() as daemon:
                time.sleep(1.0)  # asking sooner would slow it
                daemon.wait_until_ready()
                lit_at, ready_at = daemon.lit_at(), max(daemon.settled_at(), daemon.listening_at())
                taken.append((lit_at - daemon.started_at, ready_at - daemon.started_at))
    return [StartTimes(*map(median, zip(*taken, strict=True))) for taken in samples]


def lags_s(daemon, first_column):
    """From the release of a button to the last byte of the number that it changed."""
    random, lags = Random(0), []
    for _ in range(PRESSES):
        daemon.watch()
        released_at = daemon.press("correct", 0.03)
        time.sleep(random.uniform(0.55, 0.8))
        lags.append(daemon.settled_at(first_column) - released_at)
    return sorted(lags)


def in_a_night(daemon):
    daemon.wait_until_ready().tap("correct", "correct", "correct")
    return daemon


def frames_a_second(daemon, seconds=20):
    before = daemon.bytes_sent()
    time.sleep(seconds)
    return (daemon.bytes_sent() - before) / seconds / FRAME_BYTES


def durable_s(daemon, folder):
    """From the release of a button until another connection can read its fact."""
    times = []
    with closing(sqlite3.connect(folder / "data/dreamglass.db", timeout=0)) as db:

        def cards():
            try:
                last = "SELECT moves FROM documents ORDER BY number DESC LIMIT 1"
                return db.execute(last).fetchone()[0]
            except sqlite3.OperationalError:
                return None

        for _ in range(PRESSES):
            before = cards()
            released_at = daemon.press("correct", 0.03)
            while cards() in (before, None):
                time.sleep(0.0005)
            times.append(time.monotonic() - released_at)
            time.sleep(0.55)
    return sorted(times)


def bell_error_s(folder, fault, times=3):
    """The worst distance of the bell's first edge from five seconds after the start's."""
    errors = []
    for _ in range(times):
        with ours(folder, *GAME, night=5) as daemon:
            daemon.wait_until_ready().tap("correct", "correct")
            with closing(sqlite3.connect(folder / "data/dreamglass.db")) as db:
                if fault == "disk stalled":
                    db.execute("BEGIN EXCLUSIVE")
                daemon.plug(fault != "panel pulled")
                errors.append(short_night_error_s(daemon))
    return max(errors)


def short_night_error_s(daemon):
    """Start a night of five seconds, from `mask`."""
    daemon.listen()
    daemon.tap("correct", rest_s=5.3)
    notes = [(at, hz) for at, level, hz in daemon.heard() if level]
    bell_at = next(at for at, hz in notes if hz == TUNES[Cue.BELL][0].hz)
    return abs(bell_at - notes[0][0] - 5)


def wake_ups_a_second(daemon, seconds=15):
    before = daemon.wake_ups()
    time.sleep(seconds)
    return (daemon.wake_ups() - before) / seconds


def fall_asleep(daemon):
    daemon.hurry_sleep()
    daemon.tap("guess", rest_s=2)
    assert not any(bytes.fromhex(daemon.frame()))
