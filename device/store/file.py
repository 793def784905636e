"""One file of documents, of any format. Whatever it gives has passed its check."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from device.store.database import Database
from device.store.documents import Document, Documents
from device.store.legacy import LegacyReader
from device.store.model import Unreadable

FORMAT = 3
SMALL_BYTES = 4_000_000  # some 3,000 games, which are quick to check

_SCHEMA = (
    """CREATE TABLE documents (
        uid TEXT NOT NULL UNIQUE,
        number INTEGER,
        deleted INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        pair TEXT,
        total INTEGER,
        has_words INTEGER NOT NULL,
        packed BLOB NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    "CREATE INDEX numbers ON documents (number)",
    "CREATE INDEX totals ON documents (pair, total, uid) WHERE pair NOT NULL",
    "CREATE INDEX words ON documents (number) WHERE has_words",
)
_COLUMNS = (*Document._fields, "checksum")
_PUT = f"""INSERT INTO documents VALUES ({", ".join("?" * len(_COLUMNS))}) ON CONFLICT (uid)
           DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS[1:])}"""


class File(ExitStack):
    """Use it in a `with`. A fault of the card is raised; a fault of the file is noted."""

    def __init__(self, path: Path, mode: str) -> None:
        super().__init__()
        self.path = path
        self.format: int | None = None  # None if it is missing, or is not ours
        self.fault: str | None = None  # the first that was met
        self.private: dict[str, Any] = {}  # what format 2 kept among its notes
        self.unsound: set[int] = set()  # the numbers of games that failed their check
        self._all: Documents | None = {}
        with suppress(FileNotFoundError), self._noting_faults():
            if path.stat().st_size:
                self._open(self.enter_context(Database(path, mode)))

    @property
    def is_readable(self) -> bool:
        return self.format is not None and self.format <= FORMAT

    @property
    def is_writable(self) -> bool:
        return self.format == FORMAT and not self.fault

    def all(self) -> Documents:
        if self._all is None:
            self._all = {}
            for id in self._db.row_ids("documents"):
                with self._noting_faults():
                    found = self._select("rowid = ?", id)
                    if not found:
                        raise Unreadable("a row is missing")
                    self._all |= found
        return self._all

    def find(self, where: str, *parameters: object) -> Documents:
        """Those that match. An older or damaged file cannot be searched, and gives all it has."""
        if self.is_writable:
            with self._noting_faults():
                return self._select(where, *parameters)
        return self.all()

    def check_pages(self) -> None:
        """SQLite's own check holds its lock throughout, so in a large file it would delay saves."""
        if self.is_readable and self._db.size <= SMALL_BYTES:
            with self._noting_faults():
                self._db.query("PRAGMA writable_schema = RESET")
                if self._db.query("PRAGMA integrity_check(1)") != [("ok",)]:
                    raise Unreadable("some of its pages are broken")

    def put(self, documents: Iterable[Document]) -> None:
        """If the file turns out to be damaged, nothing is written and `fault` says why."""
        if rows := [_row(document) for document in documents]:
            with self._noting_faults():
                self._db.write(_PUT, rows)
            self._all = None

    def _open(self, db: Database) -> None:
        self._db = db
        if db.format <= 0:
            if db.query("SELECT 1 FROM sqlite_master"):
                raise Unreadable("it is some other program's database")
            return
        self.format = db.format
        if db.format > FORMAT:
            raise Unreadable(f"it has format {db.format}, and this release reads up to {FORMAT}")
        if db.format < FORMAT:
            old = LegacyReader(db)
            self._all, self.private = old.documents, old.private
            self.fault, self.unsound = old.fault, old.unsound
            return
        self._all = None
        if not {sql for (sql,) in db.query("SELECT sql FROM sqlite_master")} >= set(_SCHEMA):
            raise Unreadable("its list of tables is broken")

    def _select(self, where: str, *parameters: object) -> Documents:
        rows = self._db.query(f"SELECT * FROM documents WHERE {where}", *parameters)
        for row in rows:
            if len(row) != len(_COLUMNS):
                raise Unreadable("its list of tables is broken")
            if not isinstance(row[-2], bytes) or _checksum(row[:-1]) != row[-1]:
                self.unsound |= {row[1]} if isinstance(row[1], int) else set()
                raise Unreadable("a row does not match its checksum")
        return {row[0]: Document(*row[:-1]) for row in rows}

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as fault:
            self.fault = self.fault or str(fault)


def write_new(empty_file: Path, documents: Documents) -> None:
    with closing(sqlite3.connect(empty_file, isolation_level=None)) as db:
        # Nobody sees this file until it is whole, so it needs no journal.
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
        for statement in (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
            db.execute(statement)
        db.executemany(_PUT, map(_row, documents.values()))
        db.commit()


def _row(document: Document) -> tuple[Any, ...]:
    values = tuple(int(value) if isinstance(value, bool) else value for value in document)
    return *values, _checksum(values)


def _checksum(values: tuple[Any, ...]) -> int:
    return zlib.crc32(values[-1], zlib.crc32(json.dumps(values[:-1], default=repr).encode()))
