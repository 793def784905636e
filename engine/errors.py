"""The engine's one exception, and every sentence that it can carry."""

from collections.abc import Mapping
from types import MappingProxyType

Template = str | tuple[str, str]


class IllegalMove(ValueError):
    """The rules or the cards do not allow this. The message says why, in the players' words.

    `code` names the reason, for a program. The message is `template` filled with `values`.
    """

    code: str = "other"
    values: Mapping[str, object] = MappingProxyType({})

    @property
    def template(self) -> Template:
        """The English with its `{values}` unfilled: a singular and a plural if it counts `n`."""
        return SENTENCES.get(self.code) or str(self).replace("{", "{{").replace("}", "}}")


def refusal(code: str, /, **values: object) -> IllegalMove:
    template = SENTENCES[code]
    if isinstance(template, tuple):
        template = template[0] if values["n"] == 1 else template[1]
    error = IllegalMove(template.format_map(values))
    error.code, error.values = code, values
    return error


def refuse_unless(allowed: object, code: str, /, **values: object) -> None:
    if not allowed:
        raise refusal(code, **values)


def N_(sentence: str) -> str:
    """Mark a sentence for translators."""
    return sentence


def Nn_(one: str, many: str) -> tuple[str, str]:
    """Mark a singular and its plural for translators."""
    return one, many


SENTENCES: dict[str, Template] = {
    # Names
    "name-empty": N_("A name cannot be empty."),
    "name-has-control": N_("The name {name} has a control character in it."),
    "name-too-long": Nn_(
        'The name "{name}" is longer than {n} character.',
        'The name "{name}" is longer than {n} characters.',
    ),
    "name-taken": N_('Two players cannot both be called "{name}".'),
    # The table
    "table-size": N_("This game needs {fewest} to {most} players, not {given}."),
    "table-full": N_("The table is full at {most}."),
    "too-few-would-stay": N_("At least {fewest} must stay at the table."),
    "already-left": N_("{name} has already left."),
    "has-left": N_("{name} has left."),
    "beside-oneself": N_("{name} must sit next to someone else."),
    "nothing-to-undo": N_("There is nothing to undo."),
    "game-over": N_("The game is over."),
    # When I Dream
    "no-night-started": N_("Not now: no night has started."),
    "waiting-for-guesses": N_("Not now: the night is waiting for its guesses."),
    "waiting-for-story": N_("Not now: the night is waiting for its story."),
    "waiting-for-count": N_("Not now: the night is waiting for its count."),
    "waiting-for-fouls": N_("Not now: the night is waiting for its fouls."),
    "waiting-for-roles": N_("Not now: the night is waiting for its roles."),
    "night-in-progress": N_("The table changes between nights."),
    "no-night-to-come": N_("{name} has no night to come."),
    "foul-not-by-giver": N_("Only a giver can give an illegal clue."),
    "no-role-to-show": N_("That player has no role to show."),
    "too-many-fairy-cards": Nn_(
        "A table of {players} has only {n} Fairy card.",
        "A table of {players} has only {n} Fairy cards.",
    ),
    "too-many-boogeyman-cards": Nn_(
        "A table of {players} has only {n} Boogeyman card.",
        "A table of {players} has only {n} Boogeyman cards.",
    ),
    "too-many-sandman-cards": Nn_(
        "A table of {players} has only {n} Sandman card.",
        "A table of {players} has only {n} Sandman cards.",
    ),
    "pile-not-whole": N_("A pile holds a whole number of cards, from 0 up."),
    "too-many-cards": Nn_(
        "A night cannot use more than {n} card.", "A night cannot use more than {n} cards."
    ),
    # 20 Dreams
    "story-in-progress": N_("Not now: a story is being told."),
    "guessers-to-answer": N_("Not now: the guessers have not all answered."),
    "no-new-side": N_("No side is added in mid-game. A newcomer joins a team."),
    "no-card-to-show": N_("That side has no card to show."),
    "match-not-by-guesser": N_("Only a guesser can match."),
    "match-after-forfeit": N_("Nobody guesses after a forfeit."),
    "emotion-used-up": N_("That emotion would be drawn after it was used up."),
    "already-in-a-team": N_("{name} is already in a team."),
    "teams-full": Nn_(
        "The teams cannot hold more than {n} person.", "The teams cannot hold more than {n} people."
    ),
    # Only a mistake in a program causes these, so they are not translated.
    "not-a-move": "{given} is not a move.",
    "wrong-type": "{field} cannot be {given}: it takes {type}.",
    "no-such-player": "There is no player {given}.",
    "no-such-starter": "There is no player {given} to start.",
    "no-such-rounds": "This table can play from 1 to {n} rounds.",
    "no-such-night": "That night has not been played.",
    "no-such-telling": "That telling has not been played.",
    "no-role-cards": "There are no role cards for {given} players.",
    "roles-not-for-givers": "Each giver takes one role.",
    "no-roles-together": "A table that plays together has no roles.",
    "illegal-last-guess": "A last guess is right or wrong.",
    "fix-changes-table": "A fix cannot change who dreamed or who gave clues.",
    "matched-twice": "A side lays only one card.",
    "members-not-by-side": "Give one list of members for each of the {sides} sides, not {given}.",
}
