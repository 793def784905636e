"""A pair of hands on the box. They run the whole firmware on the virtual clock.

Every picture that they bring up is checked for layout, whatever the test is about.
"""

import json
from pathlib import Path

from device.history.entries import read_entries
from device.language import _
from device.launch import Options
from device.session.setup import Setup
from device.sim.script import obey
from device.sim.virtual import VirtualBox
from tests.layout import layout_faults

DREAM, TWENTY = "when-i-dream", "twenty-dreams"
NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")
KEYS = ("pass", "guess", "correct")
ROLE_KEYS = {"fairy": "pass", "boogeyman": "guess", "sandman": "correct"}


def cases(game):
    return json.loads((Path(__file__).parent / "data" / f"{game}.json").read_text())


class Hands:
    def __init__(
        self,
        folder,
        game=None,
        players=4,
        *,
        config=None,
        cards=None,
        seed=1,
        language=None,
        **house,
    ):
        """`players` is a number or a list of names. With no game, the box starts as it would."""
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config = self.folder / "dreamglass.yaml"
        self.data = self.folder / "data"
        if config is not None or not self.config.exists():
            self.config.write_text(config or "", encoding="utf-8")
        names = NAMES[:players] if isinstance(players, int) else tuple(players)
        setup = Setup(game, names, cards=cards or "table", options=house) if game else None
        self.heard = []
        self._language = language
        self._open(Options(self.config, self.data, seed, cards, setup, language))

    def _open(self, options):
        self.box = VirtualBox(options)
        self._checked = None
        self.settle()

    def __getattr__(self, field):
        """A field of the latest report: `screen`, `keys`, `clock` and so on."""
        try:
            return self.__dict__["report"][field]
        except KeyError:
            raise AttributeError(field) from None

    @property
    def says(self):
        return " ".join(self.text)

    @property
    def scores(self):
        return {row["name"]: row["score"] for row in self.standings}

    @property
    def frame(self):
        return self.box.loop.drawing.frame

    @property
    def state(self):
        return self.box.session.state

    @property
    def game(self):
        return self.state.game

    def do(self, *commands):
        for command in commands:
            obey(self.box, command)
            self._look()
        return self

    def tap(self, *keys):
        return self.do(*(f"tap {key}" for key in keys))

    def press(self, key, down_s, rest_s=0.05):
        return self.do(f"down {key}", f"wait {down_s}", f"up {key}", f"wait {rest_s}")

    def wait(self, seconds):
        return self.do(f"wait {seconds}")

    def undo(self):
        return self.do("hold pass")

    back = undo

    def menu(self, *ids):
        return self.do("hold guess").choose(*ids)

    def point_at(self, id):
        first = self.selected
        while self.selected != id:
            self.tap("guess")
            assert self.selected != first, f"{self.screen} has no {id!r}"
        return self

    def choose(self, *ids):
        for id in ids:
            self.do(f"choose {id}")
            del self.report["sounds"][:-1]  # those of the taps on the way
        return self

    def listed(self):
        ids = [self.selected]
        while self.tap("guess").selected != ids[0]:
            ids.append(self.selected)
        return ids

    def read_on(self):
        """All the pages of this screen, as one text."""
        if self.box.loop.controller.screen.toast:
            self.wait(2)
        pages = [self.text]
        while self.keys["guess"] == _("More") and self.tap("guess").text != pages[0]:
            pages.append(self.text)
            assert len(pages) < 200, f"{self.screen} never comes back to its first page"
        return " ".join([pages[0][0], *(line for page in pages for line in page[1:])])

    def spell(self, name):
        return self.choose(*name, "done")

    def type(self, *names):
        """On the three-tap keyboard. Each name but the last is followed by Done."""
        for letter in "\n".join(names).lower():
            choice = "abcdefghijklmnopqrstuvwxyz\n".index("z" if letter == " " else letter)
            self.tap(*(KEYS[choice // size % 3] for size in (9, 3, 1)))
            self.tap(*{"z": ["pass"], " ": ["guess"]}.get(letter, ()))
        return self

    def go_to(self, screen):
        """Tap CORRECT until this screen shows."""
        for _tap in range(60):
            if self.screen == screen:
                return self
            self.tap("correct")
        raise AssertionError(f"CORRECT does not lead to {screen}; stuck at {self.screen}")

    def run_out(self):
        return self.wait(self.clock + 2.1)

    def night(self, yellow=0, blue=0, retold=False, roles=None, fouls=()):
        """Play from before the night to its scores. `roles` is by name; else the first allowed."""
        self.go_to("night").tap(*["correct"] * yellow, *["pass+correct"] * len(fouls))
        self.tap(*(("pass", "guess")[card % 2] for card in range(blue)))
        self.run_out().tap("pass", "correct" if retold else "pass")
        while self.screen in ("roles", "count", "number"):
            self.tap("correct")
        self.choose(*fouls)
        while self.screen == "role":
            allowed = next(key for key, label in self.keys.items() if label)
            self.tap(ROLE_KEYS[roles[self.about]] if roles else allowed)
        assert self.screen == "scores"
        return self

    def telling(self, matched=(), forfeit=False):
        """Play from before the telling to its scores."""
        self.go_to("telling")
        if forfeit:
            return self.tap("pass")
        guessers = len(self.game.seated) - 1
        self.go_to("reveal").tap({0: "pass", guessers: "correct"}.get(len(matched), "guess"))
        while self.screen == "match":
            self.tap("correct" if self.about in matched else "pass")
        assert self.screen == "scores"
        return self

    def settle(self):
        self.box.settle()
        return self._look()

    def history(self):
        self.settle()
        faults = []
        entries = list(read_entries(self.data / "dreamglass.db", faults.append))
        assert not faults
        return entries

    def restart(self, *, pull_plug=False):
        """With the plug pulled, the box gets no chance to save on its way out."""
        if pull_plug:
            self.box.launch.store.close()
        else:
            self.box.close()
        self._open(Options(self.config, self.data, seed=2, language=self._language))
        return self

    def close(self):
        self.box.close()

    def _look(self):
        self.report = self.box.report()
        self.heard += self.report["sounds"]
        loop = self.box.loop
        if loop.drawing is not self._checked:
            self._checked = loop.drawing
            self.check_layout()
        return self

    def check_layout(self):
        faults = layout_faults(self.box.loop.controller.screen, self.box.loop.drawing)
        assert not faults, faults
