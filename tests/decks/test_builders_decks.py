"""A builder's decks, as editors and spreadsheets save them."""

import unicodedata

import pytest

from device.decks import DeckWord, Subject, has_decks, own_decks, read_decks

FILLER = [f"thing {number}" for number in range(30)]
WORDS = ["café", "ice cream", "Müsli", "jack-o'-lantern", *FILLER]


def lines(entries, form="{}\n"):
    return "".join(form.format(entry) for entry in entries)


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="words.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        decks, faults = read_decks(tmp_path)
        return decks, [str(fault) for fault in faults]

    return write_and_read


def texts(decks):
    return [word.text for word in decks.words]


def test_with_no_files_the_decks_are_ours(tmp_path):
    (tmp_path / "dreamglass.yaml").touch()
    for folder in (None, tmp_path, tmp_path / "missing", tmp_path / "dreamglass.yaml"):
        assert not has_decks(folder)
        assert read_decks(folder) == (own_decks(), ())


@pytest.mark.parametrize("kind", ["emotions", "pictures"])
def test_a_file_replaces_only_its_own_kind(read, kind):
    decks, faults = read(lines([kind.title(), *FILLER]), f"{kind}.txt")
    easy = {"easy_emotions": ()} if kind == "emotions" else {}
    assert (decks, faults) == (own_decks()._replace(**{kind: tuple(FILLER)}, **easy), [])


@pytest.mark.parametrize("name", ["WORDS.TXT", "Words.csv", "words.txt.txt"])
def test_other_names_for_the_file(read, tmp_path, name):
    assert texts(read(lines(WORDS), name)[0]) == WORDS
    assert has_decks(tmp_path)


def test_of_two_files_for_one_deck_the_unread_one_is_named(read):
    read(lines(FILLER), "words.csv")
    decks, faults = read(lines(WORDS))
    assert texts(decks) == WORDS
    assert faults == ["words.csv: Not read, as words.txt is. Keep one."]


SAVED_AS = {
    "utf-8 with a mark": lines(WORDS).encode("utf-8-sig"),
    "decomposed accents": unicodedata.normalize("NFD", lines(WORDS)),
    "old mac line ends": lines(WORDS, "{}\r"),
    "blank lines and spaces": lines(WORDS, "\t {}\u00a0\u200b \n\n").replace("e c", "e   c"),
    "repeats": lines(WORDS) + lines(WORDS).upper(),
    "comments": '# Mine, all 12" of it\n' + lines(WORDS, "{}  # good, I think\n"),
    "bullets": "Words\n-----\n" + lines(WORDS, "- {}\n"),
    "a checklist": lines(WORDS, "☐ {}\n"),
    "numbers": lines(WORDS, "12. {}\n"),
    "a code fence": f"```text\n{lines(WORDS)}```\n",
    "quoted cells": lines(["Word", *WORDS], '"{}"\r\n'),
    "empty cells": lines(["Word", "", *WORDS], ",{},,\n"),
    "a separator hint": "sep=;\n" + lines(WORDS, '"{}";\n'),
    "a title": "Party list;\n;\n" + lines(["Word", *WORDS], "{};\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_a_list_gives_the_same_deck(read, form):
    decks, faults = read(SAVED_AS[form])
    assert (texts(decks), faults) == (WORDS, [])


def test_entries_that_only_look_like_markup_are_kept(read):
    decks, faults = read(lines(["cat", "word", '"Paris, Texas"', "C#", "R&D", "007", *FILLER]))
    assert (texts(decks)[:6], faults) == (["cat", "word", "Paris, Texas", "C#", "R&D", "007"], [])


def test_subjects(read):
    entries = ["sun", "[ Pets ]", "cat", "[Ζώα]", "γάτα", "[PETS]", "dog", "[]", *FILLER]
    assert read(lines(entries))[0].words[:5] == (
        DeckWord("sun", None),
        DeckWord("cat", Subject("pets", "Pets")),
        DeckWord("γάτα", Subject("ζώα", "Ζώα")),
        DeckWord("dog", Subject("pets", "Pets")),
        DeckWord("thing 0", None),
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("w" * 200_000, '"wwwwwwwwwwwwwwwww..." is too long'),
        ("猫", "cannot draw"),
        ("a\ue000b", '"a?b" has a hidden character'),
        ("cat;dog", '"cat, dog" is several entries'),
        ('"cut in', "lone quote mark"),
        ("<b>cat</b>", "HTML"),
        ("[Pets", "no closing bracket"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_line_is_named_and_the_rest_is_played(read, entry, message):
    decks, [fault] = read(lines(["# mine", "", entry, *FILLER]))
    assert decks.words == tuple(DeckWord(text, None) for text in FILLER)
    assert fault.startswith("words.txt line 3: ")
    assert message in fault


@pytest.mark.parametrize(("kind", "fewest"), [("words", 30), ("emotions", 20), ("pictures", 12)])
def test_a_deck_too_small_to_play(read, kind, fewest):
    assert read(lines(FILLER[:fewest]), f"{kind}.txt")[1] == []
    assert read(lines(FILLER[: fewest - 1] * 2), f"{kind}.txt") == (
        own_decks(),
        [f"{kind}.txt: Too few good {kind}: {fewest - 1} of {fewest}. Using the box's deck."],
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Too few good words: 0"),
        (lines(WORDS, "{},Food\n"), 'line 1: "café, Food" is several columns'),
        (lines(WORDS, "easy\t{}\n"), "several columns"),
        (b"PK\x03\x04 a workbook", "Not plain text"),
        (lines(WORDS).encode("utf-16"), "Save it as UTF-8"),
        (lines(WORDS).encode("cp1252"), "Save it as UTF-8"),
        ("cat\n" * 300_000, "too large"),
    ],
    ids=["empty", "commas", "tabs", "workbook", "utf-16", "windows-1252", "large"],
)
def test_a_file_that_is_no_deck_leaves_ours_in_play(read, content, message):
    decks, [fault] = read(content)
    assert decks == own_decks()
    assert message in fault


def test_a_folder_in_place_of_the_file(tmp_path):
    (tmp_path / "words.txt").mkdir()
    decks, [fault] = read_decks(tmp_path)
    assert (decks, fault.file, fault.line) == (own_decks(), "words.txt", None)


@pytest.mark.parametrize(
    ("subject", "cause"), [("Things in the attic", "over 14 letters"), ("猫", "cannot draw")]
)
def test_the_words_of_a_bad_subject_are_dealt_without_it(read, subject, cause):
    decks, [fault] = read(lines([f"[{subject}]", *FILLER, "[Pets]", "cat"]))
    assert decks.words[:-1] == tuple(DeckWord(text, None) for text in FILLER)
    assert fault.startswith("words.txt line 2: Its subject") and cause in fault


def test_many_faults_are_counted_rather_than_listed(read):
    decks, faults = read(lines([*["猫"] * 40, *FILLER]))
    assert texts(decks) == FILLER
    assert faults[5:] == ["words.txt line 6: 35 more left out from here on."]


def test_a_long_list_that_cannot_be_drawn_is_given_up(read):
    decks, [fault] = read(lines(["猫"] * 1000 + FILLER))
    assert decks == own_decks()
    assert fault.startswith('words.txt line 1: "猫" is in Chinese or Japanese')
    assert fault.endswith("Most entries are at fault. Using the box's deck.")
