"""Choosing a language, and what stays the same whichever it is."""

import subprocess
import sys
from pathlib import Path

import pytest

from device.decks import own_decks
from tests.hands import DREAM, TWENTY

SEATS = [f"Seat {number}" for number in range(1, 5)]


def test_the_config_and_the_settings_choose_the_language(switch_on):
    english = switch_on().choose("settings").text
    box = switch_on(config="language: fr_CA").choose("settings")
    french = box.text
    assert box.choose("language", "de").point_at("night").text not in (english, french)
    assert box.choose("language", "en").restart().choose("settings").text == english


@pytest.mark.parametrize("game", [DREAM, TWENTY])
def test_a_game_resumes_in_another_language_with_its_own_deck_and_history(switch_on, game):
    def play(then):
        box = switch_on(game, SEATS, cards="box", config="language: de\nwhen_i_dream: {night: 5}")
        box.go_to("peek").config.write_text(f"language: {then}\nwhen_i_dream: {{night: 5}}")
        box.restart()
        while not box.winners:
            box.tap("correct")
        (entry,) = box.history()
        return box.go_to("result").says, entry | {"started": None}

    (german, history), (spanish, same_history) = play("de"), play("es")
    assert history == same_history and history["players"] == SEATS
    assert german != spanish and "Seat" not in german + spanish
    decks, last = own_decks("de"), history["rounds"][-1]
    dealt = last["emotion"] if game == TWENTY else last["words"][0]["word"]
    assert dealt in (*decks.emotions, *(word.text for word in decks.words))


def test_the_engines_refusals_are_translated(switch_on):
    box = switch_on(DREAM, language="it").menu("players", "leave")
    assert box.screen == "refused" and "4" in box.says and "At least" not in box.says


def test_an_english_box_opens_no_other_languages_catalogue_or_deck(tmp_path):
    program = """
import sys
from device.cli import main
sys.addaudithook(lambda event, args: event == "open" and print(args[0], file=sys.stderr))
main([*"sim --script - --cards box --game when-i-dream --players A,B,C,D".split(), *sys.argv[1:]])
"""
    command = [sys.executable, "-c", program, "--data", tmp_path]
    root = Path(__file__).parents[2]
    script = "tap correct\n" * 8  # as far as the first word
    run = subprocess.run(command, input=script, capture_output=True, text=True, cwd=root)
    opened = [Path(line) for line in run.stderr.splitlines() if line.endswith((".txt", ".mo"))]
    files = {f"{p.parent.name}/{p.name}" for p in opened if p.parent.parent.name == "language"}
    assert {file for file in files if not file.endswith("about.txt")} == {
        f"en/{deck}.txt"
        for deck in ("words", "emotions", "pictures", "easy-words", "easy-emotions")
    }
