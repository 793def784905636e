"""SIGKILL at random moments of whole games. `make kill-test` does it 1,000 times.

For each life of the process, a twin starts from a copy of the same files, decides the presses,
and notes what is stored after each. What the killed process leaves must be one of those states,
and no older than the last press that it answered. The next life starts from what it left.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from itertools import count
from random import Random

import pytest

from device.history.entries import read_entries
from tests.effort import EFFORT
from tests.hands import DREAM, TWENTY, Hands
from tests.process.daemon import ROOT
from tests.store.games import DATA, files, history, kept

KILLS = int(os.environ.get("DREAMGLASS_KILLS", 9 * EFFORT))
LIVES = 9 if KILLS < 100 else 25  # on one data folder
WRITES = ("dreamglass.db-journal", "dreamglass.db.second-journal", ".dreamglass.db.part")
CONFIG = "when_i_dream: {night: 6}\ntwenty_dreams: {timer: 9}"


def stored(folder):
    """Every game's facts."""
    games = kept(folder / "dreamglass.db").values()
    return [(g.number, g.body["setup"], g.body["moves"], g.body["deals"], g.result) for g in games]


def left_behind(folder):
    """The same, read from a copy, so that the next life must recover the file for itself."""
    copy = folder.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    return stored(shutil.copytree(folder, copy) if folder.exists() else folder)


def next_presses(box, random, game):
    """What a table might do next: mostly play on, sometimes undo or fix."""
    if box.screen == "home":
        return ["tap guess"] * (game == TWENTY and box.selected != "again") + ["tap correct"]
    if box.screen == "scores" and random.random() < 0.2:
        last = ["tap pass", "tap correct"]  # up from the top of a list is its last row
        change = ["tap guess"] * 2 * (game == DREAM) + ["tap correct"]
        back = ["tap pass"] * 2 * (game == DREAM)
        open_fix = ["hold guess", "tap guess", "tap guess", "tap correct", "tap correct"]
        return [*open_fix, *change, *back, *last, "tap correct"]
    if box.screen in ("night", "role", "match", "count", "reveal") and random.random() < 0.12:
        return ["hold pass"]
    if box.screen in ("night", "role", "match", "reveal", "foul"):
        keys = [key for key, label in box.keys.items() if label]
        return [f"tap {random.choice(keys + ['pass+correct'] * (box.screen == 'night'))}"]
    return ["tap correct"]


class Twin(Hands):
    def __init__(self, folder, cards):
        self.commands, self.states, self.reports = [], [], []
        super().__init__(folder, config=CONFIG, cards=cards, seed=1)
        self._record()

    def play(self, command):
        self.commands.append(command)
        self.do(command)._record()

    def _record(self):
        self.settle()
        self.states.append(stored(self.data))
        self.reports.append((self.screen, self.about, self.standings))


def kill_at_random(process, random, data, commands):
    """Returns the answers that came before the kill."""
    answers = []
    if data.exists() or random.random() < 0.3:
        answers = [process.stdout.readline() for _ in range(random.randrange(len(commands)))]
    if random.random() < 0.7:  # aim for the middle of a write
        aims = random.choice([WRITES[:1], WRITES]) if answers else WRITES
        give_up_at = time.monotonic() + (0.05 if answers else 3)
        while not any((data / aim).exists() for aim in aims) and time.monotonic() < give_up_at:
            pass
    time.sleep(random.choice([0, 0, random.uniform(0, 0.003)]))
    process.kill()
    return [
        json.loads(line) for line in answers + process.stdout.readlines() if line.endswith("\n")
    ]


@pytest.mark.parametrize("seed", range(-(-KILLS // LIVES)))
def test_nothing_is_lost_or_doubled(tmp_path, seed):
    random = Random(seed)
    game, cards = (DREAM, TWENTY)[seed % 2], ("table", "box")[seed // 2 % 2]
    data, config = tmp_path / "data", tmp_path / "dreamglass.yaml"
    config.write_text(CONFIG)
    mid_write = 0
    for life in range(LIVES):
        before = left_behind(data)
        if data.exists():
            shutil.copytree(data, tmp_path / f"twin{life}/data")
        with closing(Twin(tmp_path / f"twin{life}", cards)) as twin:
            assert twin.screen in ("home", "resume") and twin.states[0] == before
            while len(twin.commands) < 40:
                for command in next_presses(twin, random, game):
                    twin.play(command)
        flags = ["--data", data, "--config", config, "--cards", cards, "--seed", "1"]
        command = [sys.executable, "-m", "device", "sim", "--script", "-", *flags]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
            print(*twin.commands, sep="\n", file=process.stdin, flush=True)
            answers = kill_at_random(process, random, data, twin.commands)
        mid_write += any((data / name).exists() for name in WRITES)
        reports = [(answer["screen"], answer["about"], answer["standings"]) for answer in answers]
        assert reports == twin.reports[: len(answers)]
        assert left_behind(data) in twin.states[max(0, len(answers) - 1) : len(answers) + 1]
    games = left_behind(data)
    assert 0 < len(games) == len(list(read_entries(data / "dreamglass.db", pytest.fail)))
    assert not list(data.glob("*damaged*"))
    finished = sum(bool(result) for *_, result in games)
    print(f"{LIVES} kills, {mid_write} in mid-write, {finished} games finished")


# The box is killed just before its nth step that changes the data folder.
KILLED_AT_A_STEP = """
import os, sys
from pathlib import Path
from device.store.store import Store

def count(event, arguments):
    global steps
    if event in ("os.rename", "os.link", "os.remove", "os.chmod", "sqlite3.connect/handle"):
        steps -= 1
        if not steps:
            os.kill(os.getpid(), 9)

steps = int(sys.argv[2])
store = Store(Path(sys.argv[1]), lambda call: None)
sys.addaudithook(count)
store.flush()
"""


@pytest.mark.parametrize("format", [1, 2])
def test_a_kill_at_any_step_of_a_migration_loses_nothing(tmp_path, switch_on, format):
    old = DATA / f"format-{format}.db"

    def old_box(name):
        data = tmp_path / name / "data"
        data.mkdir(parents=True)
        for copy in ("dreamglass.db", "dreamglass.db.second")[:format]:
            shutil.copyfile(old, data / copy)
        return data

    whole = switch_on(at=old_box("whole").parent)
    expected = whole.history(), whole.about, whole.clock, whole.standings
    for step in count(1):
        data = old_box(str(step))
        command = [sys.executable, "-c", KILLED_AT_A_STEP, data, str(step)]
        if (status := subprocess.run(command, cwd=ROOT).returncode) == 0:
            break
        assert status == -9 and history(data) == expected[0]
        box = switch_on(at=data.parent)
        assert box.screen == "resume"
        assert (box.history(), box.about, box.clock, box.standings) == expected
        box.close()
        assert files(data)[f"dreamglass.db.format-{format}"] == old.read_bytes()
        assert files(data).keys() == files(whole.data).keys()
    assert step > 10
