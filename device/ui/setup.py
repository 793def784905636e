"""Setting up a game, one question a page. Every answer defaults to the last game's."""

from functools import partial

from device.screen import named
from device.session.saved import GAMES, TITLES, WHEN_I_DREAM, Table, is_unnamed
from device.ui import options, texts
from device.ui.box import Box
from device.ui.naming import pick_name
from device.ui.start import start_game
from device.ui.widgets import Item, Menu, Notice

_SIDES = {
    "players": "No teams",
    "teams": "Teams",
    "sentence-each": "Teams, a sentence each",
}


class Setup:
    def __init__(self, box: Box, game: str) -> None:
        self._box = box
        self._game = game
        self._last = box.memory.last_table or Table(game, ())
        self._cards = box.cards or self._last.cards
        self._left_out = set(self._last.left_out)

    def ask_count(self) -> None:
        sizes = GAMES[self._game].TABLE_SIZES
        noun = "players" if self._game == WHEN_I_DREAM else "players or teams"
        items = [Item(str(n), f"{n} {noun}", partial(self._ask_names, n)) for n in sizes]
        usual = len(self._last.names) or 4
        at = min(max(usual, sizes[0]), sizes[-1])
        self._box.open(Menu(self._box, "setup-count", "How many?", items, at=str(at)))

    def _ask_names(self, count: int) -> None:
        last = self._last.names
        items = [
            Item("seats", "No names: count off", partial(self._ask_sides, _seats("Seat", count))),
            Item("names", "Choose names", partial(self._ask_name, count, ())),
        ]
        at = None
        if not all(map(is_unnamed, last)):
            at = "names"
            if len(last) == count:
                at = "same"
                items.insert(0, Item(at, "Same as last time", partial(self._ask_sides, last)))
        self._box.open(Menu(self._box, "setup-names", "Names?", items, at=at))

    def _ask_name(self, count: int, names: tuple[str, ...]) -> None:
        if len(names) == count:
            self._ask_sides(names)
            return
        seat = f"Seat {len(names) + 1}"
        known = [name for name in self._box.memory.names if name not in names]
        usual = (*self._last.names[len(names) :], *known, seat)[0] if self._last.names else None
        pick_name(
            self._box,
            "setup-name",
            f"Left of {named(names[-1])}?" if names else "First name?",
            names,
            lambda name: self._ask_name(count, (*names, name)),
            unnamed=seat,
            at=usual,
        )

    def _ask_sides(self, names: tuple[str, ...]) -> None:
        if self._game == WHEN_I_DREAM:
            self._ask_first(names, "players")
            return
        items = [Item(id, text, partial(self._ask_first, names, id)) for id, text in _SIDES.items()]
        self._box.open(Menu(self._box, "setup-teams", "In teams?", items, at=self._last.sides))

    def _ask_first(self, names: tuple[str, ...], sides: str) -> None:
        if all(map(is_unnamed, names)):
            names = _seats("Seat" if sides == "players" else "Team", len(names))
        table = Table(self._game, names, sides=sides)
        items = [
            Item(name, named(name), partial(self._ask_options, table._replace(first=seat)))
            for seat, name in enumerate(names)
        ]
        at = self._last.names[self._last.first] if self._last.names else None
        self._box.open(Menu(self._box, "setup-first", "Who starts?", items, at=at, cast=names))

    def _ask_options(self, table: Table) -> None:
        box = self._box

        def start() -> None:
            left_out = tuple(sorted(self._left_out))
            start_game(box, table._replace(cards=self._cards, left_out=left_out))

        def items() -> list[Item]:
            dealt = self._cards == "box"
            items = [
                Item("start", "Start the game", start),
                Item("cards", "Cards", self._switch_cards, "box deals" if dealt else "real ones"),
            ]
            if self._game != WHEN_I_DREAM:
                items.append(options.timer_item(box))
            else:
                if dealt and len(subjects := self._subjects()) > 1:
                    out = len(self._left_out & subjects.keys())
                    value = f"{out} left out" if out else "all"
                    items.append(Item("subjects", "Subjects", self._ask_subjects, value))
                items += [options.night_item(box), options.clue_clock_item(box)]
            guide = Notice(box, "help", "How to play", texts.how_to_play(self._game))
            return [*items, Item("help", "How to play", partial(box.open, guide))]

        box.open(Menu(box, "setup-options", TITLES[self._game], items))

    def _switch_cards(self) -> None:
        self._cards = "table" if self._cards == "box" else "box"

    def _subjects(self) -> dict[str | None, None]:
        """In the deck's order. None stands for the words that have no subject."""
        return dict.fromkeys(word.subject for word in self._box.services.decks().words)

    def _ask_subjects(self) -> None:
        subjects = self._subjects()

        def switch(subject: str) -> None:
            left_out = self._left_out ^ {subject}
            if subject in left_out and not self._box.services.decks().words_without(left_out):
                self._box.refuse("Too few words left")
            else:
                self._left_out = left_out

        def items() -> list[Item]:
            return [
                Item("done", "Done", self._box.close),
                *(
                    Item(
                        s,
                        named(s),
                        partial(switch, s),
                        icon="box" if s in self._left_out else "ticked",
                    )
                    for s in subjects
                    if s
                ),
            ]

        self._box.open(Menu(self._box, "setup-subjects", "Subjects", items))


def _seats(word: str, count: int) -> tuple[str, ...]:
    return tuple(f"{word} {number}" for number in range(1, count + 1))
