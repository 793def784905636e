"""Reads the config file. Whatever is in it, the box gets settings that it can start on."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from device.common.fault import Fault
from device.common.textfile import UnreadableFile, excerpt, printable, read_text
from device.common.yamlfile import line_of, parse_yaml
from device.settings.boards import BOARDS, on_board
from device.settings.keys import BY_FIELD, PLAYERS, ConfigKey, KeyTable, short_for
from device.settings.model import Settings
from device.settings.players import LIKE_THIS, check_names, split_names
from device.settings.tidy import tidy
from device.settings.values import BadValue
from device.settings.wiring import clashes, without_clashes

MAX_BYTES = 256 * 1024
MAX_FAULTS = 100  # a file with more is not a config, and nobody would page through them


class Config(NamedTuple):
    settings: Settings
    faults: tuple[Fault, ...]  # in line order


def read_config(path: Path, last_good: Settings, game_keys: Sequence[ConfigKey]) -> Config:
    """Never raises. An omitted setting takes its default, and a faulty one its last good value."""
    name = printable(path.name)
    defaults = Settings(game_options={key.field: key.default for key in game_keys})
    last_good = defaults.with_values(last_good.by_name())
    try:
        file = _ConfigFile(read_text(path, MAX_BYTES), KeyTable(game_keys))
    except UnreadableFile as error:
        settings = without_clashes(last_good, last_good, ())
        return Config(settings, (Fault(name, error.line, str(error)),))
    settings = file.settings(defaults, last_good)
    return Config(settings, tuple(Fault(name, line, text) for line, text in sorted(file.faults)))


class _ConfigFile:
    """Checks the parsed file against the table of keys."""

    def __init__(self, text: str, keys: KeyTable) -> None:
        self._keys = keys
        self.faults: list[tuple[int, str]] = []
        self._values: dict[str, Any] = {}  # by the key's field, as are the next three
        self._given_on: dict[str, int] = {}  # the line
        self._faulty: set[str] = set()
        self._misspelt: set[str] = set()
        source = tidy(text, keys)
        self._lines = source.split("\n")
        try:
            root = parse_yaml(source)
        except UnreadableFile as error:
            raise self._with_line_quoted(error) from None
        if isinstance(root, MappingNode):
            self._read_section("", root)
        elif root and not _is_blank(root):
            raise self._with_line_quoted(UnreadableFile("Write key: value lines.", line_of(root)))

    def settings(self, defaults: Settings, last_good: Settings) -> Settings:
        doubtful = self._faulty | (self._misspelt - self._values.keys())
        kept = {field: value for field, value in last_good.by_name().items() if field in doubtful}
        settings = defaults.with_values(self._values | kept)
        settings = on_board(settings, settings.board)
        # A board overrules a key that only spells out its default.
        written = {
            field: line
            for field, line in self._given_on.items()
            if field not in BOARDS.get(settings.board, {})
            or self._values.get(field) != getattr(Settings, field)
        }
        for clash in clashes(settings):
            # A clash with a value that stands in for a faulty one goes when that is mended.
            if doubtful.isdisjoint(clash.fields):
                field = max(clash.fields, key=lambda f: -1 if f == "bus" else written.get(f, 0))
                line = self._given_on.get(field) or max(written.get(f, 1) for f in clash.fields)
                self.faults.append((line, f"{BY_FIELD[field].path}: {clash.pin}. {clash.cure}"))
        return without_clashes(settings, last_good, written)

    def _read_section(self, section: str, mapping: MappingNode) -> None:
        for name, value in mapping.value:
            typed = name.value if isinstance(name, ScalarNode) else "?"
            path = f"{section}.{typed}" if section else typed
            if key := self._keys.find_key(path):
                self._read_value(key, line_of(name), value)
            elif inner := not section and self._keys.find_section(typed):
                self._read_under(inner, value)
            else:
                cure, meant = self._keys.explain_unknown(section, typed)
                self._misspelt.update(key.field for key in meant)
                self._report(line_of(name), path, value, cure)

    def _read_under(self, section: str, node: Node) -> None:
        if isinstance(node, MappingNode):
            self._read_section(section, node)
        elif _is_blank(node):
            return
        elif _is_beside_key(node, self._lines) and (key := short_for(section, node.value)):
            self._read_value(key, line_of(node), node)
        else:
            self._misspelt.update(key.field for key in self._keys.keys_in(section))
            names = self._keys.names_in(section)
            self._report(line_of(node), section, node, f"Write key: value below it, for {names}.")

    def _read_value(self, key: ConfigKey, line: int, node: Node) -> None:
        # A new card's file has `board: auto`, and a HAT's owner may add a line of their own.
        if _is_blank(node) or (key.field == "board" and node.value == "auto"):
            return
        try:
            if key.field in self._given_on:
                raise BadValue(f"Repeats line {self._given_on[key.field]}. Keep only one.")
            self._given_on[key.field] = line
            if key is PLAYERS:
                self._values[key.field] = self._names(node)
            elif isinstance(node, ScalarNode):
                self._values[key.field] = key.read(node.value)
            else:
                raise BadValue("Write one value, on the key's own line.")
        except BadValue as cure:
            self._faulty.add(key.field)
            self._report(line, key.path, node, str(cure))

    def _names(self, node: Node) -> tuple[str, ...]:
        items: list[Any] = node.value if isinstance(node, SequenceNode) else [node]
        if not all(isinstance(item, ScalarNode) for item in items):
            raise BadValue(LIKE_THIS)
        unquoted = [item for item in items if not item.style]
        for item in unquoted:
            # YAML joins two lines with a space, and cuts `Player #2` short as a comment.
            lines = self._lines[item.start_mark.line : item.end_mark.line + 1]
            if not all(line.rstrip().endswith((",", ";")) for line in lines[:-1]):
                raise BadValue("A comma is missing at the end of a line.")
            if item.value.startswith(("“", "„", "‘")):
                raise BadValue("Check its quotes, or leave them out.")
            if re.match(r" #\d", lines[-1][item.end_mark.column :]):
                raise BadValue("# starts a comment. Put a name with # in quotes.")
        several_in_one = any(re.search(r"[,;] *\S", item.value) for item in unquoted)
        if isinstance(node, ScalarNode) and node.style and not re.search("[,;\n]", node.value):
            return check_names([node.value])
        if isinstance(node, ScalarNode) or (several_in_one and len(items) == 1):
            return split_names(items[0].value.replace("\n", ","))
        if several_in_one:
            raise BadValue("One name or more? Give each its own line, or use quotes.")
        return check_names(item.value if item.style else item.value.rstrip(",;") for item in items)

    def _report(self, line: int, path: str, node: Node, cure: str) -> None:
        if len(self.faults) == MAX_FAULTS:
            first_line, first = self.faults[0]
            raise UnreadableFile(f"Over {MAX_FAULTS} faults. The first: {first}", first_line)
        typed = excerpt(node.value) if isinstance(node, ScalarNode) else ""
        quoted = f"{excerpt(path)}: {typed}" if typed else excerpt(path)
        self.faults.append((line, f"{quoted.removesuffix('.')}. {printable(cure)}"))

    def _with_line_quoted(self, error: UnreadableFile) -> UnreadableFile:
        """A parser notices a missing colon only on the next line, so look above it."""
        cure = str(error)
        above = [(n, text) for n, text in enumerate(self._lines[: error.line], 1) if text.strip()]
        line, text = above.pop()
        while above and re.fullmatch(r" *[\w\[][^:,]*(#.*)?", above[-1][1]):
            (line, text), cure = above.pop(), "A colon is missing. Write key: value."
        return UnreadableFile(f"{excerpt(text).removesuffix('.')}. {cure}", line)


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.value.strip().casefold() in ("", "~", "null")


def _is_beside_key(node: Node, lines: list[str]) -> bool:
    """Tell `display: sh1106` from a `rotate 180` below `display:`."""
    return isinstance(node, ScalarNode) and ":" in lines[line_of(node) - 1]
