"""A game of 20 Dreams in play.

    PREPARE -> DRAW -> TELLING -> REVEAL -> SCORES -> DRAW ... -> RESULT

The glass, if there is one, runs only at TELLING. When the box deals, HAND_OVER comes before
DRAW and GUESSING before REVEAL.
"""

from device.session.base import Session
from device.session.saved import Step
from engine import EndGame, Player, TwentyDreams
from engine.game import Move
from engine.twenty_dreams import AskEach, Drawn, Forfeit, Match, Reveal

_TELLING_STEPS = (Step.TELLING, Step.GUESSING, Step.REVEAL)


class TellingSession(Session[TwentyDreams]):
    _FIRST_STEP = Step.DRAW

    drawn: Drawn | None = None  # the teller's cards, if the box dealt them

    @property
    def whose_turn(self) -> Player | None:
        if self.step == Step.SCORES:
            return self.game.player(self.game.tellings[-1].teller)
        return self.game.turn

    @property
    def between_rounds(self) -> bool:
        return self.step not in _TELLING_STEPS

    @property
    def emotions_in_play(self) -> tuple[str, ...]:
        """What a guesser may choose from. The withheld one is among them, since nobody saw it."""
        emotions = self.dealer.emotions().emotions if self.dealer else ()
        retired = self.game.retired_emotions
        return tuple(emotion for emotion in emotions if emotion not in retired)

    def carry_on(self, now: float) -> None:
        if self.glass:
            self.glass.run(now)
        self.commit(now)

    @property
    def _length_s(self) -> float | None:
        return self.saved.rules.timer_s

    @property
    def _timed(self) -> bool:
        return self.step == Step.TELLING

    def _pick_up(self) -> None:
        steps = [Step.PREPARE, Step.DRAW, Step.TELLING, Step.REVEAL]
        steps += [Step.SCORES] * bool(self.game.tellings) + [Step.GUESSING] * bool(self.dealer)
        if self.game.asking:
            self.step = Step.REVEAL
        elif self.step not in steps:
            self._begin_round()

    def _move_on(self, now: float) -> None:
        match self.step:
            case Step.HAND_OVER:
                self.step = Step.DRAW
            case Step.DRAW:
                self.step = Step.TELLING
                self._turn_glass(now)
            case Step.TELLING:
                self._stop_glass(now)
                self.step = Step.GUESSING if self.dealer else Step.REVEAL
            case Step.GUESSING:
                self.step = Step.REVEAL

    def _after_move(self, move: Move, before: TwentyDreams, now: float) -> None:
        if len(self.game.tellings) > len(before.tellings):
            self._stop_glass(now)
            self.step = Step.SCORES
        elif isinstance(move, EndGame):
            self._stop_glass(now)
            self._begin_round()
        else:
            self._follow_teller(before)

    def _after_undo(self, move: Move, before: TwentyDreams, now: float) -> None:
        match move:
            case Forfeit():
                self._stop_glass(now)
                self.step = Step.TELLING
                if self.glass:
                    self.glass.run(now)
            case Reveal() | AskEach() | Match():
                self._stop_glass(now)
                self.step = Step.REVEAL
            case EndGame() if self.game.asking:
                self.step = Step.REVEAL
            case _:
                self._follow_teller(before)

    def _follow_teller(self, before: TwentyDreams) -> None:
        """Start the telling afresh if the move gave it to someone else."""
        tellers = [game.turn and game.turn.id for game in (before, self.game)]
        if tellers[0] != tellers[1] and self.step not in (Step.PREPARE, Step.SCORES):
            self._glass = None
            self._begin_round()

    def _deal(self) -> None:
        self.drawn = None
        if not self.dealer or self.step in (Step.PREPARE, Step.SCORES) or not self.game.turn:
            return
        self.drawn = self.dealer.drawn(self.game, self.game.turn.id)
