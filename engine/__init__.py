"""The rules of When I Dream and 20 Dreams, for any front end.

A game is immutable: `play(move)` returns the game after the move, or raises IllegalMove with
the reason. Each game's own moves are in its module, `engine.when_i_dream` or
`engine.twenty_dreams`. Public names are those in a module's `__all__`.
"""

from engine.errors import IllegalMove
from engine.game import (
    Award,
    EndGame,
    Game,
    Join,
    Leave,
    Move,
    Player,
    Reason,
    Rename,
    Reseat,
    Standing,
)
from engine.twenty_dreams import TwentyDreams
from engine.when_i_dream import WhenIDream

__all__ = [
    "Award",
    "EndGame",
    "Game",
    "IllegalMove",
    "Join",
    "Leave",
    "Move",
    "Player",
    "Reason",
    "Rename",
    "Reseat",
    "Standing",
    "TwentyDreams",
    "WhenIDream",
]
