"""Each game's facts go to the store and come back the same."""

import pytest

from device.games import RULES
from device.session.dealer import Dealer
from device.session.stored import decode
from device.store.documents import pack_game
from tests.random_games import random_game
from tests.store.games import as_stored


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_comes_back_the_same(kind, seed):
    setup, *_, game = random_game(kind, seed)
    again = decode(RULES, pack_game(as_stored("uid", setup, game)).game(), Dealer(), 0)
    assert (again.setup, again.game, again.game.moves) == (setup, game, game.moves)
