from tests.lessons import open_lesson, page_text
from tests.workspaces import FIGURE_4_5


def test_ranking_the_books_dev_melons():
    # Figure 4.5 scores 4, 9 and 13 as ripe; 4, 5 and 8 are.
    assert "4 the wrong way round and leaves 6 tied" in page_text(
        open_lesson("ranking", FIGURE_4_5)
    )
