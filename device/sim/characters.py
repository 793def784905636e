"""Draws the box in text, as large as the terminal allows."""

from collections.abc import Iterator
from typing import NamedTuple

from device.common.events import Key
from device.common.frame import HEIGHT, WIDTH, Frame
from device.hal import Glow
from device.sim.invitation import Invitation, coloured
from device.sim.pixels import rows

_RESET = "\x1b[0m"
_FAINT = "\x1b[2m"
_PRESSED = "\x1b[7m"
_LIT = {Glow.BRIGHT: "\x1b[38;5;195;48;5;16m", Glow.DIM: "\x1b[38;5;66;48;5;16m"}

_KEYS = {Key.PASS: "Left 1 a", Key.GUESS: "Down 2 s", Key.CORRECT: "Right 3 d"}
_HINTS = (
    "u hold PASS: undo    m hold GUESS: menu    q quit",
    "Space PASS+CORRECT: illegal clue    t hold all three: test",
)
_LEAST_COLUMNS = WIDTH // 2 + 2
_BRAILLE_DOTS = (1, 8, 2, 16, 4, 32, 64, 128)  # left then right, from the top row down


class TerminalInfo(NamedTuple):
    columns: int
    lines: int
    unicode: bool


class TerminalView(NamedTuple):
    frame: Frame
    glow: Glow
    down: frozenset[Key]
    sound: str  # the name of the cue that is playing, if one is


def draw(scene: TerminalView, screen: TerminalInfo) -> list[str]:
    """Return the lines to show, none wider and no more of them than the screen has."""
    pixels = rows(bytes(len(scene.frame)) if scene.glow is Glow.OFF else scene.frame)
    large = screen.columns >= WIDTH and screen.lines > HEIGHT // 2
    picture = list((_half_blocks if large else _braille)(pixels, screen.unicode))
    width = len(picture[0])
    if screen.columns < width or screen.lines <= len(picture):
        plea = ["Too small. Enlarge", "this to 80x24,", "or press q to quit."]
        return [line[: screen.columns] for line in plea[: screen.lines]]

    hints = list(_HINTS)
    if not large and not screen.unicode:
        hints.append("To read the panel, use a UTF-8 locale or enlarge to 130x38.")
    below = [_buttons(scene.down, width), *(_FAINT + h.center(width) + _RESET for h in hints)]
    panel = [_LIT.get(scene.glow, _LIT[Glow.DIM]) + line + _RESET for line in picture]
    if screen.columns >= width + 2 and screen.lines >= len(panel) + len(below) + 2:
        panel = _framed(panel, width, scene.sound, screen.unicode)
        below = [" " + line for line in below]
        width += 2
    lines = [*panel, *below][: screen.lines]
    margin = " " * ((screen.columns - width) // 2)
    return [""] * ((screen.lines - len(lines)) // 2) + [margin + line for line in lines]


def hides_box(invitation: Invitation, screen: TerminalInfo) -> bool:
    """Whether the QR code and the box must take turns, for lack of room."""
    code = invitation.qr_code() if screen.unicode else []
    return bool(code) and screen.columns - len(code[0]) < _LEAST_COLUMNS


def draw_party(
    scene: TerminalView, screen: TerminalInfo, invitation: Invitation, box_first: bool
) -> list[str]:
    """The QR code beside the box, or one of the two. The link is under them either way."""
    code, words = invitation.qr_code() if screen.unicode else [], list(invitation.lines)
    taking_turns = hides_box(invitation, screen)
    if taking_turns:
        words.append(f"Press Tab for {'the QR code' if box_first else 'the box'}, or q to quit.")
        code = [] if box_first else code
    width, height = len(code[0]) if code else 0, max(0, screen.lines - len(words))
    box = draw(scene, screen._replace(columns=screen.columns - width, lines=height))
    if taking_turns and code:
        box = []
    left = [" " * width] * ((height - len(code)) // 2) + [coloured(line) for line in code]
    left, box = left + [" " * width] * height, box + [""] * height
    return ([left[row] + box[row] for row in range(height)] + words)[: screen.lines]


def _half_blocks(pixels: list[bytes], unicode: bool) -> Iterator[str]:
    """One character for two pixels, one above the other."""
    blocks = " ▀▄█" if unicode else ' "o8'
    for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
        yield "".join(blocks[a + 2 * b] for a, b in zip(upper, lower, strict=True))


def _braille(pixels: list[bytes], unicode: bool) -> Iterator[str]:
    """One character for two pixels by four. ASCII can only hint at how many are lit."""
    for top in range(0, HEIGHT, 4):
        dots = [row[side::2] for row in pixels[top : top + 4] for side in (0, 1)]
        cells = [
            sum(dot for dot, lit in zip(_BRAILLE_DOTS, cell, strict=True) if lit)
            for cell in zip(*dots, strict=True)
        ]
        yield "".join(chr(0x2800 + c) if unicode else " .:-+*%##"[c.bit_count()] for c in cells)


def _framed(panel: list[str], width: int, sound: str, unicode: bool) -> list[str]:
    across, side, *corners, note = list("─│╭╮╰╯♪" if unicode else "-|++++*")
    title = f"{across} Dreamglass "
    playing = f" {note} {sound} {across}" if sound else ""
    return [
        corners[0] + title + playing.rjust(width - len(title), across) + corners[1],
        *(side + line + side for line in panel),
        corners[2] + across * width + corners[3],
    ]


def _buttons(down: frozenset[Key], width: int) -> str:
    """Each under its third of the panel's bottom row."""
    line = ""
    for key in Key:
        name = f"[ {key.name} ]"
        label = f"{name} {_KEYS[key]}".center(width // 3)
        line += label.replace(name, _PRESSED + name + _RESET) if key in down else label
    return line
