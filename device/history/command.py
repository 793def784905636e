"""`dreamglass history`: tables to read, JSON for programs, CSV for spreadsheets."""

import io
import sys
from pathlib import Path

from device.common import places
from device.games import check_game
from device.history.entries import read_entries
from device.history.export import as_csv, as_json
from device.history.records import has_played
from device.history.tables import as_tables
from device.store.folder import FILE_NAME


def history(data: Path, form: str, game: str | None, player: str | None, rounds: bool) -> int:
    check_game(game)
    assert isinstance(sys.stdout, io.TextIOWrapper)
    entries = (
        entry
        for entry in read_entries(data / FILE_NAME, lambda line: print(line, file=sys.stderr))
        if game in (None, entry["game"]) and (player is None or has_played(entry, player))
    )
    if form == "json":
        sys.stdout.writelines(as_json(entries))
    elif form == "csv":
        sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.writelines(as_csv(entries))
    else:
        sys.stdout.reconfigure(errors="replace")
        lines = as_tables(entries, player, rounds)
        print(next(lines, None) or _nothing_yet(data, filtered=bool(game or player)))
        sys.stdout.writelines(f"{line}\n" for line in lines)
    return 0


def _nothing_yet(data: Path, filtered: bool) -> str:
    if filtered:
        return f"No games in {data} match."
    simulated = places.sim_data()
    if simulated != data and (simulated / FILE_NAME).exists():
        return f"No games yet in {data}. For the simulator's, add --data {simulated}"
    return f"No games yet in {data}."
