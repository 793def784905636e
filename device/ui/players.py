"""A table that changes: joining, leaving, renaming and skipping a night."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from device.screen import named
from device.ui.box import Box
from device.ui.naming import pick_name
from device.ui.widgets import Item, Menu, confirm
from engine import Join, Leave, Player, Rename, WhenIDream
from engine.errors import require
from engine.game import Move
from engine.when_i_dream import Skip

Enter = Callable[[Move, str], None]


def open_players(box: Box, enter: Enter) -> None:
    session = box.session
    assert session
    game = session.game
    everyone = [player.name for player in game.players]

    def pick(id: str, title: str, among: Sequence[Player], do: Callable[[Player], None]) -> None:
        items = [Item(player.name, named(player.name), partial(do, player)) for player in among]
        box.open(Menu(box, f"players-{id}", title, items))

    def check(move: Move) -> None:
        """Have the rules refuse now, before anyone has spelled a name for nothing."""
        game.play(move)
        require(session.between_rounds, "The table changes between rounds.")

    def join() -> None:
        unnamed = next(
            seat for n in count(len(everyone) + 1) if (seat := f"Seat {n}") not in everyone
        )
        check(Join(unnamed, game.seated[0].id))
        seated = [player.name for player in game.seated]
        pick_name(box, "players-name", "Who joins?", seated, seat_newcomer, unnamed=unnamed)

    def seat_newcomer(name: str) -> None:
        def sit(neighbour: Player) -> None:
            enter(Join(name, neighbour.id), f"{named(name)} joins")

        pick("seat", "On whose left?", game.seated, sit)

    def leave() -> None:
        check(Leave(game.seated[0].id))
        pick("leave", "Who leaves?", game.seated, confirm_leave)

    def confirm_leave(player: Player) -> None:
        name = named(player.name)
        do = partial(enter, Leave(player.id), f"{name} has left")
        confirm(box, f"{name} leaves?", "A leaver keeps their score, but cannot win.", do)

    def rename(player: Player) -> None:
        def done(name: str) -> None:
            enter(Rename(player.id, name), f"Now {named(name)}")

        others = [name for name in everyone if name != player.name]
        pick_name(box, "players-name", "New name?", others, done)

    def skip(dreamers: Sequence[Player]) -> None:
        check(Skip((dreamers or game.seated)[0].id))
        pick("skip", "Who skips?", dreamers, lambda p: enter(Skip(p.id), f"{named(p.name)} skips"))

    items = [
        Item("join", "Someone joins", join),
        Item("leave", "Someone leaves", leave),
        Item(
            "rename", "Change a name", partial(pick, "rename", "Whose name?", game.players, rename)
        ),
    ]
    if isinstance(game, WhenIDream):
        items.append(Item("skip", "Skip one's night", partial(skip, game.dreamers_to_come)))
    box.open(Menu(box, "players", "Players", items))
