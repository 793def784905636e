"""Games and notes, to and from their rows."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from device.history.entry import result_of
from device.memory import RECENT_WORDS, Past, shared_total
from device.session.saved import Deal, SavedGame, Step
from device.store import facts
from engine.game import Move

_NOTE_TYPES = {"settings": dict, "chosen": dict, "names": list, "tested": bool}


class Found(NamedTuple):
    """What the box finds when it starts."""

    past: Past = Past()
    has_games: bool = False
    unfinished: SavedGame | None = None
    unreadable: int | None = None  # the id of the last game, if it should resume and cannot


def write_game(db: sqlite3.Connection, saved: SavedGame, stored: SavedGame | None) -> None:
    """Write what differs from `stored`. Without that, write it all: either way, nothing doubles."""
    result = facts.to_json(result_of(saved.game, saved.table)) if saved.game.over else None
    setup, rules, checkpoint = map(facts.to_json, (saved.table, saved.rules, saved.checkpoint))
    pair, total = shared_total(saved) or (None, None)
    db.execute(
        """INSERT INTO games
             (uid, started, setup, rules, checkpoint, given_up, result, pair, shared_total)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (uid) DO UPDATE SET
             checkpoint = excluded.checkpoint, given_up = excluded.given_up,
             result = excluded.result, pair = excluded.pair, shared_total = excluded.shared_total
        """,
        (saved.uid, saved.started, setup, rules, checkpoint, saved.given_up, result, pair, total),
    )
    (id,) = db.execute("SELECT id FROM games WHERE uid = ?", (saved.uid,)).fetchone()
    _write_facts(db, "moves", id, saved.game.moves, stored.game.moves if stored else ())
    _write_facts(db, "deals", id, saved.deals, stored.deals if stored else ())


def _write_facts(
    db: sqlite3.Connection,
    table: str,
    game: int,
    new: Sequence[Move | Deal],
    old: Sequence[Move | Deal],
) -> None:
    same = 0
    while same < min(len(new), len(old)) and new[same] is old[same]:
        same += 1
    db.execute(f"DELETE FROM {table} WHERE game = ? AND number >= ?", (game, same))
    rows = [(game, number, *facts.encode(new[number])) for number in range(same, len(new))]
    db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", rows)


def write_note(db: sqlite3.Connection, name: str, value: Any) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, facts.to_json(value)))


def read_facts(db: sqlite3.Connection, table: str, game: int) -> list[tuple[str, str]]:
    query = f"SELECT kind, fields FROM {table} WHERE game = ? ORDER BY number"
    return db.execute(query, (game,)).fetchall()


def read_game(db: sqlite3.Connection, id: int) -> SavedGame:
    query = "SELECT uid, started, setup, rules, checkpoint, given_up FROM games WHERE id = ?"
    uid, started, setup, rules, checkpoint, given_up = db.execute(query, (id,)).fetchone()
    table = facts.decode_table(setup)
    return SavedGame(
        uid,
        started,
        table,
        facts.decode_rules(rules),
        facts.replay(table, read_facts(db, "moves", id)),
        tuple(facts.decode(*row) for row in read_facts(db, "deals", id)),
        facts.decode_checkpoint(checkpoint),
        bool(given_up),
    )


def read_start(db: sqlite3.Connection) -> Found:
    """Takes about as long with ten thousand games as with one."""
    totals = "SELECT pair, max(shared_total) FROM games WHERE pair IS NOT NULL GROUP BY pair"
    past = Past(_read_notes(db), _read_recent_words(db), dict(db.execute(totals)))
    query = "SELECT id, given_up, result NOT NULL, checkpoint FROM games ORDER BY id DESC LIMIT 1"
    if not (row := db.execute(query).fetchone()):
        return Found(past)
    last, given_up, over, checkpoint = row
    winner_to_come = facts.decode_checkpoint(checkpoint).step in (Step.ROLES, Step.SCORES)
    if given_up or (over and not winner_to_come):
        return Found(past, has_games=True)
    try:
        saved = read_game(db, last)
    except facts.GARBLED:
        return Found(past, has_games=True, unreadable=last)
    in_play = not saved.game.over or (winner_to_come and saved.game.records)
    return Found(past, has_games=True, unfinished=saved if in_play else None)


def _read_notes(db: sqlite3.Connection) -> dict[str, Any]:
    notes: dict[str, Any] = {}
    for name, text in db.execute("SELECT name, value FROM notes").fetchall():
        with suppress(*facts.GARBLED):  # a note is a convenience, and the box can do without
            if name == "table":
                notes[name] = facts.decode_table(text)
            elif isinstance(value := json.loads(text), _NOTE_TYPES[name]):
                notes[name] = value
    return notes


def _read_recent_words(db: sqlite3.Connection) -> tuple[str, ...]:
    query = "SELECT fields FROM deals WHERE kind = 'word' ORDER BY game DESC, number DESC LIMIT ?"
    words = []
    for (fields,) in db.execute(query, (RECENT_WORDS,)).fetchall():
        with suppress(*facts.GARBLED):
            words.append(str(json.loads(fields)["word"]))
    return tuple(reversed(words))
