"""Redraws the pictures in the docs from the simulator: `make gallery`."""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from device.decks import own_decks
from device.frame import HEIGHT, WIDTH, is_lit
from device.render.draw import draw
from device.screen import Pictures, Screen
from tests.hands import DREAM, Hands
from tests.tour import tour

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
NAMES = ("Ana", "Ben", "Zoë", "Дима", "Ελένη", "Fay")
BEZEL, DARK, LIT, CAPTION = range(4)
PALETTE = (38, 40, 52, 4, 6, 12, 190, 230, 255, 255, 214, 130)
FONT = ImageFont.truetype(ROOT / "device/render/fonts/terminus-bold.otb", 16)


def canvas(width, height, colour=BEZEL):
    image = Image.new("P", (width, height), colour)
    image.putpalette(PALETTE)
    return image


def panel(frame, scale, rows=range(-2, HEIGHT + 2)):
    image = canvas(WIDTH + 4, len(rows), DARK)
    for y in set(rows) & set(range(HEIGHT)):
        for x in range(WIDTH):
            if is_lit(frame, x, y):
                image.putpixel((x + 2, y - rows[0]), LIT)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def sheet(tiles, columns=3):
    """`tiles` is a list of (caption, image)."""
    width, height = tiles[0][1].width + 12, tiles[0][1].height + (30 if tiles[0][0] else 12)
    image = canvas(width * columns + 12, height * -(-len(tiles) // columns) + 12)
    for number, (caption, tile) in enumerate(tiles):
        x, y = 12 + number % columns * width, number // columns * height
        ImageDraw.Draw(image).text((x, y + 11), caption, CAPTION, FONT)
        image.paste(tile, (x, y + height - tile.height))
    return image


def draw_screens(folder):
    sections = defaultdict(list)
    for section, caption, box in tour(folder, NAMES):
        sections[section].append((caption, panel(box.frame, 3)))
    page = "# Every screen\n\n`make gallery` draws these from the simulator, at three times size.\n"
    for section, tiles in sections.items():
        file = f"gallery/{re.sub(r'[^a-z0-9]+', '-', section.lower())}.png"
        sheet(tiles).save(DOCS / file, optimize=True)
        page += f"\n## {section}\n\n![{section}]({file})\n"
    (DOCS / "gallery.md").write_text(page)


def draw_pictures():
    captions = own_decks().pictures
    threes = (Pictures(captions[n : n + 3]) for n in range(0, len(captions), 3))
    frames = (draw(Screen("draw", "", three)).frame for three in threes)
    tiles = [("", panel(frame, 3, range(16, 55))) for frame in frames]
    sheet(tiles).save(DOCS / "pictures.png", optimize=True)


def draw_film(folder):
    box = Hands(folder, DREAM, NAMES[:4], config="when_i_dream: {night: 0:10}")
    frames = []

    def film(seconds, *taps):
        for key in taps:
            box.press(key, 0.05)
        for _ in range(round(seconds * 4)):
            frames.append(panel(box.frame, 4))
            box.wait(0.25)

    film(1.5, "correct")
    film(1.5, "correct")
    for key in ("correct", "correct", "guess", "correct", "pass", "correct"):
        film(1.75, key)
    film(2)
    for key in ("correct", "correct", "correct", "pass", "correct", "guess"):
        film(1.25, key)
    film(2)
    box.close()
    frames[0].save(DOCS / "play.gif", save_all=True, append_images=frames[1:], duration=250, loop=0)


if __name__ == "__main__":
    (DOCS / "gallery").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        draw_screens(Path(scratch))
        draw_film(Path(scratch) / "film")
    draw_pictures()
