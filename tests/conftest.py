import pytest

from tests.hands import Hands


@pytest.fixture
def switch_on(tmp_path):
    """Start a box, as `Hands` does. Each one has a folder of its own, unless it is given `at`."""
    boxes = []

    def start(*arguments, at=None, **options):
        boxes.append(Hands(at or tmp_path / f"box{len(boxes)}", *arguments, **options))
        return boxes[-1]

    yield start
    for box in boxes:
        box.close()
