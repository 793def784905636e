"""Seeded games with everything in them: fixes, changes of seat and team, and early ends."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from device.games import RULES
from device.session.setup import Setup
from engine import EndGame, IllegalMove, Join, Leave, Rename, Reseat, WhenIDream
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from tests.hands import NAMES


def random_table(kind, random, house_rules):
    rules = RULES[kind]
    size = random.choice(rules.table_sizes if house_rules else rules.engine.TABLE_SIZES)
    table = Setup(kind, NAMES[:size], random.randrange(size))
    house = rules.house_rules(table) if house_rules else ()
    return table.with_options(**{rule.id: random.choice(rule.values) for rule in house})


def random_game(kind, seed):
    """Yield the table, then the game after each move, until it is over."""
    random = Random(seed)
    table = random_table(kind, random, house_rules=seed % 7 in (2, 3))
    game = RULES[kind].begin(table)
    yield table
    while not game.over:
        with suppress(IllegalMove):
            game = game.play(_random_move(game, random))
            yield game


def _random_move(game, random):
    anyone = random.choice(game.players).id
    if random.random() < 0.06:
        name = f"P{random.randrange(8)}"
        return random.choice([Join(name, anyone), Leave(anyone), Rename(anyone, name)])
    if random.random() < 0.03:
        return Reseat(anyone, random.choice(game.players).id)
    if random.random() < 0.003:
        return EndGame()
    return (_dream_move if isinstance(game, WhenIDream) else _telling_move)(game, anyone, random)


def _dream_move(game, anyone, random):
    pile, role = random.choice(list(dream.Pile)), random.choice(list(dream.Role))
    if random.random() < 0.05:
        if not game.nights or random.random() < 0.2:
            return random.choice([dream.Skip(anyone), dream.ReplayNight(), dream.EndNight()])
        index = random.randrange(len(game.nights))
        night = game.nights[index]
        roles = night.roles and {**night.roles, random.choice(list(night.roles)): role}
        changes = {"yellow": random.randrange(9), "roles": roles, "fouls": (anyone,)}
        return dream.FixNight(index, replace(night, **changes))
    if not game.tonight:
        return dream.StartNight()
    return random.choice(
        {
            dream.Phase.GUESSES: [dream.Card(pile)] * 5 + [dream.LastGuess(pile)],
            dream.Phase.STORY: [dream.Retell(True), dream.Retell(False)],
            dream.Phase.COUNT: [dream.CheckCount(), dream.Recount(*random.sample(range(5), 3))],
            dream.Phase.FOULS: [dream.Blame(anyone)],
            dream.Phase.ROLES: [dream.ShowRole(id, role) for id in game.tonight.hidden_givers],
        }[game.tonight.phase]
    )


def _telling_move(game, anyone, random):
    some = tuple(player.id for player in game.players if random.random() < 0.3)
    if game.tellings and random.random() < 0.1:
        return twenty.FixTelling(random.randrange(len(game.tellings)), some, random.random() < 0.3)
    if random.random() < 0.1:
        return twenty.JoinTeam(f"M{random.randrange(12)}", anyone)
    if game.asking:
        return twenty.Match(anyone, random.random() < 0.5)
    if random.random() < 0.01:
        return twenty.FinishRound()
    return random.choice([twenty.Forfeit(), twenty.AskEach(), *[twenty.Reveal(some)] * 4])
