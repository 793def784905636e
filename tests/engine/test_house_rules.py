import pytest

from engine import IllegalMove, Join, Leave, TwentyDreams, WhenIDream
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from tests.engine import card_scorer
from tests.engine.test_cases import check_result
from tests.hands import NAMES

SEEDS = range(50)


def begin(kind, case):
    return kind.new(NAMES[: case["players"]], case["first"], **case["rules"])


def play(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def dreamt(game, nights=1):
    """Of a table that plays together."""
    return play(game, *[dream.StartNight({}), dream.EndNight(), dream.Retell(False)] * nights)


def to_come(game):
    return " ".join(player.name for player in game.dreamers_to_come)


def check_whole(game, case):
    check_result(game, case)
    assert (game.shared_total, game.ended_early) == (case["result"]["total"], False)


def test_when_i_dream_scores_as_the_cards_do():
    for case in map(card_scorer.when_i_dream, SEEDS):
        game = begin(WhenIDream, case)
        assert [p.id for p in game.dreamers_to_come] == [t["dreamer"] for t in case["turns"]]
        for night in case["turns"]:
            assert game.turn.id == night["dreamer"]
            if night["skips"]:
                game = game.play(dream.Skip(night["dreamer"]))
                continue
            roles = {giver: dream.Role(role) for giver, role in night["roles"].items()}
            game = play(
                game,
                dream.StartNight(roles, real_cards=True),
                dream.LastGuess(None),
                dream.Retell(night["retold"]),
                dream.Recount(night["yellow"], night["blue"], len(night["fouls"])),
                dream.CheckCount(),
                *map(dream.Blame, night["fouls"]),
            )
        check_whole(game, case)


def test_twenty_dreams_scores_and_shuffles_as_the_cards_do():
    for case in map(card_scorer.twenty_dreams, SEEDS):
        game = begin(TwentyDreams, case)
        for turn in case["turns"]:
            assert game.turn.id == turn["teller"]
            drawn, matched = twenty.Drawn(turn["emotion"], ()), tuple(turn["matched"])
            move = twenty.Forfeit(drawn) if turn["forfeit"] else twenty.Reveal(matched, drawn)
            game = game.play(move)
            assert game.retired_emotions == turn["used"]
        check_whole(game, case)


def test_joining_leaving_and_skipping_apply_to_the_lap_in_play():
    game = dreamt(WhenIDream.new(NAMES[:3], together=True))
    assert to_come(game) == "Ben Cy Ana Ben Cy"
    assert to_come(game.play(Join("Di", 0))) == "Di Ben Cy Ana Di Ben Cy"
    assert to_come(game.play(dream.Skip(1))) == "Cy Ana Ben Cy"
    assert to_come(dreamt(game).play(Leave(2))) == "Ana Ben"
    assert to_come(dreamt(game, 2).play(Join("Di", 2))) == "Di Ana Ben Cy"
    with pytest.raises(IllegalMove, match="Ana has no night to come"):
        game.play(dream.Skip(0))


@pytest.mark.parametrize("kind", [WhenIDream, TwentyDreams])
def test_a_table_that_plays_together_may_shrink_to_two(kind):
    game = kind.new(NAMES[:3], together=True).play(Leave(2))
    with pytest.raises(IllegalMove, match="At least 2 must stay"):
        game.play(Leave(1))


def test_a_night_with_no_roles_takes_none_and_can_be_fixed():
    game = WhenIDream.new(NAMES[:4], together=True)
    with pytest.raises(IllegalMove, match="has no roles"):
        game.play(dream.StartNight({1: dream.Role.FAIRY}))
    fixed = dream.Night(0, 5, 1, True, {}, fouls=(2,))
    assert dreamt(game).play(dream.FixNight(0, fixed)).shared_total == 6


@pytest.mark.parametrize(
    ("kind", "players", "rules", "code"),
    [
        (WhenIDream, 3, {}, "table-size"),
        (WhenIDream, 1, {"together": True}, "table-size"),
        (WhenIDream, 4, {"rounds": 4}, "no-such-rounds"),
        (WhenIDream, 4, {"rounds": 0}, "no-such-rounds"),
        (WhenIDream, 4, {"rounds": True}, "wrong-type"),
        (TwentyDreams, 4, {"rounds": 5}, "no-such-rounds"),
        (TwentyDreams, 4, {"together": "yes"}, "wrong-type"),
        (TwentyDreams, 4, {"easy": 1}, "wrong-type"),
    ],
)
def test_a_house_rule_that_does_not_fit_is_refused(kind, players, rules, code):
    with pytest.raises(IllegalMove) as refused:
        kind.new(NAMES[:players], **rules)
    assert refused.value.code == code
