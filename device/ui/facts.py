"""What a move is called when it is taken back. No phrase here gives a dealt secret away."""

from device.screen import named
from engine import EndGame, Game, Join, Leave, Rename
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from engine.game import Move

_PHRASES: dict[type[Move], str] = {
    EndGame: "ending the game",
    Rename: "the new name",
    dream.StartNight: "the start",
    dream.EndNight: "ending the night",
    dream.ReplayNight: "the replay",
    dream.Retell: "the story answer",
    dream.Recount: "the recount",
    dream.CheckCount: "the count check",
    twenty.Forfeit: "the forfeit",
    twenty.AskEach: "some matched",
    twenty.FinishRound: "ending the game",
}


def describe(move: Move, game: Game) -> str:
    def name(player: int) -> str:
        return named(game.player(player).name)

    match move:
        case dream.Card(dream.Pile.ILLEGAL):
            return "illegal clue"
        case dream.LastGuess(None):
            return "leaving the card"
        case dream.Card(pile) | dream.LastGuess(pile):
            return f"{pile} card"
        case dream.Blame(player):
            return f"{name(player)}'s penalty"
        case dream.ShowRole(player):
            return f"{name(player)}'s role"
        case dream.Skip(player):
            return f"{name(player)}'s skip"
        case dream.FixNight(index):
            return f"fix of night {index + 1}"
        case twenty.FixTelling(index):
            return f"fix of telling {index + 1}"
        case twenty.Reveal(matched):
            return "all matched" if matched else "nobody matched"
        case twenty.Match(player, matched):
            return f"{name(player)}'s {'match' if matched else 'miss'}"
        case Join(newcomer):
            return f"{named(newcomer)} joining"
        case Leave(player):
            return f"{name(player)} leaving"
    return _PHRASES[type(move)]
