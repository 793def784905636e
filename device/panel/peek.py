"""Showing one player their secret. Its sounds and timing are the same whatever it is.

A secret shows only from a screen that says who must take the box, or by "Look again".
"""

from collections.abc import Callable
from functools import partial

from device.language import _
from device.panel.game_page import GamePage
from device.panel.page import Alarm, Binding, Face, Keys
from device.panel.wording import name
from device.render.screen import Screen, Spotlight
from device.session.commands import Action, Look
from device.session.secrets import Viewer

PEEK_S = 5.0


class Peek:
    def __init__(self, page: GamePage, picture: Callable[[str], Spotlight], seen: bool) -> None:
        self._page, self._picture, self._seen = page, picture, seen
        self._hides_at: float | None = None
        self._on_box = False  # though the player has a phone

    def face(
        self, player: int, title: str, note: str, done: Binding, *, on_phone: bool = False
    ) -> Face:
        view = self._page.ui.session.view(Viewer(player))
        owner, secret = view.names[player], view.secret
        if self._hides_at is not None and secret:
            screen = Screen("peek", _("Only for {name}", name=name(owner)), self._picture(secret))
            hide = None, None, done._replace(label=_("Hide"))
            alarm = Alarm(self._hides_at, self._hide)
            return Face(screen, hide, alarm=alarm, busy=True, about=owner, secret=secret)
        show = partial(self._show, player, view.ask)
        keys: Keys
        if self._seen:
            under = _("has seen it")
            keys = None, Binding(_("Look again"), show), done._replace(label=_("Next"))
        elif on_phone and not self._on_box:
            under = _("looks on a phone")
            keys = None, Binding(_("On the box"), self._use_box), done
        else:
            under, keys = _("takes the box"), (None, None, Binding(_("Peek"), show))
        body = Spotlight(name(owner), under, self._page.aside(view, player))
        return Face(Screen("hand-over", title, body, note), keys, about=owner)

    def _use_box(self) -> None:
        self._on_box = True

    def _show(self, player: int, ask: str) -> None:
        session = self._page.ui.session
        session.act(Action("look", "", Look(player)), ask)
        self._hides_at, self._seen = session.now + PEEK_S, True

    def _hide(self) -> None:
        self._hides_at = None
