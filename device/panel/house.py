"""House rules on the panel: choosing them in set-up, and saying which are in force."""

from collections.abc import Mapping, Sequence
from functools import partial

from device.language import _, ngettext
from device.panel.screens import SetupDraft
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu
from device.panel.wording import yes_no
from device.session.house import HouseRule


def house_items(ui: Ui, draft: SetupDraft) -> list[Item]:
    """Those in which this table has a choice."""
    rules = ui.session.library.games[draft.setup.game]
    decks = partial(ui.session.library.decks, ui.settings.language)

    def choose(rule: HouseRule, value: int) -> None:
        draft.setup = draft.setup.with_options(**{rule.id: value})

    def choose_number(rule: HouseRule, number: int) -> None:
        choose(rule, number)
        ui.close()

    def item(rule: HouseRule, values: Sequence[int]) -> Item:
        title, value = rule_name(rule.id), rule.value(draft.setup)
        if isinstance(value, bool):
            return Item(rule.id, title, partial(choose, rule, not value), yes_no(value))
        items = [
            Item(str(n), _rounds(n), partial(choose_number, rule, n), note)
            for n in values
            for note in [_("usual") if n == rule.usual else ""]
        ]
        menu = Menu(ui, f"setup-{rule.id}", title, items, at=str(value))
        return Item(rule.id, title, partial(ui.open, menu), str(value))

    offers = ((rule, rule.offers(decks)) for rule in rules.house_rules(draft.setup))
    return [item(rule, values) for rule, values in offers if len(values) > 1]


def rule_name(id: str) -> str:
    # Translators: a game for children, with easy words or emotions.
    return {"rounds": _("Turns each"), "together": _("Together"), "easy": _("Easy")}[id]


def in_force(departures: Mapping[str, int]) -> str:
    names = (rule_name(id) if value is True else _rounds(value) for id, value in departures.items())
    return _("House rules:\n{rules}", rules=", ".join(names)) if departures else ""


def _rounds(count: int) -> str:
    return ngettext("{n} turn each", "{n} turns each", count)
