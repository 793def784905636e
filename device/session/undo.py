"""What an undo would take, and what a redo would put back. Each game's `step` does the undoing."""

from typing import Any, NamedTuple

from device.session.commands import Undo
from device.session.rules import Rules
from device.session.state import State
from engine import IllegalMove, Move


class Back(NamedTuple):
    """A move, or else a screen."""

    move: Move | None = None  # without anything that was dealt
    round: int | None = None  # the index of the finished round that it reopens
    to_result: bool = False  # of the game before this one


def next_undo(rules: Rules[Any, Any], state: State, now: float) -> Back | None:
    try:
        after = rules.step(state, Undo(), now)
    except IllegalMove:  # there is nothing to undo
        return None
    move = undone(state, after)
    if move is None:
        return Back()
    kept = len(after.game.records)
    return Back(rules.without_secrets(move), kept if kept < len(state.game.records) else None)


def undone(before: State, after: State) -> Move | None:
    """The first of the moves that an undo took. The box itself entered any after that one."""
    return None if after.game is before.game else before.game.moves[after.move_count]
