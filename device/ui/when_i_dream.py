"""The screens of a night and its morning.

The dreamer is masked but can hear. Until `retell` is answered, every guess sounds `card` and no
sound depends on the piles.
"""

from functools import partial

from device.screen import Row, Screen, Spotlight, Tallies, Tally, Timer, named
from device.session.nights import NightSession
from device.session.saved import Step
from device.sounds import Cue
from device.ui import texts
from device.ui.game import GamePage
from device.ui.page import Action, Keys, View
from device.ui.peek import Secret
from device.ui.retell import Checklist
from device.ui.sand import sand
from device.ui.widgets import Counter, Item, Menu, confirm
from engine.game import Move
from engine.when_i_dream import (
    Blame,
    Card,
    CheckCount,
    EndNight,
    LastGuess,
    Phase,
    Pile,
    Recount,
    ReplayNight,
    Retell,
    Role,
    ShowRole,
    Tonight,
    role_cards,
)

_AIMS = {
    Role.FAIRY: "Help the dreamer",
    Role.BOOGEYMAN: "Mislead the dreamer",
    Role.SANDMAN: "Keep the piles level",
}
_PILES = {"yellow": "Yellow cards", "blue": "Blue cards", "illegal": "Illegal clues"}


class DreamPage(GamePage[NightSession]):
    _checklist: Checklist | None = None

    def title(self) -> str:
        return f"{self.who} dreams"

    def progress(self) -> str:
        game = self.session.game
        return f"{len(game.nights) + 1}/{len(game.nights) + len(game.dreamers_to_come)}"

    def secrets(self) -> list[Secret]:
        roles = self.session.dealt_roles or {}
        order = tuple(giver.id for giver in self.session.givers)
        return [
            Secret(giver.name, role, role.title(), _AIMS[role], f"big-{role}", seat)
            for giver in self.session.givers
            if (role := roles.get(giver.id))
            for seat in [self.where(giver.id, order, "dreamer")]
        ]

    def menu_items(self) -> list[Item]:
        if self.session.phase is None:
            return []
        lost = "This night's cards are dropped, and the roles dealt again."
        replay = partial(
            confirm, self.box, "Replay night?", lost, partial(self._end, ReplayNight())
        )
        items = [Item("replay-night", "Replay this night", replay)]
        if self.session.phase == Phase.GUESSES:
            items.append(Item("end-night", "End this night", partial(self._end, EndNight())))
        return items

    def round_view(self) -> View:
        tonight = self.session.game.tonight
        match self.session.step:
            case Step.DEAL:
                return self._deal()
            case Step.MASK:
                return self._mask()
            case Step.ROLES:
                return self._roles()
        assert tonight
        views = {
            Phase.GUESSES: self._night,
            Phase.STORY: self._retell,
            Phase.COUNT: self._count,
            Phase.FOULS: self._foul,
            Phase.ROLES: self._role,
        }
        return views[tonight.phase](tonight)

    def _end(self, move: Move) -> None:
        self.play(move)
        self.box.close_to(self)

    def _deal(self) -> View:
        cards = role_cards(len(self.session.game.seated))
        tallies = tuple(Tally(f"big-{role}", cards[role], role.title()) for role in Role)
        body = Tallies(tallies, f"Box to {named(self.session.givers[-1].name)}")
        return self.show("deal", self.title(), body, (None, None, self.next("Dealt")))

    def _mask(self) -> View:
        session, glass = self.session, self.session.glass
        reminder = "Givers: watch the box." if session.dealer else "Bury the top card."
        text = texts.MASK.format(reminder=reminder)
        if not session.game.tonight:
            start = self.next("Start", Cue.START)
        elif glass and glass.left_s(self.box.now):
            start = self.next("Go on", Cue.START)
        else:
            text, start = texts.MASK_AFTER_THE_BELL, self.next("Go on")
        body, more = self.pager.prose(text)
        return self.show("mask", f"Mask on, {self.who}", body, (None, more, start), "")

    def _night(self, tonight: Tonight) -> View:
        session, now = self.session, self.box.now
        glass, word = session.glass, session.word
        assert glass
        body = Timer(sand(glass, now), (tonight.yellow, tonight.blue))

        def card(label: str, move: Move) -> Action:
            return self.fact(label, move, Cue.CARD)

        if glass.left_s(now) == 0 and glass.ringing_s(now) is None:
            keys: Keys = (
                card("Leave it", LastGuess(None, word)),
                card("Wrong", LastGuess(Pile.BLUE, word)),
                card("Correct", LastGuess(Pile.YELLOW, word)),
            )
            body = body._replace(message=("One last", "guess?"))
            screen = Screen("final-guess", "Time!", body, self.progress())
        else:
            blue, yellow = Card(Pile.BLUE, word), Card(Pile.YELLOW, word)
            keys = card("Pass", blue), card("Wrong", blue), card("Correct", yellow)
            screen = Screen("night", self.title(), body, self.progress())
            if session.saved.rules.clue_clock:
                giver, share = session.clue(now)
                onward = Action("Next giver", lambda: session.next_giver(self.box.now))
                keys = onward, card("Wrong/pass", blue), card("Right", yellow)
                whose = f"{named(giver.name)}'s clue"
                body = body._replace(under=whose if word else "")
                screen = screen._replace(title=whose, body=body, turn_share=share)
        foul = Action("Illegal clue", partial(self._illegal_clue, word), Cue.FOUL)
        return View(screen._replace(word=word), keys, chord=foul, secret=word)

    def _illegal_clue(self, word: str | None) -> None:
        self.play(Card(Pile.ILLEGAL, word))
        self.box.say("Illegal clue: new card")

    def _retell(self, tonight: Tonight) -> View:
        no, yes = self.fact("No", Retell(False)), self.fact("Yes", Retell(True))
        if not self.session.dealer:
            text = "Tell us your dream!\nWas every yellow word\nin the story?"
            body, _ = self.pager.prose(text)
            return self.show("retell", "Mask stays on", body, (no, None, yes), "")
        words = tuple(word for word, pile in tonight.words if pile == Pile.YELLOW)
        if not (self._checklist and self._checklist.words == words):
            self._checklist = Checklist(words)
        return self._checklist.view(no, yes._replace(label="All told"))

    def _count(self, tonight: Tonight) -> View:
        tallies = tuple(Tally(pile, getattr(tonight, pile), pile.title()) for pile in _PILES)
        keys = Action("Fix", self._open_recount), None, self.fact("Right", CheckCount())
        return self.show("count", "Mask off!", Tallies(tallies, "Do the cards agree?"), keys)

    def _open_recount(self) -> None:
        box = self.box

        def counts() -> dict[str, int]:
            return {pile: getattr(self.session.game.tonight, pile) for pile in _PILES}

        def recount(pile: str, number: int) -> None:
            self.play(Recount(**counts() | {pile: number}))

        def edit(pile: str) -> None:
            box.open(Counter(box, _PILES[pile], counts()[pile], partial(recount, pile)))

        def items() -> list[Item]:
            piles = (Item(p, _PILES[p], partial(edit, p), str(n)) for p, n in counts().items())
            return [*piles, Item("done", "Done", box.close)]

        box.open(Menu(box, "count-fix", "Fix the count", items))

    def _foul(self, tonight: Tonight) -> View:
        items = []
        for giver in tonight.givers:
            name = self.session.game.player(giver).name
            seat = self.where(giver, tonight.givers, "dreamer").removesuffix(" of the dreamer")
            items.append(Item(name, named(name), partial(self.play, Blame(giver)), seat))
        note = f"{len(tonight.fouls) + 1}/{tonight.illegal}"
        return self.cursor.view(partial(Screen, "foul", "Whose illegal clue?", note=note), items)

    def _role(self, tonight: Tonight) -> View:
        giver, left = tonight.hidden_givers[0], tonight.roles_left
        fairy, boogeyman, sandman = (
            self.fact(role.title(), ShowRole(giver, role)) if left[role] else None for role in Role
        )
        body = Spotlight(
            self.box.name(giver),
            aside=self.where(giver, tonight.givers, "dreamer"),
            key_icons=tuple(role if left[role] else None for role in Role),
        )
        note = f"{len(tonight.roles) + 1}/{len(tonight.givers)}"
        view = self.show("role", "Show roles", body, (fairy, boogeyman, sandman), note)
        return view._replace(about=self.session.game.player(giver).name)

    def _roles(self) -> View:
        roles = self.session.dealt_roles or {}
        rows = [Row(self.box.name(giver), role.title(), icon=role) for giver, role in roles.items()]
        body, more = self.pager.rows(rows)
        return self.show("roles", "Mask off!", body, (None, more, self.next("Next")), "")
