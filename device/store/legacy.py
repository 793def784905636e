"""Formats 1 and 2, read as documents of revision 0. They kept a game's facts in three tables."""

import json
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from device.store import legacy_shapes as shapes
from device.store.database import Database
from device.store.documents import IN_PLAY, NAME, Document, Documents, pack_game, pack_note
from device.store.legacy_shapes import fits
from device.store.model import StoredGame, Unreadable

# A finished game whose moves are lost keeps its result. No game can replay this in their place.
LOST_MOVES = [["lost", {}]]
_STEPS_BEFORE_THE_WINNER = ("roles", "scores")

T = TypeVar("T")


class LegacyReader:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.documents: Documents = {}
        self.private: dict[str, Any] = {}
        self.fault: str | None = None
        self.unsound: set[int] = set()
        uids = {}
        for number in db.row_ids("games"):
            if game := self._attempt(partial(self._game, number), number):
                self._add(pack_game(game))
                uids[number] = game.uid
        last_written = max(uids.keys() | self.unsound, default=0)
        if db.format == 2:
            self._attempt(self._read_gone)
            head = self._attempt(partial(self._rows, "SELECT * FROM head"))
            last_written = head[0][1] if head else 0
        if last_written in uids:
            self._add(pack_note(IN_PLAY, {"uid": uids[last_written], "draft": None}))
        self._attempt(self._read_notes)

    def _attempt(self, read: Callable[[], T], number: int | None = None) -> T | None:
        try:
            return read()
        except Unreadable as fault:
            self.fault = self.fault or str(fault)
            if number:
                self.unsound.add(number)
            return None

    def _add(self, document: Document) -> None:
        self.documents[document.uid] = document

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        """In format 2, each row ends in its checksum."""
        rows = self._db.query(sql, *parameters)
        if self._db.format == 1:
            return rows
        if any(_checksum(row[:-1]) != row[-1] for row in rows):
            raise Unreadable("a row does not match its checksum")
        return [row[:-1] for row in rows]

    def _game(self, number: int) -> StoredGame | None:
        if not (rows := self._rows("SELECT * FROM games WHERE id = ?", number)):
            return None
        row, closed, facts_checksum = list(rows[0]), None, None
        if self._db.format == 2:
            facts_checksum, closed = row.pop(), row.pop(7)
        if not fits(row, shapes.GAME_ROW):
            raise Unreadable(f"game {number} is garbled")
        _, uid, started, setup, rules, checkpoint, given_up, result, pair, total = row
        setup, rules = _parse(setup, shapes.SETUP), _parse(rules, shapes.RULES)
        if setup is None or rules is None:
            raise Unreadable(f"game {number} is garbled")
        checkpoint, result = _parse(checkpoint, dict) or {}, _parse(result, shapes.is_result)
        if closed is None:
            winner_to_come = checkpoint.get("step") in _STEPS_BEFORE_THE_WINNER
            closed = given_up or (result and not (winner_to_come and result["rounds"]))
        facts = self._attempt(partial(self._facts, number, facts_checksum), number)
        if not (facts or result):
            return None
        moves, deals = facts or (LOST_MOVES, [])
        body = {
            "started": started,
            "setup": setup,
            "rules": rules,
            "checkpoint": checkpoint,
            "moves": moves,
            "deals": deals,
            "given_up": bool(given_up),
            "pair": pair,
            "shared_total": total,
        }
        return StoredGame(uid, body, result, bool(closed or not facts), number)

    def _facts(self, number: int, checksum: int | None) -> tuple[list[Any], list[Any]]:
        def read(table: str) -> list[Any]:
            sql = f"SELECT number, kind, fields FROM {table} WHERE game = ? ORDER BY number"
            rows = self._db.query(sql, number)
            if [row[0] for row in rows] != list(range(len(rows))):
                raise Unreadable(f"a fact of game {number} is missing")
            return [row[1:] for row in rows]

        def parsed(rows: list[Any]) -> list[Any]:
            facts = [[kind, _parse(text, shapes.FACTS.get(kind, ()))] for kind, text in rows]
            if any(fields is None for _, fields in facts):
                raise Unreadable(f"a fact of game {number} is garbled")
            return facts

        # Most games have no deals, so damage to that table need not cost them their moves.
        moves, deals = read("moves"), self._attempt(partial(read, "deals")) or []
        if checksum not in (None, _checksum((moves, deals))):
            raise Unreadable(f"the facts of game {number} do not match their checksum")
        return parsed(moves), self._attempt(partial(parsed, deals)) or []

    def _read_gone(self) -> None:
        """A row with no number is for a game in which nothing happened."""
        for uid, number in self._rows("SELECT * FROM gone"):
            self._add(Document(uid, number, deleted=bool(number), revision=1))

    def _read_notes(self) -> None:
        for key, text in self._rows("SELECT * FROM notes"):
            value = _parse(text, [str] if key == "names" else object)
            if key == "phones" and isinstance(value, dict):
                # Old copies of the file hold the code and the password, so those are made anew.
                self.private[key] = {name: value.get(name) for name in ("phones", "hotspot")}
            elif key == "seats":
                self.private[key] = value
            elif value and isinstance(key, str):
                self._add(pack_note(key, value))
                for name in value if key == "names" else ():
                    self._add(pack_note(NAME + name, True))


def _parse(text: object, shape: object) -> Any:
    """None unless it is JSON of this shape."""
    try:
        value = json.loads(text) if isinstance(text, str) else None
    except json.JSONDecodeError:
        return None
    return value if fits(value, shape) else None


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32(json.dumps(values, default=repr).encode())
