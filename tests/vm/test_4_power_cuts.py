"""The plug is pulled a second after each kind of card."""

import pytest

pytestmark = pytest.mark.vm

CARDS = ["correct", "guess", "pass", "pass+correct"]
CHECKPOINT_S = 5
LAG_S = 2  # between the guest's glass and the simulator's


@pytest.fixture(scope="module")
def night(box):
    box.start_night("10:00")
    return box


@pytest.mark.parametrize("card", CARDS)
def test_a_power_cut_loses_no_card_and_no_time(night, card):
    earlier = night.twin.moves()
    night.tap(card)
    night.twin.get_in_step()
    entered, left_s = night.twin.moves(), night.twin.state["clock"]
    assert len(entered) == len(earlier) + 1

    night.pull_plug()
    night.plug_in()

    assert night.twin.moves() == entered
    assert -LAG_S < night.twin.state["clock"] - left_s < CHECKPOINT_S + LAG_S
    night.resume_night()
