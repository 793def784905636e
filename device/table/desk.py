"""The table as a phone meets it: its commands, and its view as JSON. docs/api.md has both."""

from collections.abc import Callable
from typing import Any

from device.table.commands import Command, PhoneCommand
from device.table.memory import Memory
from device.table.saved import is_unnamed
from device.table.standings import standing_rows
from device.table.table import Table
from device.table.view import View, view

# Every key is always there. What is hidden, or does not apply, keeps the value that it has here.
_BLANK: dict[str, Any] = {
    **dict.fromkeys(("you", "name", "game", "step", "about", "ask", "cards", "round", "clock")),
    **dict.fromkeys(("length", "word", "secret", "piles", "clue", "guess", "emotion", "total")),
    **dict.fromkeys(("running", "paused", "confirming", "masked", "may_guess"), False),
    **dict.fromkeys(("forfeit", "ended_early"), False),
    **dict.fromkeys(("emotions", "waiting_for", "seats", "standings", "winners", "left"), ()),
    **dict.fromkeys(("listen_for", "words", "pictures", "awards"), ()),
    "roles": {},
    "guesses": {},
}


class Desk:
    """Call it only on the loop's thread."""

    def __init__(
        self,
        table: Table,
        memory: Memory,
        send: Callable[[Command], None],
        now: Callable[[], float],
    ) -> None:
        self._table, self._memory, self._send, self._now = table, memory, send, now

    def do(self, command: PhoneCommand) -> None:
        self._send(command)

    def view(self, phone: str | None) -> dict[str, Any]:
        table, now = self._table, self._now()
        viewer, seat = table.viewer(phone), table.seats.of(phone)
        fields: dict[str, Any] = {
            key: [] if value == () else value for key, value in _BLANK.items()
        }
        fields["name"] = seat.name if seat else None
        seen = view(table, viewer, now)
        if seen is None:
            joined = [seat.name for seat in table.seats.taken if not is_unnamed(seat.name)]
            return fields | {
                "you": fields["name"] if fields["name"] in joined else None,
                "seats": [{"name": name, "phone": True, "members": []} for name in joined],
            }
        you = None if viewer.player is None else seen.names[viewer.player]
        return fields | {"you": you, "confirming": not viewer.trusted} | _as_json(seen, now)

    @property
    def state(self) -> tuple[object, ...]:
        """While each of these is the same object, only time can have changed a view."""
        return self._table.play, self._table.seats

    @property
    def note(self) -> Any:
        """Whatever the phones' server last asked to keep."""
        return self._memory.recall("phones")

    def keep(self, value: Any) -> None:
        self._memory.note("phones", value)


def _as_json(seen: View, now: float) -> dict[str, Any]:
    names, scores = seen.names, seen.scores
    glass = seen.glass if seen.round.screen != "final-guess" else None
    done = len(scores.records)
    awards = scores.records[-1].awards() if seen.step == "scores" else ()
    return {
        "game": seen.setup.game,
        "cards": seen.setup.cards,
        "step": seen.round.screen,
        "about": seen.turn and seen.turn.name,
        "ask": seen.ask,
        "round": {
            "number": done if seen.looking_back else done + 1,
            "of": done + seen.rounds_to_come,
        },
        "clock": float(glass.left_s(now)) if glass else None,
        "length": glass.length_s if glass else None,
        "running": bool(glass and glass.running(now)),
        "paused": seen.paused,
        "secret": seen.secret,
        "waiting_for": [names[id] for id in seen.yet_to_look],
        "seats": [
            {"name": p.name, "phone": p.id in seen.phoned, "members": list(seen.members[p.id])}
            for p in seen.seated
        ],
        "standings": standing_rows(scores.standings),
        "winners": [player.name for player in scores.winners],
        "left": [player.name for player in seen.players if not player.seated],
        "total": scores.total,
        "ended_early": scores.ended_early,
        "awards": [
            {"name": names[a.player], "points": a.points, "reason": a.reason} for a in awards
        ],
        **seen.round.as_json(names),
    }
