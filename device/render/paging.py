"""How many pages a body takes. A page's cursor needs no more than that."""

from device.common.frame import WIDTH
from device.render.fonts import SMALL, width_of
from device.render.screen import FACES_A_PAGE, LINES, Columns, EmotionFaces, Prose, Rows
from device.render.typeset import wrap

Paged = Prose | Rows | Columns | EmotionFaces

COLUMN_WIDTH = (WIDTH - 4) // 2
GUTTER = 4


def page_count(body: Paged) -> int:
    match body:
        case Prose():
            lines = LINES if body.page is None else len(wrap(body.text))
        case Rows():
            lines = len(body.rows)
        case Columns():
            lines = -(-len(body.words) // column_count(body))
        case EmotionFaces():
            lines = LINES * -(-len(body.emotions) // FACES_A_PAGE)
    return max(1, -(-lines // LINES))


def column_count(columns: Columns) -> int:
    return 2 if all(width_of(word, SMALL) <= COLUMN_WIDTH - GUTTER for word in columns.words) else 1
