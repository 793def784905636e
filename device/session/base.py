"""What a session of either game does.

Each public method that changes anything ends by saving the whole game once, so a move, the
cards that it drew and the step that it led to are never stored apart.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from device.session.glass import Glass
from device.session.saved import Checkpoint, SavedGame, Step
from engine import Player, TwentyDreams, WhenIDream
from engine.game import Move

if TYPE_CHECKING:
    from device.session.dealer import Dealer

# A restart gives back at most five seconds, which must cover the write itself.
CHECKPOINT_S = 4.0

G = TypeVar("G", WhenIDream, TwentyDreams)


class Session(ABC, Generic[G]):
    _FIRST_STEP: Step  # of a round played with real cards
    game: G

    def __init__(
        self, saved: SavedGame, game: G, dealer: "Dealer | None", save: Callable[[SavedGame], None]
    ) -> None:
        """Pick up a game at its checkpoint, with the glass paused."""
        self.saved = saved
        self.game = game
        self.dealer = dealer
        self.step, self.giver = saved.checkpoint.step, saved.checkpoint.giver
        self._save = save
        self._saved_at = 0.0
        self._glass: Glass | None = None
        self._glass_round = len(game.records)
        if self._length_s and saved.checkpoint.left_s is not None:
            self._glass = Glass(self._length_s, min(saved.checkpoint.left_s, self._length_s))
        self._pick_up()

    @property
    def glass(self) -> Glass | None:
        """The glass of the round in play. One from a round that was undone into has run out."""
        if not (self._length_s and self._timed):
            return None
        return self._rounds_glass or Glass(self._length_s, 0)

    @property
    def _rounds_glass(self) -> Glass | None:
        """It is kept after a night is ended or dropped, since undo can bring the night back."""
        return self._glass if self._glass_round == len(self.game.records) else None

    @property
    @abstractmethod
    def whose_turn(self) -> Player | None:
        """The dreamer or teller that the table has in mind. At the scores, the one just done."""

    @property
    @abstractmethod
    def between_rounds(self) -> bool: ...

    @property
    def celebrating(self) -> bool:
        return self.step == Step.RESULT and bool(self.game.records)

    def play(self, move: Move, now: float) -> None:
        before, self.game = self.game, self.game.play(move)
        self._after_move(move, before, now)
        self.commit(now)

    def undo(self, now: float) -> None:
        before, self.game = self.game, self.game.undo()
        assert before.last_move
        self._after_undo(before.last_move, before, now)
        self.commit(now)

    def move_on(self, now: float) -> None:
        """A mere "next", which enters no fact."""
        if self.step in (Step.PREPARE, Step.SCORES):
            self._begin_round()
        else:
            self._move_on(now)
        self.commit(now)

    def pause(self, now: float) -> None:
        self._stop_glass(now)
        self.commit(now)

    @abstractmethod
    def carry_on(self, now: float) -> None:
        """End a pause."""

    def give_up(self, now: float) -> None:
        self.saved = self.saved._replace(given_up=True)
        self.commit(now)

    def checkpoint_due(self) -> float | None:
        """When the time left next needs saving: every few seconds, and at the bell."""
        glass = self.glass
        if glass and glass.running(self._saved_at):
            return self._saved_at + min(CHECKPOINT_S, glass.left_s(self._saved_at))
        return None

    def commit(self, now: float) -> None:
        self._deal()
        glass = self.glass or self._rounds_glass
        checkpoint = Checkpoint(self.step, glass.left_s(now) if glass else None, self._giver(now))
        deals = self.dealer.deals if self.dealer else ()
        self.saved = self.saved._replace(game=self.game, deals=deals, checkpoint=checkpoint)
        self._saved_at = now
        self._save(self.saved)

    def _turn_glass(self, now: float) -> None:
        self._glass = Glass(self._length_s) if self._length_s else None
        self._glass_round = len(self.game.records)
        if self._glass:
            self._glass.run(now)

    def _stop_glass(self, now: float) -> None:
        if self._glass:
            self._glass.pause(now)

    def _begin_round(self) -> None:
        self.giver = 0
        if self.game.over:
            self.step = Step.RESULT
        else:
            self.step = Step.HAND_OVER if self.dealer else self._FIRST_STEP

    def _giver(self, now: float) -> int:
        return self.giver

    @property
    @abstractmethod
    def _length_s(self) -> float | None: ...

    @property
    @abstractmethod
    def _timed(self) -> bool:
        """Whether the game is at a point where a glass belongs on the table."""

    @abstractmethod
    def _pick_up(self) -> None:
        """Make the checkpoint's step one that is safe to resume at, and that fits the facts."""

    @abstractmethod
    def _move_on(self, now: float) -> None: ...

    @abstractmethod
    def _after_move(self, move: Move, before: G, now: float) -> None: ...

    @abstractmethod
    def _after_undo(self, move: Move, before: G, now: float) -> None: ...

    @abstractmethod
    def _deal(self) -> None:
        """Deal whatever this step shows, so that it is saved with the step."""
