"""The whole tour, and the corners that it misses, in each language: `make language-test`."""

import gettext
import re
from functools import cache

import pytest

from device import language
from device.render.draw import draw
from device.render.fonts import BODY, SMALL, has_letters
from device.render.screen import LINES, HoldBar, Rows
from tests.hands import Hands
from tests.language.corners import corners
from tests.layout import layout_faults
from tests.render.test_layout import LONG_NAMES
from tests.tour import tour
from tools import messages
from tools.messages import LANGUAGES

pytestmark = pytest.mark.languages


class AThirdLonger(gettext.NullTranslations):
    """English in which each line has gained a third, in its own letters. Values stay."""

    def gettext(self, message):
        return "\n".join(map(self._longer, message.split("\n")))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    @staticmethod
    @cache
    def _longer(line):
        """Letters are doubled at even steps. What is in braces is not counted."""
        plain = re.sub(r"\{\w+\}", lambda value: "\0" * len(value[0]), line)
        letters = [at for at, c in enumerate(plain) if c.isalpha()]
        more = min(len(letters), round(len(plain.replace("\0", "")) / 3))
        doubled = {letters[n * len(letters) // more] for n in range(more)}
        return "".join(c * 2 if at in doubled else c for at, c in enumerate(line))


def faults_on_every_screen(folder, code, monkeypatch, tiny_allowed=False):
    """Besides what shows, this draws every row of each list and the bar of each hold."""
    faults, drawn = set(), set()

    def look(box):
        interface = box.box.loop.controller
        screen, face = interface.screen, interface.face
        screens, holds = [screen], (face.hold_pass, face.hold_guess)
        screens += [screen._replace(hold=HoldBar(a.label, 1)) for a in holds if a]
        if isinstance(body := screen.body, Rows):
            firsts = range(0, len(body.rows), LINES)
            screens += [screen._replace(body=body._replace(first=n, cursor=n)) for n in firsts]
        for one in screens:
            if one not in drawn:
                drawn.add(one)
                faults.update(layout_faults(one, draw(one), tiny_allowed))

    monkeypatch.setattr(Hands, "check_layout", look)
    corners(folder / "corners", code)
    titles = {box.text[0] for _, _, box in tour(folder, LONG_NAMES, code)}
    assert ("How to play" in titles) == (code == "en")
    return sorted(faults)


@pytest.mark.parametrize("code", ["en", *LANGUAGES])
def test_every_screen_fits_with_the_longest_names(tmp_path, code, monkeypatch):
    assert faults_on_every_screen(tmp_path, code, monkeypatch) == []


def test_every_screen_fits_in_a_language_a_third_longer(tmp_path, monkeypatch):
    """Only here may a text fall back on the tiny font."""
    monkeypatch.setattr(language, "translations", lambda code, domain: AThirdLonger())
    assert faults_on_every_screen(tmp_path, "fr", monkeypatch, tiny_allowed=True) == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_panel_has_every_letter_that_a_language_uses(code):
    texts = (text for m in messages.read(code, "box") if m.id for text in messages.forms(m.string))
    letters = set("".join(texts)) - set(" \n\xa0")
    assert {c for c in letters if not (has_letters(c, BODY) and has_letters(c, SMALL))} == set()
