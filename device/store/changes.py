"""What the box asks the store to change, and the new revisions that come of it."""

from dataclasses import dataclass, field
from typing import Any

from device.store.archive import Archive
from device.store.documents import (
    IN_PLAY,
    NAME,
    NOTE,
    Document,
    Documents,
    notes_among,
    pack_game,
    pack_note,
)
from device.store.model import StoredGame


@dataclass
class Changes:
    """What waits to be written: only the latest state of each thing, so it stays small."""

    erase: bool = False  # before all the rest
    # By uid and whether it is finished, so that a draft does not displace its game. None: discard.
    games: dict[tuple[str, bool], StoredGame | None] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    notes: dict[str, Any] = field(default_factory=dict)
    private: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def add(self, later: "Changes") -> None:
        if later.erase:
            self.erase, self.games, self.deleted, self.private = True, {}, set(), {}
            self.notes = {key: value for key, value in self.notes.items() if key in KEPT_BY_ERASE}
        for key, game in later.games.items():
            self.games.pop(key, None)  # the last to be saved is the one in play
            self.games[key] = game
        self.deleted |= later.deleted
        self.notes |= later.notes
        self.private |= later.private


KEPT_BY_ERASE = ("settings", "chosen", "tested")  # the notes about the box itself


def revisions(archive: Archive, changes: Changes) -> Documents:
    """The documents to write. Once they are written, the same changes give nothing new."""
    return _Revisions(archive, changes).documents


class _Revisions:
    def __init__(self, archive: Archive, changes: Changes) -> None:
        self._archive = archive
        self.documents: Documents = {}
        self._highest = archive.highest_number()
        for number in changes.deleted:
            if game := archive.numbered(number):
                self._revise(Document(game.uid, number, deleted=True))
        for (uid, _), saved in changes.games.items():
            self._save(saved) if saved else self._discard(uid)
        for key, value in changes.notes.items():
            self._set_note(key, value)

    def _get(self, uid: str) -> Document | None:
        return self.documents.get(uid) or self._archive.get(uid)

    def _revise(self, new: Document) -> None:
        old = self._get(new.uid) or Document(new.uid)
        if new._replace(revision=old.revision) != old:
            self.documents[new.uid] = new._replace(revision=old.revision + 1)

    def _save(self, game: StoredGame) -> None:
        old = self._get(game.uid) or Document(game.uid)
        if old.deleted:
            return
        is_draft = old.finished and game.result is None
        if not is_draft:
            self._highest += old.number is None
            self._revise(pack_game(game)._replace(number=old.number or self._highest))
        in_play = {"uid": game.uid, "draft": game.body if is_draft else None}
        self._set_note(IN_PLAY, None if game.closed else in_play)

    def _discard(self, uid: str) -> None:
        """This is no deletion: another box may have played the same game to its end."""
        old, in_play = self._get(uid), self._get(NOTE + IN_PLAY)
        if old and old.is_game and not old.finished:
            is_last = old.number == self._highest
            self._highest -= is_last
            self._revise(Document(uid, None if is_last else old.number))
        if in_play and in_play.packed and in_play.value()["uid"] == uid:
            self._set_note(IN_PLAY, None)

    def _set_note(self, key: str, value: Any) -> None:
        if key == "names":
            before = notes_among(self._archive.notes()).get("names", ())
            for name in {*before} ^ {*value}:
                self._revise(pack_note(NAME + name, True if name in value else None))
        # An empty note is stored as none, so that a box with no choices takes a backup's.
        self._revise(pack_note(key, None if value in ({}, []) else value))
