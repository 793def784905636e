"""A game of When I Dream in play.

    PREPARE -> DEAL or HAND_OVER -> MASK -> NIGHT -> SCORES -> DEAL or HAND_OVER ... -> RESULT

The glass runs only at NIGHT, while there are guesses to make. A night that was interrupted goes
back to MASK. When the box deals, ROLES follows the retelling.
"""

from collections.abc import Mapping

from device.session.base import Session
from device.session.saved import Step
from engine import EndGame, Join, Leave, Player, Rename, WhenIDream
from engine.game import Move
from engine.when_i_dream import (
    Card,
    EndNight,
    FixNight,
    LastGuess,
    Phase,
    ReplayNight,
    Retell,
    Role,
    Skip,
    StartNight,
)

CLUE_S = 5.0


class NightSession(Session[WhenIDream]):
    _FIRST_STEP = Step.DEAL

    word: str | None = None  # the dealt word now in play
    _clue_began_s = 0.0  # what the glass had left when `giver` was called on

    @property
    def phase(self) -> Phase | None:
        return self.game.tonight.phase if self.game.tonight else None

    @property
    def whose_turn(self) -> Player | None:
        if self.step in (Step.SCORES, Step.ROLES) and not self.game.tonight:
            return self.game.player(self.game.nights[-1].dreamer)
        return self.game.turn

    @property
    def between_rounds(self) -> bool:
        return not self.game.tonight and self.step != Step.ROLES

    @property
    def givers(self) -> tuple[Player, ...]:
        dreamer = self.whose_turn
        return self.game.left_of(dreamer.id) if dreamer else ()

    @property
    def dealt_roles(self) -> Mapping[int, Role] | None:
        if not self.dealer or self.step in (Step.PREPARE, Step.SCORES, Step.RESULT):
            return None
        if self.game.tonight:
            return self.game.tonight.roles
        if self.step == Step.ROLES:
            return self.game.nights[-1].roles
        return self.dealer.roles(*self._deal_place(), [giver.id for giver in self.givers])

    def clue(self, now: float) -> tuple[Player, float]:
        """Whose clue it is by the clue clock, and the share of their time that is left."""
        return self.givers[self._giver(now)], 1 - self._clue_age_s(now) % CLUE_S / CLUE_S

    def next_giver(self, now: float) -> None:
        self._call_on(self._giver(now) + 1, now)

    def pause(self, now: float) -> None:
        self._call_on(self._giver(now), now)
        if self._words_show:
            self.step = Step.MASK  # the mask may come off, and the words must not be seen
        super().pause(now)

    def carry_on(self, now: float) -> None:
        if self.step == Step.NIGHT and self.glass:
            self.glass.run(now)
            self.commit(now)

    @property
    def _length_s(self) -> float:
        return self.saved.rules.night_s

    @property
    def _timed(self) -> bool:
        return self.phase == Phase.GUESSES

    @property
    def _words_show(self) -> bool:
        return bool(self.dealer) and self.phase in (Phase.GUESSES, Phase.STORY)

    def _pick_up(self) -> None:
        waiting = (Step.PREPARE, Step.HAND_OVER if self.dealer else Step.DEAL, Step.MASK)
        looking_back = (Step.SCORES, Step.ROLES) if self.dealer else (Step.SCORES,)
        if self.game.tonight:
            if not (self.dealer and self.step == Step.ROLES and self.phase == Phase.FOULS):
                self._return_to_night(0.0)
        elif self.step not in waiting and not (self.step in looking_back and self.game.nights):
            self._begin_round()
        self._call_on(self.giver, 0.0)

    def _return_to_night(self, now: float) -> None:
        time_left = self.glass and self.glass.left_s(now) > 0
        self.step = Step.MASK if time_left or self._words_show else Step.NIGHT

    def _move_on(self, now: float) -> None:
        match self.step:
            case Step.HAND_OVER if self.giver + 1 < len(self.givers):
                self.giver += 1
            case Step.HAND_OVER | Step.DEAL:
                self.step = Step.MASK
            case Step.MASK:
                self._start(now)
            case Step.ROLES:
                self.step = Step.NIGHT if self.game.tonight else Step.SCORES

    def _start(self, now: float) -> None:
        if not self.game.tonight:
            self.game = self.game.play(StartNight(self.dealt_roles))
            self._turn_glass(now)
            self.giver = 0
        elif self.glass:
            self.glass.run(now)
        self.step = Step.NIGHT
        self._call_on(self.giver, now)
        if self.dealer and self.phase == Phase.GUESSES:
            self.dealer.fresh_word(*self._deal_place(), self._cards_played())

    def _after_move(self, move: Move, before: WhenIDream, now: float) -> None:
        if self.phase != Phase.GUESSES:
            self._stop_glass(now)
        match move:
            case Card():
                self.next_giver(now)
            case LastGuess() | EndNight() if not self.dealer:
                self.step = Step.NIGHT
            case Retell() if self.dealer:
                self.step = Step.ROLES
            case ReplayNight() | EndGame():
                self._begin_round()
            case Join() | Leave() | Skip():
                self._table_changed(before)
            case _ if len(self.game.nights) > len(before.nights):
                self.step = Step.SCORES

    def _after_undo(self, move: Move, before: WhenIDream, now: float) -> None:
        match move:
            case Card() | Rename() | FixNight():
                pass
            case StartNight():
                self.step, self._glass = Step.MASK, None
            case Join() | Leave() | Skip():
                self._table_changed(before)
            case EndNight() | ReplayNight() | EndGame() if self.game.tonight:
                self._return_to_night(now)
                self._call_on(0, now)
            case EndGame():
                self._begin_round()
            case _ if not (before.tonight and self.step == Step.MASK):
                self.step = Step.NIGHT

    def _table_changed(self, before: WhenIDream) -> None:
        """The roles must be dealt again, unless only someone's later night was skipped."""
        same_night = (self.game.turn, self.game.players) == (before.turn, before.players)
        if self.game.over and self.step != Step.SCORES:
            self.step = Step.RESULT
        elif not same_night and self.step not in (Step.PREPARE, Step.SCORES):
            self._begin_round()

    def _deal(self) -> None:
        self.word = None
        # Asking for the roles deals them.
        if self.dealer and self.dealt_roles and self.step == Step.NIGHT and self._timed:
            self.word = self.dealer.word(*self._deal_place(), self._cards_played())

    def _deal_place(self) -> tuple[int, int]:
        """The dreamer, and how often their night has been replayed."""
        assert self.game.turn
        game, replays = self.game, 0
        while game.last_move and len(game.nights) == len(self.game.nights):
            replays += isinstance(game.last_move, ReplayNight)
            game = game.undo()
        return self.game.turn.id, replays

    def _cards_played(self) -> int:
        return len(self.game.tonight.words) if self.game.tonight else 0

    def _call_on(self, giver: int, now: float) -> None:
        self.giver = giver % max(1, len(self.givers))
        self._clue_began_s = self.glass.left_s(now) if self.glass else 0.0

    def _clue_age_s(self, now: float) -> float:
        return round(self._clue_began_s - self.glass.left_s(now), 6) if self.glass else 0.0

    def _giver(self, now: float) -> int:
        if not self.glass:
            return self.giver
        return (self.giver + int(self._clue_age_s(now) // CLUE_S)) % len(self.givers)
