"""Whether to believe the date. A Pi starts with a stale one, until the network or an RTC helps."""

from datetime import datetime
from pathlib import Path

_RTC_AGREES_S = 60


def pi_model(root: Path = Path("/")) -> str | None:
    """Such as "Raspberry Pi Zero 2 W Rev 1.0"; None on any other machine."""
    model = _read(root / "proc/device-tree/model").rstrip("\0")
    return model if model.startswith("Raspberry Pi") else None


def known_date(root: Path = Path("/")) -> datetime | None:
    """The local time, or None if it is likely to be wrong."""
    now = datetime.now().astimezone()
    trusted = (
        pi_model(root) is None
        or (root / "run/systemd/timesync/synchronized").exists()
        or _rtc_agrees(root, now)
    )
    return now if trusted else None


def _rtc_agrees(root: Path, now: datetime) -> bool:
    # Having one is not enough: a Pi 5 with no battery has an RTC that starts from 1970.
    seconds = _read(root / "sys/class/rtc/rtc0/since_epoch").strip()
    return seconds.isdecimal() and abs(int(seconds) - now.timestamp()) < _RTC_AGREES_S


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
