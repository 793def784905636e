"""Asking where the box is, which the law wants known before a radio sends."""

from collections.abc import Callable
from functools import partial

from device.language import _, pgettext
from device.panel.page import Binding
from device.panel.spelling import Keyboard
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu
from device.settings import values
from device.settings.values import BadValue


def likely_countries() -> dict[str, str]:
    """Names by code. Each language's catalogue lists the countries where it is spoken."""
    listed = pgettext(
        "not a translation: the code and name of each country that speaks your language",
        "GB United Kingdom, US United States, CA Canada, AU Australia, IE Ireland, NZ New Zealand",
    )
    return {entry[:2]: entry[3:] for entry in listed.split(", ")}


def country_menu(ui: Ui, chosen: Callable[[str], None], back: Binding) -> Menu:
    def items() -> list[Item]:
        likely = [
            Item(c.lower(), name, partial(chosen, c)) for c, name in likely_countries().items()
        ]
        return [*likely, Item("other-country", _("Another country"), spell)]

    def spell() -> None:
        ui.open(_CodeKeyboard(ui, "country", _("Two letters, as NL"), take))

    def take(typed: str) -> None:
        try:
            code = values.country(typed)
        except BadValue:
            code = None
        if code:
            ui.close()
            chosen(code)
        else:
            ui.refuse(_("No such country"))

    return Menu(ui, "country", _("Which country?"), items, back=back)


class _CodeKeyboard(Keyboard):
    """It is done at the second letter."""

    def _add(self, letter: str) -> None:
        self.typed += letter.upper()
        if len(self.typed) == 2:
            code, self.typed = self.typed, ""
            self._done(code)
