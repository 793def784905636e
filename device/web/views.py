"""The session's view as JSON, for a phone or a TV. docs/api.md has the keys."""

from typing import Any

from device.session.scores import standing_rows
from device.session.session import Session
from device.session.state import SCORES
from device.session.view import View

# Every key is always there. What is hidden, or does not apply, keeps the value that it has here.
_BLANK: dict[str, Any] = {
    **dict.fromkeys(("you", "name", "game", "step", "about", "ask", "cards", "round")),
    **dict.fromkeys(("clock", "length", "secret", "total", "manage")),
    **dict.fromkeys(("running", "paused", "confirming", "ended_early"), False),
    **{key: [] for key in ("waiting_for", "seats", "standings", "winners", "left", "awards")},
}


def view_json(session: Session, phone: str | None) -> dict[str, Any]:
    """With no phone, the public view."""
    seat, fields = session.seats.of(phone), dict(_BLANK)
    for rules in session.library.games.values():
        fields |= rules.blank_json
    fields["name"] = seat.name if seat else None
    if permit := session.permits.of(phone, session.now):
        fields["manage"] = {"state": permit.state, "digits": permit.digits}
    if session.state is None:
        lobby = session.seats.lobby
        return fields | {
            "you": fields["name"] if fields["name"] in lobby else None,
            "seats": [{"name": name, "phone": True, "members": []} for name in lobby],
        }
    viewer = session.viewer(phone)
    seen = session.view(viewer)
    if viewer.player is not None:
        fields |= {"you": seen.names[viewer.player], "confirming": seat in session.unconfirmed}
    return fields | _game_json(session, seen) | session.rules.as_json(seen.details, seen.names)


def _game_json(session: Session, seen: View[Any]) -> dict[str, Any]:
    names, scores, glass, now = seen.names, seen.scores, seen.glass, session.now
    awards = scores.records[-1].awards() if seen.screen == SCORES else ()
    with_phones = {seat.player for seat in session.seats.taken}
    return {
        "game": seen.setup.game,
        "cards": seen.setup.cards,
        "step": seen.screen,
        "about": seen.turn and seen.turn.name,
        "ask": seen.question,
        "round": {"number": seen.round, "of": seen.rounds},
        "clock": float(glass.left_s(now)) if glass else None,
        "length": glass.length_s if glass else None,
        "running": bool(glass and glass.running(now)),
        "paused": seen.paused,
        "secret": seen.secret,
        "waiting_for": [names[id] for id in seen.waiting_for],
        "seats": [
            {"name": p.name, "phone": p.id in with_phones, "members": list(seen.members[p.id])}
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
    }
