"""The menu over a game. The clock stands still while it is open, and it shows no piles."""

from collections.abc import Callable
from functools import partial

from device.screen import minutes, named
from device.session.saved import Step
from device.ui import texts
from device.ui.box import Box
from device.ui.fix import open_fix
from device.ui.options import sound_item
from device.ui.page import Action, Page, Still, View
from device.ui.peek import Peek, Secret
from device.ui.players import open_players
from device.ui.power import power_items
from device.ui.scores import standings_page
from device.ui.widgets import Item, Menu, Notice, confirm
from device.ui.wording import count_of
from engine import EndGame, TwentyDreams
from engine.game import Move
from engine.twenty_dreams import FinishRound


def open_menu(
    box: Box,
    game_page: Page,
    own_items: Callable[[], list[Item]],
    secrets: Callable[[], list[Secret]],
) -> None:
    session = box.session
    assert session

    def enter(move: Move, toast: str = "") -> None:
        """Play a move and go back: to the game, or only to this menu if a clock would start."""
        session.play(move, box.now)
        glass = session.glass
        box.close_to(menu if glass and glass.left_s(box.now) else game_page)
        if toast:
            box.say(toast)

    def items() -> list[Item]:
        guide = Notice(box, "help", "How to play", texts.how_to_play(session.saved.table.game))
        look = Item("peek", "Look at a secret", lambda: _open_secrets(box, secrets()))
        end = Item("end-game", "End the game", partial(_confirm_end, box, enter))
        return [
            Item("resume", "Resume", box.close),
            *own_items(),
            *([look] if secrets() and session.step != Step.ROLES else []),
            Item("standings", "Standings", lambda: box.open(standings_page(box))),
            Item("fix", "Fix a mistake", partial(open_fix, box, enter)),
            Item("players", "Players", partial(open_players, box, enter)),
            Item("help", "How to play", partial(box.open, guide)),
            sound_item(box),
            *([] if session.game.over else [end]),
            *power_items(box),
        ]

    glass = session.glass
    note = minutes(glass.left_s(box.now)) if glass else ""
    menu = Menu(box, "menu", "Paused" if glass else "Menu", items, note=note)
    box.open(menu)


def _confirm_end(box: Box, enter: Callable[[Move, str], None]) -> None:
    assert box.session
    game = box.session.game
    end = partial(enter, EndGame(), "")
    if isinstance(game, TwentyDreams) and (told := game.tellings_this_round):
        finish = Action("Finish it", partial(enter, FinishRound(), "This round is the last"))
        text = f"Finish this round first, or drop its {count_of(len(told), 'telling')} and end now?"
        question = Notice(box, "confirm", "End the game?", text, left=Action("No", box.close))

        def view() -> View:
            shown = question.view()
            return shown._replace(keys=(shown.keys[0], finish, Action("Drop it", end)))

        box.open(Still(view))
    else:
        confirm(box, "End the game?", "Only what is already scored will count.", end)


def _open_secrets(box: Box, secrets: list[Secret]) -> None:
    menu = box.pages[-1]

    def show(secret: Secret) -> None:
        peek = Peek(box)

        def view() -> View:
            shown = peek.view(secret, "Look again", "", partial(box.close_to, menu))
            return shown._replace(hold_pass=box.back)

        box.open(Still(view))

    if len(secrets) == 1:
        show(secrets[0])
    else:
        items = [Item(s.owner, named(s.owner), partial(show, s)) for s in secrets]
        box.open(Menu(box, "peek-who", "Who forgot?", items))
