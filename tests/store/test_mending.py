"""Worse than one bad page, and what the box says about it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from device.common.fault import CannotRun
from device.history.entries import read_entries
from device.history.shelf import read_recent
from device.store import file
from device.store import store as store_module
from device.store.folder import second_copy
from tests.process.daemon import eventually
from tests.store.games import OpenStore, changed, files, finished_game, game_in_play, history, kept


@pytest.fixture
def path(tmp_path):
    with OpenStore(tmp_path / "data") as store:
        store.set_note("names", ["Ana"])
        store.put(finished_game(0), finished_game(1), game_in_play(2, 12))
    return store.path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged. Games put back: 3"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "dreamglass-damaged-1.db"),
        (lambda path: path.write_bytes(b""), "from the second copy: 3"),
        (lambda path: path.unlink(), "from the second copy: 3"),
        (
            lambda path: sql(path, "DELETE FROM documents WHERE number = 3"),
            "may lack its last few entries",
        ),
        (lambda path: sql(path, "DELETE FROM documents WHERE uid = 'note/name/Ana'"), "damaged"),
        (lambda path: sql(path, "UPDATE documents SET packed = x'ff00'"), "damaged"),
    ],
)
def test_the_second_copy_stands_in_and_the_box_says_so(path, spoil, said):
    games, entries = kept(path), history(path.parent)
    spoil(path)
    assert list(read_entries(path, print)) == entries
    assert not read_recent(path)[1]
    with OpenStore(path.parent) as store:
        assert said in " ".join(store.troubles) and store.contents.notes == {"names": ["Ana"]}
    assert kept(path) == games


def test_a_newer_file_is_refused_by_history_and_kept_by_the_box(path):
    for copy in path, second_copy(path):
        sql(copy, "PRAGMA user_version = 4")
    newer = files(path.parent)
    with pytest.raises(CannotRun, match="from a newer release"):
        history(path.parent)
    with OpenStore(path.parent) as store:
        store.put(finished_game(3))
    assert len(store.troubles) == 1 and "newer release" in store.troubles[0]
    assert {*newer.values()} == {file.read_bytes() for file in path.parent.glob("*-newer-1.db*")}
    assert kept(path) == {1: finished_game(3)}


def test_a_game_that_is_damaged_in_both_copies_is_named_and_keeps_its_number(path):
    for copy in path, second_copy(path):
        sql(copy, "UPDATE documents SET moves = 1 WHERE number = 1")
    warnings = []
    assert [entry["id"] for entry in read_entries(path, warnings.append)] == [2, 3]
    assert warnings[-1] == read_recent(path)[1][0] == "Game 1 cannot be read, and is left out."
    with OpenStore(path.parent) as store:
        assert "could not be put back: 1." in store.troubles[1]
    assert [entry["id"] for entry in history(path.parent)] == [2, 3]


def test_an_older_file_put_in_its_place_takes_no_game_with_it(path):
    older = path.read_bytes()
    with OpenStore(path.parent) as store:
        store.put(replace(game_in_play(2, 12), closed=True), finished_game(3))
    path.write_bytes(older)
    store = OpenStore(path.parent)
    store.save(finished_game(5))
    with store:
        assert store.troubles[0].endswith("from the second copy: 2.")
    assert [game.uid[-1] for game in kept(path).values()] == list("01235")
    assert kept(path) == kept(second_copy(path))


def test_a_folder_that_is_removed_in_play_is_made_and_held_again(path):
    with OpenStore(path.parent) as store:
        shutil.rmtree(path.parent)
        store.put(game_in_play(2, 13))
        with pytest.raises(CannotRun, match="already running"):
            OpenStore(path.parent)
    with OpenStore(path.parent) as store:
        assert (store.contents.in_play, store.contents.notes) == (
            game_in_play(2, 13),
            {"names": ["Ana"]},
        )


def test_a_large_file_is_checked_a_while_after_the_start(path, monkeypatch):
    monkeypatch.setattr(file, "SMALL_BYTES", 0)
    games = kept(path)
    sql(path, "UPDATE documents SET moves = 1 WHERE number = 1")
    with OpenStore(path.parent) as store:
        assert not store.troubles
    monkeypatch.setattr(store_module, "_LARGE_CHECK_AFTER_S", 0)
    with OpenStore(path.parent) as store:
        assert "damaged" in eventually(lambda: store.settle().troubles)[0]
    assert kept(path) == games


def test_a_fix_holds_when_an_older_file_is_put_in_its_place(path):
    older, fixed = path.read_bytes(), changed(finished_game(0), fixed=True)
    with OpenStore(path.parent) as store:
        store.put(fixed)
    path.write_bytes(older)
    with OpenStore(path.parent) as store:
        assert store.troubles[0].endswith("from the second copy: 1.")
    assert kept(path)[1] == kept(second_copy(path))[1] == fixed
