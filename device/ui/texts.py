"""The longer texts. A newline starts a line; a form feed starts a page of three lines."""

from device.session.saved import WHEN_I_DREAM, Table, is_unnamed

_HOLDS = "Hold PASS: undo.\nHold GUESS: pause,\nmenu and help."

MASK = (
    "You may always pass.\n{reminder}\nNo cheering!\f"
    "Illegal clue? Press\nPASS and CORRECT\ntogether.\f"
    f"{_HOLDS}"
)
MASK_AFTER_THE_BELL = "Or just look away. The night is over, but its words will show."

_PREPARE_DREAM = (
    "Shuffle, turn and flip the dream cards. Lay them in the bed.\f"
    "The headboard hides one of the top card's two words.\f"
    "Take out any subjects that the table does not want.\f"
    "Leave room for a yellow pile and a blue pile."
)
_PREPARE_DREAM_DEALT = (
    "No cards needed. The dreamer shuts their eyes or wears a scarf.\f"
    "Stand the box where all the givers can see it.\f"
    "First it goes round, to show each giver a secret role."
)
_PREPARE_TELLINGS = (
    "Each side takes its own pack of 20 emotion cards.\f"
    "Shuffle the 60 picture cards face down.\f"
    "Shuffle the 20 white cards. Put one away unseen."
)
_PREPARE_TELLINGS_DEALT = (
    "No cards needed. The box deals pictures and emotions.\f"
    "The teller takes it to read the emotion in secret.\f"
    "Then stand it where everyone can see the pictures."
)
_TEAMS = {
    "teams": "\fA team tells its story together, and agrees on one guess.",
    "sentence-each": "\fA team tells a sentence each, and agrees on one guess.",
}

_HELP_DREAM = (
    "The dreamer is masked and guesses words from one-word clues.\f"
    "Clues go round from the dreamer's left. You may pass.\f"
    "Right guess: yellow.\nWrong or passed: blue.\nNever say which!\f"
    "Fairies help, and score yellow. Boogeymen mislead for blue.\f"
    "Sandmen want level piles: then they score yellow + 2.\f"
    "The dreamer scores yellow, + 2 for a story with them all.\f"
    "A clue made from the word, or like it in sound, costs 1 point.\f"
    "So does a translation. Press PASS and CORRECT together.\f"
    "All dream once. The top score wins; then fewer penalties.\f"
)
_HELP_TELLINGS = (
    "The teller makes up a dream from three pictures.\f"
    "It must convey a secret emotion, and never name it.\f"
    "The others each pick an emotion, and all show at once.\f"
    "The teller scores 1 for each match, and 1 more.\f"
    "A miss is a penalty. If all miss, the teller gets one too.\f"
    "The top score wins. Two sides play for one shared total.\f"
)


def prepare(table: Table) -> str:
    if table.game == WHEN_I_DREAM:
        text = _PREPARE_DREAM_DEALT if table.cards == "box" else _PREPARE_DREAM
    else:
        text = _PREPARE_TELLINGS_DEALT if table.cards == "box" else _PREPARE_TELLINGS
    if all(map(is_unnamed, table.names)):
        text = f"Count off to the left:\n{table.names[0]}, {table.names[1]},\nand so on.\f{text}"
    return f"{text}{_TEAMS.get(table.sides, '')}\f{_HOLDS}"


def how_to_play(game: str) -> str:
    return (_HELP_DREAM if game == WHEN_I_DREAM else _HELP_TELLINGS) + _HOLDS
