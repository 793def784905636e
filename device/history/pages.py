"""Past games and players' records, on the panel."""

from datetime import datetime
from functools import partial

from device.games import part
from device.games.stored import Entry, decode
from device.history.records import Record
from device.history.shelf import read_recent, read_records
from device.language import _, ngettext
from device.panel.box import Box
from device.panel.game import GamePage
from device.panel.page import Action, Face, Page
from device.panel.start import reopen
from device.panel.widgets import Item, Menu, Notice, Pager, Problem, confirm, refuse
from device.panel.wording import listed, name
from device.render.paging import page_count
from device.render.screen import Prose, Row, Rows, Screen
from device.store.model import Contents, StoredGame, Unreadable
from device.store.store import Store
from device.table.table import Past, Table


class History:
    def __init__(self, box: Box, store: Store, table: Table) -> None:
        self._box, self._store, self._table = box, store, table

    def open(self) -> None:
        box = self._box
        waiting = self._wait()

        def show(found: tuple[list[Entry], list[str]]) -> None:
            recent, faults = found
            if box.pages[-1] is not waiting:
                return
            empty = Notice(box, "history", _("History"), _("No games yet."))
            box.swap(self._index(recent) if recent else empty)
            if faults:
                box.open(Problem(box, _("History"), faults[0]))

        self._store.read(partial(read_recent, self._store.path), show)

    def _wait(self) -> Page:
        waiting = Notice(self._box, "history", _("History"), _("Reading..."))
        self._box.open(waiting)
        return waiting

    def _page_of(self, game: str) -> GamePage:
        return self._box.services.page_of(game)(self._box)

    def _index(self, recent: list[Entry]) -> Menu:
        items = [
            Item("games", _("Recent games"), partial(self._open_games, recent)),
            Item("records", _("Players' records"), self._read_records),
            Item("back", _("Done"), self._box.close),
        ]
        return Menu(self._box, "history", _("History"), items)

    def _open_games(self, entries: list[Entry]) -> None:
        items = [
            Item(str(e["id"]), _outcome(e), partial(self._open_game, e), _when(e), icon)
            for e in entries
            for icon in [self._box.services.page_of(e["game"]).ICON]
        ]
        self._box.open(Menu(self._box, "history-games", _("Recent games"), items))

    def _open_game(self, entry: Entry) -> None:
        box, title = self._box, _("Game {number}", number=entry["id"])
        rounds = Rounds(self._page_of(entry["game"]), title, entry)
        left = Action(_("Rounds"), partial(box.open, rounds)) if entry["rounds"] else None
        rows = _game_rows(entry, box.services.games[entry["game"]])
        notice = Notice(box, "history-game", title, rows, left=left, cast=entry["players"])
        box.open(_Changeable(notice, Action(_("Menu"), partial(self._open_changes, entry, title))))

    def _open_changes(self, entry: Entry, title: str) -> None:
        box = self._box
        question = _("Delete game {number}?", number=entry["id"])
        text = _("It goes from history and the records for good.")
        delete = partial(confirm, box, question, text, partial(self._delete, entry["id"]))
        items = [Item("delete", _("Delete it"), delete)]
        if entry["finished"]:
            items.insert(
                0, Item("reopen", _("Reopen it to fix"), partial(self._reopen, entry["id"]))
            )
        box.open(Menu(box, "history-menu", title, items))

    def _reopen(self, id: int) -> None:
        box, waiting = self._box, self._wait()

        def show(stored: StoredGame | None, past: Contents) -> None:
            if box.pages[-1] is not waiting:
                return
            try:
                saved = decode(stored) if stored else None
            except Unreadable:
                saved = None
            if saved:
                self._remember(past)
                reopen(box, saved)
            else:
                box.close()
                refuse(box, _("That game's moves cannot be read."))

        self._store.load(id, show)

    def _delete(self, id: int) -> None:
        self._store.delete(id, lambda saved: self._remember(self._store.contents))
        self._box.close_to(self._box.pages[0])
        self.open()
        self._box.say(_("Game {number} is deleted", number=id))

    def _remember(self, past: Contents) -> None:
        self._table.take_late(Past(past.recent_words, past.best_totals), {})

    def _read_records(self) -> None:
        waiting = self._wait()

        def show(found: tuple[list[Record], list[str]]) -> None:
            if self._box.pages[-1] is waiting:
                self._box.close()
                self._open_records(found[0])

        self._store.read(partial(read_records, self._store.path), show)

    def _open_records(self, records: list[Record]) -> None:
        box, cast = self._box, [record.name for record in records]
        if not records:
            text = _("None yet. Finish a game with names, not seats.")
            box.open(Notice(box, "history-records", _("Records"), text))
            return

        def open_record(record: Record) -> None:
            facts = [(_("Games"), record.games), (_("Wins"), record.wins)]
            for game, score in record.best_score.items():
                facts.append((_("Best {game}", game=box.services.games[game]), score))
            facts += [(_(part(game, "entry").FEAT), n) for game, n in record.feats.items()]
            rows = Rows(tuple(Row(label, str(value)) for label, value in facts))
            box.open(Notice(box, "history-record", name(record.name), rows, cast=cast))

        items = [
            Item(
                r.name,
                name(r.name),
                partial(open_record, r),
                ngettext("{n} win", "{n} wins", r.wins),
            )
            for r in records
        ]
        box.open(Menu(box, "history-records", _("Records"), items, cast=cast))


class _Changeable(Page):
    def __init__(self, notice: Notice, menu: Action) -> None:
        self._notice, self._menu = notice, menu

    def face(self) -> Face:
        face = self._notice.face()
        screen = face.screen._replace(hint=_("Hold GUESS\nto change"))
        return face._replace(screen=screen, hold_guess=self._menu)


class Rounds(Page):
    def __init__(self, game_page: GamePage, title: str, entry: Entry) -> None:
        self._game_page, self._title, self._entry = game_page, title, entry
        self._pager = Pager()

    def face(self) -> Face:
        game_page, pages = self._game_page, []
        for number, round in enumerate(self._entry["rounds"], 1):
            gains = ", ".join(f"{name(who)} {gain:+}" for who, gain in round["gains"].items())
            text = Prose(f"{game_page.past_round(number, round)}\n{gains}".strip())
            pages += [(round, text.at_page(page)) for page in range(page_count(text))]
        more = self._pager.more(len(pages))
        round, body = pages[self._pager.page]
        screen = Screen("history-rounds", self._title, body, cast=tuple(self._entry["players"]))
        back = game_page.box.back
        return Face(
            screen, (game_page.round_words(round), more, back._replace(label=_("OK"))), back
        )


def _outcome(entry: Entry) -> str:
    winners = [who for side in entry["winners"] for who in entry["members"].get(side) or [side]]
    if not winners:
        return _("No winner") if entry["finished"] else _("Unfinished")
    if entry["shared_total"] is not None:
        return _("Together: {total}", total=entry["shared_total"])
    if len(winners) > 2:
        return name(", ".join(winners))  # shortened as one, which keeps the first names whole
    return listed(winners)


def _game_rows(entry: Entry, title: str) -> Rows:
    rows = []
    if entry["shared_total"] is not None:
        rows.append(Row(_("Together"), total=str(entry["shared_total"]), icon="crown"))
    for row in entry["standings"]:
        side = row["name"]
        crown = "crown" if side in entry["winners"] and entry["shared_total"] is None else None
        rows.append(
            Row(name(side), _("left") if side in entry["left"] else "", str(row["score"]), crown)
        )
        rows += [Row(f"- {name(who)}") for who in entry["members"].get(side, ())]
    rows.append(Row(title))
    if not entry["finished"] or entry["ended_early"]:
        rows.append(Row(_("Ended early") if entry["finished"] else _("Unfinished")))
    return Rows(tuple(rows))


def _when(entry: Entry) -> str:
    try:
        started = datetime.fromisoformat(entry["started"] or "")
    except ValueError:
        return f"#{entry['id']}"
    # Translators: the twelve months, in up to four letters each, with spaces between.
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month}", day=started.day, month=months[started.month - 1])
