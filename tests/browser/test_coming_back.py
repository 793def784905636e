"""Whatever goes away comes back by itself, with the same seats, secrets and laid guesses."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.room import check_as_it_is, holding, view_of
from tests.web.room import children

pytestmark = pytest.mark.browser

LOST = "Looking for the box"


@pytest.fixture
def telling(room, open_box):
    """Ana is telling, and Ben has laid a guess. At the end, both must still have their card."""
    box = open_box("twenty-dreams", ("Ana", "Ben", "Cy"))
    ana, ben = room.seated(box, "Ana"), room.seated(box, "Ben")
    box.play_to("telling")
    secret, guess = view_of(ana)["secret"], view_of(ben)["emotions"][3]
    ben.get_by_role("button", name=guess).dblclick()
    expect(ben.locator(".laid")).to_be_visible()
    yield box, ana, ben
    for phone, name, card in ((ana, "Ana", secret), (ben, "Ben", guess)):
        expect(phone.get_by_role("status")).to_be_empty()
        assert view_of(phone)["you"] == name
        with holding(phone) as face:
            expect(face).to_have_text(card)


def test_a_pulled_plug(room, telling):
    box, ana, _ = telling
    tv, cy = room.tv(box), room.seated(box, "Cy")
    view_of(tv)
    box.pull_plug()
    for page in (ana, tv):
        expect(page.get_by_role("status")).to_contain_text(LOST)
        check_as_it_is("lost", page)
    cy.locator(".emotion").first.tap()
    expect(cy.locator(".laid")).to_have_count(0)
    box.plug_in()
    box.play_to("telling")
    expect(tv.get_by_role("status")).to_be_empty()
    assert view_of(tv)["step"] == "telling"


def test_a_killed_server_and_a_reload(telling):
    box, ana, ben = telling
    (server,) = children(box.process.pid)
    os.kill(server, signal.SIGKILL)
    box.tap("correct")
    expect(ana.get_by_role("heading", level=1)).to_have_text("What was the emotion?")
    ben.reload()


def test_a_phone_that_sleeps_lets_go_of_its_stream_and_catches_up(telling):
    box, ana, ben = telling
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ana.evaluate(sleep, True)
    box.tap("correct")
    assert view_of(ben)["step"] == "emotions"
    expect(ana.locator(".at-telling")).to_be_visible()
    ana.evaluate(sleep, False)
    expect(ana.locator(".at-emotions")).to_be_visible()


def test_a_phone_that_the_box_has_forgotten_asks_for_the_code(room, open_box):
    box = open_box("twenty-dreams", ("Ana", "Ben", "Cy"))
    pages = room.seated(box, "Ana"), room.tv(box)
    box.say("hold guess")
    box.choose("phones")
    box.tap("pass")
    box.choose("forget-phones")
    box.tap("correct")
    for page in pages:
        expect(page.get_by_label("Type the code")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_empty()
