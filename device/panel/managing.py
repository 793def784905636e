"""The question whether a phone may manage the box."""

from functools import partial

from device.language import _
from device.panel.page import Alarm, Binding, Face, Page, Still
from device.panel.ui import Ui
from device.render.screen import Screen, Spotlight
from device.session.commands import AnswerManage


def manage_question(ui: Ui) -> Page | None:
    session = ui.session
    phone = session.permits.asker(ui.now)
    permit = session.permits.of(phone, ui.now)
    if not (phone and permit and permit.digits and session.at_rest):
        return None
    body = Spotlight(permit.digits, _("Same on your phone?"))
    screen = Screen("confirm", _("Manage the box?"), body)

    def answer(allowed: bool | None) -> None:
        session.do(AnswerManage(phone, allowed))
        ui.close()

    def face() -> Face:
        no, yes = Binding(_("No"), partial(answer, False)), Binding(_("Yes"), partial(answer, True))
        # If a phone moves the game on meanwhile, the question goes at once.
        lapse = Alarm(permit.until if session.at_rest else ui.now, partial(answer, None))
        return Face(screen, (no, None, yes), alarm=lapse, busy=True)

    return Still(face)
