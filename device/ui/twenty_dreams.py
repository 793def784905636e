"""The screens of a telling."""

from device.render.typeset import wrap
from device.screen import LINES, Body, Pictures, Prose, Spotlight, Timer
from device.session.saved import Step
from device.session.tellings import TellingSession
from device.sounds import Cue
from device.ui.game import GamePage
from device.ui.page import View
from device.ui.peek import Secret
from device.ui.sand import sand
from engine.twenty_dreams import AskEach, Forfeit, Match, Reveal, Telling

_DRAW = 'Draw 3 pictures and a white card. Open: "Last night I had a dream"'
_LINES = 'Open: "Last night I had a dream". Close: "And I woke up feeling...?"'
_OPENING = "Last night I had a dream"
_CLOSING = 'Close: "And I woke up feeling...?"'
_CLOSING_SHORT = "And I woke up feeling?"


class TellingPage(GamePage[TellingSession]):
    def title(self) -> str:
        return f"{self.who} tells"

    def progress(self) -> str:
        game = self.session.game
        return f"{len(game.tellings) + 1}/{len(game.tellings) + len(game.tellers_to_come)}"

    def secrets(self) -> list[Secret]:
        drawn, teller = self.session.drawn, self.session.whose_turn
        if not (drawn and teller):
            return []
        return [Secret(teller.name, drawn.emotion, drawn.emotion, "Never say this word")]

    def round_view(self) -> View:
        if asking := self.session.game.asking:
            return self._match(asking)
        match self.session.step:
            case Step.DRAW:
                return self._draw()
            case Step.TELLING:
                return self._telling()
            case Step.GUESSING:
                return self._emotions()
        return self._reveal()

    def _draw(self) -> View:
        start = self.next("Start", Cue.START)
        drawn = self.session.drawn
        if not drawn:
            return self.show("draw", self.title(), Prose(wrap(_DRAW)), (None, None, start))
        body = Prose(wrap(_LINES)) if self.pager.first else Pictures(drawn.pictures)
        keys = None, self.pager.more(2 * LINES), start._replace(do=self._open_story)
        return self.show("draw", self.title(), body, keys)

    def _open_story(self) -> None:
        self.move_on()
        self.box.say(_OPENING)

    def _telling(self) -> View:
        session, now = self.session, self.box.now
        glass, drawn = session.glass, session.drawn
        # Dealt pictures fill the body, so there the closing line is the title.
        title, note = (_CLOSING_SHORT, "") if drawn else (self.title(), self.progress())
        if glass and not glass.left_s(now):
            title = "Wrap it up!"
        body: Body
        if glass:
            body = Timer(
                sand(glass, now), captions=drawn.pictures if drawn else (), under=_CLOSING_SHORT
            )
        elif drawn:
            body = Pictures(drawn.pictures)
        else:
            in_turn = session.saved.table.sides == "sentence-each"
            how = "One sentence each." if in_turn else "Use all 3 pictures."
            body = Prose(wrap(f"{how}\n{_CLOSING}"))
        guess = self.next("Guess")
        keys = self.fact("Named it", Forfeit(drawn)), guess, guess
        return self.show("telling", title, body, keys, note)

    def _emotions(self) -> View:
        text = ", ".join(self.session.emotions_in_play)
        body, more = self.pager.prose(f"{text}.\fSettle on one each, then say them all together.")
        return self.show("emotions", "Pick one each", body, (None, more, self.next("Said")), "")

    def _reveal(self) -> View:
        game, drawn = self.session.game, self.session.drawn
        assert game.turn
        guessers = tuple(side.id for side in game.left_of(game.turn.id))
        keys = (
            self.fact("Nobody", Reveal((), drawn)),
            self.fact("Some", AskEach(drawn)) if len(guessers) > 1 else None,
            self.fact("All", Reveal(guessers, drawn)),
        )
        if drawn:
            view = self.show("reveal", "It was", Spotlight(drawn.emotion, "Who matched?"), keys)
            return view._replace(secret=drawn.emotion)
        body = Spotlight("Who matched?", "Cards down, then up")
        return self.show("reveal", "All guess", body, keys)

    def _match(self, asking: Telling) -> View:
        game = self.session.game
        side = game.unasked[0]
        seat = self.where(side, asking.guessers, "teller")
        body = Spotlight(self.box.name(side), "matched the emotion?", seat)
        keys = self.fact("No", Match(side, False)), None, self.fact("Yes", Match(side, True))
        note = f"{asking.guessers.index(side) + 1}/{len(asking.guessers)}"
        view = self.show("match", "Cards up", body, keys, note)
        return view._replace(about=game.player(side).name)
