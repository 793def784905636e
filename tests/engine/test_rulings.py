"""The rulings, one test each, and the reasons given for illegal moves."""

from dataclasses import replace
from functools import reduce

import pytest

from engine import EndGame, Game, IllegalMove, Join, Leave, Reason, Rename, TwentyDreams, WhenIDream
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from engine.when_i_dream import Pile, Role
from tests.hands import NAMES


def play(game, *moves):
    return reduce(Game.play, moves, game)


def night(game, yellow=0, blue=0, retold=False):
    """Sandmen are shown first, so the dreamer's left-hand neighbour is always one."""
    game = play(game, dream.StartNight(), dream.EndNight(), dream.Retell(retold))
    game = play(game, dream.Recount(yellow, blue, 0), dream.CheckCount())
    while tonight := game.tonight:
        game = game.play(dream.ShowRole(tonight.hidden_givers[0], max(tonight.roles_left)))
    return game


def names(players):
    return [player.name for player in players]


FOUR, FIVE = WhenIDream.new(NAMES[:4]), WhenIDream.new(NAMES[:5])
SIDES = TwentyDreams.new(NAMES[:4])
NOBODY = twenty.Reveal(())


@pytest.mark.parametrize(
    ("yellow", "blue", "points", "reason"),
    [
        (0, 0, 2, Reason.PILES_LEVEL),
        (3, 3, 5, Reason.PILES_LEVEL),
        (3, 4, 4, Reason.PILES_ONE_APART),
        (4, 3, 4, Reason.PILES_ONE_APART),
        (5, 3, 3, Reason.PILES_FAR_APART),
        (0, 2, 0, Reason.PILES_FAR_APART),
    ],
)
def test_a_sandman_is_told_why(yellow, blue, points, reason):
    (award,) = [a for a in night(FOUR, yellow, blue).nights[0].awards() if a.player == 1]
    assert (award.points, award.reason) == (points, reason)


def test_a_story_can_earn_its_points_with_no_yellow_card():
    assert night(FOUR, retold=True).nights[0].awards()[1].reason == Reason.RETOLD


def test_a_newcomer_starts_at_zero_and_dreams_when_the_mask_comes_round():
    game = night(night(FOUR, 3)).play(Join("Eve", after=0))
    assert names(game.players) == ["Ana", "Eve", "Ben", "Cy", "Di"]
    assert names(game.dreamers_to_come) == ["Cy", "Di", "Eve"]
    assert {row.player.name: row.score for row in game.standings()}["Eve"] == 0
    assert game.play(dream.StartNight()).tonight.roles_left == dream.role_cards(5)


def test_a_leaver_keeps_a_row_but_neither_dreams_nor_wins():
    game = night(FIVE, 9, retold=True).play(Leave(0))
    game = game.play(EndGame())
    assert game.standings()[0].player.name == "Ana"
    assert game.winners() and "Ana" not in names(game.winners())
    assert names(FIVE.play(Leave(0)).dreamers_to_come) == ["Ben", "Cy", "Di", "Eve"]


def test_a_leaver_who_comes_back_keeps_their_score():
    game = play(night(FIVE, 9), Leave(0), Join("ANA", after=2))
    assert names(game.seated) == ["Ben", "Cy", "ANA", "Di", "Eve"]
    assert (game.standings()[0].player.id, game.standings()[0].score) == (0, 9)


def test_the_game_ends_when_the_last_dreamer_skips():
    game = night(night(night(FOUR, 1))).play(dream.Skip(3))
    assert game.over and not game.ended_early and game.winners()


def test_a_game_ended_early_counts_only_scored_nights():
    scored = night(FOUR, 2)
    game = play(scored, dream.StartNight(), dream.Card(Pile.YELLOW), EndGame())
    assert game.ended_early and game.standings() == scored.standings()
    assert FOUR.play(EndGame()).winners() == ()


def test_ending_in_mid_round_drops_the_round_or_finishes_it():
    game = play(SIDES, *[NOBODY] * 6)
    assert len(game.play(EndGame()).tellings) == 4
    finished = play(game, twenty.FinishRound(), NOBODY, NOBODY)
    assert finished.over and finished.ended_early and len(finished.tellings) == 8


def test_the_others_play_the_same_number_of_rounds_when_a_side_leaves():
    game = play(SIDES, twenty.Reveal((1, 2, 3)), Leave(0))
    assert game.rounds == 4
    assert names(game.tellers_to_come) == ["Ben", "Cy", "Di"] * 4


@pytest.mark.parametrize(("sides", "cards"), [(2, 2), (3, 2), (4, 4), (5, 5), (6, 2)])
def test_cards_left_in_hand(sides, cards):
    game = TwentyDreams.new(NAMES[:sides]).play(twenty.Forfeit())
    while not game.over:
        game = game.play(NOBODY)
    assert game.cards_in_hand == cards + 1


ONE_NIGHT = night(FOUR, 2, 1)
MORNING = play(
    FOUR, dream.StartNight(), dream.Card(Pile.ILLEGAL), dream.EndNight(), dream.Retell(True)
)
ROLES = play(MORNING, dream.CheckCount(), dream.Blame(1), dream.ShowRole(1, Role.FAIRY))
JOY = twenty.Drawn("joy", ())


def fix(**changes):
    return dream.FixNight(0, replace(ONE_NIGHT.nights[0], **changes))


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (FOUR, dream.Card(Pile.YELLOW), "no night has started"),
        (FOUR, NOBODY, "no night has started"),
        (FOUR, Leave(0), "At least 4"),
        (FOUR, Join(" ana ", 0), "both be called"),
        (FOUR, Join("Eve", 9), "no player 9"),
        (FOUR, Rename(0, "x" * 25), "longer than 24"),
        (FOUR, Rename(0, "Al\x1b[2J"), "control character"),
        (FOUR, Rename(0, " "), "empty"),
        (FOUR, dream.StartNight({1: Role.FAIRY}), "Each giver"),
        (WhenIDream.new(NAMES), Join("Kit", 0), "full at 10"),
        (FIVE.play(dream.StartNight()), Leave(1), "between nights"),
        (MORNING, dream.Card(Pile.BLUE), "waiting for its count"),
        (MORNING, dream.Recount(-1, 0, 0), "from 0 up"),
        (MORNING.play(dream.CheckCount()), dream.Blame(0), "Only a giver"),
        (ROLES, dream.ShowRole(2, Role.FAIRY), "only 1 Fairy card"),
        (ROLES, dream.ShowRole(1, Role.SANDMAN), "no role to show"),
        (ONE_NIGHT, dream.Skip(0), "no night to come"),
        (ONE_NIGHT, fix(roles=dict.fromkeys((1, 2, 3), Role.SANDMAN)), "only 2 Sandman cards"),
        (ONE_NIGHT, fix(fouls=(0,)), "Only a giver"),
        (ONE_NIGHT, fix(dreamer=1), "who dreamed"),
        (FOUR.play(EndGame()), dream.StartNight(), "over"),
        (SIDES, twenty.Reveal((0,)), "Only a guesser"),
        (SIDES, twenty.Reveal((1, 1)), "only one card"),
        (SIDES, Join("Eve", 0), "joins a team"),
        (SIDES.play(Leave(0)), Leave(1), "At least 3"),
        (SIDES.play(twenty.AskEach()), Leave(1), "not all answered"),
        (SIDES.play(NOBODY), twenty.FixTelling(0, (1,), forfeit=True), "after a forfeit"),
        (SIDES.play(twenty.Reveal((), JOY)), twenty.Reveal((), JOY), "used up"),
        (
            play(SIDES, twenty.Forfeit(JOY), twenty.Reveal((), JOY)),
            twenty.FixTelling(0, ()),
            "used up",
        ),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(game, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)


@pytest.mark.parametrize("players", [NAMES[:3], ["Zoë", "ZOE\u0308", "Cy", "Di"]])
def test_an_impossible_table_is_refused(players):
    with pytest.raises(IllegalMove):
        WhenIDream.new(players)
