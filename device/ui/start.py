"""Putting a game on the table: a new one, or the one that a restart interrupted."""

from functools import partial

from device.screen import Screen, Spotlight, minutes, named
from device.session.saved import TITLES, HouseRules, SavedGame, Table
from device.ui.box import Box
from device.ui.page import Action, Page, Still, View
from device.ui.widgets import confirm
from engine import WhenIDream


def start_game(box: Box, table: Table) -> None:
    settings = box.settings
    rules = HouseRules(settings.night_s, settings.clue_clock, settings.timer_s)
    uid, started = box.services.stamp()
    box.go_home()
    box.open(_seat(box, SavedGame(uid, started, table, rules, table.new_game())))
    assert box.session
    box.session.commit(box.now)
    box.cards = None  # from here on, the last table says how the cards are played


def play_again(box: Box) -> None:
    table = box.memory.last_table
    assert table
    start_game(box, table._replace(cards=box.cards or table.cards))


def offer_resume(box: Box, saved: SavedGame) -> None:
    page = _seat(box, saved)
    session = box.session
    assert session

    def carry_on() -> None:
        box.swap(page)
        page.uncovered()

    def give_up() -> None:
        session.give_up(box.now)
        box.go_home()

    def view() -> View:
        if saved.game.over:
            body = Spotlight("All played", "The result is to come")
            warning = "This game's result will stay in history."
        else:
            who, glass = session.whose_turn, session.glass
            assert who
            verb = "dreams" if isinstance(saved.game, WhenIDream) else "tells"
            under = f"{minutes(glass.left_s(box.now))} left" if glass else "Game in progress"
            body = Spotlight(f"{named(who.name)} {verb}", under)
            warning = "This game will stay in history as unfinished."
        new = Action("New game", partial(confirm, box, "New game?", warning, give_up))
        screen = Screen("resume", TITLES[saved.table.game], body)
        return View(screen, (new, None, Action("Carry on", carry_on)))

    box.open(Still(view))


def _seat(box: Box, saved: SavedGame) -> Page:
    """Make the game's session and its page. A game's modules load only when it is played."""

    def save(latest: SavedGame) -> None:
        box.memory.seat(latest.table_now)
        box.services.save_game(latest)

    dealer = None
    if saved.table.cards == "box":
        from device.session.dealer import Dealer

        decks, recent = box.services.decks(), box.memory.recent_words
        dealer = Dealer(decks, box.random, saved.deals, saved.table.left_out, recent)
    again = partial(play_again, box)
    if isinstance(saved.game, WhenIDream):
        from device.session.nights import NightSession
        from device.ui.when_i_dream import DreamPage

        box.session = nights = NightSession(saved, saved.game, dealer, save)
        return DreamPage(box, nights, again)
    from device.session.tellings import TellingSession
    from device.ui.twenty_dreams import TellingPage

    box.session = tellings = TellingSession(saved, saved.game, dealer, save)
    return TellingPage(box, tellings, again)
