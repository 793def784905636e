"""The data folder: one process at a time may write in it, and files are replaced whole."""

import fcntl
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from device.common.fault import CannotRun

FILE_NAME = "dreamglass.db"
PRIVATE_NAME = "private.json"
ERASED_NAME = "erased"  # it holds a new random mark after each "Erase all games"
HANDED_PREFIX = ".restore-"  # of a file that `restore` is handing to the box

_SQLITES_OWN = ("-journal", "-wal", "-shm")


class FolderTaken(CannotRun):
    pass


class FolderLock:
    """It locks the folder itself, which works on a read-only card and leaves nothing stale."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: int | None = None

    def take(self) -> None:
        """Call it before each write: a folder that was removed is made, and taken, again."""
        with suppress(FileNotFoundError):
            if self._held is not None and os.path.samestat(
                os.fstat(self._held), self._folder.stat()
            ):
                return
        self.release()
        self._folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise FolderTaken(
                f"Another dreamglass is already running on {self._folder}. "
                "Stop it, or name another folder with --data."
            ) from None
        self._held = lock

    def release(self) -> None:
        if self._held is not None:
            os.close(self._held)
            self._held = None


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def second_copy(path: Path) -> Path:
    return beside(path, ".second")


@contextmanager
def replacing(path: Path, permissions: int = 0o666) -> Iterator[Path]:
    """Yields a file to fill. A power cut at any moment leaves the old file or the whole new one."""
    part = path.with_name(f".{path.name}.part")
    part.unlink(missing_ok=True)
    part.touch(permissions)
    try:
        yield part
        _sync(part)
        for suffix in _SQLITES_OWN:  # they would be taken for the new file's
            beside(path, suffix).unlink(missing_ok=True)
        part.replace(path)
        _sync(path.parent)
    finally:
        part.unlink(missing_ok=True)


def give_to_folders_owner(path: Path) -> None:
    """The service could not write to a file that `sudo dreamglass restore` had kept for root."""
    folder = path.parent.stat()
    if os.geteuid() == 0 and folder.st_uid != 0:
        with suppress(PermissionError):  # as on FAT, where files have no owners
            os.chown(path, folder.st_uid, folder.st_gid)


def keep_aside(path: Path, names: Iterable[str]) -> Path:
    """Keep the file, byte for byte, under the first of these names that is free."""
    kept = next(p for p in map(path.with_name, names) if not p.exists() or p.samefile(path))
    if not kept.exists():
        try:
            kept.hardlink_to(path)  # it needs no room, and reads no bad page
        except OSError:  # FAT has no links
            shutil.copyfile(path, kept)
            _sync(kept)
        _sync(path.parent)
    return kept


def read_erased_mark(folder: Path) -> str:
    """Empty if the games here were never erased."""
    path = folder / ERASED_NAME
    return path.read_bytes().hex() if path.exists() else ""


def read_private(folder: Path) -> dict[str, Any]:
    """If the file is missing or damaged, the box makes a new code and the phones join again."""
    try:
        private = json.loads((folder / PRIVATE_NAME).read_bytes())
    except (OSError, ValueError):
        return {}
    return private if isinstance(private, dict) else {}


def write_private(folder: Path, private: Mapping[str, Any]) -> None:
    with replacing(folder / PRIVATE_NAME, 0o600) as part:
        part.write_text(json.dumps(private))
        give_to_folders_owner(part)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
