"""play_installed.py DREAMGLASS: play each game to its end with that installed command."""

import json
import subprocess
import sys
import tempfile
from itertools import product


def next_command(state):
    if state["screen"] == "night":
        return "wait 30"
    # CORRECT carries on from most screens; a role that is used up has no label.
    return "tap " + next(key for key in ("correct", "guess", "pass") if state["keys"][key])


def play(dreamglass, game, cards, folder):
    table = ["--game", game, "--cards", cards, "--players", "Ana,Ben,Zoë,Дима", "--seed", "1"]
    command = [dreamglass, "sim", "--script", "-", "--data", folder, *table]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:

        def send(line):
            print(line, file=box.stdin, flush=True)
            return json.loads(box.stdout.readline())

        state = json.loads(box.stdout.readline())
        for _ in range(2000):
            assert state["screen"] != "problem", state
            send(f"snap {folder}/panel.png")
            if state["winners"] and state["screen"] == "result":
                break
            state = send(next_command(state))
        else:
            sys.exit(f"{game} with cards from the {cards} never ends: {state}")
    assert box.returncode == 0
    print(f"{game}, cards from the {cards}: won by {', '.join(state['winners'])}")


for game, cards in product(("when-i-dream", "twenty-dreams"), ("table", "box")):
    with tempfile.TemporaryDirectory() as folder:
        play(sys.argv[1], game, cards, folder)
