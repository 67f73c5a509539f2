from playground.books.presets import PRESETS
from playground.workspace import sources
from tests.lessons import open_lesson, page_text

MELONS = sources.from_example("melons")


def test_the_books_pruning_and_plain_column_order():
    app = open_lesson("pruning", PRESETS["4.7"].make())
    assert "3/7 = 42.9% on the dev rows. Pre-pruning keeps 3 and scores 5/7" in page_text(app)
    assert "optimistic" in app.warning[0].value
    logs = [table.value for table in app.dataframe if "Decision" in table.value]
    assert logs[0]["Decision"].tolist() == ["Split", "Stop", "Stop"]
    assert [score[:3] for score in logs[1]["If cut"]] == ["4/7", "4/7", "5/7", "5/7", "3/7"]

    [sentence] = open_lesson("pruning", MELONS.set({"prefer": ()})).success
    assert (sentence.value.count("2/7"), sentence.value.count("4/7")) == (1, 2)


def test_the_pruned_tree_can_be_taken_to_the_next_lesson():
    app = open_lesson("pruning", MELONS.set({"using.view": "download"}))
    app.press("Use the pre-pruned tree")
    assert app.code[0].value.splitlines()[0] == (
        "IF umbilicus ∈ {hollow, slightly hollow} THEN ripe = true  [5 of 8]"
    )
