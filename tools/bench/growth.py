"""What happens as games pile up: in one process, and in the database."""

import gc
import os
import subprocess
import sys
import time
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from device.history.shelf import read_recent
from tests.hands import DREAM, Hands
from tests.process.daemon import ROOT
from tests.store.games import OpenStore, finished_game, kept


def fill(folder, games):
    """Store this many finished games of both kinds."""
    samples = [finished_game(seed) for seed in range(50)]
    with OpenStore(folder / "data") as store:
        store.set_note("tested", True)
        store.put(*(replace(samples[n % len(samples)], uid=str(n)) for n in range(games)))
    assert len(kept(store.path)) == games
    return folder


def export_s(folders, times=7):
    """The quickest export from each. They go in turns, so that a slow spell hits them all alike."""

    def once(folder):
        command = [sys.executable, "-m", "device", "history", "--csv", "--data", folder / "data"]
        began = time.perf_counter()
        subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return map(min, zip(*([*map(once, folders)] for _ in range(times)), strict=True))


def history_s(folder):
    """The job behind History's first screen, as the box runs it: the quickest of five."""
    return min(timeit.repeat(partial(read_recent, folder / "data/dreamglass.db"), number=1))


def backup_and_restore_s(folder, times=3):
    """The quickest backup to a new file, and the quickest restore of it to a new box."""

    def once(command, n, data):
        arguments = [command, folder / f"backup-{n}.db", "--data", data]
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "device", *arguments], cwd=ROOT, capture_output=True, check=True
        )
        return time.perf_counter() - began

    backups = [once("backup", n, folder / "data") for n in range(times)]
    return min(backups), min(once("restore", n, folder / f"new-{n}") for n in range(times))


def cpu_s(work):
    began = time.thread_time()
    work()
    return time.thread_time() - began


def yardstick():
    """Work that never changes. A shared machine's speed does, by half within a minute."""
    return sorted(str(number * 7919 % 1009) for number in range(3000))


def hundred_games(folder):
    """(resident kB, yardsticks a press) over games 11 to 20, and over games 91 to 100."""
    box = Hands(folder, DREAM, config="when_i_dream: {night: 12}")
    samples = []
    for _ in range(100):
        presses = []
        for _ in range(4):
            box.go_to("night")
            presses += [cpu_s(lambda: box.tap("correct")) / cpu_s(yardstick) for _ in range(5)]
            box.night(blue=3)
        box.go_to("prepare").settle().heard.clear()
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        samples.append((pages * os.sysconf("SC_PAGE_SIZE") // 1024, median(presses)))
    box.close()
    return [tuple(map(median, zip(*ten, strict=True))) for ten in (samples[10:20], samples[90:])]
