"""The file itself: its format, opening it, and setting it aside when it cannot be used."""

import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

FILE_NAME = "dreamglass.db"
BUSY_TIMEOUT_S = 5.0

# MIGRATIONS[n] takes a file from format n to n + 1. Format 0 is an empty file.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            started TEXT,
            setup TEXT NOT NULL,
            rules TEXT NOT NULL,
            checkpoint TEXT NOT NULL,
            given_up INTEGER NOT NULL,
            result TEXT,
            pair TEXT,
            shared_total INTEGER
        )""",
        "CREATE INDEX pairs ON games (pair, shared_total) WHERE pair IS NOT NULL",
        *(
            f"""CREATE TABLE {table} (
                game INTEGER NOT NULL REFERENCES games,
                number INTEGER NOT NULL,
                kind TEXT NOT NULL,
                fields TEXT NOT NULL,
                PRIMARY KEY (game, number)
            ) WITHOUT ROWID"""
            for table in ("moves", "deals")
        ),
        "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    )
]

_MAGIC = b"SQLite format 3\0"
_FORMAT_BYTES = slice(60, 64)  # where SQLite keeps user_version
# Checking every page takes time in proportion to the file, and the first frame waits for it.
# In a larger file, damage is found when the damaged page is used.
_CHECKED_WHOLE_BYTES = 4_000_000


class Unusable(Exception):
    """The file must not be written to."""

    label = "damaged"  # goes into the name that it is set aside under


class TooNew(Unusable):
    label = "newer"


def connect(path: Path) -> sqlite3.Connection:
    """Open the file for writing, making it or bringing its format up to date first."""
    check_header(path)
    db = open_connection(path, "rwc")
    try:
        # A rollback journal, unlike WAL, lets other users read, and leaves one file to copy.
        # EXTRA also syncs the journal's removal, without which a power cut can undo a commit.
        db.execute("PRAGMA synchronous = EXTRA")
        _migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def open_connection(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(uri, uri=True, timeout=BUSY_TIMEOUT_S, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def check_header(path: Path) -> None:
    """Look at the bytes, since SQLite may change a file merely by opening it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    # A power cut in the very first write can leave anything, and the journal puts that right.
    if header and not header.startswith(_MAGIC) and not _beside(path, "-journal").exists():
        raise Unusable("it is not a database")
    if header.startswith(_MAGIC):
        stored = int.from_bytes(header[_FORMAT_BYTES], "big")
        if stored > len(MIGRATIONS):
            raise TooNew(f"it has format {stored}, and this release reads up to {len(MIGRATIONS)}")


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    small = path.stat().st_size <= _CHECKED_WHOLE_BYTES
    if small and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Unusable("some of its pages are broken")


def stored_format(db: sqlite3.Connection) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Unusable("it is some other program's database")
    return found


def as_unusable(error: Exception) -> Unusable | None:
    """Tell a fault of the file from one of the disk, which may pass."""
    if isinstance(error, Unusable):
        return error
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    broken = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return Unusable(str(error)) if broken else None


def set_aside(path: Path, label: str) -> Path:
    kept = _unused_name(path, label)
    for suffix in ("-journal", "-wal", "-shm"):
        if _beside(path, suffix).exists():
            _beside(path, suffix).rename(_beside(kept, suffix))
    path.rename(kept)
    return kept


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    with db:
        yield


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    found = stored_format(db)
    if found == len(MIGRATIONS):
        return
    if found:
        with closing(sqlite3.connect(_beside(path, f".format-{found}"))) as copy:
            db.backup(copy)
    with transaction(db):
        for statement in itertools.chain(*MIGRATIONS[found:]):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _unused_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.stem}-{label}-{n}.db") for n in itertools.count(1))
    return next(name for name in names if not name.exists())
