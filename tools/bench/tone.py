"""The passive buzzer's real oscillator, on one core with a process that never sleeps."""

import os
import subprocess
import sys
import time
from array import array
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from device.common.sounds import TUNES, Cue
from device.hal import oscillator

HALF_S = 0.5 / max(note.hz for note in TUNES[Cue.BELL])
NOTE_S, TURNS = 0.5, 9

# The oscillator, but that an edge is noted and not made. Each edge costs `edge_s` of CPU time more.
_PROGRAM = """
import os, sys, time
from array import array
from device.hal import oscillator

real_time, edge_s, edges = sys.argv[1] == "True", float(sys.argv[2]), array("d")

def ioctl(*_):
    edges.append(time.monotonic())
    until = edge_s and time.process_time() + edge_s
    while until and time.process_time() < until:
        pass

oscillator.ioctl = ioctl
if not real_time:
    os.sched_setscheduler = lambda *_: None
oscillator.obey(0, 0, 1)
sys.stdout.buffer.write(edges[:-1])
"""


class Tone(NamedTuple):
    made: float  # the share of the note's edges
    steady: float  # the share that came within a quarter of the right time after the one before
    cost: float  # the share of the core that it took


def may_use_real_time():
    return subprocess.run(["chrt", "--fifo", "1", "true"], capture_output=True).returncode == 0


def tones(*cases):
    """For each (real_time, edge_s), the medians of some notes, which are taken in turns."""
    pinned = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0))), sys.executable, "-c"]
    with subprocess.Popen([*pinned, "while True: pass"]) as busy:
        try:
            turns = [[_note(pinned, *case) for case in cases] for _ in range(TURNS)]
        finally:
            busy.kill()
    return [Tone(*map(median, zip(*notes, strict=True))) for notes in zip(*turns, strict=True)]


def _note(pinned, real_time, edge_s):
    command = [*pinned, _PROGRAM, str(real_time), str(edge_s)]
    with subprocess.Popen(
        command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as wave:
        wave.stdin.write(oscillator.ORDER.pack(HALF_S, HALF_S))
        wave.stdout.read(1)
        start, before_s = time.monotonic(), _cpu_s(wave.pid)
        time.sleep(NOTE_S)
        end, used_s = time.monotonic(), _cpu_s(wave.pid) - before_s
        edges = [at for at in array("d", wave.communicate()[0]) if start <= at < end]
    steady = sum(abs(b - a - HALF_S) < HALF_S / 4 for a, b in pairwise(edges))
    due = (end - start) / HALF_S
    return Tone(len(edges) / due, steady / due, used_s / (end - start))


def _cpu_s(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
