"""The start of `run` and `sim`, which differ only in the hardware that they pass in.

First the files, since the hardware needs the settings. The pages and the drawing load only
with `assembly`, so that the panel is already being set up meanwhile.
"""

import logging
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from device.common.events import Answer, Post, Trouble
from device.common.fault import Fault
from device.decks import Decks, has_decks, read_decks
from device.language import N_
from device.session.memory import Memory
from device.session.setup import Setup
from device.settings.boards import BOARDS
from device.settings.model import Settings
from device.settings.reader import read_config
from device.store.store import Store

log = logging.getLogger(__name__)


class Options(NamedTuple):
    config: Path
    data: Path
    seed: int | None = None
    cards: str | None = None
    setup: Setup | None = None  # a game to start at once
    language: str | None = None
    phones: tuple[str, int] | None = None  # a host and a port to listen on at once


class Launch:
    def __init__(self, options: Options, post: Post, phones_post: Post | None = None) -> None:
        """A script gives the phones a queue of their own, to serve them between its lines."""
        self.options, self.post, self.phones_post = options, post, phones_post or post
        self.on_closing: list[Callable[[], None]] = []
        self.store = Store(options.data, lambda call: post(Answer(call)))
        self.store.on_news(post)
        self.memory = Memory(self.store.contents, self._keep, options.language)
        from_file, faults = read_config(options.config, self.memory.from_file)
        self.memory.take_file(from_file)
        folder = options.config.parent
        self._read_decks = cache(partial(read_decks, folder))
        if faults:
            post(_config_trouble(faults))
        if has_decks(folder) and (faults := self._read_decks(self.settings.language)[1]):
            post(Trouble(N_("Deck file"), "\f".join(map(str, faults))))

    @property
    def settings(self) -> Settings:
        return self.memory.settings

    @property
    def first_start(self) -> bool:
        """Whether nothing says yet that the parts are right."""
        from_file = self.memory.from_file
        named = from_file.driver != "auto" and from_file.board not in BOARDS
        return not (
            named or self.memory.tested or self.options.setup or self.store.contents.has_games
        )

    def decks(self, language: str) -> Decks:
        return self._read_decks(language)[0]

    def _keep(self, key: str, value: object) -> None:
        keep = self.store.set_private if key in ("phones", "seats") else self.store.set_note
        keep(key, value)

    def close(self) -> None:
        for close in self.on_closing:
            close()
        if fault := self.store.close():
            log.warning("The latest play was not saved. %s", fault)


def _config_trouble(faults: Sequence[Fault]) -> Trouble:
    """One `problem` for them all. The first is headed by its line, and the rest follow it."""
    first, *rest = faults
    if first.line is None:
        return Trouble(N_("Config file"), "\f".join(map(str, faults)))
    detail = "\f".join([first.text, *map(str, rest)])
    return Trouble(N_("Config line {line}"), "{detail}", {"line": first.line, "detail": detail})
