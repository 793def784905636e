"""Leaving subjects out of the words that the box deals."""

from functools import partial

from device.decks import Subject
from device.decks.subject_ids import subject_ids
from device.games.when_i_dream.deals import easy_decks
from device.language import _, ngettext
from device.panel.screens import SetupDraft
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu
from device.render.screen import named


def subjects_items(ui: Ui, draft: SetupDraft) -> list[Item]:
    """The entry that leads to them, if there is a choice."""
    if not draft.setup.dealt:
        return []
    decks = ui.session.library.decks(ui.settings.language)
    if draft.setup.options.get("easy"):
        decks = easy_decks(decks)
    subjects = dict.fromkeys(word.subject for word in decks.words)  # None: words with no subject
    left_out = set(subject_ids(draft.setup.options.get("left_out", ())))

    def switch(subject: str) -> None:
        if subject not in left_out and not decks.words_without(left_out | {subject}):
            ui.refuse(_("Too few words left"))
            return
        left_out.symmetric_difference_update({subject})
        draft.setup = draft.setup.with_options(left_out=sorted(left_out))

    def item(subject: Subject) -> Item:
        icon = "box" if subject.id in left_out else "ticked"
        return Item(subject.id, named(subject.name), partial(switch, subject.id), icon=icon)

    def items() -> list[Item]:
        return [*(item(s) for s in subjects if s), Item("done", _("Done"), ui.close)]

    def ask() -> None:
        ui.open(Menu(ui, "setup-subjects", _("Subjects"), items))

    out = sum(subject.id in left_out for subject in subjects if subject)
    value = ngettext("{n} left out", "{n} left out", out) if out else _("all")
    return [Item("subjects", _("Subjects"), ask, value)] if len(subjects) > 1 else []
