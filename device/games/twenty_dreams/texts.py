"""20 Dreams' words. Each of a long text's messages is one page of three lines."""

from device.games.twenty_dreams.teams import line_up
from device.games.twenty_dreams.view import TellingView
from device.language import _
from device.panel.wording import pages
from device.session.view import View
from engine import Reason
from engine.twenty_dreams import Telling


def reasons() -> dict[Reason, str]:
    return {
        Reason.MATCHED: _("teller: 1 for each match, and 1 more"),
        Reason.UNMATCHED: _("teller: nobody matched"),
        Reason.MISSED: _("missed the emotion"),
    }


def preparation(seen: View[TellingView]) -> str:
    setup = seen.setup
    if setup.dealt:
        cards = pages(
            _("No cards needed. The box deals pictures and emotions."),
            _("The teller takes it to read the emotion in secret."),
            _("A teller who does not know the emotion may swap it, once."),
            _("Then stand it where everyone can see the pictures."),
        )
    else:
        cards = pages(
            _("Each side takes its own pack of 20 emotion cards."),
            _("Shuffle the 60 picture cards face down."),
            _("Shuffle the 20 white cards. Put one away unseen."),
        )
    teams = {
        "teams": _("A team tells its story together, and agrees on one guess."),
        "sentence-each": _("A team tells a sentence each, and agrees on one guess."),
    }
    return pages(
        line_up(setup.names, setup.members) if setup.members else "",
        "" if seen.scores.total is None else _("You all play together, for one shared total."),
        cards,
        teams.get(seen.details.sides, ""),
    )


def how_to_play() -> str:
    return pages(
        _("The teller makes up a dream from three pictures."),
        _("It must convey a secret emotion, and never name it."),
        _("Naming it is a forfeit: the turn is lost, and nobody scores."),
        _("The others each pick an emotion, and all show at once."),
        _("The teller scores 1 for each match, and 1 more."),
        _("A miss is a penalty. If all miss, the teller gets one too."),
        _("The top score wins; then the larger points pile."),
        _("Two sides play together, for one shared total."),
    )


def where_cards_go(telling: Telling) -> str:
    missed = len(telling.matched) < len(telling.guessers)
    return pages(
        _("Matching cards and the teller's own: on the teller's points pile.")
        if telling.matched
        else _("Nobody matched: the teller's own card goes in the penalty box."),
        _("Missed? Take it back. Your card of the true emotion: penalty box.") if missed else "",
        _("Retire the white card. The pictures go under their pile."),
    )
