"""Undo, redo and slips. None of them may lose a round, give time back or show a secret."""

from random import Random

import pytest

from device.common.events import Trouble
from device.session.state import time_left
from tests.hands import DREAM, TWENTY

TIMED = "twenty_dreams: {timer: 60}"


def screens_back(box, times):
    return [(box.undo().screen, box.about) for _ in range(times)]


def test_a_guess_tapped_too_early_steps_back_and_keeps_the_glass(switch_on):
    box = switch_on(TWENTY, config=TIMED).telling(["Ben"]).go_to("telling").wait(20).tap("guess")
    scores = box.scores
    assert (box.wait(30).undo().screen, box.about, box.scores) == ("telling", "Ben", scores)
    assert box.clock == pytest.approx(38, abs=0.1)
    left = time_left(box.undo().state)
    assert box.wait(30).tap("correct").clock == pytest.approx(left - 0.9, abs=0.01)


def test_undo_walks_back_through_a_dealt_telling_and_then_names_the_last(switch_on):
    box = switch_on(TWENTY, cards="box").telling().go_to("emotions")
    assert screens_back(box, 3) == [("telling", "Ben"), ("draw", "Ben"), ("hand-over", "Ben")]
    assert "Undo Telling 1: Ana" in box.do("down pass", "wait 0.8").text
    assert (box.do("wait 0.4", "up pass", "wait 1").screen, box.about) == ("reveal", "Ana")


def test_undo_walks_back_through_the_hand_overs(switch_on):
    box = switch_on(DREAM, cards="box").go_to("mask")
    assert screens_back(box, 3) == [("hand-over", name) for name in ("Di", "Cy", "Ben")]
    assert box.undo().sounds == ["refuse"]


def test_a_rename_is_undone_on_the_screen_where_it_was_made(switch_on):
    box = switch_on(TWENTY).go_to("telling").menu("players", "rename", "Ana", "type").type("Al", "")
    assert (box.undo().screen, box.about) == ("telling", "Ana")


def test_redo_puts_back_screens_and_facts_until_a_new_fact(switch_on):
    box = switch_on(TWENTY).telling(["Ben", "Cy", "Di"])
    scores = box.scores
    assert screens_back(box, 2) == [("reveal", "Ana"), ("telling", "Ana")]
    assert box.menu("redo").screen == "reveal"
    assert (box.menu("redo").screen, box.scores) == ("scores", scores)
    assert "redo" not in box.menu().listed()
    assert "redo" not in box.back().undo().tap("pass").menu().listed()


@pytest.mark.parametrize("fouls", [0, 1])
def test_undo_at_mask_off_goes_through_the_mask(switch_on, fouls):
    box = switch_on(DREAM, cards="box")
    word = box.go_to("night").secret
    box.tap("correct", *["pass+correct"] * fouls).run_out().tap("pass").go_to("roles")
    assert box.undo().screen == "mask" and word not in box.says
    assert word in box.tap("correct").says


def test_an_emotion_that_all_have_seen_is_never_handed_out_again(switch_on):
    box = switch_on(TWENTY, cards="box")
    emotion = box.go_to("reveal").secret
    assert box.menu("end-game").tap("correct").undo().secret == emotion
    assert [screen for screen, _ in screens_back(box, 4)] == ["emotions", "telling", "draw", "draw"]
    assert "peek" not in box.restart().tap("correct").menu().listed()


def test_nor_is_it_dealt_to_the_next_teller(switch_on, monkeypatch):
    monkeypatch.setattr(Random, "choice", lambda self, cards: cards[0])  # it would come again
    box = switch_on(TWENTY, cards="box")
    emotion = box.go_to("reveal").secret
    box.undo().undo().undo().menu("players", "leave", "Ana").tap("correct")
    assert box.go_to("peek").secret != emotion


def test_undoing_the_end_of_the_game_leaves_the_glass_as_it_was(switch_on):
    box = switch_on(TWENTY, config=TIMED).go_to("telling").wait(20).menu()
    left = box.clock
    assert box.choose("end-game").tap("correct").undo().screen == "telling"
    assert box.clock == pytest.approx(left - 1, abs=0.01)


def test_an_ended_night_keeps_its_glass_through_later_nights_and_a_restart(switch_on):
    box = switch_on(DREAM, cards="box").go_to("night").wait(20).menu()
    left = box.clock
    box.choose("end-night").go_to("scores").go_to("night").restart(pull_plug=True).tap("correct")
    box.undo().tap("correct")
    while not (box.about == "Ana" and box.clock):
        box.undo()
    assert (box.screen, box.clock) == ("mask", left)


def test_a_fix_that_would_change_the_emotion_in_play_is_refused(switch_on):
    box = switch_on(TWENTY, 2, cards="box")
    dealt = []
    while box.go_to("peek").secret not in dealt:
        dealt.append(box.secret)
        box.telling(forfeit=True)
    emotion = box.secret
    box.go_to("telling").menu("fix", str(dealt.index(emotion) + 1), "forfeit", "done")
    assert box.screen == "refused" and "secret in play" in box.says
    assert box.back().back().back().choose("resume").go_to("reveal").secret == emotion


def test_a_dreamer_who_rejoins_after_a_replay_is_dealt_afresh(switch_on):
    box = switch_on(DREAM, 5, cards="box").go_to("night")
    shown = box.state.deal
    box.menu("replay-night").tap("correct").menu("players", "leave", "Ana").tap("correct")
    box.go_to("night").menu("end-night").go_to("scores").menu("players", "join", "Ana", "Ben")
    assert box.go_to("mask").about == "Ana" and box.state.deal != shown


def test_one_correct_too_many_at_the_result_is_undone_and_leaves_no_game(switch_on):
    box = switch_on(DREAM).night(3).menu("end-game").tap("correct")
    winners = box.winners
    assert box.tap("correct").screen == "prepare"
    assert (box.undo().screen, box.winners, box.sounds) == ("result", winners, ["undo"])
    assert len(box.history()) == 1
    assert box.undo().undo().screen == "role"


def test_a_game_given_up_with_no_fact_is_not_kept(switch_on):
    box = switch_on(DREAM).go_to("mask").restart().tap("pass", "correct")
    assert (box.history(), box.restart().screen) == ([], "home")


def test_a_double_tap_only_wakes_the_panel(switch_on):
    box = switch_on(DREAM).night(3).menu("end-game").tap("correct").wait(1000)
    assert box.press("correct", 0.08, 0.5).press("correct", 0.08, 1).screen == "result"


@pytest.mark.parametrize("break_s", [0.01, 0.02])
@pytest.mark.parametrize("after_s", [0.15, 0.3, 0.7, 1.1])
def test_a_break_in_a_hold_makes_no_difference(switch_on, after_s, break_s):
    box = switch_on(DREAM).go_to("night").tap("correct", "correct")
    box.press("pass", after_s, break_s).press("pass", 1.2, 1)
    assert {"Yellow 1", "Blue 0"} <= set(box.text)


def test_a_problem_while_back_is_down_on_power_off(switch_on):
    box = switch_on().choose("power-off").settle().do("down pass", "wait 0.1")
    box.box.inbox.put(Trouble("Still on", "Access denied."))
    assert box.settle().do("up pass", "wait 1").screen == "problem"
    assert box.tap("correct").screen == "home"


def test_unnamed_pairs_share_no_best_total(switch_on):
    box = switch_on(TWENTY, ["Seat 1", "Seat 2"])
    for _ in range(2):
        for _ in range(18):
            box.telling()
        assert "best" not in box.go_to("result").says
        box.tap("correct")


def test_a_double_tap_on_resume_does_not_pass_through_the_mask(switch_on):
    box = switch_on(DREAM, cards="box").go_to("night").menu()
    assert box.press("correct", 0.06, 0.15).press("correct", 0.06, 1).screen == "mask"


def test_a_secret_that_hid_itself_stays_seen_through_the_menu(switch_on):
    box = switch_on(DREAM, cards="box").go_to("peek").wait(6).menu("resume")
    assert (box.tap("correct").about, box.secret) == ("Cy", None)
