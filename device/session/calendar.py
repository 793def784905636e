"""The date, for a game's record. A Pi has no clock of its own, so a phone may have to tell it."""

from collections.abc import Callable
from datetime import datetime, timedelta


class Calendar:
    """A moment is a time on the session's clock, which nobody can set."""

    def __init__(self, system_date: Callable[[], str | None]) -> None:
        """`system_date` gives None for as long as the system's clock cannot be trusted."""
        self._system_date = system_date
        self._told: tuple[datetime, float] | None = None

    def tell(self, date: datetime, now: float) -> None:
        """The first phone's word stands, so that games keep their order."""
        self._told = self._told or (date, now)

    def date_of(self, moment: float, now: float) -> str | None:
        trusted = self._system_date()
        known = (datetime.fromisoformat(trusted), now) if trusted else self._told
        if known is None:
            return None
        date, at = known
        return (date + timedelta(seconds=moment - at)).isoformat(timespec="seconds")
