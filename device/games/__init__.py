"""The list of games. Each line below adds one, in the order of the home screen."""
# ruff: noqa: F401, I001

from device.common.fault import WrongUsage
from device.games.spec import GameSpec

from device.games.when_i_dream import WHEN_I_DREAM
from device.games.twenty_dreams import TWENTY_DREAMS

GAMES = {spec.rules.id: spec for spec in globals().values() if isinstance(spec, GameSpec)}
RULES = {id: spec.rules for id, spec in GAMES.items()}
SCREENS = {id: spec.screens for id, spec in GAMES.items()}


def check_game(game: str | None) -> None:
    if game is not None and game not in RULES:
        raise WrongUsage(f"--game: there is no {game!r}. The games are {', '.join(RULES)}.")
