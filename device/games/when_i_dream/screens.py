"""When I Dream on the panel: how it fills in the screens that every game has."""

from functools import partial

from device.games.when_i_dream import fixing, morning, night, state, texts
from device.games.when_i_dream.subjects import subjects_items
from device.games.when_i_dream.view import NightView, marked
from device.language import _, ngettext
from device.panel import scores
from device.panel.game_page import GamePage
from device.panel.page import Binding
from device.panel.players import pick_player
from device.panel.screens import Question, Screens, SetupDraft, SetupScreens
from device.panel.ui import Ui
from device.panel.widgets import Item, confirm
from device.panel.wording import name, pages
from device.render.screen import Spotlight, named
from device.session.rules import Entry
from device.session.view import View
from engine import Move, Player
from engine import when_i_dream as moves
from engine.when_i_dream import Night, Pile


def _counts() -> dict[int, str]:
    return {2: _("2, playing together"), 3: _("3, playing together")}


def _option_items(ui: Ui, draft: SetupDraft) -> list[Item]:
    if draft.setup.dealt or "roles" not in state.cards(draft.setup):
        return subjects_items(ui, draft)
    dealt = draft.setup.cards == "roles"

    def switch() -> None:
        draft.setup = draft.setup._replace(cards="table" if dealt else "roles")

    return [Item("roles", _("Roles"), switch, _("box deals") if dealt else _("real ones"))]


def _role_picture(seen: View[NightView], role: str) -> Spotlight:
    return Spotlight(texts.role_name(role), texts.role_aim(role), flank=f"big-{role}")


def _seat_words(places: int) -> str:
    return ngettext("{n} left of the dreamer", "{n} left of the dreamer", places)


def _night_name(number: int, dreamer: str) -> str:
    return _("Night {number}: {name}", number=number, name=name(dreamer))


def _round_heading(seen: View[NightView]) -> tuple[str, str]:
    last = seen.scores.records[-1]
    # Translators: the two piles, as briefly as can be.
    piles = _("Yel {yellow} Blue {blue}", yellow=last.yellow, blue=last.blue)
    title = _("Night {number}", number=len(seen.scores.records))
    if seen.setup.dealt and seen.details.together:  # no `roles` or `count` has said so
        title = _("Mask off!")
    return title, scores.total_note(seen.scores) or piles


def _part_played(night: Night, player: int) -> str | None:
    return "dreamer" if player == night.dreamer else night.roles.get(player)


def _explanation(seen: View[NightView]) -> str:
    reasons = scores.reasons(seen, texts.reasons())
    if seen.setup.dealt and seen.details.together:  # no `roles` has offered the words
        words = (
            f"{named(word)}: {texts.pile_name(pile)}" if pile else named(word)
            for word, pile in seen.details.words
        )
        return pages(*reasons, "\n".join(words))
    if seen.setup.dealt:
        return pages(*reasons)
    kept = _("Penalties are already off the totals.") if seen.scores.records[-1].fouls else ""
    return pages(*reasons, kept, _("Used cards go under the deck, turned or flipped."))


def _past_round(number: int, night: Entry) -> str:
    piles = {"yellow": night["yellow"], "blue": night["blue"]}
    if night["retold"]:
        facts = _("Yellow {yellow}, blue {blue}, retold", **piles)
    else:
        facts = _("Yellow {yellow}, blue {blue}", **piles)
    return f"{_night_name(number, night['dreamer'])}\n{facts}"


def _round_words(ui: Ui, night: Entry) -> Binding | None:
    words = [(card["word"], card["pile"]) for card in night["words"]]
    counts = night["yellow"], night["blue"], len(night["fouls"])
    return (
        morning.words_key(ui, marked(words, dict(zip(Pile, counts, strict=True))))
        if words
        else None
    )


def _likely_items(page: GamePage, seen: View[NightView]) -> list[Item]:
    swap = partial(page.act_and_resume, "swap")
    return [Item("swap", _(seen.actions["swap"].label), swap)] if "swap" in seen.actions else []


def _drastic_items(page: GamePage, seen: View[NightView]) -> list[Item]:
    lost = _("This night's cards are dropped, and the roles dealt again.")
    replay = partial(page.act_and_resume, "replay-night")
    items = {
        "end-night": partial(page.act_and_resume, "end-night"),
        "replay-night": partial(confirm, page.ui, _("Replay night?"), lost, replay),
    }
    return [
        Item(id, _(seen.actions[id].label), do) for id, do in items.items() if id in seen.actions
    ]


def _player_items(page: GamePage, seen: View[NightView]) -> list[Item]:
    by_id = {player.id: player for player in seen.players}
    dreamers = [by_id[id] for id in seen.details.dreamers_to_come]

    def skip(player: Player) -> None:
        page.enter(moves.Skip(player.id), _("{name} skips", name=name(player.name)))

    def ask() -> None:
        page.ui.session.try_out(moves.Skip((dreamers or seen.seated)[0].id))
        pick_player(page.ui, "skip", _("Who skips?"), dreamers, skip)

    return [Item("skip", _("Skip one's night"), ask)]


def _undo_warning(move: Move) -> Question | None:
    if isinstance(move, moves.StartNight):
        return _("Undo the start?"), _("The night will start again, with a full glass.")
    return None


def _describe(move: Move, seen: View[NightView]) -> str:
    match move:
        case moves.Card(Pile.ILLEGAL):
            return _("illegal clue")
        case moves.LastGuess(None):
            return _("leaving the card")
        case moves.Card(pile) | moves.LastGuess(pile):
            return _("yellow card") if pile == Pile.YELLOW else _("blue card")
        case moves.Blame(player):
            return _("{name}'s penalty", name=name(seen.names[player]))
        case moves.ShowRole(player):
            return _("{name}'s role", name=name(seen.names[player]))
        case moves.Skip(player):
            return _("{name}'s skip", name=name(seen.names[player]))
        case moves.FixNight(index):
            return _("fix of night {number}", number=index + 1)
    return {
        moves.StartNight: _("the start"),
        moves.EndNight: _("ending the night"),
        moves.ReplayNight: _("the replay"),
        moves.Retell: _("the story answer"),
        moves.Recount: _("the recount"),
        moves.CheckCount: _("the count check"),
    }[type(move)]


SCREENS = Screens[NightView](
    icon="dreamer",
    faces=night.FACES | morning.FACES,
    title=night.title,
    how_to_play=texts.how_to_play,
    round_name=lambda number, night, seen: _night_name(number, seen.names[night.dreamer]),
    past_round=_past_round,
    setup=SetupScreens(_counts, option_items=_option_items),
    preparation=lambda seen: texts.preparation(seen.setup.cards, seen.details.together),
    secret_picture=_role_picture,
    seat_words=_seat_words,
    round_heading=_round_heading,
    part_played=_part_played,
    explanation=_explanation,
    won_tie=lambda score: _("{score}, fewer penalties", score=score),
    round_words=_round_words,
    likely_items=_likely_items,
    drastic_items=_drastic_items,
    player_items=_player_items,
    open_fix=fixing.open_night,
    describe=_describe,
    undo_warning=_undo_warning,
)
