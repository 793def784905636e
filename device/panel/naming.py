"""Getting a name: from those the box knows, or from the keyboard or the wheel."""

from collections.abc import Callable, Sequence
from functools import partial

from device.language import _
from device.panel.spelling import Keyboard, LetterWheel
from device.panel.ui import Ui
from device.panel.widgets import Item, Menu, refuse
from device.panel.wording import name
from device.session.seats import check_drawable
from engine.names import clean_name, name_key

Named = Callable[[str], object]


def pick_name(
    ui: Ui,
    flow: str,
    title: str,
    taken: Sequence[str],
    done: Named,
    *,
    unnamed: str | None = None,
    at: str | None = None,
) -> None:
    """Offer every known name that is not taken. `unnamed` is the choice of having none."""
    used = {name_key(other) for other in taken}
    lobby = ui.session.seats.lobby
    learnt = (known for known in ui.memory.names if name_key(known) not in map(name_key, lobby))
    free = [known for known in (*lobby, *learnt) if name_key(known) not in used]

    def pick(known: str) -> None:
        check_drawable([known])  # the config, or an earlier release, may have given it
        done(known)

    def spelled(new: str) -> None:
        ui.close_to(menu)
        done(new)

    accept = partial(_accept, ui, taken, spelled)
    items = [
        *(Item(known, name(known), partial(pick, known)) for known in free),
        Item("type", _("Type a name"), partial(type_name, ui, flow, title, taken, spelled)),
        Item("spell", _("Spell a name"), lambda: ui.open(LetterWheel(ui, flow, title, accept))),
    ]
    if unnamed and name_key(unnamed) not in used:
        items.append(Item(unnamed, _("Just {name}", name=name(unnamed)), partial(done, unnamed)))
    menu = Menu(ui, f"{flow}-name", title, items, at=at, cast=[*free, *taken])
    ui.open(menu)


def type_name(ui: Ui, flow: str, title: str, taken: Sequence[str], done: Named) -> None:
    ui.open(Keyboard(ui, flow, title, partial(_accept, ui, taken, done)))


def _accept(ui: Ui, taken: Sequence[str], done: Named, typed: str) -> None:
    new = clean_name(typed)
    if name_key(new) in map(name_key, taken):
        refuse(ui, _('Someone is already called "{name}".', name=new))
    else:
        ui.memory.learn_names([new])
        done(new)
