"""The engine's one exception."""


class IllegalMove(ValueError):
    """The rules or the cards do not allow this. The message says why, in the players' words."""


def require(allowed: object, reason: str) -> None:
    if not allowed:
        raise IllegalMove(reason)
