"""The pictures in the docs show every screen, as it is drawn today.

They are compared as pixels, and without their captions, since a file's bytes and the setting of a
font differ from one Pillow to the next.
"""

import re

import pytest
from PIL import Image, ImageSequence

from tools import gallery
from tools.gallery import DOCS, FILM, FRAME_MS

REDRAW = "If that is meant, run `make gallery`, look at the pictures and commit them."


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return gallery.screen_sheets(tmp_path_factory.mktemp("tour"))


def pixels(image):
    return image.convert("RGB").tobytes()


def changes(sheet):
    if not (DOCS / sheet.file).exists():
        return [f"docs/{sheet.file} is missing"]
    with Image.open(DOCS / sheet.file) as kept:
        found = [
            f"docs/{sheet.file}: screen {number + 1} ({name}) has changed"
            for number, (name, tile) in enumerate(sheet.tiles)
            if pixels(kept.crop(sheet.place(number))) != pixels(tile)
        ]
        if kept.size != sheet.size or has_a_tile_more(kept, sheet):
            found.append(f"docs/{sheet.file} has another number of screens")
    return found


def has_a_tile_more(kept, sheet):
    _, top, right, bottom = sheet.place(len(sheet.tiles) - 1)
    return len(kept.crop((right, top, kept.width, bottom)).getcolors()) > 1


def test_the_tour_reaches_every_documented_screen_and_no_other(sheets):
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    table = manual.partition("### Screen ids")[2].split("\n#")[0]
    reached = {name.split(",")[0] for sheet in sheets.values() for name, _ in sheet.tiles}
    assert reached == set(re.findall(r"`([a-z-]+)`", table))


def test_every_screen_matches_its_picture(sheets):
    found = [change for sheet in sheets.values() for change in changes(sheet)]
    assert not found, "\n".join([*found, REDRAW])


def test_the_page_shows_every_sheet(sheets):
    assert (DOCS / "gallery.md").read_text(encoding="utf-8") == gallery.page(sheets), REDRAW


def test_the_dealt_pictures_and_faces_match_their_sheets():
    found = [*changes(gallery.picture_sheet()), *changes(gallery.face_sheet())]
    assert not found, "\n".join([*found, REDRAW])


def test_the_film_matches_the_game(tmp_path):
    with Image.open(DOCS / FILM) as film:
        kept = []
        for frame in ImageSequence.Iterator(film):  # a GIF holds equal frames as one long one
            kept += [hash(pixels(frame))] * (frame.info["duration"] // FRAME_MS)
    drawn = [hash(pixels(frame)) for frame in gallery.film_frames(tmp_path)]
    assert drawn == kept, f"docs/{FILM} has changed. {REDRAW}"


def test_one_changed_pixel_is_found_and_its_screen_named():
    sheet = gallery.picture_sheet()
    name, tile = sheet.tiles[4]
    tile.putpixel((0, 0), gallery.LIT)
    assert f"docs/pictures.png: screen 5 ({name}) has changed" in changes(sheet)
