"""A wrong address, blocked cookies and an old TV each get their cause. Ties and History."""

import csv
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.box import HOST, ROUTERS_NAME
from tests.browser.relay import Relay
from tests.browser.room import LONG_NAMES, check, check_as_it_is, download, view_of

pytestmark = pytest.mark.browser


def test_a_mistyped_address_works_or_says_what_to_type(room, open_box):
    box = open_box()
    site = box.insecure_link.rpartition("/")[0]
    phone = room.phone(f"{box.insecure_link}.")
    expect(phone.get_by_label("Your name")).to_be_visible()
    for address in box.insecure_link.replace(HOST, ROUTERS_NAME), f"{site}/my/game":
        phone.goto(address)
        own = box.link.rpartition("/")[0]
        expect(phone.get_by_role("link")).to_have_text([own, f"{own}/tv"])
    check("astray", phone)


def test_blocked_cookies_are_named(room, open_box):
    box = open_box()
    phone = room.phone(box.insecure_link.rpartition("/")[0])
    expect(phone.get_by_role("alert")).to_be_empty()
    with closing(Relay(box.insecure_link, cookies=False)) as relay:
        phone.goto(relay.link)
        expect(phone.get_by_role("alert")).to_contain_text("blocks cookies")
        phone.get_by_label("Type the code").fill(relay.link[-4:])
        with phone.expect_navigation():
            phone.keyboard.press("Enter")
        expect(phone.get_by_role("alert")).to_contain_text("blocks cookies")
        check("no-cookies", phone)


def test_a_tv_that_cannot_run_the_script_says_so(room, open_box):
    tv = room.tv(open_box(), "de-DE")
    expect(tv.locator(".no-script")).to_have_count(0)
    tv.route("**/tv.js", lambda route: route.abort())
    tv.reload()
    expect(tv.get_by_text("zu alt")).to_have_css("opacity", "1")


def test_tied_winners_all_have_room(room, open_box):
    box = open_box("when-i-dream", LONG_NAMES, cards="table")
    box.play_to("scores")
    pages = room.tv(box), room.seated(box, LONG_NAMES[0])
    box.say("hold guess", "choose end-game", "tap correct")
    tie = """async winners => {
        (await import("/static/js/box.js")).box.view.winners = winners;
        (await import("/static/js/screen.js")).redraw();
    }"""
    for count in 5, len(LONG_NAMES):
        for page in pages:
            page.locator(".winners").wait_for()
            page.evaluate(tie, LONG_NAMES[:count])
            expect(page.locator(".winners li")).to_have_count(count)
            check_as_it_is(f"tied-{count}", page)


def test_history_follows_the_game_and_keeps_its_place(room, open_box):
    box = open_box("twenty-dreams", ("Ana", "Ben; Bo"), cards="table")
    box.play_to("scores")
    phone = room.seated(box, "Ana", "de-DE", viewport={"width": 320, "height": 260})
    phone.locator("a[href='#history']").tap()
    game = phone.locator(".game")
    expect(game).to_contain_text("nicht beendet")
    box.play_to("result")
    expect(game.locator(".together")).to_contain_text(str(abs(view_of(phone)["total"])))
    expect(game).not_to_contain_text("nicht beendet")

    game.scroll_into_view_if_needed()
    top = phone.evaluate("scrollY")
    game.evaluate("link => link.click()")  # a tap might scroll first
    expect(phone.locator(".when .together")).to_be_visible()
    phone.go_back()
    expect(game).to_be_visible()
    assert phone.evaluate("scrollY") == top > 0

    rows = csv.DictReader(download(phone, "CSV").splitlines(), delimiter=";")
    assert {row["player"] for row in rows} == {"Ana", "Ben; Bo"}


def test_the_result_and_history_name_the_tie_break(room, open_box):
    box = open_box("when-i-dream", ("Ana", "Ben", "Cy", "Di"), cards="table")
    phone = room.seated(box, "Ana")
    box.play_to("night")
    box.tap("correct", *["guess"] * 5, "pass+correct")  # the dreamer has 4, a Boogeyman 5 - 1
    box.play_to("role")
    box.tap(next(key for key, label in box["keys"].items() if label.startswith("Boog")))
    box.play_to("scores")
    box.say("hold guess", "choose end-game", "tap correct")
    expect(phone.locator("main")).to_contain_text("fewer penalties won")
    phone.get_by_role("link", name="History").tap()
    expect(phone.locator(".game")).to_contain_text("fewer penalties won")
    check("tie-break", phone)
