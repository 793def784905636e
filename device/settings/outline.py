"""Parses YAML into a tree of text that knows its lines.

PyYAML's loaders would turn a player called No into False and 017 into 15, and let a repeated key
win in silence. So the tree is built here from the parser's events, which is also where depth and
aliases can be stopped before they cost anything.
"""

from typing import NamedTuple

import yaml

MAX_DEPTH = 20
MAX_ALIASED_NODES = 1000

_PLAIN_TAGS = ("!", "str", "int", "float", "bool", "null", "seq", "map")
_QUOTE_IT = "Put quotes around a value with odd signs."


class Text(NamedTuple):
    line: int
    text: str  # with its line breaks, where it ran over several lines
    quoted: bool


class Items(NamedTuple):
    line: int
    items: "list[Node]"


class Pairs(NamedTuple):
    line: int
    pairs: "list[tuple[Node, Node]]"  # in the file's order, repeats and all


Node = Text | Items | Pairs


class Malformed(Exception):
    """The file has no outline, so none of it can be trusted."""

    def __init__(self, line: int, cure: str) -> None:
        super().__init__(cure)
        self.line = line


def outline(source: str) -> Node:
    """Return the tree, or raise Malformed."""
    builder = _Builder(source)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        raise builder.explain(error) from None
    except (yaml.YAMLError, ValueError, OverflowError):  # such as the escape "\UFFFFFFFF"
        raise Malformed(builder.line, "Take out the backslash or odd sign.") from None


def is_blank(node: Node) -> bool:
    return isinstance(node, Text) and (
        not node.text.strip() or (not node.quoted and node.text.casefold() in ("~", "null"))
    )


def as_typed(node: Node) -> str:
    """Enough of a value for a person to know it again."""
    if isinstance(node, Text):
        return node.text
    if isinstance(node, Items):
        return f"[{', '.join(as_typed(item) for item in node.items[:4])}]"
    return ", ".join(f"{as_typed(key)}: {as_typed(value)}" for key, value in node.pairs[:2])


class _Builder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._parser = yaml.BaseLoader(source)
        self._anchors: dict[str, tuple[Node, int]] = {}  # each with the nodes that it stands for
        self._nodes = 0
        self._aliased_nodes = 0
        self._open: list[yaml.CollectionStartEvent] = []
        self._run_on_line: int | None = None  # where the last value began, if it took several

    @property
    def line(self) -> int:
        return int(self._parser.line) + 1

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return Pairs(1, [])
        root = self._node(self._next())
        self._next()
        if not isinstance(after := self._next(), yaml.StreamEndEvent):
            raise Malformed(_line_of(after), "Remove this line.")
        return root

    def _next(self) -> yaml.Event:
        event: yaml.Event = self._parser.get_event()  # type: ignore[no-untyped-call]
        return event

    def _node(self, event: yaml.Event) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag and event.tag.removeprefix("tag:yaml.org,2002:") not in _PLAIN_TAGS:
            raise Malformed(_line_of(event), _QUOTE_IT)
        nodes_before = self._nodes
        self._nodes += 1
        node = self._text(event) if isinstance(event, yaml.ScalarEvent) else self._group(event)
        if event.anchor:
            self._anchors[event.anchor] = node, self._nodes - nodes_before
        return node

    def _alias(self, event: yaml.AliasEvent) -> Node:
        if event.anchor not in self._anchors:
            raise Malformed(_line_of(event), "No such alias. Put a name with * in quotes.")
        node, size = self._anchors[event.anchor]
        self._nodes += size
        self._aliased_nodes += size
        if self._aliased_nodes > MAX_ALIASED_NODES:
            raise Malformed(_line_of(event), "Runaway aliases. Write the values out.")
        return node._replace(line=_line_of(event))

    def _text(self, event: yaml.ScalarEvent) -> Text:
        line, text = _line_of(event), event.value
        if event.anchor and not text:
            raise Malformed(line, _QUOTE_IT)
        assert event.start_mark and event.end_mark
        self._run_on_line = None
        if not event.style and event.end_mark.line >= line and text:
            # YAML joins lines with a space, which would make one name of two.
            text = self._source[event.start_mark.index : event.end_mark.index]
            self._run_on_line = line
        return Text(line, text, quoted=event.style in ("'", '"'))

    def _group(self, start: yaml.CollectionStartEvent) -> Items | Pairs:
        line = _line_of(start)
        if len(self._open) == MAX_DEPTH:
            raise Malformed(line, f"Nested too deep, past {MAX_DEPTH} levels. Two are enough.")
        self._open.append(start)
        nodes = []
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            nodes.append(self._node(event))
        self._open.pop()
        if isinstance(start, yaml.SequenceStartEvent):
            return Items(line, nodes)
        return Pairs(line, list(zip(nodes[::2], nodes[1::2], strict=True)))

    def explain(self, error: yaml.MarkedYAMLError) -> Malformed:
        """Find the line to mend, which is often above the one where the parser gave up."""
        context, problem = error.context or "", error.problem or ""
        line = error.problem_mark.line + 1 if error.problem_mark else self.line
        began = error.context_mark.line + 1 if error.context_mark else line
        if "quoted scalar" in context:
            cure = "Take out the backslash." if "escape" in problem else "Close the quotes."
            return Malformed(began, cure)
        if "scanning" in context and "simple key" not in context:
            return Malformed(line, _QUOTE_IT)
        if bracket := self._open_bracket():
            opener, closer = "[]" if isinstance(bracket, yaml.SequenceStartEvent) else "{}"
            rest = self._source[bracket.start_mark.index :] if bracket.start_mark else ""
            if rest.count(opener) > rest.count(closer):
                return Malformed(
                    _line_of(bracket), f"Unclosed {opener}. End the list with {closer}."
                )
            return Malformed(line, "Check its commas, and put odd names in quotes.")
        if "simple key" in context or self._run_on_line:
            line = began if "simple key" in context else self._run_on_line or line
            return Malformed(line, "A colon is missing. Write key: value.")
        if "mapping values" in problem:
            return Malformed(line, "Too many colons. Write one setting a line.")
        if "'-'" in problem or "sequence start" in problem:
            return Malformed(line, "A - list needs a bare key: line above it.")
        return Malformed(line, "Check its indent and brackets. Write key: value.")

    def _open_bracket(self) -> yaml.CollectionStartEvent | None:
        for start in reversed(self._open):
            # `[a: b]` opens a mapping too, but with no bracket of its own.
            if (
                start.end_mark
                and start.flow_style
                and self._source[start.end_mark.index - 1] in "[{"
            ):
                return start
        return None


def _line_of(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
