"""Phones with no server between them and the session. tests/web has the real routes."""

from device.session import commands as c
from device.web.views import view_json


class Handset:
    """It outlasts a restart of the box, as a browser's cookie does."""

    def __init__(self, box, id, name=None):
        self.box, self.id = box, id
        if name:
            self.sit(name)

    @property
    def view(self):
        session = self.box.box.session
        session.hear(self.id)
        return view_json(session, self.id)

    def send(self, command):
        """Then a second passes, so that the next press on the box is no slip."""
        self.box.box.session.hear(self.id)
        self.box.box.session.do(command)
        self.box.wait(1)
        return self

    def sit(self, name):
        return self.send(c.Sit(self.id, name))

    def seen(self):
        return self.send(c.Seen(self.id, self.view["ask"]))

    def guess(self, emotion):
        return self.send(c.Guess(self.id, self.view["ask"], emotion))


def with_phones(switch_on, game, players=4, seated=None, config="", **options):
    """A box with phones open, and a phone for each of those `seated`: by default, everyone."""
    box = switch_on(game, players, config=f"phones: on\n{config}", **{"cards": "box", **options})
    names = [player.name for player in box.game.players] if seated is None else seated
    return box, *(Handset(box, f"{name}'s", name) for name in names)


def free_seat(box, name):
    return box.menu("phones").tap("pass").choose("free-seat", name)


def back_to_the_game(box):
    while box.box.assembly.ui.pages:
        box.back()
    return box
