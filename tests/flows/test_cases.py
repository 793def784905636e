"""The worked games again, this time by button presses. The engine's tests play them all."""

import pytest

from tests.effort import EFFORT
from tests.hands import DREAM, NAMES, TWENTY, cases


def some_cases(game):
    """One of each kind of ending, or with more effort every one."""
    return (
        cases(game) if EFFORT > 1 else {case["ending"]: case for case in cases(game)[::-1]}.values()
    )


def start(switch_on, game, case, first, config=""):
    seats = NAMES[: case["players"]]
    return switch_on(game, seats[first:] + seats[:first], config=config)


def check_result(box, case):
    result = case["result"]
    assert box.tap("correct").screen == "result"
    assert box.sounds == ["win"]
    assert box.scores == dict(zip(NAMES, result["scores"], strict=False))
    penalties = {row["name"]: row["penalties"] for row in box.standings}
    assert penalties == dict(zip(NAMES, result["penalties"], strict=False))
    assert sorted(box.winners) == [NAMES[seat] for seat in result["winners"]]
    if case["ending"] == "cooperative":
        assert f"Together: {sum(result['scores'])}" in box.says
    else:
        assert all(name in box.says for name in box.winners)
    if case["ending"] == "tie-break":
        assert "fewer penalties" in box.says or "larger pile" in box.says
    (entry,) = box.history()
    assert (entry["finished"], entry["standings"], entry["winners"]) == (
        True,
        box.standings,
        box.winners,
    )


@pytest.mark.parametrize("case", some_cases(DREAM))
def test_when_i_dream(switch_on, case):
    box = start(switch_on, DREAM, case, case["nights"][0]["dreamer"], "when_i_dream: {night: 20}")
    for night in case["nights"]:
        roles = {NAMES[int(seat)]: role for seat, role in night["roles"].items()}
        fouls = [NAMES[seat] for seat in night["fouls"]]
        box.night(night["yellow"], night["blue"], night["retold"], roles, fouls)
        assert box.about == NAMES[night["dreamer"]]
    check_result(box, case)


@pytest.mark.parametrize("case", some_cases(TWENTY))
def test_twenty_dreams(switch_on, case):
    box = start(switch_on, TWENTY, case, case["turns"][0]["teller"])
    for turn in case["turns"]:
        box.telling([NAMES[seat] for seat in turn["matched"]], turn["forfeit"])
        assert box.about == NAMES[turn["teller"]]
    check_result(box, case)
