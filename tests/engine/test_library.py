"""What a program may rely on: games are values, and a refusal says why in a form it can use."""

import copy
import pickle
import re
from dataclasses import asdict, replace
from functools import reduce
from pathlib import Path
from string import Formatter

import pytest

import engine
from engine import Game, IllegalMove, Join, Leave, Rename, Reseat, TwentyDreams, WhenIDream, stored
from engine import twenty_dreams as twenty
from engine import when_i_dream as dream
from engine.errors import SENTENCES
from engine.when_i_dream import Pile, Role
from tests.hands import NAMES


def play(game, *moves):
    return reduce(Game.play, moves, game)


ROLES = {1: Role.FAIRY, 2: Role.SANDMAN, 3: Role.SANDMAN}
FOUR, FIVE = WhenIDream.new(NAMES[:4]), WhenIDream.new(NAMES[:5])
NIGHT = FOUR.play(dream.StartNight(ROLES))
STORY = NIGHT.play(dream.EndNight())
COUNT = play(FOUR, dream.StartNight(), dream.EndNight(), dream.Retell(True))
SCORED = STORY.play(dream.Retell(True))
SIDES = TwentyDreams.new(NAMES[:4])
TEAMS = TwentyDreams.new(["A", "B", "C", "D"], members=[["Ana", "Ben"], ["Cy"], ["Di"], []])


def fix(**changes):
    return dream.FixNight(0, replace(SCORED.nights[0], **changes))


def code_of(refused, *args, **kwargs):
    with pytest.raises(IllegalMove) as caught:
        refused(*args, **kwargs)
    return caught.value.code


@pytest.mark.parametrize("holder", [SCORED.nights[0], NIGHT.tonight, NIGHT.last_move])
def test_roles_cannot_be_changed(holder):
    with pytest.raises(TypeError):
        holder.roles[1] = Role.SANDMAN
    assert holder.roles == ROLES and repr(holder.roles) == repr(ROLES)


def test_a_callers_later_changes_do_not_reach_a_game():
    roles = dict(ROLES)
    games = FOUR.play(dream.StartNight(roles)), SCORED.play(fix(roles=roles))
    before = repr(games), hash(games)
    roles.clear()
    assert (repr(games), hash(games)) == before


def test_a_game_of_any_length_is_copied_pickled_compared_and_printed():
    game = play(SCORED, *[Rename(0, "Al"), Rename(0, "Bo")] * 1000)
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin, hash(twin), repr(twin)) == (game, hash(game), repr(game))
        assert (twin.moves, twin.undo()) == (game.moves, game.undo())
    assert replace(game).moves == game.moves
    assert asdict(game)["nights"][0]["roles"] == ROLES


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (FOUR, None),
        (FOUR, dream.StartNight),
        (FOUR, dream.StartNight([1, 2, 3])),
        (FOUR, dream.StartNight({**ROLES, 1: []})),
        (FOUR, Join(None, 0)),
        (FOUR, Rename(0, b"Al")),
        (FOUR, Reseat(0, "2")),
        (FOUR, dream.Skip(10**5000)),
        (FIVE, Leave(True)),
        (FIVE, Leave(1.5)),
        (NIGHT, dream.Card("green")),
        (NIGHT, dream.Card(Pile.BLUE, 7)),
        (NIGHT, dream.LastGuess(False)),
        (STORY, dream.Retell("no")),
        (STORY, dream.Retell(None)),
        (COUNT, dream.Recount("1", 0, 0)),
        (COUNT, dream.Recount(1.5, 0, 0)),
        (SCORED, dream.FixNight(0, None)),
        (SCORED, fix(retold="no")),
        (SCORED, fix(words=["owl"])),
        (SCORED, fix(roles=None)),
        (SCORED, fix(fouls=[1])),
        (SCORED, fix(words=(("owl",),))),
        (STORY, dream.Retell(1)),
        (SIDES, twenty.Reveal([1])),
        (SIDES, twenty.Reveal((True, False))),
        (SIDES, twenty.Reveal(None)),
        (SIDES, twenty.Reveal(1)),
        (SIDES, twenty.Reveal("")),
        (SIDES, twenty.Reveal({1: True, 2: False})),
        (SIDES, twenty.Reveal((), "joy")),
        (SIDES, twenty.Forfeit(twenty.Drawn("joy", "key"))),
        (SIDES.play(twenty.AskEach()), twenty.Match(1, "no")),
        (SIDES, twenty.JoinTeam(["Al"], 0)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_ill_typed_move_is_illegal(game, move):
    assert re.match("wrong-type|not-a-move|no-such-player", code_of(game.play, move))


@pytest.mark.parametrize(
    "args",
    [("Abel",), (None,), ([1, 2, 3, 4],), (NAMES[:4], "0"), (NAMES[:2], 0, ["Al", "Bo"])],
)
def test_an_ill_typed_table_is_illegal(args):
    assert code_of(TwentyDreams.new, *args) == "wrong-type"


def test_an_ill_typed_move_is_told_what_to_pass():
    with pytest.raises(IllegalMove, match=r"^Card\.pile cannot be 'yellow': it takes Pile\.$"):
        NIGHT.play(dream.Card("yellow"))


def test_a_refusal_carries_its_code_values_and_template_even_through_a_pickle():
    with pytest.raises(IllegalMove) as caught:
        FOUR.play(dream.StartNight(dict.fromkeys(ROLES, Role.SANDMAN)))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.values) == ("too-many-sandman-cards", {"players": 4, "n": 2})
    assert str(error) == error.template[1].format_map(error.values)
    assert str(error) == "A table of 4 has only 2 Sandman cards."


def test_a_program_may_raise_its_own():
    error = IllegalMove("No {way}.")
    assert (str(error), error.code, error.template.format()) == ("No {way}.", "other", "No {way}.")


def test_the_codes_that_the_engine_uses_are_those_with_a_sentence():
    files = [p for p in Path(engine.__file__).parent.glob("*.py") if p.name != "errors.py"]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    used = set(re.findall(r'[( ]"([a-z]+(?:-[a-z]+)+)"[,)]', source))
    used |= {f"waiting-for-{phase}" for phase in dream.Phase}
    used |= {f"too-many-{role}-cards" for role in Role}
    assert used == set(SENTENCES)


def test_a_singular_and_its_plural_take_the_same_values():
    for pair in (each for each in SENTENCES.values() if isinstance(each, tuple)):
        one, many = ({name for _, name, *_ in Formatter().parse(text)} for text in pair)
        assert one == many and "n" in one


UNSEEN = ["\u200b", "\u200d", "\u2060", "\ufeff", "\u00ad", "\ufe0f", "\u034f", "\u3164", "\u2800"]


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_names_that_differ_by_nothing_visible_are_one_player(unseen):
    twin = f"A{unseen}na"
    assert code_of(TwentyDreams.new, ["Ana", twin]) == "name-taken"
    assert code_of(FOUR.play, Join(twin, 0)) == code_of(FOUR.play, Rename(1, twin)) == "name-taken"
    assert code_of(FOUR.play, Rename(1, unseen)) == "name-empty"
    gone = FIVE.play(Leave(0))
    back = gone.play(Join(twin, 4))
    assert set(back.players) == set(FIVE.players)
    assert stored.replay(gone, back.last_move) == back


def test_a_kind_of_space_makes_no_new_name_but_a_flag_does():
    assert code_of(TwentyDreams.new, ["Jo Ann", "Jo\u00a0Ann"]) == "name-taken"
    flags = [
        "\U0001f3f4" + "".join(chr(0xE0000 + ord(tag)) for tag in f"gb{land}\x7f")
        for land in ("eng", "sct")
    ]
    assert len(TwentyDreams.new(flags).players) == 2


def test_a_stored_game_keeps_apart_the_players_that_it_had_apart():
    game = stored.begin(WhenIDream, ["Ana", "Ana\u200b", "Cy", "\u3164", "Eve"])
    for move in (Leave(2), Join("C\u200by", 0), Rename(4, "\u200bAna")):
        game = stored.replay(game, move)
    assert [player.id for player in game.seated] == [0, 5, 1, 3, 4]
    assert game.play(dream.StartNight()).tonight.givers == (5, 1, 3, 4)


TWINS = [
    ("O'Neil", "O\u2019Neil"),
    ("O'Neil", "o\u02bcneil"),
    ("O\u00b4Neil", "O`Neil"),
    ("Jo-Ann", "Jo\u2013Ann"),
    ("Jo\u2011Ann", "JO\u2014ANN"),
    ("Jo Ann", "Jo\u202f Ann"),
    ("Zo\u00eb d'Or", "Zoe\u0308 d\u2019Or"),
]


@pytest.mark.parametrize(("name", "twin"), TWINS, ids=ascii)
def test_a_keyboards_choice_of_apostrophe_dash_or_space_makes_no_new_person(name, twin):
    assert code_of(TwentyDreams.new, [name, twin]) == "name-taken"
    assert code_of(TwentyDreams.new, ["A", "B"], members=[[name], [twin]]) == "already-in-a-team"
    five = FIVE.play(Rename(0, name))
    assert code_of(five.play, Join(twin, 1)) == code_of(five.play, Rename(1, twin)) == "name-taken"
    assert set(play(five, Leave(0), Join(twin, 4)).players) == set(five.players)
    assert code_of(SIDES.play(Rename(0, name)).play, twenty.JoinTeam(twin, 1)) == "name-taken"
    teams = TEAMS.play(twenty.JoinTeam(name, 3))
    assert code_of(teams.play, twenty.JoinTeam(twin, 1)) == "already-in-a-team"
    moved = play(teams, Leave(3), twenty.JoinTeam(twin, 1))
    assert (moved.members_of(3), moved.members_of(1)) == ((), ("Cy", name))
    assert stored.replay(moved.undo(), moved.last_move) == moved


def test_an_accent_or_a_dash_for_a_space_does_make_a_new_person():
    assert len(TwentyDreams.new(["Zoe", "Zo\u00eb", "Jo-Ann", "Jo Ann", "JoAnn"]).players) == 5


def test_a_stored_game_with_both_apostrophes_loads_and_plays_on():
    straight, curly = "O'Neil", "O\u2019Neil"
    sides = stored.begin(TwentyDreams, [straight, curly]).play(twenty.Reveal((1,)))
    assert [row.player.name for row in sides.standings()] == [straight, curly]
    teams = stored.begin(TwentyDreams, ["A", "B", "Jo-Ann"], members=[[straight], [curly], []])
    teams = stored.replay(teams, twenty.JoinTeam("Jo\u2013Ann", 0))
    assert (teams.members_of(0), teams.members_of(1)) == ((straight, "Jo\u2013Ann"), (curly,))


def test_an_endless_name_is_refused_in_a_short_sentence():
    with pytest.raises(IllegalMove, match=r"^.{,100}$"):
        FOUR.play(Join("a" + "\u0301\u0323" * 250_000, 0))


@pytest.mark.parametrize(
    ("game", "move", "code"),
    [
        (FOUR, Reseat(1, 1), "beside-oneself"),
        (FIVE.play(Leave(1)), Reseat(1, 2), "has-left"),
        (FIVE.play(Leave(1)), Reseat(2, 1), "has-left"),
        (NIGHT, Reseat(1, 2), "night-in-progress"),
        (SIDES.play(twenty.AskEach()), Reseat(1, 2), "guessers-to-answer"),
        (TEAMS, twenty.JoinTeam(" ANA", 1), "already-in-a-team"),
        (TEAMS.play(Leave(1)), twenty.JoinTeam("Eve", 1), "has-left"),
        (TEAMS.play(engine.EndGame()), twenty.JoinTeam("Eve", 1), "game-over"),
        (SIDES, twenty.JoinTeam("Ben", 0), "name-taken"),
    ],
)
def test_seats_and_teams_that_cannot_be(game, move, code):
    assert code_of(game.play, move) == code


def test_a_latecomer_joins_a_team_even_while_the_cards_are_up():
    game = play(TEAMS, Reseat(0, 2), twenty.AskEach(), twenty.JoinTeam("Eve", 0))
    assert (game.members_of(0), game.members_of(3)) == (("Ana", "Ben", "Eve"), ())
    assert game.unasked == game.undo().unasked


def test_someone_whose_team_has_left_may_join_another():
    game = play(TEAMS, Leave(0), twenty.JoinTeam("Ben", 1))
    assert (game.members_of(0), game.members_of(1)) == (("Ana",), ("Cy", "Ben"))


def test_teams_hold_24_people_and_are_given_side_by_side():
    people = [f"P{number}" for number in range(24)]
    full = TwentyDreams.new(["A", "B"], members=[people[:12], people[12:]])
    assert code_of(full.play, twenty.JoinTeam("Eve", 0)) == "teams-full"
    assert code_of(TwentyDreams.new, ["A", "B"], members=[people]) == "members-not-by-side"
    assert code_of(TwentyDreams.new, ["A", "B"], members=[["Al"], ["al"]]) == "already-in-a-team"
