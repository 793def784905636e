"""Putting the firmware together: the table, the panel's pages, the store and the hardware."""

import logging
import os
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from device.common.events import Trouble
from device.decks import Decks
from device.games import GAMES, part
from device.games.machines import Machines
from device.hal import Panel, Power, Sounder
from device.language import N_
from device.launch import Launch
from device.loop import Loop
from device.panel.box import Box, Services
from device.panel.interface import Interface
from device.panel.start import offer_resume, start_game
from device.settings.model import Settings
from device.store.model import Contents, StoredGame, Unreadable
from device.table.commands import Command, OpenPhones
from device.table.saved import SavedGame
from device.table.table import Past, Table

if TYPE_CHECKING:
    from device.web.link import Link

log = logging.getLogger(__name__)


class Assembly:
    def __init__(self, launch: Launch, panel: Panel, sounder: Sounder) -> None:
        self._launch, self._panel, self._sounder = launch, panel, sounder
        self._options, self._post = launch.options, launch.post
        self.store, self.memory = launch.store, launch.memory
        self.link: Link | None = None  # to the phones, while they are open
        launch.on_closing.append(self._hang_up)
        self._logged: tuple[str, bool] | None = None
        self._random = Random(launch.options.seed)
        found = self.store.contents
        past = Past(found.recent_words, found.best_totals)
        self.table = Table(
            Machines(self._decks, self._random), past, self.memory.recall("seats", {})
        )

    def start(self, power: Power, date: Callable[[], str | None], now: float) -> Loop:
        services = Services(
            games=GAMES,
            page_of=lambda game: part(game, "pages").PAGE,
            save_game=self._save_game,
            drop_game=self.store.discard,
            after_saving=self.store.after_writing,
            open_history=self._open_history,
            open_phones=self._show_phones,
            configure=self._configure,
            power_off=power.off,
            decks=self._decks,
            stamp=lambda: (os.urandom(8).hex(), date()),
        )
        box = Box(self.table, self.memory, services, self._random, self._options.cards)
        self._interface = Interface(box, self.table, now)
        self.store.on_reload(partial(self._take_late, box))
        if self._options.phones or self.memory.settings.phones:
            self._open_phones(box)
        left = self.store.contents.in_play
        if self._options.setup:
            if left and not left.body["moves"]:
                self.store.discard(left.uid)
            start_game(box, self._options.setup)
        elif left:
            self._offer(box, left)
        return Loop(self._interface, self.store, self._panel, self._sounder, self._publish)

    def _configure(self, settings: Settings) -> None:
        self._panel.configure(settings)
        self._sounder.configure(settings)

    def _offer(self, box: Box, stored: StoredGame) -> None:
        from device.games.stored import decode

        try:
            saved = decode(stored)
        except Unreadable:
            text = N_("The last game cannot be read. It is kept in {path}")
            self._post(Trouble(N_("Game damaged"), text, {"path": self.store.path}))
        else:
            offer_resume(box, saved)

    def _take_late(self, box: Box, found: Contents) -> None:
        """What is stored has changed, or could not be read at the start."""
        notes = {**found.notes, **found.private}
        self.memory.take_late(notes)
        self._configure(self.memory.settings)
        if not box.playing:
            self.table.take_late(Past(found.recent_words, found.best_totals), notes)
            if found.in_play:
                box.close_to(box.pages[0])
                self._offer(box, found.in_play)
        if self.link:
            self.link.read_door()
        if self.link or self.memory.settings.phones:
            self._open_phones(box)

    def _open_history(self, box: Box) -> None:
        from device.history.pages import History

        History(box, self.store, self.table).open()

    def _show_phones(self, box: Box) -> None:
        from device.panel.phones import Phones

        if not self.link:
            self.memory.choose(phones=True)
        box.open(Phones(box, self._open_phones(box), partial(self._close_phones, box)))

    def _open_phones(self, box: Box) -> "Link":
        from device.table.desk import Desk
        from device.web.link import Link

        box.send(OpenPhones(True))
        self.link = self.link or Link(
            Desk(self.table, self.memory, self._obey_phone, lambda: box.now),
            self._launch.phones_post,
            box.services.after_saving,
            self.store.path,
            self.memory.settings.country,
            self._options.phones,
        )
        return self.link

    def _close_phones(self, box: Box) -> None:
        if self.link:
            self.link.set_hotspot(False)
            self.link.close()
        self.link = None
        self.memory.choose(phones=False)
        box.send(OpenPhones(False))

    def _hang_up(self) -> None:
        if self.link:
            self.link.close(wait=True)

    def _obey_phone(self, command: Command) -> None:
        self._interface.box.send(command)
        self._interface.wake()

    def _publish(self, now: float) -> None:
        if self.link:
            self.link.publish(now)

    def _decks(self, language: str) -> Decks:
        return self._launch.read_decks(language)[0]

    def _save_game(self, saved: SavedGame) -> None:
        self.store.save(_encode(saved))
        state = saved.uid, saved.game.over
        if state != self._logged:
            self._logged = state
            what = "over" if saved.game.over else "in play"
            log.info("%s for %d: %s", GAMES[saved.setup.game], len(saved.game.seated), what)


def _encode(saved: SavedGame) -> StoredGame:
    from device.games.stored import encode

    return encode(saved)
