"""Putting a night right: its count in the morning, or any of its facts later."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.games.when_i_dream import texts
from device.games.when_i_dream.view import NightView, Piles
from device.language import _
from device.panel.fix import review_item
from device.panel.game_page import GamePage
from device.panel.ui import Ui
from device.panel.widgets import Counter, Item, Menu
from device.panel.wording import name, yes_no
from device.session.commands import Enter
from device.session.view import View
from engine.when_i_dream import CheckCount, FixNight, Night, Pile, Recount, Role, givers_of


def open_count(ui: Ui) -> None:
    def recount(changed: Pile, number: int) -> None:
        _recount(ui, {**ui.session.view().details.piles, changed: number})

    def items() -> list[Item]:
        piles = ui.session.view().details.piles
        counts = (_pile_item(ui, pile, piles[pile], partial(recount, pile)) for pile in Pile)
        return [*counts, Item("done", _("Done"), ui.close)]

    ui.open(Menu(ui, "count-fix", _("Fix the count"), items))


def ask_piles(ui: Ui, counted: Piles) -> None:
    """Ask for each pile in turn, and go on with the morning."""
    pile = next((pile for pile in Pile if pile not in counted), None)
    if pile is None:
        _recount(ui, counted)
        ui.session.do(Enter(CheckCount()))
        return
    present = ui.session.view().details.piles[pile]
    ui.open(
        Counter(ui, texts.pile_title(pile), present, lambda n: ask_piles(ui, {**counted, pile: n}))
    )


def _recount(ui: Ui, piles: Piles) -> None:
    if piles != ui.session.view().details.piles:
        ui.session.do(Enter(Recount(*(piles[pile] for pile in Pile))))


def open_night(page: GamePage, seen: View[NightView], index: int) -> None:
    ui = page.ui
    draft: Night = seen.scores.records[index]
    givers = givers_of(draft, seen.players)

    def change(**facts: Any) -> None:
        nonlocal draft
        draft = replace(draft, **facts)

    def set_fouls(giver: int, number: int) -> None:
        if number != draft.fouls.count(giver):
            change(fouls=(*(other for other in draft.fouls if other != giver), *[giver] * number))

    def foul_item(giver: int) -> Item:
        who, number = seen.names[giver], draft.fouls.count(giver)
        counter = Counter(ui, _("By {name}", name=name(who)), number, partial(set_fouls, giver))
        return Item(who, name(who), partial(ui.open, counter), str(number))

    def role_item(giver: int) -> Item:
        who, roles, role = seen.names[giver], list(Role), draft.roles[giver]
        turned = {**draft.roles, giver: roles[(roles.index(role) + 1) % len(roles)]}
        return Item(who, name(who), partial(change, roles=turned), texts.role_name(role))

    def givers_item(id: str, title: str, item: Callable[[int], Item], value: str = "") -> Item:
        done = Item("done", _("Done"), ui.close)
        menu = partial(Menu, ui, f"fix-{id}", title, lambda: [*map(item, givers), done])
        return Item(id, title, lambda: ui.open(menu()), value)

    def items() -> list[Item]:
        retold = partial(change, retold=not draft.retold)
        return [
            _pile_item(ui, Pile.YELLOW, draft.yellow, lambda number: change(yellow=number)),
            _pile_item(ui, Pile.BLUE, draft.blue, lambda number: change(blue=number)),
            Item("retold", _("Story had them all"), retold, yes_no(draft.retold)),
            givers_item("fouls", texts.pile_title(Pile.ILLEGAL), foul_item, str(len(draft.fouls))),
            *([givers_item("roles", _("Roles"), role_item)] if draft.roles else []),
            review_item(page, FixNight(index, draft), draft != seen.scores.records[index]),
        ]

    ui.open(Menu(ui, "fix-night", _("Fix night {number}", number=index + 1), items))


def _pile_item(ui: Ui, pile: Pile, number: int, done: Callable[[int], None]) -> Item:
    title = texts.pile_title(pile)
    return Item(pile, title, partial(ui.open, Counter(ui, title, number, done)), str(number))
