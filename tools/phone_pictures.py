"""Redraws docs/phones/: real games on a TV and three phones. Run `.ci/check-pages picture`."""

import base64
import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.browser.box import Box
from tests.browser.room import Room, chromium, holding, look_at_secret, view_of
from tests.process.daemon import ROOT

PLAYERS = ("Ana", "Ben", "Chloé", "Dev", "Emeka", "Freya")
PHONE = {"viewport": {"width": 375, "height": 740}}
SIZE = {"width": 1720, "height": 560}

SCENE = """
<style>
  body { display: flex; align-items: center; justify-content: center; gap: 24px; height: 100vh;
         margin: 0; border-radius: 28px; background: linear-gradient(#1c1a2b, #11101a); }
  html { background: #0000 linear-gradient(#0000, #0000); }
  img { width: 228px; padding: 7px; border-radius: 30px; background: #04060b;
        box-shadow: 0 0 0 1.5px #55547a, 0 18px 36px #000a; }
  img:first-child { width: 832px; margin-right: 8px; padding: 9px; border-radius: 14px; }
</style>
"""


def when_i_dream(room, box):
    ana, ben, chloe = (room.seated(box, name, **PHONE) for name in PLAYERS[:3])
    tv = room.tv(box)
    for yellow, blue in ((4, 2), (3, 3)):
        box.play_to("night")
        box.tap(*["correct"] * yellow, *["guess"] * blue)
        box.play_to("scores")
    box.play_to("hand-over")
    with holding(ben):
        role = shot(ben)
    box.play_to("night")
    box.say("wait 40")
    box.tap("correct", "guess", "correct", "correct")
    ana.get_by_role("button", name="Take the keys").tap()
    for page in (tv, ana, chloe):  # the box's time is virtual, so theirs is stopped to match it
        page.add_init_script("performance.now = () => 0")
        page.reload()
    return shot(tv), role, shot(ana), shot(chloe)


def twenty_dreams(room, box):
    phones = ana, ben, chloe = [room.seated(box, name, **PHONE) for name in PLAYERS[:3]]
    tv = room.tv(box)
    for misses in (0, 2, 1, 3, 0, 1):
        box.play_to("reveal")
        box.tap("guess", *["pass"] * misses)
        box.play_to("scores")
    box.play_to("hand-over")
    with holding(ana) as face:
        emotion, secret = face.text_content(), shot(ana)
    look_at_secret(ana)
    box.play_to("telling")
    hand = shot(ben)
    for phone in phones[1:]:
        phone.get_by_role("button", name=emotion, exact=True).tap()
    telling = shot(tv)
    box.play_to("scores")
    return telling, secret, hand, shot(chloe)


def shot(page):
    view_of(page)
    page.evaluate("inspect.faults()")  # which waits for fonts and pictures
    return page.screenshot()


def side_by_side(browser, shots):
    page = browser.new_page(viewport=SIZE)
    sources = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in shots)
    page.set_content(SCENE + "".join(f'<img src="{source}">' for source in sources))
    return Image.open(io.BytesIO(page.screenshot(omit_background=True)))


def main():
    folder = ROOT / "docs" / "phones"
    folder.mkdir(exist_ok=True)
    scenes = {
        "evening": ("when-i-dream", when_i_dream),
        "telling": ("twenty-dreams", twenty_dreams),
    }
    with chromium() as browser, tempfile.TemporaryDirectory() as data:
        for name, (game, play) in scenes.items():
            box = Box(Path(data, name), game, PLAYERS)
            with box, closing(Room(browser)) as room:
                shots = play(room, box)
            side_by_side(browser, shots).save(folder / f"{name}.webp", quality=88, method=6)


if __name__ == "__main__":
    main()
