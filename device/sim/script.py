"""`dreamglass sim --script`: a command a line in, a line of JSON out. docs/commands.md has both."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from device.events import Key
from device.fault import WrongUsage
from device.launch import Options
from device.sim.virtual import VirtualBox

_PRESSES_S = {"tap": (0.1, 0.9), "hold": (1.2, 0.8)}  # down, then at rest
_LONGEST_WAIT_S = 10_000_000


def run_script(options: Options, lines: Iterable[bytes]) -> None:
    box = VirtualBox(options)
    try:
        _answer(box)
        for number, raw in enumerate(lines, 1):
            line = raw.decode("utf-8-sig", errors="replace").strip()
            if command := re.sub(r"(^|\s)#.*", "", line).strip():
                try:
                    obey(box, command)
                except WrongUsage as fault:
                    raise WrongUsage(f"script line {number}, {line[:60]!r}: {fault}") from None
                _answer(box)
    finally:
        box.close()


def obey(box: VirtualBox, command: str) -> None:
    verb, *rest = command.split(maxsplit=1)
    argument = "".join(rest)
    match verb:
        case "tap" | "hold":
            keys = _keys(argument)
            for down, seconds in zip((True, False), _PRESSES_S[verb], strict=True):
                for key in keys:
                    box.set_key(key, down)
                box.wait(seconds)
        case "down" | "up":
            for key in _keys(argument):
                box.set_key(key, verb == "down")
            box.wait(0)
        case "wait":
            box.wait(_seconds(argument))
        case "snap":
            _snap(box, argument)
        case _:
            raise WrongUsage("the commands are tap, hold, down, up, wait and snap")


def _answer(box: VirtualBox) -> None:
    box.settle()
    print(json.dumps(box.report()), flush=True)


def _keys(text: str) -> list[Key]:
    if text not in (*Key, "pass+correct"):
        raise WrongUsage("the keys are pass, guess, correct and pass+correct")
    return [Key(name) for name in text.split("+")]


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= _LONGEST_WAIT_S:
        raise WrongUsage(f"wait takes a number of seconds, from 0 to {_LONGEST_WAIT_S}")
    return seconds


def _snap(box: VirtualBox, name: str) -> None:
    if not name:
        raise WrongUsage("snap takes the name of a PNG file to write")
    try:
        box.snap(Path(name))
    except (OSError, ValueError) as error:
        raise WrongUsage(f"cannot write it: {getattr(error, 'strerror', error)}") from None
