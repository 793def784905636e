"""The database as the loop sees it: calls that return at once, and a worker that does the writing.

What waits to be written is the latest state of each game, oldest game first. So a stalled or
full card costs no more memory as the night goes on, and one transaction catches up with it all.
"""

import fcntl
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from device.events import Answer, Post, Saving, Trouble
from device.fault import CannotRun
from device.session.saved import SavedGame
from device.store import database, rows

_RETRY_S = 1.0
_CLOSE_TIMEOUT_S = 20.0
_FAULTS = (sqlite3.Error, OSError, database.Unusable)

T = TypeVar("T")


class Keeper:
    def __init__(self, folder: Path, post: Post) -> None:
        """Take the folder for this process alone, and read what the box needs to start."""
        self.path = folder / database.FILE_NAME
        self._post = post
        self._lock: int | None = None

        self._changed = threading.Condition()  # guards the next five
        self._games: dict[str, SavedGame] = {}
        self._notes: dict[str, Any] = {}
        self._jobs: list[Callable[[], None]] = []
        self._due = False
        self._closing = False

        self._db: sqlite3.Connection | None = None  # the worker's own, as are the next three
        self._stored: SavedGame | None = None
        self._all_notes: dict[str, Any] = {}
        self._fault: str | None = None

        self.found = self._read_start()
        self._all_notes.update(self.found.past.notes)
        self._worker = threading.Thread(target=self._work, name="store", daemon=True)
        self._worker.start()

    def save_game(self, saved: SavedGame) -> None:
        with self._changed:
            self._games[saved.uid] = saved

    def save_note(self, name: str, value: Any) -> None:
        with self._changed:
            self._notes[name] = value

    def write_soon(self) -> None:
        """Set the worker going. All that one press changed is written together."""
        with self._changed:
            if self._games or self._notes or self._jobs:
                self._due = True
                self._changed.notify()

    def after_writing(self, job: Callable[[], T], deliver: Callable[[T], None]) -> None:
        """Run a job on the worker after the next attempt to write; the loop gets its result."""
        with self._changed:
            self._jobs.append(lambda: self._post(Answer(partial(deliver, job()))))

    def flush(self) -> None:
        """Wait until everything so far is written, or has failed to be."""
        done = threading.Event()
        with self._changed:
            self._jobs.append(done.set)
        self.write_soon()
        while self._worker.is_alive() and not done.wait(_RETRY_S):
            pass

    def close(self) -> str | None:
        """Write what is left. Returns why that failed, if it did."""
        with self._changed:
            self._closing = self._due = True
            self._changed.notify()
        self._worker.join(_CLOSE_TIMEOUT_S)
        if self._worker.is_alive():
            return f"The card that holds {self.path} does not answer."
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
        return self._fault

    def _take_folder(self) -> None:
        """Lock the folder itself, which works on a read-only card and leaves nothing stale."""
        if self._lock is not None:
            return
        folder = self.path.parent
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise CannotRun(
                f"Another dreamglass is already running on {folder}. "
                "Stop it, or name another folder with --data."
            ) from None
        self._lock = lock

    def _read_start(self) -> rows.Found:
        try:
            self._take_folder()
            if not self.path.exists():
                return rows.Found()
            with closing(database.connect(self.path)) as db:
                database.check_pages(db, self.path)
                found = rows.read_start(db)
        except _FAULTS as error:
            self._report(self._handle(error))
            return rows.Found()
        if found.unreadable:
            text = f"The last game cannot be read. It is kept as game {found.unreadable} in"
            self._post(Trouble("Game damaged", f"{text} {self.path}"))
        return found

    def _work(self) -> None:
        closing = False
        while not closing:
            with self._changed:
                self._changed.wait_for(lambda: self._due, _RETRY_S if self._fault else None)
                games, notes, jobs = self._games, self._notes, self._jobs
                self._games, self._notes, self._jobs, self._due = {}, {}, [], False
                closing = self._closing
            if (games or notes or self._fault) and not self._try_to_write(games, notes):
                with self._changed:
                    self._games, self._notes = games | self._games, notes | self._notes
            for job in jobs:
                job()
        self._disconnect()

    def _try_to_write(self, games: dict[str, SavedGame], notes: dict[str, Any]) -> bool:
        self._all_notes |= notes
        fault = None
        for _ in range(2):  # a second time if the file was set aside, to start its successor
            try:
                self._write(games, notes)
            except (*_FAULTS, CannotRun) as error:
                if self._stored and self._stored.uid not in games:
                    games = {self._stored.uid: self._stored} | games
                self._disconnect()
                notes = self._all_notes
                if fault := self._handle(error):
                    break
            else:
                self._report(None)
                return True
        self._report(fault or f"{self.path} cannot be made.")
        return False

    def _write(self, games: dict[str, SavedGame], notes: dict[str, Any]) -> None:
        self._take_folder()
        if self._db is None:
            self._db = database.connect(self.path)
        with database.transaction(self._db):
            for saved in games.values():
                known = self._stored and self._stored.uid == saved.uid
                rows.write_game(self._db, saved, self._stored if known else None)
            for name, value in notes.items():
                rows.write_note(self._db, name, value)
        self._stored = next(reversed(games.values()), self._stored)

    def _disconnect(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
        self._db = self._stored = None

    def _handle(self, error: Exception) -> str | None:
        """Set aside a file that is beyond use. For any other fault, say what it is."""
        unusable = database.as_unusable(error)
        if not unusable:
            return _explain(error, self.path)
        what = "from a newer release" if isinstance(unusable, database.TooNew) else "damaged"
        try:
            kept = database.set_aside(self.path, unusable.label)
        except OSError as refusal:
            fault = f"{self.path} is {what}, and cannot be moved: {refusal.strerror}."
            if fault != self._fault:
                self._post(Trouble("Saved games", fault))
            return fault
        text = f"The saved games file is {what}. Play goes on with a new one. The old one is kept"
        self._post(Trouble("Saved games", f"{text} as {kept} ({unusable})."))
        return None

    def _report(self, fault: str | None) -> None:
        if bool(fault) != bool(self._fault):
            self._post(Saving(fault))
        self._fault = fault


def _explain(error: Exception, path: Path) -> str:
    if isinstance(error, CannotRun):
        return str(error)
    cause = error.strerror if isinstance(error, OSError) else error
    return f"Cannot write {path} ({cause}). Check that the card has room and is not read-only."
