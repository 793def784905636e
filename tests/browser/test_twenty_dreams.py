import time

import pytest
from playwright.sync_api import expect

from tests.browser.room import (
    LONG_NAMES,
    check,
    holding,
    look_at_secret,
    put_away,
    scores_in,
    scores_on,
    view_of,
)

pytestmark = pytest.mark.browser

SIDES = LONG_NAMES[:6]
DOUBLE_TAP_S = 0.4


def lay(phone, emotion):
    phone.locator(".cards").get_by_role("button", name=emotion, exact=True).tap()
    expect(phone.locator(".laid")).to_be_visible()


def test_six_play_a_whole_dealt_game(room, open_box):
    # The German deck has longer words than the English.
    box = open_box("twenty-dreams", SIDES, config="language: de\ntwenty_dreams:\n  timer: 120\n")
    locales = ("en-GB", "en-GB", "de-DE", "es-ES", "it-IT")
    phones = [room.seated(box, *seat) for seat in zip(SIDES, locales, strict=False)]
    teller, guesser, *abroad = phones
    tv, german_tv = room.tv(box), room.tv(box, "de-DE")
    pages = guesser, *abroad, tv, german_tv

    box.play_to("hand-over")
    check("emotion-dealt", teller, *pages)
    with holding(teller) as face:
        emotion = face.text_content()
    look_at_secret(teller)
    assert box["screen"] == "draw"
    expect(tv.locator(".picture img")).to_have_count(3)
    check("draw", *pages)
    box.play_to("telling")
    check("telling", teller, *pages)

    wrong = next(other for other in view_of(guesser)["emotions"] if other != emotion)
    lay(guesser, wrong)
    guesser.get_by_role("button", name="Change my guess").dblclick()
    time.sleep(DOUBLE_TAP_S)
    assert view_of(guesser)["guess"] == wrong, "the second tap lays no card"
    lay(guesser, emotion)
    lay(abroad[0], wrong)
    expect(tv.get_by_role("img", name="Has laid a guess")).to_have_count(2)
    for page in (guesser, tv):
        assert emotion not in page.locator("#page").inner_text().split()
    with holding(guesser) as face:
        expect(face).to_have_text(emotion)
    check("laid", guesser, abroad[0])
    box.play_to("emotions")
    check("emotions", teller, *pages)
    for phone in abroad[1:]:
        lay(phone, emotion)

    box.play_to("reveal")
    expect(tv.locator(".word")).to_have_text(emotion)
    expect(tv.locator(".guess.right strong")).to_have_text([emotion] * 3)
    expect(tv.locator(".guess:not(.right)")).to_have_text(wrong + SIDES[2])
    expect(guesser.locator(".hand, .laid")).to_have_count(0)
    check("reveal", *pages)
    box.play_to("scores")
    expect(tv.locator(".reasons b")).to_have_text(["+5", "−1"])
    check("telling-scores", *pages)

    box.play_to("telling")
    box.tap("pass")
    expect(tv.get_by_role("heading")).to_have_text("Forfeit")
    check("forfeit", *pages)

    with put_away(teller, *abroad, german_tv):
        for telling in range(2, 3 * len(SIDES)):
            box.play_to("telling")
            if telling % 2 == 0:
                lay(guesser, view_of(guesser)["emotions"][0])
            box.play_to("scores", "result")
            assert scores_on(tv) == scores_on(guesser) == scores_in(box)
    box.play_to("result")
    expect(guesser.locator(".winners li")).to_have_text(box["winners"])

    guesser.get_by_role("link", name="History").tap()
    guesser.locator(".game").tap()
    expect(guesser.locator("ol.sheets > li")).to_have_count(3 * len(SIDES))
    expect(guesser.locator("ol.sheets .quote").first).to_have_text(emotion)
    check("past-tellings", guesser)


def test_two_with_real_cards_share_a_total(room, open_box):
    box = open_box("twenty-dreams", SIDES[:2], cards="table")
    pages = room.seated(box, SIDES[0]), room.seated(box, SIDES[1], "de-DE"), room.tv(box)
    for screen in ("prepare", "draw", "telling", "reveal", "scores", "result"):
        box.play_to(screen)
        check(f"pair-{screen}", *pages)
    total = sum(score for _, score in scores_in(box))
    expect(pages[-1].locator(".total")).to_have_text(f"Together: {total}")
    expect(pages[-1].locator(".winners li")).to_have_text(SIDES[:2])
