"""`Hands` checks the layout of every picture. These tests bring up the hardest ones."""

import pytest

from device.decks import own_decks
from device.render.draw import Drawing, draw
from device.render.fonts import BODY, TITLE, has_letters, lettering
from device.render.screen import (
    Picture,
    Pictures,
    Prose,
    Row,
    Rows,
    Sand,
    Screen,
    Spotlight,
    Tally,
    Timer,
    Word,
    named,
)
from tests.hands import DREAM, TWENTY
from tests.layout import layout_faults

LONG_NAMES = (
    "W" * 24,
    "W" * 23 + "M",
    "W" * 12 + "M" + "W" * 11,
    "ÅÉÎÕÜ Ĳğşç ÅÉÎÕÜ gjpqy",
    "Щщ" * 12,
    "Ἀλέξανδρος Παπαδόπουλος",
    "Nguyễn Thị Ễ",
    "Иван",
    "Ἰωάννης",
    "gjpqy" * 4,
)


def test_three_digit_piles_and_scores(switch_on):
    box = switch_on(DREAM, LONG_NAMES, config="when_i_dream: {night: 60 min}").go_to("night")
    box.tap(*["correct"] * 101, *["guess"] * 101).menu("end-night").go_to("role")
    while box.screen == "role":
        box.tap(next(key for key, label in box.keys.items() if label))
    assert "+103 103" in box.read_on()
    assert box.menu("end-game").tap("correct").screen == "result"
    assert "103" in box.tap("guess").read_on()


@pytest.mark.parametrize("sides", range(3, 7))
def test_a_draw_names_all_who_share_it(switch_on, sides):
    box = switch_on(TWENTY, LONG_NAMES[:sides])
    for _ in range(sides):
        box.telling()
    box.menu("end-game").tap("correct")
    assert len(set(" ".join(box.text[1:3]).split(", "))) == sides


@pytest.mark.parametrize(
    "names",
    [
        LONG_NAMES[:3],
        ("Alexandrina Featherstone", "Alexandrina Featherstona"),
        ("Ana", "Αna", "Аna"),
        ("漢字", "汉语"),  # as in a game from an earlier release
    ],
)
def test_names_that_are_shortened_or_draw_alike_stay_distinct(names):
    for screen in (
        lambda name: Screen("", f"{name} dreams", Prose(""), "10/10"),
        lambda name: Screen("", "", Rows((Row(name, "+103", "-100", "fairy"),))),
        lambda name: Screen("", "", Spotlight(f"{name} wins")),
    ):
        assert len({draw(screen(named(name))._replace(cast=names)).frame for name in names}) == len(
            names
        )


def test_accents_greek_and_cyrillic_draw():
    for font in BODY, TITLE:
        assert has_letters("ÀéîõüßñçøåłčőğşțΑλέξηςДимаЁїєґ", font)
    assert has_letters("Nguyễn", BODY) and not has_letters("漢", BODY)
    assert lettering("é", BODY) != lettering("e", BODY)


def piles(cards):
    return Tally("yellow", cards, "Yellow"), Tally("blue", cards, "Blue")


def test_every_card_of_our_own_fits():
    decks, sand = own_decks(), Sand(3600, 1.0, 0)
    screens = [Screen("", "", Word(word.text, 3600, piles(100))) for word in decks.words]
    screens += [Screen("", "", Spotlight(emotion, "Who matched?")) for emotion in decks.emotions]
    for caption in decks.pictures:
        screens += [
            Screen("", "", body)
            for body in (
                Pictures((Picture(caption, caption),) * 3),
                Timer(sand, captions=(caption,) * 3),
            )
        ]
    assert [fault for screen in screens for fault in layout_faults(screen, draw(screen))] == []


@pytest.mark.parametrize("captions", [(), ("owl",) * 3])
@pytest.mark.parametrize("seconds", [5, 3600])
def test_the_time_is_at_least_twenty_pixels_tall(seconds, captions):
    marks = draw(Screen("", "", Timer(Sand(seconds, 1.0, 0), piles(0), captions=captions))).marks
    (time,) = [mark for mark in marks if mark.text and ":" in mark.text]
    assert time.sprite.height >= 20


def test_the_layout_check_can_fail():
    screen = Screen(
        "", "A title that is far too long for even the least font to fit", Prose("Under it"), "1/2"
    )
    drawing = draw(screen)
    shifted = [*drawing.marks[:-1], drawing.marks[-1]._replace(y=10)]
    faults = " ".join(layout_faults(screen, Drawing(drawing.frame, [], shifted)))
    assert all(kind in faults for kind in ("runs off", "straddles", "overlaps", "tiny"))
