"""A subject that a table left out stays out, whatever the language and whichever release."""

import pytest

from device.decks import own_decks
from device.decks.subject_ids import subject_ids
from device.language.known import known_languages
from device.session.setup import Setup
from tests.hands import DREAM, NAMES

LANGUAGES = list(known_languages())


def subjects(language):
    return list(dict.fromkeys(word.subject for word in own_decks(language).words))


def dealt_subjects(box, language):
    subject_of = {word.text: word.subject.id for word in own_decks(language).words}
    box.go_to("mask")
    return {subject_of[box.tap("correct").secret] for _ in range(25)}


ALL_BUT_FOOD = [subject.id for subject in subjects("en") if subject.id != "food"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_ids(language):
    assert [each.id for each in subjects(language)] == [s.name.lower() for s in subjects("en")]


def test_subjects_stay_out_when_the_language_changes(switch_on, tmp_path):
    box = switch_on(at=tmp_path).choose(DREAM).go_to("setup-options").choose("cards", "subjects")
    box.choose(*ALL_BUT_FOOD, "done", "start")
    assert dealt_subjects(box, "en") == {"food"}
    box.menu("end-game").tap("correct")
    box.config.write_text("language: de")
    box.restart().choose("again")
    assert dealt_subjects(box, "de") == {"food"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_names_that_release_2_stored_become_ids(language):
    for subject in subjects(language):
        left_out = subject_ids([subject.name])
        assert {each.id for each in subjects("en")} & set(left_out) == {subject.id}
        assert subject_ids(left_out) == left_out


def test_a_stored_name_also_finds_a_users_subject():
    assert subject_ids(["Waffen", "Große Tiere"]) == ("grosse tiere", "waffen", "weapons")


def test_a_table_that_release_2_remembered_in_german_keeps_its_choice_in_french(switch_on):
    box = switch_on(config="language: fr")
    names = tuple(subject.name for subject in subjects("de") if subject.id != "food")
    table = Setup(DREAM, NAMES[:4], cards="box", language="de").with_options(left_out=names)
    box.box.launch.store.set_note("table", table.as_stored())
    box.restart().choose("again")
    assert dealt_subjects(box, "fr") == {"food"}
