"""Three boxes play, fix, reopen, delete, back up and restore to each other, in any order."""

from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

from device.store.backup import backup
from device.store.model import Restored
from tests.effort import EFFORT
from tests.store.games import OpenStore, changed, finished_game, game_in_play, kept

STEPS = 50


@pytest.mark.parametrize("seed", range(3 * EFFORT))
def test_all_end_with_the_same_games_and_no_finished_game_is_missing(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    random, backups = Random(seed), []
    finished, deleted = set(), set()
    # Each save is stamped with its step. These are the stamps of versions that were then changed.
    superseded = set()

    def back_up(box):
        backups.append(tmp_path / f"backup-{len(backups)}.db")
        backup(box.path.parent, backups[-1], pytest.fail)
        return backups[-1]

    def restore(box, file):
        numbers = {game.uid: number for number, game in kept(box.path).items()}
        assert isinstance(box.answer(box.restore, file), Restored)
        assert all(numbers.get(g.uid, n) == n for n, g in kept(box.path).items())

    def save(box, new, old, step):
        box.put(changed(replace(new, uid=old.uid if old else f"game-{step}"), step=step))
        if old and (new.result or not old.result):
            superseded.add(old.body["step"])
        if new.result:
            finished.add(old.uid if old else f"game-{step}")

    with ExitStack() as stack:
        boxes = [stack.enter_context(OpenStore(tmp_path / name)) for name in "abc"]
        for box in boxes:  # games that each box may go on with in its own way
            box.put(*(changed(game_in_play(n, 3), step=-n) for n in range(1, 7)))
        for step in range(STEPS):
            box = random.choice(boxes)
            old = random.choice([None, *kept(box.path).values()])
            match random.choice(["play", "finish", "delete", "back up", "restore", "restore"]):
                case "play":  # a finished game is reopened by this
                    for _press in range(3):
                        game = game_in_play(0, random.randrange(9))
                        save(box, replace(game, closed=random.random() < 0.3), old, step)
                case "finish":  # or fix
                    save(box, finished_game(step % 4), old, step)  # two have house rules
                case "delete" if old and not old.body["moves"]:
                    box.discard(old.uid)
                    box.settle()
                case "delete" if old:
                    box.answer(box.delete, old.number)
                    deleted.add(old.uid)
                case "restore" if backups:
                    restore(box, random.choice(backups))
                case _:
                    back_up(box)
        for box in boxes:
            back_up(box)
        for box in boxes:
            for file in random.sample(backups, len(backups)):
                restore(box, file)
        assert not any(box.troubles or box.faults for box in boxes)

    ends = [{game.uid: game for game in kept(box.path).values()} for box in boxes]
    assert ends[0] == ends[1] == ends[2]
    assert {uid for uid, game in ends[0].items() if game.result} == finished - deleted != set()
    assert not deleted & ends[0].keys()
    assert not superseded & {game.body["step"] for game in ends[0].values()}
