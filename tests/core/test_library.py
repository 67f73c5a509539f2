"""What a user meets in a notebook: names, docstrings, errors, reprs and pictures."""

import inspect
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import core
from tests.books import book_frame, melons

FRAME, DATA = book_frame("watermelon_3.0_alpha"), melons("watermelon_3.0_alpha")
TREE, FIELD = core.grow(DATA), core.MelonField()
TRUTH, SCORES = [1, 0, 1, 0] * 100, np.linspace(0, 1, 400)

# A call of each public function that works.
CALLS = {
    "bias_variance": (FIELD, 20, "cart"),
    "bootstrap": (DATA, 0),
    "capacity_curve": (TREE,),
    "conflicts": (DATA, "zero_one"),
    "confusion": (TRUTH, TRUTH),
    "confusion_matrix": (TRUTH, TRUTH),
    "cost_curve": (core.threshold_curve(TRUTH, SCORES),),
    "cost_complexity": (TREE,),
    "depth_curve": (TREE,),
    "estimate_loss": (DATA, "cart", core.Plan(), 3),
    "example_table": ("iris",),
    "explain": (TREE, 0),
    "final_model": (DATA, "f1", None, 0),
    "grow": (DATA, "cart", 3),
    "hold_out": (DATA, 0),
    "hypothesis_count": ([3, 2],),
    "importance": (TREE,),
    "judge": (core.explain(TREE), core.Question(0)),
    "k_fold": (DATA, 2, 0),
    "k_means": (FRAME[["密度", "含糖率"]], 2),
    "learning_curve": (TREE, DATA),
    "leave_one_out": (DATA,),
    "load_model": (core.final_model(DATA).to_json().encode(),),
    "mean_loss": (TREE, DATA, "zero_one"),
    "nearest_neighbours": (DATA, DATA, 1),
    "pattern_table": ("circle", 10),
    "peeking_cost": (FIELD, 10, 2),
    "post_prune": (TREE, DATA),
    "pre_prune": (TREE, DATA),
    "predict_table": (TREE, FRAME),
    "prune": (TREE, DATA, "post"),
    "ranking": (TRUTH, SCORES),
    "read_table": ("a,b\n1,2\n",),
    "route": (TREE, {"密度": 0.5}),
    "shuffled_importance": (TREE, DATA),
    "threshold_curve": (TRUTH, SCORES),
    "to_dot": (TREE,),
    "to_json": (TREE,),
    "to_rules": (TREE,),
    "to_script": (TREE, DATA),
    "tune": (DATA, DATA, "cart", 3),
    "version_space": (melons("watermelon_table_1.1"),),
}
OPTIONS = {
    "bias_variance": {"harvests": 2},
    "capacity_curve": {"dev": DATA},
    "depth_curve": {"dev": DATA},
    "learning_curve": {"repeats": 1},
}
SLIPS = [
    FRAME,
    FRAME["好瓜"],
    FRAME.to_numpy(),
    DATA,
    TREE,
    core.grow,
    "oak",
    2.5,
    None,
]


def call(name, arguments):
    return getattr(core, name)(*arguments, **OPTIONS.get(name, {}))


def test_all_lists_the_public_names():
    public = {n for n, value in vars(core).items() if n[0] != "_" and not inspect.ismodule(value)}
    assert sorted(core.__all__) == sorted(public)
    assert CALLS.keys() == {n for n in public if inspect.isfunction(getattr(core, n))}


@pytest.mark.parametrize("name", core.__all__)
def test_a_public_name_has_a_docstring_of_its_own(name):
    text = getattr(core, name).__doc__
    # A dataclass without one is given its signature.
    assert text and not text.startswith(f"{name}(")


@pytest.mark.parametrize("name", CALLS)
def test_a_result_is_of_a_public_type_and_prints_briefly(name):
    result = call(name, CALLS[name])
    if type(result).__module__.startswith("core."):
        assert type(result).__name__ in core.__all__
        assert len(repr(result)) < 400 and repr(result).count("\n") < 10


@pytest.mark.parametrize("name", CALLS)
def test_the_wrong_kind_of_argument_is_a_data_error(name):
    good, crashes = CALLS[name], []
    for place in range(len(good)):
        for slip in SLIPS:
            try:
                call(name, (*good[:place], slip, *good[place + 1 :]))
            except core.DataError:
                pass
            except Exception as error:
                crashes.append(f"argument {place} as {type(slip).__name__}: {error!r}"[:110])
    assert not crashes, "\n".join(crashes)


@pytest.mark.parametrize(
    ("slip", "remedy"),
    [
        (lambda: core.grow(FRAME), "Dataset.from_frame"),
        (lambda: core.mean_loss(DATA, DATA), "core.grow"),
        (lambda: core.depth_curve(TREE, DATA), "dev=dev"),
        (lambda: core.cost_curve(SCORES), "core.threshold_curve"),
        (lambda: FIELD.expected_loss(DATA), "core.grow"),
        (lambda: DATA + FRAME, "Dataset.from_frame"),
        (lambda: TREE.predict([0.5, 0.2]), "DataFrame"),
        (lambda: core.grow(DATA, min_leaf="2"), "min_leaf"),
    ],
)
def test_a_slip_is_told_its_remedy(slip, remedy):
    with pytest.raises(core.DataError, match=remedy):
        slip()


def test_a_tree_draws_itself_and_keeps_words_as_text():
    words = ["<script>alert(1)</script>", 'a "b" &amp; \\N', "charset=", "清晰"]
    frame = pd.DataFrame({"<b>": words, "y": ["<i>", "p", "q", "r"]})
    picture = ElementTree.fromstring(core.grow(core.Dataset.from_frame(frame, "y"))._repr_svg_())
    texts = {text.text for text in picture.iterfind(".//{*}text")}
    assert {*words, "<b>?", "y = <i>"} <= texts
    assert picture.find(".//{*}script") is None


def test_a_large_tree_leaves_the_picture_to_its_outline():
    assert core.grow(FIELD.sample(2000))._repr_svg_() is None


def test_graphviz_is_loaded_only_to_draw():
    program = "import core, sys; assert 'pygraphviz' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
