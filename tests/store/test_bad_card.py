"""A card that stalls, fills up or is damaged never stops the game."""

import os
import sqlite3
from contextlib import closing

import pytest

from device.fault import CannotRun
from device.store import database
from device.store.archive import read_entries
from tests.hands import DREAM, TWENTY


def sql(box, *statements):
    with closing(sqlite3.connect(box.data / "dreamglass.db", isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.fixture
def card(monkeypatch):
    """A card whose fault can be switched. The errors that come of it are SQLite's own."""

    class Card:
        pragma = None

    transaction = database.transaction

    def faulty(db, kind="IMMEDIATE"):
        if kind == "IMMEDIATE":
            db.execute(Card.pragma or "PRAGMA max_page_count = 1000000")
        return transaction(db, kind)

    monkeypatch.setattr(database, "transaction", faulty)
    return Card


def test_play_goes_on_while_the_card_is_stalled_and_the_writes_catch_up_in_order(switch_on):
    box = switch_on(DREAM, config="when_i_dream: {night: 5}")
    with closing(sqlite3.connect(box.data / "dreamglass.db", isolation_level=None)) as stall:
        stall.execute("BEGIN EXCLUSIVE")
        box.night(2, 1).menu("end-game").tap("correct", "correct").night(1)
        assert box.heard.count("bell") == 2
    assert [(e["id"], e["rounds"][0]["yellow"]) for e in box.history()] == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    "pragma", ["PRAGMA query_only = 1", "PRAGMA max_page_count = 1"], ids=["read-only", "full"]
)
def test_the_panel_says_when_it_is_not_saving_and_all_is_written_later(switch_on, card, pragma):
    box = switch_on(DREAM, 8)
    card.pragma = pragma
    for _ in range(7):
        box.night(9, 9)
    box.menu("end-game").tap("correct", "correct").night(4)
    assert "Not saving" in box.settle().text
    card.pragma = None
    assert "Not saving" not in box.settle().text
    assert [len(entry["rounds"]) for entry in box.history()] == [7, 1]
    assert box.scores == box.restart(pull_plug=True).scores


def test_a_data_folder_that_cannot_be_made_is_made_once_it_can(switch_on, tmp_path):
    (tmp_path / "data").symlink_to(tmp_path / "card")
    box = switch_on(DREAM, at=tmp_path).night(2)
    assert "Not saving" in box.text
    (tmp_path / "card").mkdir()
    assert len(box.history()[0]["rounds"]) == 1


def spoil_page(data):
    return data[:8192] + bytes(range(256)) * 16 + data[12288:]


def other_format(number):
    return lambda data: data[:60] + number.to_bytes(4, "big") + data[64:]


@pytest.mark.parametrize(
    ("spoil", "what"),
    [
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:50], "damaged"),
        (spoil_page, "damaged"),
        (other_format(0), "damaged"),
        (other_format(2), "from a newer release"),
    ],
)
def test_an_unusable_file_is_kept_byte_for_byte_and_play_goes_on(switch_on, spoil, what):
    old = switch_on(DREAM).night(2)
    old.close()
    path = old.data / "dreamglass.db"
    spoiled = spoil(path.read_bytes())
    for copies in 1, 2:
        path.write_bytes(spoiled)
        with pytest.raises(CannotRun, match=what) if spoil is not spoil_page else closing(old):
            list(read_entries(path, print))
        box = switch_on(at=old.folder)
        kept = sorted(old.data.glob("dreamglass-*.db"))
        assert [file.read_bytes() for file in kept] == [spoiled] * copies
        assert box.screen == "problem" and what in box.read_on()
        assert kept[-1].name in box.read_on().replace(" ", "")
        assert box.tap("correct").screen == "home"
        assert len(box.choose(TWENTY).telling().history()) == 1
        box.close()


def test_damage_in_mid_game_loses_nothing_of_that_game(switch_on):
    box = switch_on(DREAM, config="players: [Zed]").night(2).settle()
    with (box.data / "dreamglass.db").open("r+b") as file:
        file.write(os.urandom(8192))
    assert box.tap("correct").settle().screen == "problem"
    box.tap("correct").night(3)
    assert [night["yellow"] for night in box.history()[0]["rounds"]] == [2, 3]
    assert sql(box, "SELECT count(*) FROM notes WHERE name = 'table'") == [(1,)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET fields = '{' WHERE game = 2",
        "UPDATE moves SET kind = 'juggle' WHERE game = 2",
        "DELETE FROM moves WHERE game = 2 AND number = 0",
        "UPDATE games SET setup = '[]' WHERE id = 2",
        "UPDATE games SET setup = x'ff00' WHERE id = 2",
    ],
)
def test_one_unreadable_game_does_not_hide_the_others(switch_on, damage):
    box = switch_on(DREAM).night(1).menu("end-game").tap("correct", "correct").night(2).settle()
    sql(box, damage)
    assert box.restart(pull_plug=True).screen == "problem" and "game 2" in box.read_on()
    box.tap("correct").choose("again").settle()
    warnings = []
    assert [e["id"] for e in read_entries(box.data / "dreamglass.db", warnings.append)] == [1, 3]
    assert warnings == ["Game 2 cannot be read, and is left out."]


def test_a_garbled_result_checkpoint_or_note_costs_no_play(switch_on):
    box = switch_on(DREAM).night(1).menu("end-game").tap("correct", "correct").night(2)
    history = box.history()
    sql(
        box,
        "UPDATE games SET result = '{}' WHERE id = 1",
        "UPDATE games SET checkpoint = '7'",
        "UPDATE notes SET value = '3'",
    )
    assert box.restart(pull_plug=True).tap("correct").screen == "deal"
    assert box.history() == history


def test_a_second_box_on_the_same_folder_is_refused(switch_on):
    box = switch_on(DREAM)
    with pytest.raises(CannotRun, match="already running"):
        switch_on(at=box.folder)
