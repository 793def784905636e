"""A table that changes: joining, leaving, renaming and moving to another seat."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any

from device.language import _
from device.panel.game_page import GamePage
from device.panel.naming import pick_name
from device.panel.screens import Screens
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu, confirm, once_each
from device.panel.wording import name
from engine import Join, Leave, Player, Rename, Reseat


def pick_player(
    ui: Ui, id: str, title: str, among: Sequence[Player], do: Callable[[Player], None]
) -> None:
    items = [Item(player.name, name(player.name), partial(do, player)) for player in among]
    ui.open(Menu(ui, f"players-{id}", title, items))


def open_players(page: GamePage, screens: Screens[Any]) -> None:
    """Each change is tried out first, so that nobody spells a name for nothing."""
    ui, seen = page.ui, page.ui.session.view()
    everyone, seated = [player.name for player in seen.players], seen.seated

    def join() -> None:
        seats = (f"Seat {number}" for number in count(len(everyone) + 1))
        unnamed = next(seat for seat in seats if seat not in everyone)
        ui.session.try_out(Join(unnamed, seated[0].id))
        taken = [player.name for player in seated]
        pick_name(ui, "players", _("Who joins?"), taken, seat_newcomer, unnamed=unnamed)

    def seat_newcomer(who: str) -> None:
        def sit(neighbour: Player) -> None:
            page.enter(Join(who, neighbour.id), _("{name} joins", name=name(who)))

        pick_player(ui, "seat", _("On whose left?"), seated, sit)

    def leave() -> None:
        ui.session.try_out(Leave(seated[0].id))
        pick_player(ui, "leave", _("Who leaves?"), seated, confirm_leave)

    def confirm_leave(player: Player) -> None:
        who = name(player.name)
        do = partial(page.enter, Leave(player.id), _("{name} has left", name=who))
        text = _("A leaver keeps their score, but cannot win.")
        confirm(ui, _("{name} leaves?", name=who), text, do)

    def rename(player: Player) -> None:
        def done(new: str) -> None:
            page.enter(Rename(player.id, new), _("Now {name}", name=name(new)))

        others = [other for other in everyone if other != player.name]
        pick_name(ui, "players", _("New name?"), others, done)

    def move() -> None:
        ui.session.try_out(Reseat(seated[0].id, seated[1].id))
        pick_player(ui, "move", _("Who moves?"), seated, reseat)

    def reseat(player: Player) -> None:
        def sit(neighbour: Player) -> None:
            toast = _("{name} has moved", name=name(player.name))
            page.enter(Reseat(player.id, neighbour.id), toast)

        pick_player(ui, "seat", _("On whose left?"), [p for p in seated if p != player], sit)

    whose = partial(pick_player, ui, "rename", _("Whose name?"), seen.players, rename)
    items = [
        Item("rename", _("Change a name"), whose),
        *screens.player_items(page, seen),
        Item("join", _("Someone joins"), join),
        Item("move", _("Change seats"), move),
        Item("leave", _("Someone leaves"), leave),
    ]
    ui.open(Menu(ui, "players", _("Players"), once_each(items)))
