"""What docs/architecture.md promises of the imports and of the games' folders."""

import ast
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

from device.games import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("device/**/*.py"), *ROOT.glob("engine/*.py")])


def package_of(module):
    """A package of device/, or a loose file there, or the engine."""
    first, *rest = module.split(".")
    return rest[0] if first == "device" and rest else first


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports():
    graph = defaultdict(set)
    for path in SOURCES:
        own = package_of(".".join(path.relative_to(ROOT).with_suffix("").parts))
        graph[own] |= set(map(package_of, imports_of(path))) - {own}
    return graph


def test_imports_point_one_way():
    graph = imports()
    TopologicalSorter(graph).prepare()  # raises, naming the circle
    assert not graph["engine"] - sys.stdlib_module_names
    assert not graph["table"] & {"panel", "render", "language", "store", "hal", "games"}
    assert {own for own, used in graph.items() if used & {"gpiozero", "luma"}} <= {"hal", "doctor"}
    assert {own for own, used in graph.items() if "tornado" in used} == {"web"}


def test_outside_its_folder_and_the_list_nothing_names_a_game():
    names = re.compile("|".join([*GAMES, "WhenIDream", "TwentyDreams", r"engine\.(when|twenty)"]))
    outside = [path for path in SOURCES if path.parts[len(ROOT.parts)] == "device"]
    naming = [path for path in outside if names.search(path.read_text(encoding="utf-8"))]
    assert [p for p in naming if "games" not in p.relative_to(ROOT).parts] == []


def test_a_third_game_is_one_folder_and_one_line(tmp_path):
    for package in "device", "engine":
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("web"))
    shutil.copytree(ROOT / "tests/data/coin_toss", tmp_path / "device/games/coin_toss")
    games = tmp_path / "device/games/__init__.py"
    games.write_text(games.read_text().replace("GAMES = {", 'GAMES = {"coin-toss": "Coin toss",'))
    (tmp_path / "config.yaml").touch()

    def dreamglass(*arguments, script=""):
        command = [
            sys.executable,
            "-m",
            "device",
            *arguments,
            "--data",
            "d",
            "--config",
            "config.yaml",
        ]
        run = subprocess.run(command, cwd=tmp_path, input=script, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        return run.stdout

    start = "--game", "coin-toss", "--players", "Ana,Ben"
    dreamglass(
        "sim", "--script", "-", *start, script="tap correct\ntap pass\nhold pass\ntap correct"
    )
    after_a_restart = dreamglass(
        "sim", "--script", "-", script="tap correct\ntap correct\ntap pass"
    )
    assert '"winners": ["Ana"]' in after_a_restart
    assert "Game 1: Coin toss" in dreamglass("history", "--rounds")


def test_the_first_screen_loads_no_game_no_phones_and_no_history(tmp_path):
    program = "import sys; from device.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", program, "sim", "--script", "-", "--data", tmp_path]
    loaded = subprocess.run(command, input="", capture_output=True, text=True, cwd=ROOT).stdout
    unwanted = {"device.games.when_i_dream", "device.web", "tornado", "device.history", "pygame"}
    assert "device.panel.home" in loaded.split() and not unwanted & set(loaded.split())
