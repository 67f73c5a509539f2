"""Every control, declared once: its type, range and default, and what it belongs to.

Widgets, presets, links, undo and the change of table all follow from this list. A name with a dot
is kept in `Settings.controls`, any other is a field of `Settings`, and `*` stands for a family.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from core.field.melon_field import MAX_NOISE, TARGETS
from core.measures.loss_tables import LARGEST
from core.measures.losses import LOSSES
from core.tree.settings import ALGORITHMS, DEEPEST

Count = Annotated[int, Meta(ge=0, le=2**53)]
Path = tuple[Annotated[int, Meta(ge=0, lt=2**31)], ...]


class Move(NamedTuple):
    """A split made by hand, in the table's own words. `value` is a threshold or a category."""

    path: Path
    attribute: str
    value: str | bool | int | float | None
    helped: bool = False


@dataclass(frozen=True)
class Control:
    """A bound or default that is None depends on the data, and the page supplies it.

    A control `of_table` starts afresh with each table; the others belong to their lesson and stay.
    A `made` one holds the visitor's work, so that each change is a step to undo.
    """

    kind: Any
    default: Any = None
    low: Any = None
    high: Any = None
    step: Any = None
    of_table: bool = False
    made: bool = False

    def checked(self, value: Any) -> Any:
        """In the declared type and range, or else ValueError."""
        plain = msgspec.to_builtins(value, enc_hook=lambda numpy_value: numpy_value.tolist())
        value = msgspec.convert(plain, self.kind)
        if self.low is not None:
            value = max(value, self.low)
        return value if self.high is None else min(value, self.high)


def _whole(low: int, high: int | None = None, default: int | None = None, step: int = 1) -> Control:
    return Control(Annotated[int, Meta(ge=-(2**53), le=2**53)], default, low, high, step)


def _real(low: float, high: float, default: float | None, step: float) -> Control:
    return Control(float, default, low, high, step)


def _one_of(*choices: Any, default: Any = ...) -> Control:
    return Control(Literal[choices], choices[0] if default is ... else default)


def _flag(default: bool | None = False) -> Control:
    return Control(bool, default)


def _of_table(control: Control) -> Control:
    return replace(control, of_table=True)


def _made(control: Control) -> Control:
    return replace(control, made=True)


_SEED = _whole(0, 999_999, 0)
_COST = _real(0.0, 1e9, 1.0, 1.0)
_WORD = _of_table(Control(str))
_NODE = _of_table(Control(Path))
_ROWS = _of_table(Control(tuple[Count, ...]))
_STEP = _of_table(_whole(0))
_ROLE = _of_table(_one_of("train", "dev", "test", default="dev"))
_SOURCE = _of_table(_one_of("book", "table", default=None))
_MOVES = _made(_of_table(Control(tuple[Move, ...], ())))
# The target and the class that a threshold was chosen for, and the threshold.
_THRESHOLD = _of_table(Control(tuple[str, str, Annotated[float, Meta(ge=0, le=2)]]))
# The question that a threshold or category was picked for, and the pick.
_POINT = _of_table(Control(tuple[str, float]))

ONE_LEARNER = "1, 0.95\n1, 0.85\n0, 0.8\n1, 0.7\n1, 0.55\n0, 0.55\n0, 0.45\n1, 0.35\n0, 0.2\n0, 0.1"
# A has the higher F1, at 0.5 and at its best, yet the lower break-even point (exercise 2.3).
TWO_LEARNERS = (
    "label, A, B\n1, 0.9, 0.8\n1, 0.6, 0.7\n1, 0.55, 0.1\n"
    "0, 0.8, 0.9\n0, 0.7, 0.45\n0, 0.4, 0.4\n0, 0.3, 0.3\n0, 0.2, 0.2"
)
# Texture, marks out of 3 for taste, and probability.
_DISTRIBUTION = (
    ("清晰", "3", "0.35"),
    ("清晰", "2", "0.1"),
    ("清晰", "0", "0.05"),
    ("模糊", "3", "0.1"),
    ("模糊", "1", "0.25"),
    ("模糊", "0", "0.15"),
)

# Whether the lessons that open on a harvest show it ("book") or the visitor's table.
EXAMPLE_SOURCE = "example.source"

CONTROLS: dict[str, Control] = {
    "algorithm": _of_table(_one_of(*ALGORITHMS)),
    "criterion": _WORD,
    "prefer": _of_table(Control(tuple[str, ...], ())),
    "asked": _made(_of_table(Control(tuple[tuple[Path, str], ...], ()))),
    "min_leaf": _of_table(_whole(0, 1_000_000, 0)),
    "depth": _STEP,
    "loss": _of_table(_one_of(*LOSSES, default=None)),
    #
    "grid.first": _of_table(_whole(0, default=0)),
    "columns.chosen": _of_table(_whole(0, default=0)),
    "unfolded.*": _of_table(Control(str, "")),
    EXAMPLE_SOURCE: _SOURCE,
    "example.algorithm": _of_table(_one_of(*ALGORITHMS, default=None)),
    "example.depth": _STEP,
    "exercise.opened": _WORD,
    "terms.search": Control(str, ""),
    "terms.section": Control(str, ""),
    #
    "node.view": _one_of("scores", "histograms", "rows"),
    "node.opened": _of_table(Control(tuple[Path, str, str])),
    "node.point": _POINT,
    "growing.step": _STEP,
    "growing.node": _NODE,
    "growing.view": _of_table(_one_of("zhou", "ciml", "scores", "queue", default=None)),
    "growing.compare": _flag(),
    "growing.order": _of_table(_one_of("queue", "stack")),
    "growing.max_depth": _STEP,
    "growing.max_nodes": _of_table(_whole(1)),
    "by_hand.multiway": _MOVES,
    "by_hand.binary": _MOVES,
    "by_hand.node": _NODE,
    "by_hand.attribute": _WORD,
    "by_hand.point": _POINT,
    "by_hand.reveal": _of_table(_flag()),
    "pruning.limited": _flag(),
    "pruning.method": _one_of("pre", "post", default="post"),
    "pruning.step": _of_table(_whole(1)),
    "using.pruning": _of_table(_one_of("none", "pre", "post")),
    "using.view": _one_of("ask", "mistakes", "importance", "download", "second"),
    "using.row": _made(_of_table(Control(dict[str, str]))),
    "using.rows": _ROLE,
    "using.worst_first": _flag(None),
    "using.importance": _one_of("splits", "shuffling"),
    "using.preview": _one_of("txt", "py", "dot", "json"),
    "using.model": _of_table(_one_of("slider", "recipe", "final", "file")),
    "using.threshold": _THRESHOLD,
    #
    "field.target": _one_of(*TARGETS, default="ripe"),
    "field.size": _whole(10, 100_000, 1000, 100),
    "field.noise": _real(0.0, MAX_NOISE, 0.15, 0.01),
    "field.balance": _real(0.05, 0.95, 0.5, 0.05),
    "field.seed": _SEED,
    "field.depth": _whole(0),
    "field.reveal": _flag(),
    "loss.view": _one_of("outlier", "expected"),
    "loss.outlier": _real(1.0, 30.0, 19.0, 0.5),
    "loss.answer": _real(1.0, 12.0, 5.0, 0.25),
    "loss.kind": _one_of(*LOSSES, default=None),
    "loss.size": _one_of(5, 20, 100, 1000, 10_000, default=20),
    "loss.seed": _SEED,
    "loss.own": _flag(),
    "loss.table": _made(Control(tuple[tuple[str, str, str], ...], _DISTRIBUTION)),
    "loss.f.*": _made(_real(-LARGEST, LARGEST, None, 0.5)),
    "bias.view": _one_of("parts", "curve"),
    "bias.source": _one_of("field", "table"),
    "bias.target": _one_of(*TARGETS, default="ripeness"),
    "bias.noise": _real(0.0, MAX_NOISE, 0.15, 0.01),
    "bias.algorithm": _one_of(*ALGORITHMS, default="cart"),
    "bias.seed": _SEED,
    "bias.size": _whole(20, 2000, 200, 20),
    "bias.harvests": _whole(5, 100, 30, 5),
    "bias.loss": _one_of(*LOSSES, default=None),
    "bias.depth": _whole(0, DEEPEST, 4),
    "recipe.view": _one_of("recipe", "final", "peeking"),
    "recipe.min_leaves": Control(tuple[Count, ...], ()),
    "recipe.retrain": _flag(),
    "recipe.looks": _whole(1, 50, 30),
    "recipe.test_rows": _whole(10, 1000, 100, 10),
    #
    "final.threshold": _THRESHOLD,
    "final.measure": _of_table(_one_of("auc", "accuracy", "f_beta", "cost")),
    "final.class": _WORD,
    "final.beta": _of_table(_real(0.1, 10.0, 1.0, 0.5)),
    "final.miss": _of_table(_COST),
    "final.false_alarm": _of_table(_COST),
    "final.leaves": _STEP,
    "resampling.method": _one_of("k_fold", "hold_out", "leave_one_out", "bootstrap"),
    "resampling.share": _whole(5, 90, 30, 5),
    "resampling.k": _whole(2, 50, 10),
    "resampling.stratified": _flag(True),
    "resampling.seed": _SEED,
    "resampling.splits": _whole(1, 100, 10),
    "resampling.repeats": _whole(1, 20, 1),
    "resampling.bags": _whole(1, 100, 10),
    "resampling.slow": _of_table(_flag()),
    #
    "comparing.view": _one_of("two", "twins", "tables", "typed"),
    "comparing.test": _one_of("corrected_t", "paired_t", "repeated_t", "five_by_two", "mcnemar"),
    "comparing.level": _one_of(1, 5, 10, default=5),
    "comparing.numerator": _one_of("book", "dietterich"),
    "comparing.seed": _SEED,
    "comparing.hundreds": _whole(1, 10, 1),
    "comparing.lineup": _one_of("learners", "trees"),
    "comparing.typed_test": _one_of(
        "corrected_t", "paired_t", "five_by_two", "mcnemar", "friedman", "binomial", "t_test"
    ),
    "comparing.typed.rounds": _made(
        Control(str, "A  0.20  0.25  0.15  0.30  0.20\nB  0.15  0.20  0.15  0.20  0.15")
    ),
    "comparing.typed.repeats": _made(
        Control(str, "0.06  0.02\n0.03  0.01\n0.04  0.02\n0.00  0.04\n0.03  0.01")
    ),
    # Zhou's table 2.5.
    "comparing.typed.ranks": _made(
        Control(str, "A  B  C\nD1  1  2  3\nD2  1  2.5  2.5\nD3  1  2  3\nD4  1  2  3")
    ),
    "comparing.typed.only_a": _made(Control(str, "12")),
    "comparing.typed.only_b": _made(Control(str, "3")),
    "comparing.typed.mistakes": _made(Control(str, "6")),
    "comparing.typed.rows": _made(Control(str, "10")),
    "comparing.typed.at_most": _made(Control(str, "0.3")),
    "comparing.typed.own": _made(Control(str, "0.20  0.25  0.15  0.30  0.20")),
    "comparing.typed.claimed": _made(Control(str, "0.15")),
    "comparing.folds": _whole(2, 10_000),
    "comparing.accuracies": _flag(),
    #
    "measures.source": _one_of("tree", "scores", "counts", "matrix"),
    "measures.view": _one_of("pr", "beta", "roc", "classes"),
    "measures.rows": _ROLE,
    "measures.positive": _WORD,
    "measures.compare": _of_table(_whole(-1, default=-1)),
    "measures.threshold": Control(float),
    "measures.beta": _real(0.1, 5.0, 1.0, 0.1),
    "measures.miss": _COST,
    "measures.false_alarm": _COST,
    "measures.scores": _made(Control(str, ONE_LEARNER)),
    "measures.label": Control(str),
    "measures.tp": _made(_whole(0, 10**9, 30)),
    "measures.fn": _made(_whole(0, 10**9, 20)),
    "measures.fp": _made(_whole(0, 10**9, 10)),
    "measures.tn": _made(_whole(0, 10**9, 40)),
    "measures.second": _of_table(_flag(None)),
    "measures.test_threshold": _of_table(Control(float)),
    "measures.column.*": _WORD,
    "measures.matrix": _made(Control(str)),
    "measures.transposed": _flag(),
    "measures.class": Control(str),
    #
    "hypothesis.view": _one_of("count", "versions", "vote", "noise", "or"),
    "hypothesis.space": _one_of("322", "book", "333", "table"),
    "hypothesis.attributes.table": _made(_WORD),
    "hypothesis.attributes.*": _made(Control(str)),
    "hypothesis.source": _SOURCE,
    "hypothesis.rows": _ROWS,
    "hypothesis.step": _STEP,
    "hypothesis.survivors_only": _flag(),
    "hypothesis.new.*": _STEP,
    "hypothesis.mislabelled": _ROWS,
    "hypothesis.preference": _one_of("simplest", "specific"),
    "hypothesis.penalty": _real(0.0, 5.0, 0.0, 0.25),
    "concepts.exact": _flag(),
    "concepts.seed": _SEED,
    "concepts.distractors": _whole(0, 7, 4),
    "concepts.bits": _whole(3, 5, 4),
    "concepts.rows": _whole(10, 1000, 100, 10),
    "concepts.shown": _one_of("one", "and", "xor", "parity", default="xor"),
    "concepts.feature": _whole(0),
    "concepts.view": _one_of("razor", "lunch", "tree"),
    "concepts.ripple": _whole(0, 10, 0),
    "concepts.loss": _one_of("zero_one", "balanced", "unequal", "own"),
    "concepts.cost.*": _made(_whole(0, 99)),
    "regions.source": _of_table(
        _one_of("table", "book", "diagonal", "circle", "checkerboard", default=None)
    ),
    "regions.points": _whole(20, 1200, 400, 20),
    "regions.noise": _real(0.0, 0.4, 0.15, 0.05),
    "regions.across": _WORD,
    "regions.up": _WORD,
    "regions.class": _of_table(_whole(0, default=0)),
    "regions.value": _of_table(_real(-1e15, 1e15, None, 1.0)),
    "regions.dev": _flag(),
    "regions.depth": _whole(0),
    "regions.k": _whole(1, default=1),
    "regions.all_attributes": _flag(),
    #
    "regression.along": _WORD,
    "regression.depth": _whole(0, 20, 2),
    "ranking.k": _whole(1, 200),
    "ranking.relevance": _of_table(_one_of("graded", "yes_no", default=None)),
    "ranking.from.*": _of_table(Control(float)),
    "ranking.grade.*": _of_table(_whole(0, 20)),
    "ranking.relevant": _of_table(_whole(0, 20, 1)),
    "ranking.exponential": _flag(),
    "clustering.source": _SOURCE,
    "clustering.columns": _of_table(Control(tuple[str, ...], ())),
    "clustering.scale": _flag(),
    "clustering.k": _whole(1, 20, 3),
    "clustering.rows": _ROWS,
    "clustering.seeding": _one_of("k-means++", "random"),
    "clustering.seed": _whole(0, default=0),
    "clustering.round": _STEP,
    "clustering.x": _WORD,
    "clustering.y": _WORD,
    "clustering.view": _one_of("rounds", "scaling"),
    "clustering.column": _WORD,
    "clustering.outlier": _whole(0, 20, 3),
    #
    "learner.*": _one_of(
        "tree", "majority", "neighbours", "linear", "oblique", "forest", "book", default=None
    ),
    "learner.measures": _of_table(
        _one_of(
            "tree", "majority", "neighbours", "linear", "oblique", "forest", "final", default=None
        )
    ),
    "knob.*": _whole(0, 100),
    #
    "practice.kind": Control(str),
    # These go by kind, and the last two also by the question's seed.
    "practice.help.*": _one_of("example", "last_step", "own"),
    "practice.number.*": _whole(1, 999_999, 1),
    "practice.solved.*": _made(Control(tuple[Count, ...], ())),
    "practice.typed.*": _made(Control(dict[str, str])),
    "practice.solution.*": _flag(),
    #
    "homework.view": _one_of("set", "mark"),
    "homework.title": _made(Control(str)),
    "homework.kinds": Control(tuple[str, ...], ("entropy", "information_gain", "precision_recall")),
    "homework.marks.*": _whole(1, 100, 10),
    "homework.for": _one_of("list", "variants"),
    "homework.variants": _whole(1, 500, 30),
}
# What `Settings` says about the table's meaning is typed there, and is changed by no plain widget.
_OTHER_FIELD = _of_table(Control(Any))


def find_control(name: str) -> Control | None:
    if "." not in name:
        return CONTROLS.get(name, _OTHER_FIELD)
    lesson, word, *_rest = name.split(".", 2)
    names = (name, f"{lesson}.{word}.*", f"{lesson}.*")
    return next((CONTROLS[known] for known in names if known in CONTROLS), None)


def control(name: str) -> Control:
    if found := find_control(name):
        return found
    raise KeyError(f"{name} is not declared in {__name__}")


def is_of_table(name: str) -> bool:
    """A control that another version stored stays with the table that it came with."""
    return (find_control(name) or _OTHER_FIELD).of_table


def is_made(name: str) -> bool:
    return (find_control(name) or _OTHER_FIELD).made
