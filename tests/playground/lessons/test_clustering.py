import pandas as pd

from playground.workspace import sources
from tests.lessons import open_lesson, page_text


def own(frame, **settings):
    return sources.all_training(sources.from_frame(pd.DataFrame(frame), "own.csv", "y", **settings))


def test_clustering_opens_on_the_books_run():
    app = open_lesson("clustering")
    assert "Round 5 moves no centre" in page_text(app)
    assert "9 / 9 / 12" in page_text(app)
    assert "μ1 = (0.633, 0.162) · μ2 = (0.335, 0.214) · μ3 = (0.601, 0.405)" in page_text(app)
    app.choose("clustering.rows", ["6", "12", "27"])
    assert "Round 2 moves no centre" in page_text(app)
    app.number_input[0].set_value(4).run()
    start = app.control("clustering.rows").value
    assert (start[:3], len(start)) == (["6", "12", "27"], 4)


def test_an_emptied_cluster_and_too_large_a_k_are_explained():
    workspace = own({"x": [0.5, 0.5, 1.5, 10.5], "y": list("aabb")})
    emptied = {"clustering.k": 2, "clustering.rows": (1, 2), "clustering.round": 1}
    assert "C2 was left empty" in page_text(open_lesson("clustering", workspace.set(emptied)))
    app = open_lesson("clustering", workspace.set({"clustering.k": 4}))
    assert "4 clusters need 4 different rows" in page_text(app)
    assert app.number_input


def test_scaling_is_suggested_when_one_column_decides():
    penguins = sources.from_example("penguins")
    assert "Try scaling" in page_text(open_lesson("clustering", penguins))
    scaled = penguins.set({"clustering.scale": True})
    assert "Try scaling" not in page_text(open_lesson("clustering", scaled))
