"""Mending a finished round. Changes go into a draft, which the rules check as a whole."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.screen import Row, named
from device.session.saved import AnyGame
from device.ui.box import Box
from device.ui.page import Action
from device.ui.players import Enter
from device.ui.widgets import Counter, Item, Menu, Notice
from device.ui.wording import signed, yes_no
from engine import TwentyDreams, WhenIDream
from engine.errors import require
from engine.game import Move
from engine.twenty_dreams import FixTelling
from engine.when_i_dream import FixNight, Role


def open_fix(box: Box, enter: Enter) -> None:
    assert box.session
    game = box.session.game
    require(game.records, "No round is finished yet. To undo, hold PASS.")
    if isinstance(game, WhenIDream):
        rounds = [f"Night {n}: {box.name(r.dreamer)}" for n, r in enumerate(game.nights, 1)]
        fix = partial(_fix_night, box, enter, game)
    else:
        rounds = [f"Telling {n}: {box.name(r.teller)}" for n, r in enumerate(game.tellings, 1)]
        fix = partial(_fix_telling, box, enter, game)
    items = [Item(str(index + 1), label, partial(fix, index)) for index, label in enumerate(rounds)]
    box.open(Menu(box, "fix", "Fix which?", items[::-1]))


def _fix_night(box: Box, enter: Enter, game: WhenIDream, index: int) -> None:
    draft = game.nights[index]

    def change(**facts: Any) -> None:
        nonlocal draft
        draft = replace(draft, **facts)

    def pile_item(pile: str) -> Item:
        label, number = f"{pile.title()} cards", getattr(draft, pile)
        page = Counter(box, label, number, lambda number: change(**{pile: number}))
        return Item(pile, label, partial(box.open, page), str(number))

    def set_fouls(giver: int, number: int) -> None:
        change(fouls=tuple(other for other in draft.fouls if other != giver) + (giver,) * number)

    def foul_item(giver: int) -> Item:
        number = draft.fouls.count(giver)
        page = Counter(box, f"By {box.name(giver)}", number, partial(set_fouls, giver))
        return Item(game.player(giver).name, box.name(giver), partial(box.open, page), str(number))

    def role_item(giver: int) -> Item:
        roles, role = list(Role), draft.roles[giver]
        turned = {**draft.roles, giver: roles[(roles.index(role) + 1) % len(roles)]}
        name = game.player(giver).name
        return Item(name, named(name), partial(change, roles=turned), role.title())

    def open_givers(id: str, title: str, item: Callable[[int], Item]) -> None:
        done = Item("done", "Done", box.close)
        box.open(Menu(box, id, title, lambda: [*map(item, draft.roles), done]))

    def items() -> list[Item]:
        fouls = partial(open_givers, "fix-fouls", "Illegal clues", foul_item)
        retold = partial(change, retold=not draft.retold)
        return [
            pile_item("yellow"),
            pile_item("blue"),
            Item("retold", "Story had them all", retold, yes_no(draft.retold)),
            Item("fouls", "Illegal clues", fouls, str(len(draft.fouls))),
            Item("roles", "Roles", partial(open_givers, "fix-roles", "Roles", role_item)),
            _review_item(box, enter, game, FixNight(index, draft)),
        ]

    box.open(Menu(box, "fix-night", f"Fix night {index + 1}", items))


def _fix_telling(box: Box, enter: Enter, game: TwentyDreams, index: int) -> None:
    telling = game.tellings[index]
    draft = FixTelling(index, telling.matched, telling.forfeit)

    def switch_forfeit() -> None:
        nonlocal draft
        draft = FixTelling(index, (), not draft.forfeit)

    def switch_match(side: int) -> None:
        nonlocal draft
        draft = FixTelling(index, tuple(sorted({*draft.matched} ^ {side})))

    def side_item(side: int) -> Item:
        name = game.player(side).name
        value = "-" if draft.forfeit else "matched" if side in draft.matched else "missed"
        return Item(name, named(name), partial(switch_match, side), value)

    def items() -> list[Item]:
        return [
            *map(side_item, telling.guessers),
            Item("forfeit", "Forfeit", switch_forfeit, yes_no(draft.forfeit)),
            _review_item(box, enter, game, draft),
        ]

    box.open(Menu(box, "fix-telling", f"Fix telling {index + 1}", items))


def _review_item(box: Box, enter: Enter, game: AnyGame, fix: Move) -> Item:
    def review() -> None:
        fixed = game.play(fix)
        require(fixed.records != game.records, "Nothing is changed yet. To leave, hold PASS.")
        before = {row.player.id: row.score for row in game.standings()}
        changes = [(row, row.score - before[row.player.id]) for row in fixed.standings()]
        changes.sort(key=lambda change: not change[1])  # those who are affected come first
        rows = [Row(named(row.player.name), signed(by), str(row.score)) for row, by in changes]
        no, yes = Action("No", box.close), Action("Accept", partial(enter, fix, "Fixed"))
        box.open(Notice(box, "fix-review", "New scores", rows, left=no, right=yes))

    return Item("done", "See the new scores", review)
