"""The machine under examination, and ways to look at it that change nothing."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from device.settings.model import Settings

SERVICE_USER = "dreamglass"
BOOT_CONFIG = "/boot/firmware/config.txt"


class Machine(NamedTuple):
    root: Path  # "/", except in tests
    settings: Settings
    data: Path

    def path(self, absolute: str) -> Path:
        return self.root / absolute.lstrip("/")

    def lines(self, absolute: str) -> list[str]:
        """The lines of a file; none if it cannot be read."""
        try:
            return self.path(absolute).read_text(errors="replace").splitlines()
        except OSError:
            return []

    def boot_lines(self) -> list[str]:
        """config.txt without its comments and spaces."""
        return ["".join(line.partition("#")[0].split()) for line in self.lines(BOOT_CONFIG)]

    def box_is_running(self) -> bool:
        """Look the daemon's lock up, as trying it could turn away a daemon that is starting."""
        try:
            inode = self.data.stat().st_ino
        except OSError:
            return False
        # "1: FLOCK ADVISORY WRITE 412 b3:02:5678 0 EOF". Only the inode is compared, because
        # btrfs and overlays give another device number here than they give to stat.
        locks = (line.split() for line in self.lines("/proc/locks"))
        return any(lock[1] == "FLOCK" and lock[5].endswith(f":{inode}") for lock in locks)


def output_of(*command: str) -> str:
    """What one of Raspberry Pi OS's own tools prints; nothing if it is missing or hangs."""
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=5
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
