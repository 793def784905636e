"""Setting up a game, one question a page. Every answer defaults to the last game's."""

from functools import partial
from typing import Any

from device.language import _, ngettext
from device.panel.game_menu import help_item
from device.panel.house import house_items
from device.panel.naming import pick_name, type_name
from device.panel.options import setting_items
from device.panel.screens import Screens, SetupDraft
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu
from device.panel.wording import name
from device.session.commands import Start
from device.session.setup import Setup, is_unnamed

People = tuple[str, ...]


class Questions:
    def __init__(self, ui: Ui, game: str, screens: Screens[Any]) -> None:
        self._ui, self._screens = ui, screens
        self._rules = ui.session.library.games[game]
        self._last = ui.memory.last_setup or Setup(game, ())
        self._last_people = ui.memory.last_people
        cards, options = ui.cards or self._last.cards, ui.memory.last_options(game)
        self._draft = SetupDraft(Setup(game, (), cards=cards, options=options))
        self._sizes = self._rules.table_sizes

    def ask_count(self) -> None:
        labels = {n: ngettext("{n} player", "{n} players", n) for n in self._sizes}
        labels |= self._screens.setup.counts()
        items = [Item(str(n), labels[n], partial(self._ask_names, n)) for n in sorted(labels)]
        usual = len(self._ui.session.seats.lobby) or len(self._last_people) or 4
        at = min(labels, key=lambda count: abs(count - usual))
        self._ui.open(Menu(self._ui, "setup-count", _("How many?"), items, at=str(at)))

    def _ask_names(self, count: int) -> None:
        ui, last, seats = self._ui, self._last_people, self._ui.session.seats
        named, numbers = not all(map(is_unnamed, last)), [f"Seat {n + 1}" for n in range(count)]
        same = Item("same", _("Same as last time"), partial(self._ask_first, last))
        phones = Item("phones", _("From the phones"), partial(self._seat_phones, count))
        count_off = Item("seats", _("No names: count off"), partial(self._ask_first, (*numbers,)))

        def items() -> list[Item]:
            return [
                *([same] if named and len(last) == count else []),
                *([phones._replace(value=str(len(seats.lobby)))] if seats.open else []),
                *([count_off] if count in self._sizes else []),
                Item("names", _("Choose names"), partial(self._pick, count, ())),
                Item("type", _("Type new names"), partial(self._type, count, ())),
            ]

        at = "seats" if not named else "same" if len(last) == count else "names"
        ui.open(Menu(ui, "setup-names", _("Names?"), items, at="phones" if seats.lobby else at))

    def _seat_phones(self, count: int) -> None:
        """If more have joined than will play, the table says who."""
        lobby = tuple(self._ui.session.seats.lobby)
        self._pick(count, lobby if len(lobby) <= count else (), lobby)

    def _pick(self, count: int, people: People, lobby: People = ()) -> None:
        if len(people) == count:
            self._ask_first(people)
            return
        seat = f"Seat {len(people) + 1}"
        usual = lobby or self._last_people[len(people) :]
        likely = [who for who in (*usual, *self._ui.memory.names) if who not in people]
        at = (*likely, seat)[0] if lobby or self._last_people else None

        def done(new: str) -> None:
            self._pick(count, (*people, new), lobby)

        pick_name(self._ui, "setup", _next_seat(people), people, done, unnamed=seat, at=at)

    def _type(self, count: int, people: People) -> None:
        def done(new: str) -> None:
            self._type(count, (*people, new))

        if len(people) == count:
            self._ask_first(people)
        else:
            type_name(self._ui, "setup", _next_seat(people), people, done)

    def _ask_first(self, people: People) -> None:
        draft = self._draft
        draft.people, draft.setup = people, draft.setup._replace(names=people, first=0, members=())
        if (self._last.game, {*self._last_people}) != (draft.setup.game, {*people}):
            # House rules stay with the table that chose them, and cost any other no press.
            house = self._rules.house_rules(draft.setup)
            draft.setup = draft.setup.without_options(*(rule.id for rule in house))
        self._screens.setup.after_names(self._ui, draft, self._list_starters)

    def _list_starters(self) -> None:
        ui, last, draft = self._ui, self._last, self._draft

        def choose(seat: int) -> None:
            draft.setup = draft.setup._replace(first=seat)
            self._ask_options()

        def draw() -> None:
            seat = ui.session.library.random.randrange(len(draft.setup.names))
            choose(seat)
            ui.say(_("{name} starts", name=name(draft.setup.names[seat])))

        def items() -> list[Item]:
            sides = enumerate(draft.setup.names)  # which may change, if teams are chosen next
            starters = (Item(who, name(who), partial(choose, seat)) for seat, who in sides)
            return [*starters, Item("random", _("Let the box draw"), draw)]

        at = last.names[last.first] if last.first in range(len(last.names)) else None
        ui.open(Menu(ui, "setup-first", _("Who starts?"), items, at=at, cast=draft.people))

    def _ask_options(self) -> None:
        ui, draft = self._ui, self._draft

        def switch_cards() -> None:
            draft.setup = draft.setup._replace(cards="table" if draft.setup.dealt else "box")

        def items() -> list[Item]:
            draft.setup = ui.session.library.fitted(draft.setup, ui.settings.language)
            cards = _("box deals") if draft.setup.dealt else _("real ones")
            return [
                Item("start", _("Start the game"), partial(ui.session.do, Start(draft.setup))),
                Item("cards", _("Cards"), switch_cards, cards),
                *self._screens.setup.option_items(ui, draft),
                *house_items(ui, draft),
                *setting_items(ui, self._rules),
                help_item(ui, self._screens),
            ]

        ui.open(Menu(ui, "setup-options", self._rules.title, items))


def _next_seat(people: People) -> str:
    return _("Left of {name}?", name=name(people[-1])) if people else _("First player?")
