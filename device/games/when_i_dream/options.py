"""Leaving subjects out of the words that the box deals."""

from functools import partial

from device.decks import Subject
from device.language import _, ngettext
from device.panel.box import Box
from device.panel.game import Change
from device.panel.widgets import Item, Menu
from device.render.screen import named
from device.table.saved import Setup


def subjects_items(box: Box, setup: Setup, change: Change) -> list[Item]:
    """The entry that leads to them, if there is a choice."""
    if setup.cards != "box":
        return []
    decks = box.services.decks(box.settings.language)
    subjects = dict.fromkeys(word.subject for word in decks.words)  # None: words with no subject
    left_out = set(setup.left_out)

    def switch(subject: str) -> None:
        if subject not in left_out and not decks.words_without(left_out | {subject}):
            box.refuse(_("Too few words left"))
            return
        left_out.symmetric_difference_update({subject})
        change(setup._replace(left_out=tuple(sorted(left_out))))

    def item(subject: Subject) -> Item:
        icon = "box" if subject.id in left_out else "ticked"
        return Item(subject.id, named(subject.name), partial(switch, subject.id), icon=icon)

    def items() -> list[Item]:
        return [Item("done", _("Done"), box.close), *(item(s) for s in subjects if s)]

    def ask() -> None:
        box.open(Menu(box, "setup-subjects", _("Subjects"), items))

    out = sum(subject.id in left_out for subject in subjects if subject)
    value = ngettext("{n} left out", "{n} left out", out) if out else _("all")
    return [Item("subjects", _("Subjects"), ask, value)] if len(subjects) > 1 else []
