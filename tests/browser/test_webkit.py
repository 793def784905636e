"""A smoke test in WebKitGTK, the nearest thing here to an iPhone's Safari."""

import os
import shutil

import pytest
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By

from tests.process.daemon import PATIENCE_S

pytestmark = pytest.mark.browser

DOUBLE_TAP_S = 0.4


@pytest.fixture
def webkit():
    service = WebKitGTKService(shutil.which("WebKitWebDriver"))
    with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
        driver.implicitly_wait(PATIENCE_S)
        driver.set_window_size(400, 850)
        yield driver


def test_a_phone_sits_looks_guesses_and_reads_the_scores(webkit, open_box):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(selector):
        ActionChains(webkit).click(find(selector)).pause(DOUBLE_TAP_S).perform()

    def text(selector):
        return find(selector).get_property("textContent")

    def picture(state):
        if folder := os.environ.get("DREAMGLASS_SCREENSHOTS"):
            webkit.save_screenshot(f"{folder}/webkit-{state}.png")

    box = open_box("twenty-dreams", ("Ana", "Ben", "Cy"))
    webkit.get(box.link)  # WebKit has no rules for resolving names
    tap(".seat")
    tap(".actions .button:not(.quiet)")
    assert text(".you") == "Ana"

    box.play_to("hand-over")
    ActionChains(webkit).click_and_hold(find(".cover")).perform()
    emotion = text(".face strong")
    picture("held")
    ActionChains(webkit).release().perform()
    find(".cover[aria-expanded=false]")
    tap(".at-look .button")
    find(".picture img")
    box.play_to("reveal")
    assert box["secret"] == emotion

    box.play_to("telling")
    guess = text(".at-telling .emotion")
    picture("hand")
    tap(".emotion")
    find(".laid")
    box.play_to("scores")
    assert text(".at-scores .guess strong") == guess
    picture("scores")
    tap("a[href='#history']")
    tap(".game")
    assert find(".chart").size["width"] > 200
    picture("chart")
