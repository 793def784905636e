"""What docs/architecture.md promises of the imports, the names and the games' folders."""

import ast
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

from device.games import RULES
from tests.web.room import Room

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("device/**/*.py"), *ROOT.glob("engine/*.py")])
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCES
}
TREES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in MODULES.items()}


def package_of(module):
    """A package of device/, or a loose file there, or the engine, or a library."""
    first, *rest = module.split(".")
    return rest[0] if first == "device" and rest else first


def imports_of(tree):
    """Wherever they stand, be it in a function or under TYPE_CHECKING."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in MODULES else node.module


def test_no_files_import_each_other_in_a_circle():
    files = {name: set(imports_of(tree)) for name, tree in TREES.items()}
    order = list(TopologicalSorter(files).static_order())  # raises, naming the circle
    assert order.index("device.session.session") < order.index("device.panel.ui")


def test_packages_import_one_way():
    graph = defaultdict(set)
    for name, tree in TREES.items():
        graph[package_of(name)] |= set(map(package_of, imports_of(tree))) - {package_of(name)}
    TopologicalSorter(graph).prepare()
    assert not graph["engine"] - sys.stdlib_module_names
    assert not graph["session"] & {"panel", "web", "hal", "games"}
    assert "web" not in graph["panel"] and "panel" not in graph["web"]
    assert {own for own, used in graph.items() if used & {"gpiozero", "luma"}} <= {"hal", "doctor"}
    assert {own for own, used in graph.items() if "tornado" in used} == {"web"}


def test_outside_its_folder_and_the_list_nothing_names_a_game():
    names = re.compile("|".join([*RULES, "WhenIDream", "TwentyDreams", r"engine\.(when|twenty)"]))
    outside = [p for name, p in MODULES.items() if package_of(name) not in ("engine", "games")]
    assert [path for path in outside if names.search(path.read_text(encoding="utf-8"))] == []


def test_a_third_game_is_one_folder_and_one_line(tmp_path):
    for package in "device", "engine":
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copytree(ROOT / "tests/data/coin_toss", tmp_path / "device/games/coin_toss")
    games = tmp_path / "device/games/__init__.py"
    line = "from device.games.coin_toss import COIN_TOSS\n"
    games.write_text(games.read_text().replace("\nGAMES = ", f"{line}\nGAMES = "))

    with Room(tmp_path, "--game", "coin-toss", "--players", "Ana,Ben", source=tmp_path) as room:
        ana = room.phone("Ana")
        room.say("tap correct", "tap pass", "hold pass", "tap correct")
        assert ana.view["standings"][0] == {"name": "Ana", "score": 1, "penalties": 0}
        assert b"/games/coin_toss/page.js" in ana.get("/").body
        assert b"Toss" in ana.get("/games/coin_toss/page.js").body
    with Room(tmp_path, source=tmp_path) as room:
        assert room.tap("correct", "correct", "pass")["winners"] == ["Ana"]
    command = [sys.executable, "-m", "device", "history", "--rounds", "--data", "data"]
    assert "Game 1: Coin toss" in subprocess.check_output(command, cwd=tmp_path, text=True)
