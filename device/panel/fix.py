"""Mending a finished round. The changes are one move, which the rules check as a whole."""

from functools import partial
from typing import Any

from device.language import _
from device.panel.game_page import GamePage
from device.panel.page import Binding
from device.panel.screens import Screens
from device.panel.widgets import Item, Menu, Notice, refuse
from device.panel.wording import name, signed
from device.render.screen import Row, Rows
from engine import Move


def open_fix(page: GamePage, screens: Screens[Any]) -> None:
    ui, seen = page.ui, page.ui.session.view()
    if screens.open_fix is None:
        ui.refuse(_("Not possible"))
        return
    items = [
        Item(str(n), screens.round_name(n, r, seen), partial(screens.open_fix, page, seen, n - 1))
        for n, r in enumerate(seen.scores.records, 1)
    ]
    if items:
        ui.open(Menu(ui, "fix", _("Fix which?"), items[::-1]))
    else:
        refuse(ui, _("No round is finished yet. To undo, hold PASS."))


def review_item(page: GamePage, fix: Move, changed: bool) -> Item:
    ui = page.ui

    def review() -> None:
        fixed = ui.session.try_out(fix)
        if not changed:
            refuse(ui, _("Nothing is changed yet. To leave, hold PASS."))
            return
        before = {row.player.id: row.score for row in ui.session.view().scores.standings}
        changes = [(row, row.score - before[row.player.id]) for row in fixed]
        changes.sort(key=lambda change: not change[1])  # those who are affected come first
        rows = Rows(tuple(Row(name(r.player.name), signed(by), str(r.score)) for r, by in changes))
        no = Binding(_("No"), ui.close)
        yes = Binding(_("Accept"), partial(page.enter, fix, _("Fixed")))
        ui.open(Notice(ui, "fix-review", _("New scores"), rows, left=no, right=yes))

    return Item("done", _("See the new scores"), review)
