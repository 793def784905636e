"""What a release stored opens, whole, in every later one. Never change the files in tests/data."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.store import database, facts, rows

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return Path(shutil.copyfile(DATA / "format-1.db", tmp_path / "data/dreamglass.db"))


def only_gained_fields(new, old):
    if isinstance(old, dict):
        return all(key in new and only_gained_fields(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(only_gained_fields, new, old))
    return new == old


def test_format_1_opens_whole(switch_on, path, tmp_path):
    box = switch_on(at=tmp_path)
    assert only_gained_fields(box.history(), json.loads((DATA / "format-1.json").read_text()))
    assert (box.screen, box.about, round(box.clock)) == ("resume", "Ben", 149)
    assert "Yellow 1" in box.go_to("night").text
    assert box.box.launch.settings.night_s == 180


def test_every_game_of_format_1_replays_to_its_result(path):
    expected = json.loads((DATA / "format-1.json").read_text())
    with closing(database.connect(path)) as db:
        kinds = {
            kind for (kind,) in db.execute("SELECT kind FROM moves UNION SELECT kind FROM deals")
        }
        for entry in expected:
            game = rows.read_game(db, entry["id"]).game
            assert [row.score for row in game.standings()] == [
                r["score"] for r in entry["standings"]
            ]
            assert game.over == entry["finished"]
    assert kinds <= facts._KINDS.keys() and len(kinds) == 26


def format_and_columns(path):
    with closing(sqlite3.connect(path)) as db:
        columns = [row[1] for row in db.execute("PRAGMA table_info(games)")]
        return db.execute("PRAGMA user_version").fetchone()[0], "mood" in columns


def test_a_migration_makes_a_copy_first(path, monkeypatch):
    step = ("ALTER TABLE games ADD COLUMN mood TEXT",)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, step])
    database.connect(path).close()
    assert format_and_columns(path) == (2, True)
    assert format_and_columns(path.with_name("dreamglass.db.format-1")) == (1, False)


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    step = ("ALTER TABLE games ADD COLUMN mood TEXT", "SELECT no_such_thing")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, step])
    with pytest.raises(sqlite3.Error):
        database.connect(path)
    assert path.read_bytes() == (DATA / "format-1.db").read_bytes()
