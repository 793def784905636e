"""Reading past games without writing a byte, so that any user may, even while the box plays."""

import json
import shutil
import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from device.fault import CannotRun
from device.history.entry import Entry, result_of
from device.history.records import Record, Records
from device.memory import Past
from device.session.saved import GAMES
from device.store import database, facts, rows

_BATCH = 100  # games read under one lock; the daemon cannot commit while it is held
_RECENT_GAMES = 30
_RESULT_KEYS = {"ended_early", "players", "left", "standings", "winners", "rounds"}


class Shelf(NamedTuple):
    """What the box's own history screens show."""

    recent: list[Entry]  # newest first
    records: list[Record]
    faults: list[str]


def read_shelf(path: Path) -> Shelf:
    recent: deque[Entry] = deque(maxlen=_RECENT_GAMES)
    records = Records()
    faults: list[str] = []
    try:
        for entry in read_entries(path, faults.append):
            recent.appendleft(entry)
            records.add(entry)
    except CannotRun as fault:
        faults.append(str(fault))
    return Shelf(list(recent), records.ranked(), faults)


def read_past(folder: Path) -> Past:
    """What the box remembers; nothing, if that cannot be read."""
    with suppress(sqlite3.Error, OSError, database.Unusable), ExitStack() as stack:
        if db := _open(folder / database.FILE_NAME, stack):
            return rows.read_start(db).past
    return Past()


def read_entries(path: Path, warn: Callable[[str], None]) -> Iterator[Entry]:
    """Every game that can be read, oldest first. `warn` hears of each one that cannot."""
    try:
        with ExitStack() as stack:
            if path.exists() and (db := _open(path, stack)):
                yield from _entries(db, warn)
    except database.TooNew as error:
        raise CannotRun(f"{path} is from a newer release: {error}. Upgrade to read it.") from None
    except (sqlite3.Error, OSError, database.Unusable) as error:
        if database.as_unusable(error):
            raise CannotRun(f"{path} is damaged: {error}. Restore it from a copy.") from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise CannotRun(f"Cannot read {path}: {cause}.") from None


def _open(path: Path, stack: ExitStack) -> sqlite3.Connection | None:
    database.check_header(path)
    db = stack.enter_context(closing(database.open_connection(path, "ro")))
    try:
        return db if database.stored_format(db) else None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    # The power was cut in mid-write. Only the daemon may roll that back, so work on a copy.
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for file in (path.with_name(f"{path.name}-journal"), path):
        shutil.copyfile(file, scratch / file.name)
    db = stack.enter_context(closing(database.open_connection(scratch / path.name, "rw")))
    return db if database.stored_format(db) else None


def _entries(db: sqlite3.Connection, warn: Callable[[str], None]) -> Iterator[Entry]:
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    for first in range(1, last + 1, _BATCH):
        ids = range(first, min(first + _BATCH, last + 1))
        for id, started, setup, result, moves in _fetch(db, ids, warn):
            try:
                entry = _stored_result(result) or _replayed(setup, moves or _moves(db, id))
            except facts.GARBLED:
                warn(f"Game {id} cannot be read, and is left out.")
            else:
                started = started if isinstance(started, str) else None
                yield {"id": id, "game": entry["game"], "started": started} | entry


def _fetch(db: sqlite3.Connection, ids: range, warn: Callable[[str], None]) -> list[Any]:
    """A batch of rows. A broken page costs only the games that are on it."""
    query = "SELECT id, started, setup, result FROM games WHERE id BETWEEN ? AND ? ORDER BY id"
    try:
        with database.transaction(db, "DEFERRED"):
            found = db.execute(query, (ids[0], ids[-1])).fetchall()
            return [(*row, None if row[-1] else _moves(db, row[0])) for row in found]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
    if len(ids) == 1:
        warn(f"Game {ids[0]} is on a damaged part of the file, and is left out.")
        return []
    return [row for id in ids for row in _fetch(db, range(id, id + 1), warn)]


def _moves(db: sqlite3.Connection, id: int) -> list[tuple[str, str]]:
    return rows.read_facts(db, "moves", id)


def _replayed(setup: str, moves: list[tuple[str, str]]) -> Entry:
    table = facts.decode_table(setup)
    return result_of(facts.replay(table, moves), table)


def _stored_result(text: str | None) -> Entry | None:
    """None where there is none, or it is garbled: then the facts may still tell."""
    try:
        entry: Entry = json.loads(text or "")
        Records().add(entry)  # reads most of it
        return entry if entry["game"] in GAMES and entry.keys() >= _RESULT_KEYS else None
    except facts.GARBLED:
        return None
