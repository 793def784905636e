"""Each game's facts go to the store and come back the same."""

import pytest

from device.games import GAMES
from device.games.stored import decode, encode
from device.store.documents import pack_game
from device.table.saved import HouseRules, SavedGame, Setup
from tests.random_games import random_game


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_comes_back_the_same(kind, seed):
    table, *_, game = random_game(kind, seed)
    saved = SavedGame("uid", None, Setup(*table), HouseRules(120, False, None), game)
    again = decode(pack_game(encode(saved)).game())
    assert (again, again.game.moves) == (saved, game.moves)
