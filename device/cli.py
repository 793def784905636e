"""The `dreamglass` command. Each subcommand imports only what it uses."""

import argparse
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from device.common import places
from device.common.fault import CannotRun, WrongUsage
from device.games import GAMES

if TYPE_CHECKING:
    from device.launch import Options
    from device.session.setup import Setup

_LAST_PORT = 65535


def main(argv: Sequence[str] | None = None) -> int:
    # Until the loop takes both over, SIGTERM is as clean a way out as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a name's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        arguments = _parser().parse_args(argv)
        level = logging.INFO if arguments.command == "run" else logging.WARNING
        logging.basicConfig(format="%(message)s", level=level)
        logging.raiseExceptions = False  # a log that cannot be written must not stop the game
        status: int = arguments.handler(arguments) or 0
        sys.stdout.flush()
    except WrongUsage as fault:
        return _fail(2, str(fault))
    except CannotRun as fault:
        return _fail(1, str(fault))
    except BrokenPipeError:  # as from `| head`; Python would complain again on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 0
    except Exception as error:
        if os.environ.get("DREAMGLASS_DEBUG"):
            raise
        return _fail(1, f"{type(error).__name__}: {error}. Set DREAMGLASS_DEBUG=1 to see where.")
    return status


def _fail(status: int, message: str) -> int:
    printable = "".join(c if c.isprintable() else " " for c in message)
    print(f"dreamglass: {printable}", file=sys.stderr)
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WrongUsage(f"{message}. See `{self.prog} --help`.")


def _parser() -> argparse.ArgumentParser:
    about = "An hourglass and scorekeeper for When I Dream and 20 Dreams."
    parser = _Parser(prog="dreamglass", description=about, allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    run, sim, doctor, history, backup, restore, erased = (
        commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in (
            ("run", "the daemon, on real pins"),
            ("sim", "the same program in a window, or in the terminal"),
            ("doctor", "check the config and, on a Pi, the wiring and the system"),
            ("history", "past games and players' records"),
            ("backup", "copy the saved games to a file, even during play"),
            ("restore", "merge the games of a backup, or of a damaged file, with those here"),
            ("erased", "print a mark that changes whenever all games are erased"),
        )
    )
    handlers = {run: _run, sim: _sim, doctor: _doctor, history: _history, erased: _erased}
    for command, handler in (handlers | {backup: _backup, restore: _backup}).items():
        command.set_defaults(handler=handler)
        command.add_argument("--config", type=Path, metavar="FILE", help="the settings to use")
        command.add_argument("--data", type=Path, metavar="DIR", help="where the games are kept")
    for command in run, sim:
        command.add_argument("--game", choices=GAMES, help="start this game at once")
        command.add_argument("--players", metavar="A,B,...", help="its players; the first starts")
        command.add_argument("--cards", choices=("table", "box"), help="real cards, or dealt")
        command.add_argument("--seed", type=int, metavar="N", help="make the deals repeatable")
        command.add_argument("--language", metavar="NAME", help="such as fr, Deutsch or Spanish")
        command.add_argument("--phones", metavar="HOST:PORT", help="let phones join here at once")
    sim.add_argument("--script", metavar="FILE", help="obey a script; - is standard input")
    form = history.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="every game, round by round")
    form.add_argument("--csv", action="store_true", help="a row for each player in each game")
    history.add_argument("--game", choices=GAMES, help="only this game")
    history.add_argument("--player", metavar="NAME", help="only games with this player")
    history.add_argument("--rounds", action="store_true", help="add each round to the tables")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier backup")
    restore.add_argument("file", type=Path, metavar="FILE", help="it is only read")
    return parser


def _run(arguments: argparse.Namespace) -> None:
    options = _options(arguments, places.box_data())
    from device.daemon import run

    run(options)


def _sim(arguments: argparse.Namespace) -> None:
    options = _options(arguments, places.sim_data())
    if arguments.script is None:
        from device.sim.live import run_live

        run_live(options)
        return
    from device.sim.script import run_script

    if arguments.script == "-":
        # Python aborts if it exits while a thread waits on sys.stdin itself.
        run_script(options, os.fdopen(sys.stdin.fileno(), "rb", closefd=False).readline)
        return
    try:
        # As text, so that lines may end as any system ends them; as Latin-1, to keep the bytes.
        script = Path(arguments.script).open(encoding="latin-1")  # noqa: SIM115
    except OSError as error:
        raise WrongUsage(f"cannot read the script {arguments.script}: {error.strerror}") from None
    with script:
        run_script(options, lambda most: script.readline(most).encode("latin-1"))


def _doctor(arguments: argparse.Namespace) -> int:
    from device.doctor import doctor
    from device.session.memory import Memory
    from device.settings.reader import read_config
    from device.store.archive import read_notes
    from device.store.model import Contents

    config = (arguments.config or places.default_config()).absolute()
    data = (arguments.data or places.box_data()).absolute()
    memory = Memory(Contents(read_notes(data)), keep=lambda name, value: None)
    from_file, faults = read_config(config, memory.from_file)
    memory.take_file(from_file)
    return doctor(memory.settings, faults, config, data)


def _history(arguments: argparse.Namespace) -> int:
    from device.history.command import history

    form = "json" if arguments.json else "csv" if arguments.csv else "tables"
    data = _data(arguments, places.box_data())
    return history(data, form, arguments.game, arguments.player, arguments.rounds)


def _backup(arguments: argparse.Namespace) -> None:
    from device.store.backup import backup, restore

    command = backup if arguments.command == "backup" else restore
    data = _data(arguments, places.box_data())
    said = command(data, arguments.file, lambda line: print(line, file=sys.stderr))
    print(said)


def _erased(arguments: argparse.Namespace) -> None:
    from device.store.folder import read_erased_mark

    print(read_erased_mark(_data(arguments, places.box_data())))


def _options(arguments: argparse.Namespace, default_data: Path) -> "Options":
    from device.launch import Options

    config: Path = arguments.config or places.default_config()
    if not config.exists():
        raise WrongUsage(f"there is no config file at {config}. Check the path after --config.")
    data = _data(arguments, default_data)
    asked = _setup(arguments), _language(arguments), _phones(arguments)
    return Options(config.absolute(), data, arguments.seed, arguments.cards, *asked)


def _phones(arguments: argparse.Namespace) -> tuple[str, int] | None:
    if arguments.phones is None:
        return None
    address = re.fullmatch(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+):([0-9]{1,5})", arguments.phones)
    if not address or int(address[2]) > _LAST_PORT:
        raise WrongUsage(
            f"--phones takes HOST:PORT, such as 0.0.0.0:8080, not {arguments.phones!r}"
        )
    return address[1].strip("[]"), int(address[2])


def _language(arguments: argparse.Namespace) -> str | None:
    if arguments.language is None:
        return None
    from device.language.known import find_language, known_languages

    if code := find_language(arguments.language):
        return code
    known = ", ".join(known_languages())
    raise WrongUsage(f"--language: there is no {arguments.language!r}. The languages are {known}.")


def _data(arguments: argparse.Namespace, default: Path) -> Path:
    data: Path = arguments.data or default
    if os.path.isfile(data):  # noqa: PTH113 (Path.is_file raises where it may not look)
        raise WrongUsage(f"{data} is a file. --data takes the folder that holds dreamglass.db.")
    return data.absolute()


def _setup(arguments: argparse.Namespace) -> "Setup | None":
    if arguments.game is None and arguments.players is None:
        return None
    if arguments.game is None or arguments.players is None:
        raise WrongUsage("--game and --players go together, as in --players Ana,Ben,Cy,Di")
    import csv

    from device.render.cards import name_misfit
    from device.session.setup import Setup
    from engine import IllegalMove

    try:
        names = next(csv.reader([arguments.players], skipinitialspace=True))
        setup = Setup(arguments.game, tuple(names), cards=arguments.cards or "table")
        players = GAMES[setup.game].rules.engine.new(names).players
        for player in players:
            if misfit := name_misfit(player.name):
                raise WrongUsage(f"--players: the name {player.name!a} {misfit}")
        return setup._replace(names=tuple(player.name for player in players))
    except csv.Error:
        raise WrongUsage("--players takes one row of names, with commas between") from None
    except IllegalMove as fault:
        raise WrongUsage(f"--players: {fault}") from None
