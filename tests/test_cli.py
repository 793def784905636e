"""The command line, and `sim --script` as users' own tests will drive it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from device.cli import main
from device.common import places
from device.common.frame import is_lit
from tests.hands import DREAM
from tests.process.daemon import ROOT

GAME = ("--game", DREAM, "--players", 'Ana,"Ben, Jr", Cy,Di')


@pytest.fixture
def cli(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, script=None):
        if script is not None:
            (tmp_path / "script").write_bytes(script.encode())
            arguments += ("--script", "script")
        status = main([*arguments, *(("--data", "data") if arguments else ())])
        return status, *capsys.readouterr()

    return run


def test_a_script_gets_a_line_at_the_start_and_one_for_each_command(cli):
    script = "\ufeff# a night\r\n\r\ntap correct\ntap correct  # dealt\n"
    script += "tap correct\nwait 10.5\nhold guess\n"
    status, out, err = cli("sim", *GAME, script=script)
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [line["screen"] for line in lines] == [
        "prepare",
        "deal",
        "mask",
        "night",
        "night",
        "menu",
    ]
    assert lines[-1] == {
        "screen": "menu",
        "text": ["Paused", "1:48", "Resume", "Standings", "Fix a mistake"],
        "about": "Ana",
        "selected": "resume",
        "keys": {"pass": "Up", "guess": "Down", "correct": "OK"},
        "clock": pytest.approx(120 - 0.9 - 10.5 - 1, abs=0.01),
        "sounds": ["tap"],
        "standings": [
            {"name": n, "score": 0, "penalties": 0} for n in ("Ana", "Ben, Jr", "Cy", "Di")
        ],
        "winners": [],
        "secret": None,
        "panel": "bright",
        "phones": None,
    }


def test_snap_writes_the_panels_pixels(cli, switch_on):
    assert cli("sim", script="snap home page.png")[0] == 0
    frame = switch_on().frame
    with Image.open("home page.png") as image:
        assert (image.size, image.mode) == ((128, 64), "1")
        assert all(
            bool(image.getpixel((x, y))) == is_lit(frame, x, y)
            for x in range(128)
            for y in range(64)
        )


@pytest.mark.parametrize(
    "line",
    [
        "jump",
        "tap",
        "tap red",
        "tap pass guess",
        "wait",
        "wait -1",
        "wait nan",
        "wait inf",
        "snap",
        "snap no/such.png",
    ],
)
def test_a_bad_script_line_exits_2_and_is_named(cli, line):
    status, out, err = cli("sim", script=f"tap guess\n\n{line}\ntap guess")
    assert (status, len(out.splitlines())) == (2, 2)
    assert f"line 3, {line!r}" in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "required"),
        (("dance",), "invalid choice"),
        (("sim", "--game", DREAM), "go together"),
        (("sim", "--game", DREAM, "--players", "A"), "2 to 10"),
        (("sim", "--together"), "goes with --game"),
        (("sim", "--game", DREAM, "--players", "A,B", "--rounds", "0"), "can have 1, 2, 3"),
        (("sim", "--game", DREAM, "--players", "A,B", "--easy"), "needs --cards box"),
        (("sim", "--game", DREAM, "--players", "A,B", "--cards", "roles"), "can have table, box"),
        (("sim", "--game", DREAM, "--players", "A,B,C,a"), "both be called"),
        (("sim", "--game", DREAM, "--players", "A,B,C,"), "empty"),
        (("sim", "--game", DREAM, "--players", "A,B,C,D\nE"), "--players"),
        (("sim", "--script", "missing"), "cannot read the script"),
        (("run", "--config", "missing.yaml"), "no config file"),
        (("run", "--game", "chess", "--players", "A,B"), f"The games are {DREAM}, "),
        (("history", "--game", "chess"), "there is no 'chess'"),
        (("run", "--seed", "x"), "--seed"),
        (("history", "--json", "--csv"), "not allowed"),
    ],
)
def test_wrong_usage_exits_2_with_one_line(cli, arguments, cause):
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_doctor_lists_the_faults_of_the_config_and_the_decks(cli, tmp_path):
    (tmp_path / "my.yaml").write_text("sound: on")
    assert cli("doctor", "--config", "my.yaml")[0] == 0
    (tmp_path / "my.yaml").write_text("sond: on\nbuttons: {pass: 22}")
    (tmp_path / "words.txt").write_text("owl")
    status, out, _ = cli("doctor", "--config", "my.yaml")
    assert status == 1 and all(fault in out for fault in ("line 1", "line 2", "words.txt"))
    assert not (tmp_path / "data").exists()


def test_the_simulator_keeps_its_games_apart_from_the_services(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("STATE_DIRECTORY", "/var/lib/dreamglass")
    assert (places.sim_data(), str(places.box_data())) == (
        tmp_path / "dreamglass/sim",
        "/var/lib/dreamglass",
    )


def test_standard_input_is_answered_line_by_line_and_a_closed_pipe_is_no_fault(tmp_path):
    command = [sys.executable, "-m", "device", "sim", "--script", "-", "--data", tmp_path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        assert json.loads(process.stdout.readline())["selected"] == DREAM
        second = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        process.stdout.close()
        print("tap guess", file=process.stdin, flush=True)
        assert (process.wait(), process.stderr.read()) == (0, "")


@pytest.mark.parametrize("source", ["-", "/dev/zero"])
def test_an_endless_script_line_is_refused_at_once(tmp_path, source):
    command = [sys.executable, "-m", "device", "sim", "--script", source, "--data", tmp_path]
    with Path("/dev/zero").open("rb") as zeros:
        run = subprocess.run(command, stdin=zeros, capture_output=True, text=True, cwd=ROOT)
    assert run.returncode == 2
    assert run.stderr == "dreamglass: script line 1 is longer than 100,000 bytes\n"
