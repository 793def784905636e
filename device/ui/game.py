"""The page of a game in play: what both games show, and what the two holds do."""

from abc import abstractmethod
from functools import partial
from typing import Generic, TypeVar

from device.screen import Body, Screen, named
from device.session.nights import NightSession
from device.session.saved import Step, is_unnamed
from device.session.tellings import TellingSession
from device.sounds import Cue
from device.ui import scores, texts
from device.ui.box import Box
from device.ui.facts import describe
from device.ui.game_menu import open_menu
from device.ui.page import Action, Do, Keys, Page, View
from device.ui.peek import Peek, Secret
from device.ui.widgets import Cursor, Item, Notice, Pager, confirm
from device.ui.wording import ordinal
from engine.game import Move
from engine.when_i_dream import StartNight

S = TypeVar("S", NightSession, TellingSession)


class GamePage(Page, Generic[S]):
    session: S

    def __init__(self, box: Box, session: S, again: Do) -> None:
        self.box = box
        self.session = session
        self._again = again
        self._place: object = None

    def view(self) -> View:
        session = self.session
        if session.saved is not self._place:  # a new screen starts on its first page and row
            self._place = session.saved
            self.pager, self.cursor, self._peek = Pager(), Cursor(), Peek(self.box)
        match session.step:
            case Step.PREPARE:
                view = self._prepare()
            case Step.HAND_OVER:
                secret = self.secrets()[session.giver]
                view = self._peek.view(secret, self.title(), self.progress(), self.move_on)
            case Step.SCORES:
                view = self._scores()
            case Step.RESULT:
                view = self._result()
            case _:
                view = self.round_view()
        menu = Action("Menu", partial(open_menu, self.box, self, self.menu_items, self.secrets))
        return view._replace(hold_pass=view.hold_pass or self._undo_action(), hold_guess=menu)

    def covered(self) -> None:
        self.session.pause(self.box.now)

    def uncovered(self) -> None:
        self.session.carry_on(self.box.now)

    @abstractmethod
    def round_view(self) -> View: ...

    @abstractmethod
    def title(self) -> str:
        """Whose turn it is, such as "Ana dreams"."""

    @abstractmethod
    def progress(self) -> str:
        """Which round this is, such as "2/6"."""

    @abstractmethod
    def secrets(self) -> list[Secret]:
        """What the box has dealt face down for this round."""

    def menu_items(self) -> list[Item]:
        """What this game adds to the menu just now."""
        return []

    def show(self, id: str, title: str, body: Body, keys: Keys, note: str | None = None) -> View:
        return View(Screen(id, title, body, self.progress() if note is None else note), keys)

    def next(self, label: str, cue: Cue = Cue.TAP) -> Action:
        return Action(label, self.move_on, cue)

    def fact(self, label: str, move: Move, cue: Cue = Cue.TAP) -> Action:
        return Action(label, partial(self.play, move), cue)

    def play(self, move: Move) -> None:
        self.session.play(move, self.box.now)

    def move_on(self) -> None:
        self.session.move_on(self.box.now)

    @property
    def who(self) -> str:
        player = self.session.whose_turn
        assert player
        return named(player.name)

    def where(self, player: int, order: tuple[int, ...], of_whom: str) -> str:
        """Where an unnamed player sits, since nobody remembers their number."""
        if not is_unnamed(self.session.game.player(player).name):
            return ""
        return f"{ordinal(order.index(player) + 1)} left of the {of_whom}"

    def _prepare(self) -> View:
        text = texts.prepare(self.session.saved.table)
        body, more = self.pager.prose(text)
        return self.show("prepare", "Get ready", body, (None, more, self.next("Ready")), "")

    def _scores(self) -> View:
        box, game = self.box, self.session.game
        title, note = scores.round_heading(game, len(game.records) - 1)
        body, more = self.pager.rows(scores.round_rows(game))

        def explain() -> None:
            box.open(Notice(box, "why", "Why?", scores.reasons(game, bool(self.session.dealer))))

        keys = Action("Why?", explain), more, self.next("Next")
        return self.show("scores", title, body, keys, note)

    def _result(self) -> View:
        box = self.box
        title, body = scores.verdict(self.session.game, box.memory.best_totals)
        table = Action("Scores", lambda: box.open(scores.standings_page(box)))
        keys = Action("Home", box.go_home), table, Action("Again", self._again)
        return self.show("result", title, body, keys, "")

    def _undo_action(self) -> Action:
        box, game = self.box, self.session.game
        if game.last_move is None:
            return Action("Nothing to undo", partial(box.refuse, "Nothing to undo"))
        what = describe(game.last_move, game)

        def undo() -> None:
            self.session.undo(box.now)
            box.close_to(self)
            box.say(f"Undid {what}")

        if isinstance(game.last_move, StartNight):
            text = "The night will start again, with a full glass."
            ask = partial(confirm, box, "Undo the start?", text, undo, Cue.UNDO)
            return Action(f"Undo {what}", ask)
        return Action(f"Undo {what}", undo, Cue.UNDO)
