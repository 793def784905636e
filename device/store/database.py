"""Opening an SQLite file, and telling the file's own faults from the card's."""

import errno
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from device.store.folder import beside
from device.store.model import Unreadable

BUSY_TIMEOUT_S = 5.0

# A full, read-only or stalled card raises these, and may recover.
CARD_FAULTS = (sqlite3.OperationalError, OSError)

# Closing a file drops every POSIX lock that the process has on it, SQLite's too. So no thread
# opens a database as a plain file while another is running a statement.
_ONE_AT_A_TIME = threading.RLock()

_MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE_BYTES = slice(18, 20)
_LEAST_BYTES_A_ROW = 16  # so that a flipped bit in the last id cannot make a read endless
_FAULTS_OF_THE_FILE = (
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_TOOBIG,
)


class Database(ExitStack):
    """Each query has a lock of its own, so a long read never keeps the box from saving."""

    def __init__(self, path: Path, mode: str) -> None:
        """Mode "rw" is for whoever holds the folder: it rolls back a write that was cut off."""
        super().__init__()
        self.size = path.stat().st_size
        _check_header(path)
        try:
            self._connect(path, mode)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            self._connect(self._scratch_copy(path), "rw")

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with _faults_of_the_file():
            return self._db.execute(sql, parameters).fetchall()

    def write(self, sql: str, rows: list[tuple[Any, ...]]) -> None:
        """In one transaction."""
        with _faults_of_the_file(), self._db:
            # EXTRA also syncs the journal's removal, or a power cut could undo a commit.
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(sql, rows)

    def row_ids(self, table: str) -> range:
        """A scan stops at a bad page. Asking for each of these in turn gets past it."""
        most = self.size // _LEAST_BYTES_A_ROW
        try:
            [(last,)] = self.query(f"SELECT max(rowid) FROM {table}")
        except Unreadable:
            last = most
        return range(1, min(last or 0, most) + 1)

    def _connect(self, path: Path, mode: str) -> None:
        uri = f"{path.absolute().as_uri()}?mode={mode}"
        self._db = sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S, isolation_level=None)
        self._db.text_factory = lambda data: data.decode(errors="replace")
        with ExitStack() as unless_it_opens:
            unless_it_opens.enter_context(closing(self._db))
            # This makes SQLite read what it can of a file that is cut short or has a broken schema.
            self.query("PRAGMA writable_schema = ON")
            self.format: int = self.query("PRAGMA user_version")[0][0]
            self.push(unless_it_opens.pop_all())

    def _scratch_copy(self, path: Path) -> Path:
        scratch = Path(self.enter_context(tempfile.TemporaryDirectory()))
        with _ONE_AT_A_TIME:
            for file in beside(path, "-journal"), path:
                shutil.copyfile(file, scratch / file.name)
        return scratch / path.name


def cause_of(error: Exception) -> str:
    return error.strerror or str(error) if isinstance(error, OSError) else str(error)


@contextmanager
def _faults_of_the_file() -> Iterator[None]:
    try:
        with _ONE_AT_A_TIME:
            yield
    except UnicodeDecodeError:  # SQLite's complaint quotes the broken bytes
        raise Unreadable("its list of tables is broken") from None
    except MemoryError:  # a broken length can ask for gigabytes
        raise Unreadable("a row is impossibly long") from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _FAULTS_OF_THE_FILE:
            raise Unreadable(" ".join(str(error).split())) from None
        raise


def _check_header(path: Path) -> None:
    """Look at the bytes, since SQLite may change a file merely by opening it."""
    try:
        with _ONE_AT_A_TIME, path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        if error.errno == errno.EIO:
            raise Unreadable("its first page cannot be read") from None
        raise
    if not header.startswith(_MAGIC):
        # A power cut in mid-write can leave anything, and the journal puts that right.
        if not beside(path, "-journal").exists():
            raise Unreadable("it is not a database")
    elif not set(header[_JOURNAL_MODE_BYTES]) <= {1, 2}:  # SQLite would call it read-only
        raise Unreadable("its header is broken")
