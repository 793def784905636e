"""The whole program with phones open, and a script's fingers on its buttons."""

import socket
from urllib.parse import urlsplit

from tests.process.daemon import eventually
from tests.web.room import Phone, Room

# 127.0.0.1 counts as a secure origin, and would hide whatever a real box's plain HTTP lacks.
HOST = f"{socket.gethostname().lower().split('.')[0]}.local"
ROUTERS_NAME = "dreamglass.router.test"
_MOST_PRESSES = 100


class Box(Room):
    def __init__(self, folder, game=None, players=(), cards="box", config=""):
        folder.mkdir()
        table = ("--game", game, "--players", ",".join(players), "--cards", cards) if game else ()
        super().__init__(folder, "--seed", "7", *table, config=config)

    def __getitem__(self, field):
        """A field of the script's JSON, as it is now: a phone may have moved the game on."""
        return self.say("wait 0")[field]

    @property
    def insecure_link(self):
        return self.link.replace("127.0.0.1", HOST)

    def plug_in(self):
        eventually(lambda: not Phone(self.link).reachable())
        super().__init__(self.data.parent, address=urlsplit(self.link).netloc)

    def play_to(self, *screens):
        """Take the straight way through the game, until one of these screens."""
        self.say("wait 0")
        for _ in range(_MOST_PRESSES):
            if self.screen in screens:
                return
            if self.screen == "night":
                self.say("wait 125")
            else:
                keys = self.state["keys"]
                self.tap(next(key for key in ("correct", "pass", "guess") if keys[key]))
        raise AssertionError(f"{screens} never came: {self.state}")
