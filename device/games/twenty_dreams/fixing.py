"""Putting a finished telling right."""

from functools import partial

from device.games.twenty_dreams.view import TellingView
from device.language import _
from device.panel.fix import review_item
from device.panel.game_page import GamePage
from device.panel.widgets import Item, Menu
from device.panel.wording import name, yes_no
from device.session.view import View
from engine.twenty_dreams import FixTelling, Telling


def open_telling(page: GamePage, seen: View[TellingView], index: int) -> None:
    telling: Telling = seen.scores.records[index]
    draft = as_it_was = FixTelling(index, tuple(sorted(telling.matched)), telling.forfeit)

    def switch_forfeit() -> None:
        nonlocal draft
        draft = FixTelling(index, (), not draft.forfeit)

    def switch_match(side: int) -> None:
        nonlocal draft
        draft = FixTelling(index, tuple(sorted({*draft.matched} ^ {side})))

    def side_item(side: int) -> Item:
        who = seen.names[side]
        value = "-" if draft.forfeit else _("matched") if side in draft.matched else _("missed")
        return Item(who, name(who), partial(switch_match, side), value)

    def items() -> list[Item]:
        return [
            *map(side_item, telling.guessers),
            Item("forfeit", _("Forfeit"), switch_forfeit, yes_no(draft.forfeit)),
            review_item(page, draft, draft != as_it_was),
        ]

    title = _("Fix telling {number}", number=index + 1)
    page.ui.open(Menu(page.ui, "fix-telling", title, items))
