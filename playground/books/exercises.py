"""The books' exercises as set-ups for the ordinary lessons. No answer is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from typing import Any

import numpy as np

from core.messages import N_
from playground.books.presets import PRESETS
from playground.workspace import sources
from playground.workspace.declared import ONE_LEARNER, TWO_LEARNERS, control
from playground.workspace.state import Harvest, Workspace

OPENED = "exercise.opened"


@dataclass(frozen=True)
class Exercise:
    """`name` is Zhou's number, or a word for CIML's unnumbered questions."""

    name: str
    title: str
    question: str
    look_for: str
    lesson: str
    table: Callable[[], Workspace]
    settings: Mapping[str, Any] = field(default_factory=dict)

    def set_up(self) -> Workspace:
        return self.table().set({**self.settings, OPENED: self.name})


@cache
def _half_ripe(size: int) -> Workspace:
    """A harvest in which exactly half the melons are ripe, and all of them train."""
    harvests = (Harvest(size=size, seed=seed) for seed in count())
    even = next(h for h in harvests if _ripe_count(h) == size // 2)
    return sources.all_training(sources.from_field(even))


def exercise_2_2() -> Workspace:
    """100 melons, and a model that answers with its training majority."""
    setting = {"depth": 0, "resampling.method": "leave_one_out", "learner.resampling": "tree"}
    return _half_ripe(100).set(setting)


def _typed(test: str, *boxes: str) -> dict[str, str]:
    """Typed numbers are the visitor's work and would outlast a set-up that did not name them."""
    names = [f"comparing.typed.{box}" for box in boxes]
    view = {"comparing.view": "typed", "comparing.typed_test": test}
    return view | {name: control(name).default for name in names}


def _ripe_count(harvest: Harvest) -> int:
    melons = sources.melon_field(harvest).sample(harvest.size, harvest.seed)
    return int(np.count_nonzero(melons.targets == melons.schema.positive))


_melons = partial(sources.from_example, "melons")
_four_melons = partial(sources.from_example, "melons_four")
_SCORES = {"node.view": "scores"}
_ROC = {
    "measures.source": "scores",
    "measures.scores": ONE_LEARNER,
    "measures.view": "roc",
    "measures.threshold": 0.5,
}

_INTRODUCTION = (
    Exercise(
        "1.1",
        N_("A version space from two melons"),
        N_("Keep only melons 1 and 4 of table 1.1. Which hypotheses fit both?"),
        N_("Count the survivors, and see why the one with three wildcards is not among them."),
        "hypothesis_space",
        _four_melons,
        {
            "hypothesis.view": "versions",
            "hypothesis.rows": (1, 4),
            "hypothesis.survivors_only": True,
        },
    ),
    Exercise(
        "1.2",
        N_("Conjunctions joined by “or”"),
        N_("How many hypotheses are there for table 1.1, if each may join up to k conjunctions?"),
        N_("Read the distinct concepts for each k. Counting formulas gives too many."),
        "hypothesis_space",
        _four_melons,
        {"hypothesis.view": "or", "hypothesis.space": "book"},
    ),
    Exercise(
        "1.3",
        N_("A preference for noisy data"),
        N_("With a wrong label, perhaps no hypothesis fits every example. How would you pick one?"),
        N_("Melon 3 has the wrong label. Change the preference and see which hypothesis wins."),
        "hypothesis_space",
        _four_melons,
        {"hypothesis.view": "noise"},
    ),
    Exercise(
        "1.4",
        N_("No free lunch with another loss"),
        N_("Does the no free lunch theorem still hold if error rate gives way to another measure?"),
        N_("The totals still agree. Try “Unequal costs”, and open the arithmetic to see why."),
        "inductive_bias",
        _melons,
        {"concepts.view": "lunch", "concepts.loss": "balanced"},
    ),
)

_EVALUATION = (
    Exercise(
        "2.1",
        N_("Counting the splits"),
        N_(
            "Of 1,000 examples, 500 are positive. In how many ways can 70% be kept for training "
            "and 30% held out, with the classes in proportion?"
        ),
        N_("The count stands under the rounds. Turn off Stratified in Settings, and compare."),
        "resampling",
        partial(_half_ripe, 1000),
        {
            "learner.resampling": "majority",
            "resampling.method": "hold_out",
            "resampling.share": 30,
            "resampling.stratified": True,
        },
    ),
    Exercise(
        "2.2",
        N_("10-fold cross-validation against leave-one-out"),
        N_(
            "Half of 100 examples are positive, and a model always answers with its training "
            "majority. What error does each method estimate?"
        ),
        N_("A tree of depth 0 is that model. Compare both estimates with the true error."),
        "resampling",
        exercise_2_2,
    ),
    Exercise(
        "2.3",
        N_("F1 and the break-even point"),
        N_("One learner has the higher F1. Must it also have the higher break-even point?"),
        N_("Compare the F1 of A and B, then see where each curve crosses the diagonal."),
        "precision_recall",
        _melons,
        _ROC | {"measures.scores": TWO_LEARNERS, "measures.view": "pr"},
    ),
    Exercise(
        "2.4",
        N_("Four rates from four counts"),
        N_("How are the true and false positive rates related to precision and recall?"),
        N_("Find the two that always agree. Click precision to see it written from TPR and FPR."),
        "precision_recall",
        _melons,
        {"measures.source": "counts", "measures.view": "roc"},
    ),
    Exercise(
        "2.5",
        N_("AUC and rank loss"),
        N_("Why is the area under the ROC curve one minus the rank loss?"),
        N_("Add the areas below and above the curve. Click the rank loss to count its pairs."),
        "precision_recall",
        _melons,
        _ROC,
    ),
    Exercise(
        "2.6",
        N_("Error rate on the ROC curve"),
        N_("What does a point on the ROC curve say about the error rate?"),
        N_("Drag the threshold and follow the line of equal error rate. Click the error rate."),
        "precision_recall",
        _melons,
        _ROC,
    ),
    Exercise(
        "2.7",
        N_("ROC curves and cost curves"),
        N_("Does every ROC curve give a cost curve, and every cost curve an ROC curve?"),
        N_("Each ROC point is a line on the cost plane. Click the expected total cost."),
        "precision_recall",
        _melons,
        _ROC | {"measures.miss": 5.0},
    ),
    Exercise(
        "2.8",
        N_("Min-max against z-score"),
        N_("What are the strengths and weaknesses of min-max and z-score scaling?"),
        N_("Slide the outlier away. See which scale keeps its ends, and which its spread."),
        "clustering",
        _melons,
        {"clustering.view": "scaling", "clustering.source": "book", "clustering.outlier": 3},
    ),
    Exercise(
        "2.9",
        N_("The χ² test"),
        N_("Describe the steps of a χ² test."),
        N_("McNemar's test is one. Open “The test, step by step”, then change the two counts."),
        "comparing",
        _melons,
        _typed("mcnemar", "only_a", "only_b"),
    ),
    Exercise(
        "2.10",
        N_("Friedman's two statistics"),
        N_("In Friedman's test, how does using equation 2.34 differ from using equation 2.35?"),
        N_(
            "These are the ranks of table 2.5. Open “The test, step by step” and compare the "
            "p-values."
        ),
        "comparing",
        _melons,
        _typed("friedman", "ranks"),
    ),
)

_TREES = (
    Exercise(
        "4.1",
        N_("A tree with no train error"),
        N_("If no two rows conflict, why is there always a tree that fits them all?"),
        N_("Step through the splits until no error is left. Then try the course ratings."),
        "growing",
        PRESETS["4.4"].make,
    ),
    Exercise(
        "4.2",
        N_("Train error as the criterion"),
        N_("What goes wrong if each split is chosen for the lowest train error?"),
        N_("In the table under the tree, compare the ties and the splits that fix no error."),
        "growing",
        PRESETS["courses"].make,
        _SCORES | {"criterion": "majority", "growing.compare": True},
    ),
    Exercise(
        "4.3",
        N_("Information gain with numbers"),
        N_("Grow a tree by information gain on table 4.3, which adds density and sugar."),
        N_("Check your gains node by node. Click a number's gain to see every threshold."),
        "growing",
        PRESETS["4.8"].make,
        _SCORES,
    ),
    Exercise(
        "4.4",
        N_("Pruning a Gini tree"),
        N_("Grow a tree by the Gini index on table 4.2, then pre-prune it and post-prune it."),
        N_("Compare the three trees' sizes and dev scores. Choose CART for two-way splits."),
        "pruning",
        _melons,
        {"criterion": "gini", "prefer": (), "pruning.method": "post"},
    ),
    Exercise(
        "4.5",
        N_("A tree that splits by logistic regression"),
        N_("Grow a tree on table 4.3 in which logistic regression chooses each split."),
        N_("The plot has two attributes. Scroll to the tests: with all eight, one is enough."),
        "regions",
        PRESETS["4.8"].make,
        {
            "learner.regions.left": "oblique",
            "learner.regions.right": "tree",
            "knob.regions.left.oblique": 40,
            "regions.all_attributes": True,
        },
    ),
    Exercise(
        "4.6",
        N_("Nine trees on four tables"),
        N_(
            "On four UCI tables, compare the trees of exercises 4.3 to 4.5, each unpruned, "
            "pre-pruned and post-pruned. Are the differences significant?"
        ),
        N_("Friedman's test asks whether any differ. Bars that do not overlap show which."),
        "comparing",
        _melons,
        {"comparing.view": "tables", "comparing.lineup": "trees"},
    ),
    Exercise(
        "4.7",
        N_("A queue in place of recursion"),
        N_("Rewrite figure 4.2 with a queue and no recursion, keeping the depth within MaxDepth."),
        N_("Step through the loop, and drag MaxDepth. A stack changes only the order of splits."),
        "growing",
        PRESETS["4.4"].make,
        {"growing.view": "queue", "growing.max_depth": 3},
    ),
    Exercise(
        "4.8",
        N_("Breadth first, within MaxNode"),
        N_("Grow breadth first, with at most MaxNode nodes. Which way keeps memory in check?"),
        N_("Drag MaxNode, and compare the queue with the stack in the table under the loop."),
        "growing",
        PRESETS["4.4"].make,
        {"growing.view": "queue", "growing.max_nodes": 10},
    ),
    Exercise(
        "4.9",
        N_("The Gini index with missing values"),
        N_(
            "Extend the book's treatment of missing values from information gain to the Gini index."
        ),
        N_("Check ρ × Gini drop for each attribute. Click a Gini index for its arithmetic."),
        "growing",
        PRESETS["4.9"].make,
        _SCORES | {"criterion": "gini"},
    ),
    Exercise(
        "4.10",
        N_("A multivariate tree"),
        N_("Grow a multivariate tree on watermelons 3.0α, and look at what it makes of them."),
        N_("Compare its boundary and, below, its tests with those of figure 4.13."),
        "regions",
        PRESETS["4.10"].make,
        {
            "learner.regions.left": "oblique",
            "learner.regions.right": "book",
            "knob.regions.left.oblique": 40,
            "regions.source": "table",
        },
    ),
)

_CIML = (
    Exercise(
        "features",
        N_("Scoring the features"),
        N_("You may ask one question about a course. Which gets the most ratings right?"),
        N_("Add up the taller bar on each side of a histogram: that is the feature's score."),
        "growing",
        PRESETS["courses"].make,
        {"growing.step": 1, "node.view": "histograms"},
    ),
    Exercise(
        "depth",
        N_("Limiting the depth"),
        N_("How does the train error change with the depth allowed? Can it choose the depth?"),
        N_(
            "Drag the depth: the train error never rises. Then harvest melons, and watch the dev "
            "error."
        ),
        "home",
        PRESETS["courses"].make,
        {"depth": 1},
    ),
    Exercise(
        "peeking",
        N_("Peeking at the test set"),
        N_("What is the harm in trying many models on the test set and reporting the best?"),
        N_("Drag the number of looks, and watch the reported error drift from the true error."),
        "recipe",
        _melons,
        {"recipe.view": "peeking"},
    ),
)

CHAPTERS = {
    N_("Watermelon book, chapter 1: introduction"): _INTRODUCTION,
    N_("Watermelon book, chapter 2: evaluating and choosing models"): _EVALUATION,
    N_("Watermelon book, chapter 4: decision trees"): _TREES,
    N_("CIML: decision trees and the limits of learning"): _CIML,
}
EXERCISES = {exercise.name: exercise for chapter in CHAPTERS.values() for exercise in chapter}
