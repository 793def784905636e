from collections import Counter
from functools import cache

import pytest

from device.games import RULES
from engine import Reseat, stored
from engine import when_i_dream as dream
from engine.twenty_dreams import EMOTIONS, JoinTeam
from tests.hands import DREAM, TWENTY
from tests.random_games import random_game

SEEDS = range(40)


@cache
def played(kind, seed):
    return tuple(random_game(kind, seed))


@pytest.mark.parametrize("kind", [DREAM, TWENTY])
def test_a_move_then_undo_changes_nothing(kind):
    for seed in SEEDS:
        table, *games = played(kind, seed)
        for before, after in zip([RULES[kind].begin(table), *games], games, strict=False):
            assert after.undo() == before
            assert after.undo().play(after.last_move) == after


@pytest.mark.parametrize("kind", [DREAM, TWENTY])
def test_the_winners_are_the_best_of_those_still_seated(kind):
    for seed in SEEDS:
        *_, game = played(kind, seed)
        seated = {row.player: row.score for row in game.standings() if row.player.seated}
        assert bool(game.winners()) == bool(game.records)
        if not game.cooperative:
            assert all(seated[winner] == max(seated.values()) for winner in game.winners())


def test_emotion_cards_are_conserved():
    for seed in SEEDS:
        for game in played(TWENTY, seed)[1:]:
            laid = Counter(
                side for t in game.tellings if not t.forfeit for side in (t.teller, *t.guessers)
            )
            on_the_table = sum(row.points + row.penalties for row in game.standings())
            assert on_the_table == laid.total()
            assert all(EMOTIONS - laid[side.id] == game.cards_in_hand > 0 for side in game.seated)


def test_dream_cards_and_role_cards_are_conserved():
    for seed in SEEDS:
        _, *games = played(DREAM, seed)
        for game in games:
            if isinstance(game.last_move, dream.Card):
                now, before = game.tonight, game.undo().tonight
                piles = [getattr(now, pile) - getattr(before, pile) for pile in dream.Pile]
                assert sorted(piles) == [0, 0, 1]
        nights = games[-1].nights
        for night in () if games[-1].together else nights:
            left_over = dream.role_cards(len(night.roles) + 1) - Counter(night.roles.values())
            assert left_over.total() == 1
        assert all(n <= games[-1].rounds for n in Counter(n.dreamer for n in nights).values())
        assert sum(row.penalties for row in games[-1].standings()) == sum(
            len(n.fouls) for n in nights
        )


def turns_to_come(game):
    return Counter(
        game.dreamers_to_come if isinstance(game, dream.WhenIDream) else game.tellers_to_come
    )


@pytest.mark.parametrize("kind", [DREAM, TWENTY])
def test_a_change_of_seat_changes_no_turn_and_no_score(kind):
    games = [game for seed in SEEDS for game in played(kind, seed)[1:]]
    reseated = [game for game in games if isinstance(game.last_move, Reseat)]
    assert len(reseated) > 3
    for game in reseated:
        before, move = game.undo(), game.last_move
        assert game.left_of(move.after)[0].id == move.player
        assert turns_to_come(game) == turns_to_come(before)
        assert set(game.standings()) == set(before.standings())


def test_whoever_has_joined_a_team_is_in_the_last_one_only():
    joins = 0
    for seed in SEEDS:
        *_, game = played(TWENTY, seed)
        last = {move.name: move.side for move in game.moves if isinstance(move, JoinTeam)}
        members = [(name, side.id) for side in game.players for name in game.members_of(side.id)]
        assert sorted(members) == sorted(last.items())
        joins += len(last)
    assert joins > len(SEEDS)


@pytest.mark.parametrize("kind", [DREAM, TWENTY])
def test_a_game_replays_equal_and_hashes_alike(kind):
    for seed in SEEDS:
        table, *_, game = played(kind, seed)
        again = RULES[kind].begin(table)
        for move in game.moves:
            again = stored.replay(again, move)
        assert len({(game, game.moves), (again, again.moves)}) == 1
