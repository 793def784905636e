"""`.ci/check-pages` runs these tests. `make test` loads this file too, and has no browser, so
what needs one is imported only when it is used."""

from contextlib import ExitStack
from importlib.util import find_spec
from itertools import count

import pytest

from tests.browser.box import Box

if not find_spec("playwright"):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="module")
def browser():
    from tests.browser.room import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def room(browser):
    from tests.browser.room import Room

    room = Room(browser)
    yield room
    room.close()
    assert not room.errors


@pytest.fixture
def open_box(tmp_path):
    numbers = count()
    with ExitStack() as boxes:

        def start(*table, **options):
            return boxes.enter_context(Box(tmp_path / str(next(numbers)), *table, **options))

        yield start
