"""`dreamglass history`: tables to read, JSON for programs, CSV for spreadsheets."""

import csv
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from device import places
from device.history.entry import Entry
from device.history.records import Record, Records
from device.history.words import describe_round, outcome
from device.session.saved import TITLES
from device.store.archive import read_entries
from device.store.database import FILE_NAME
from engine.names import name_key

_CSV_COLUMNS = ("id", "game", "started", "finished", "ended_early")
_FORMULA_STARTS = ("=", "+", "-", "@")


def history(data: Path, form: str, game: str | None, player: str | None, rounds: bool) -> int:
    assert isinstance(sys.stdout, io.TextIOWrapper)
    entries = (
        entry
        for entry in read_entries(data / FILE_NAME, lambda line: print(line, file=sys.stderr))
        if game in (None, entry["game"])
        and (player is None or name_key(player) in map(name_key, entry["players"]))
    )
    if form == "json":
        _print_json(entries)
    elif form == "csv":
        # Without the byte order mark, Excel reads accents in the local code page.
        sys.stdout.reconfigure(encoding="utf-8-sig", newline="")
        _print_csv(entries)
    else:
        sys.stdout.reconfigure(errors="replace")
        if not _print_tables(entries, player, rounds):
            print(_nothing_yet(data, filtered=bool(game or player)))
    return 0


def _print_json(entries: Iterable[Entry]) -> None:
    opening = "["
    for entry in entries:
        print(opening, json.dumps(entry), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_csv(entries: Iterable[Entry]) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow((*_CSV_COLUMNS, "player", "score", "penalties", "winner", "left"))
    for entry in entries:
        for row in entry["standings"]:
            name = _printable(row["name"])
            cells = (
                *(entry[column] for column in _CSV_COLUMNS),
                f"'{name}" if name.startswith(_FORMULA_STARTS) else name,
                row["score"],
                row["penalties"],
                row["name"] in entry["winners"],
                row["name"] in entry["left"],
            )
            writer.writerow(str(c).lower() if isinstance(c, bool) else c for c in cells)


def _print_tables(entries: Iterable[Entry], player: str | None, rounds: bool) -> bool:
    """Returns whether there was anything to print."""
    records, printed = Records(), False
    for entry in entries:
        records.add(entry)
        _print_game(entry, rounds)
        printed = True
    ranked = [r for r in records.ranked() if player is None or name_key(r.name) == name_key(player)]
    if ranked:
        print("Records")
        bests = (f"Best {title}" for title in TITLES.values())
        heading = ("Player", "Games", "Wins", *bests, "Best as dreamer", "Best as teller")
        _print_table(heading, map(_record_row, ranked))
    return printed


def _print_game(entry: Entry, rounds: bool) -> None:
    when = _printable(entry["started"] or "")[:16].replace("T", " ") or "date unknown"
    print(
        ", ".join(
            filter(None, (f"Game {entry['id']}: {TITLES[entry['game']]}", when, outcome(entry)))
        )
    )
    marks = dict.fromkeys(entry["left"], "left") | dict.fromkeys(entry["winners"], "winner")
    _print_table(
        ("Player", "Score", "Penalties", ""),
        [
            (r["name"], r["score"], r["penalties"], marks.get(r["name"], ""))
            for r in entry["standings"]
        ],
    )
    for number, round in enumerate(entry["rounds"] if rounds else (), 1):
        print(" ", describe_round(number, round, _printable).replace("\n", ". "))
    print()


def _record_row(record: Record) -> tuple[object, ...]:
    bests = (*map(record.best_score.get, TITLES), record.best_night, record.best_teller)
    return record.name, record.games, record.wins, *("-" if b is None else b for b in bests)


def _print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is flush left, and the others flush right."""
    table = [[_printable(str(cell)) for cell in row] for row in (heading, *rows)]
    widths = [max(map(_cell_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        pads = [" " * (width - _cell_width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = (pad + cell for pad, cell in zip(pads[1:], row[1:], strict=True))
        print("  ".join(("", row[0] + pads[0], *rest)).rstrip())


def _cell_width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _printable(text: str) -> str:
    """The box accepts no control codes in a name, but a file can come from anywhere."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def _nothing_yet(data: Path, filtered: bool) -> str:
    if filtered:
        return f"No games in {data} match."
    simulated = places.sim_data()
    if simulated != data and (simulated / FILE_NAME).exists():
        return f"No games yet in {data}. For the simulator's, add --data {simulated}"
    return f"No games yet in {data}."
