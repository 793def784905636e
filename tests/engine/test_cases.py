"""Whole games whose results came from a separate, model-written scorer that moves cards about."""

import pytest

from engine import TwentyDreams, WhenIDream
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from tests.hands import DREAM, NAMES, TWENTY, cases


def by_seat(game, field):
    rows = sorted(game.standings(), key=lambda row: row.player.id)
    return [getattr(row, field) for row in rows]


def check_result(game, case):
    assert by_seat(game, "score") == case["result"]["scores"]
    assert by_seat(game, "penalties") == case["result"]["penalties"]
    assert [player.id for player in game.winners()] == case["result"]["winners"]


@pytest.mark.parametrize("case", cases(DREAM))
def test_when_i_dream(case):
    game = WhenIDream.new(NAMES[: case["players"]], first=case["nights"][0]["dreamer"])
    for night in case["nights"]:
        assert game.turn.id == night["dreamer"]
        assert game.winners() == ()
        for move in (
            dream.StartNight(),
            *[dream.Card(dream.Pile.YELLOW)] * night["yellow"],
            *[dream.Card(dream.Pile.BLUE)] * night["blue"],
            *[dream.Card(dream.Pile.ILLEGAL)] * len(night["fouls"]),
            dream.LastGuess(None),
            dream.Retell(night["retold"]),
            dream.CheckCount(),
            *map(dream.Blame, night["fouls"]),
            *(dream.ShowRole(int(id), dream.Role(role)) for id, role in night["roles"].items()),
        ):
            game = game.play(move)
    check_result(game, case)
    assert game.decided_by_tie_break == (case["ending"] == "tie-break")


@pytest.mark.parametrize("case", cases(TWENTY))
def test_twenty_dreams(case):
    game = TwentyDreams.new(NAMES[: case["players"]], first=case["turns"][0]["teller"])
    for turn in case["turns"]:
        assert game.turn.id == turn["teller"]
        game = game.play(
            twenty.Forfeit() if turn["forfeit"] else twenty.Reveal(tuple(turn["matched"]))
        )
    check_result(game, case)
    assert by_seat(game, "points") == case["result"]["points"]
    assert game.cooperative == (case["ending"] == "cooperative")
