"""Files that look different and mean the same."""

import json
from pathlib import Path

import pytest
import yaml

from device.settings.keys import BOX_KEYS
from tests.settings.expected import GAME_KEYS, settings_with

ROOT = Path(__file__).parents[2]
KEYS = (*BOX_KEYS, *GAME_KEYS)

CLEAN = """\
display:
  driver: sh1106
  rotate: 180
players: [Ana, Zoë, No]
when_i_dream:
  night: 1:30
  clue_clock: on
twenty_dreams:
  timer: 45
"""
MEANT = settings_with(
    driver="sh1106",
    upside_down=True,
    players=("Ana", "Zoë", "No"),
    night_s=90,
    clue_clock=True,
    timer_s=45,
)

LAYOUTS = {
    "clean": CLEAN,
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "a mac's accents": CLEAN.replace("ë", "e\u0308"),
    "tabs": CLEAN.replace("  ", "\t").replace(": ", ":\t").replace("\n", "\t\n"),
    "a tab among spaces": CLEAN.replace("  driver", "\tdriver"),
    "uneven indents": CLEAN.replace("  rotate", "     rotate").replace("  clue", " clue"),
    "all indented": "".join("    " + line for line in CLEAN.splitlines(keepends=True)),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": CLEAN.replace("\n", "\n\u200b"),
    "no space": CLEAN.replace(": ", ":"),
    "space before": CLEAN.replace(": ", " : ").replace(":\n", " :\n"),
    "titles": CLEAN.replace("when_i_dream", "When I Dream").replace("twenty_d", "20 D"),
    "hyphens": CLEAN.replace("_", "-"),
    "dashes": CLEAN.replace("_", "–"),
    "smart quotes": CLEAN.replace("sh1106", "“sh1106”").replace("Zoë", "‘Zoë’"),
    "quoted keys": CLEAN.replace("driver", "“driver”").replace("display", "'display'"),
    "a value below its key": CLEAN.replace(" 1:30", "\n    1:30"),
    "empty sections": "buttons:\nbuzzer: {}\nspeaker: ~\n" + CLEAN + "sound:\n",
    "a repeated section": CLEAN.replace("  rotate: 180\n", "") + "display:\n  rotate: 180",
    "comments": CLEAN.replace("\n", " # it's [odd: \"very\n  # more\n\n"),
    "markers": f"%YAML 1.1\n---\n{CLEAN}...\n",
    "pasted with its fence": f"```yaml\n{CLEAN}```\n",
    "paths": CLEAN.replace("twenty_dreams:\n  timer", "twenty_dreams.timer"),
    "braces": "display: {driver:sh1106,rotate: 180,}\nplayers: [Ana,Zoë,No,]\n"
    "when_i_dream: {night: 1.5 min,\nclue-clock: on}\ntwenty_dreams: {timer:0:45}",
    "aliases": "sound: &yes on\n" + CLEAN.replace("clock: on", "clock: *yes"),
    "json": json.dumps(yaml.load(CLEAN, yaml.BaseLoader), separators=(",", ":")),
    "json with tabs": json.dumps(yaml.load(CLEAN, yaml.BaseLoader), indent="\t"),
}

NAMES = {
    "Ana, Ben, Cy": ["Ana", "Ben", "Cy"],
    "Ana,Ben,Cy,": ["Ana", "Ben", "Cy"],
    "Ana; Ben; Cy": ["Ana", "Ben", "Cy"],
    "[Ana; Ben; Cy]": ["Ana", "Ben", "Cy"],
    "Ana, Ben and Cy": ["Ana", "Ben", "Cy"],
    "Ana, Ben, and Cy": ["Ana", "Ben", "Cy"],
    "Ana, Ben,\n  Cy": ["Ana", "Ben", "Cy"],
    '"Ana, Ben, Cy"': ["Ana", "Ben", "Cy"],
    "[\n  Ana,  # the host\n\tBen,\nCy\n]": ["Ana", "Ben", "Cy"],
    "\n  Ana\n  Mary Jane\n  Cy": ["Ana", "Mary Jane", "Cy"],
    "\nAna\nMary Jane\n\nCy": ["Ana", "Mary Jane", "Cy"],
    "\nAna, Ben and Cy": ["Ana", "Ben", "Cy"],
    "\nAna,\nBen,\nCy": ["Ana", "Ben", "Cy"],
    "\n[Ana, Ben]": ["Ana", "Ben"],
    "\n[Ana]": ["Ana"],
    "\n  [Speaker]": ["Speaker"],
    "\n    Ana\nBen\n  Cy": ["Ana", "Ben", "Cy"],
    "\n- Ana\nBen\n  Cy": ["Ana", "Ben", "Cy"],
    '\n"Smith, J"\nBen': ["Smith, J", "Ben"],
    "[]  # names\nAna\nBen": ["Ana", "Ben"],
    "[]\n  - Ana": ["Ana"],
    "|\n  Ana\n  Mary Jane": ["Ana", "Mary Jane"],
    "\n- Ana\n   - Ben\n -Cy\n": ["Ana", "Ben", "Cy"],
    "\n  •\tAna\n  – Ben\n  * Cy": ["Ana", "Ben", "Cy"],
    "\n  1. Ana\n  2) Ben": ["Ana", "Ben"],
    "Ana and Ben, Cy and Di": ["Ana and Ben", "Cy and Di"],
    "[No, On, null, 007, 1:30, None]": ["No", "On", "null", "007", "1:30", "None"],
    "[O'Brien, D’Arcy, Mary–Jo, James']": ["O'Brien", "D’Arcy", "Mary–Jo", "James'"],
    "['O''Brien', ‘D’Arcy’]": ["O'Brien", "D’Arcy"],
    '["Smith, J", "No #1", "a: [b", " Cy "]': ["Smith, J", "No #1", "a: [b", "Cy"],
    "[Дима, Ζωή]": ["Дима", "Ζωή"],
    "[“Ana”, „Ben“, «Cy»]": ["Ana", "Ben", "Cy"],
    '"Mary Jane"': ["Mary Jane"],
    "[]": [],
    "none": [],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_like_the_clean_file(read, layout):
    assert read(LAYOUTS[layout]) == (MEANT, ())


@pytest.mark.parametrize("typed", NAMES)
def test_lists_of_names(read, typed):
    settings, faults = read(f"players: {typed}\nsound: off\n")
    assert (settings, faults) == (settings_with(players=tuple(NAMES[typed]), sound=False), ())


@pytest.mark.parametrize("flow", [True, False, None])
@pytest.mark.parametrize("style", [None, "'", '"'])
def test_whatever_a_yaml_library_writes(read, flow, style):
    names = ["No", "it's", 'a "b"', "x: y", "#1", "- z", "[a]", "Zoë", "*", "2:00", "a=b"]
    config = {"players": names, "display": {"rotate": 180}, "sound": False}
    text = yaml.dump(config, default_flow_style=flow, default_style=style, width=999)
    assert read(text) == (settings_with(players=tuple(names), upside_down=True, sound=False), ())


def test_a_section_with_one_value(read):
    assert read("buzzer: none\nspeaker: on\ndisplay: SH 1106") == (
        settings_with(buzzer_kind="none", speaker="on", driver="sh1106"),
        (),
    )
    assert read("buzzer: GPIO 13") == (settings_with(buzzer_pin=13), ())


@pytest.mark.parametrize("text", ["", "\n \n", "# nothing yet", "---\n"])
def test_an_empty_file_is_the_defaults(read, text):
    assert read(text, last_good=MEANT) == (settings_with(), ())


def test_the_bundled_file_gives_every_setting_its_default(read):
    text = (ROOT / "config" / "dreamglass.yaml").read_text(encoding="utf-8")
    assert read(text, last_good=MEANT) == (settings_with(), ())
    tree = yaml.load(text, yaml.BaseLoader)
    assert all(key.name in tree.get(key.section, tree) for key in KEYS)
    assert sorted(key.field for key in KEYS) == sorted(settings_with().by_name())


def test_the_docs_name_every_key():
    page = (ROOT / "docs" / "config.md").read_text(encoding="utf-8")
    assert [key.path for key in KEYS if f"`{key.path}`" not in page] == []


@pytest.mark.parametrize(
    "below", ["  sound: off", "sound off", "sound = off", "speaker\n  volume: 5"]
)
def test_a_setting_below_the_list_of_names_is_no_name(read, below):
    settings, [fault] = read(f"players:\nAna\n{below}")
    assert (settings.players, fault.line) == ((), 3)
