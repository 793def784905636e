"""A saved game, to and from what the store keeps. The names here are the stored format."""

from typing import Any

from device.games import GAMES, part
from device.games.forms import SHARED_FORMS, Form
from device.store.model import StoredGame, Unreadable
from device.table.saved import HouseRules, SavedGame, Setup, SharedTotal
from device.table.standings import gains_of, standings_of
from engine import IllegalMove
from engine.stored import begin, replay

Entry = dict[str, Any]  # a game in the words of `history --json`


def encode(saved: SavedGame) -> StoredGame:
    forms = {form.type: (kind, form) for kind, form in forms_of(saved.setup.game).items()}

    def written(fact: object) -> list[Any]:
        kind, form = forms[type(fact)]
        return [kind, form.write(fact)]

    pair, total = saved.shared or (None, None)
    body = {
        "started": saved.started,
        "setup": saved.setup.written(),
        "rules": saved.rules._asdict(),
        "checkpoint": saved.checkpoint,
        "moves": [*map(written, saved.game.moves)],
        "deals": [*map(written, saved.deals)],
        "given_up": saved.given_up,
        "pair": pair,
        "shared_total": total,
    }
    return StoredGame(saved.uid, body, entry_of(saved) if saved.game.over else None, saved.closed)


def decode(stored: StoredGame) -> SavedGame:
    """The store has checked its shape. This raises Unreadable if it breaks its game's rules."""
    body = stored.body
    setup, rules = Setup.read(body["setup"]), body["rules"]
    forms = forms_of(_known(setup.game))
    if unknown := {kind for kind, _ in (*body["moves"], *body["deals"])} - forms.keys():
        raise Unreadable(f"its game has no {min(unknown)}")
    try:
        game = begin(part(setup.game, "facts").ENGINE, setup.names, setup.first, setup.members)
        for kind, fields in body["moves"]:
            game = replay(game, forms[kind].read(fields))
    except IllegalMove as fault:
        raise Unreadable(str(fault)) from None
    timer_s, pair, total = rules["timer_s"], body["pair"], body["shared_total"]
    return SavedGame(
        stored.uid,
        body["started"],
        setup,
        HouseRules(float(rules["night_s"]), rules["clue_clock"], timer_s and float(timer_s)),
        game,
        tuple(forms[kind].read(fields) for kind, fields in body["deals"]),
        body["checkpoint"],
        body["given_up"],
        stored.closed,
        None if pair is None or total is None else SharedTotal(pair, total),
    )


def history_entry(stored: StoredGame) -> Entry:
    """All that history says of a game. Raises Unreadable."""
    entry = {**(stored.result or entry_of(decode(stored)))}
    entry.setdefault("members", {})  # format 1 has none
    entry["shared_total"] = part(_known(entry["game"]), "entry").shared_total(entry)
    return {"id": stored.number, "game": entry["game"], "started": stored.body["started"]} | entry


def entry_of(saved: SavedGame) -> Entry:
    """A history entry, less its id, date and total. These only ever gain fields."""
    game = saved.game
    names = {player.id: player.name for player in game.players}
    own = part(saved.setup.game, "entry")
    return {
        "game": saved.setup.game,
        "finished": game.over,
        "ended_early": game.ended_early,
        "cards": saved.setup.cards,
        "players": list(names.values()),
        "left": [player.name for player in game.players if not player.seated],
        "standings": standings_of(game),
        "winners": [player.name for player in game.winners()],
        "rounds": [
            own.round_entry(record, names)
            | {"gains": {names[id]: gain for id, gain in gains_of(record).items()}}
            for record in game.records
        ],
        "members": own.members_of(game),
    }


def forms_of(game: str) -> dict[str, Form]:
    own: dict[str, Form] = part(game, "facts").FORMS
    return SHARED_FORMS | own


def _known(game: str) -> str:
    if game not in GAMES:
        raise Unreadable(f"there is no game called {game!r}")
    return game
