"""Where a book's print differs from its own data.

A note applies only while the cells are the book's and the grower arrives at what it speaks of.
"""

from dataclasses import dataclass
from math import isclose

from core import Tree
from core.messages import N_
from core.tree.describing import condition, question
from core.tree.explaining.explanation import Explanation
from playground.books.presets import has_book_cells
from playground.workspace.study import Study

_COMPLETE = ("melons", "melons_numbers")
_NUMERIC = ("melons_numbers", "melons_plane")

_DENSITY = N_("The book prints the threshold 0.3815 as 0.381: it cuts off the fourth decimal.")
_SUGAR = N_("The threshold 0.2045 is 0.204 in the book's list of candidates, 0.205 in figure 4.10.")
_SWAPPED = N_(
    "Some printings of figures 4.4 and 4.8 swap the two leaves under “slightly blurry”, "
    "against rows 7, 9, 13, 14 and 17."
)
_MISLABELLED = N_("Some printings of figures 4.8 and 4.9 label the branch “hard” as “straight”.")


@dataclass(frozen=True)
class ScoreNote:
    """`value` is the true score. With `of_threshold` it is the true threshold."""

    examples: tuple[str, ...]
    attribute: str
    scoring: str
    value: float
    text: str
    of_threshold: bool = False


_SCORE_NOTES = (
    ScoreNote(
        _COMPLETE,
        "色泽",
        "entropy",
        0.108125,
        N_("The book prints the gain 0.108 as 0.109, because it rounds the entropies first."),
    ),
    ScoreNote(
        _COMPLETE,
        "编号",
        "ratio",
        0.244040,
        N_("The book prints IV(ID) as 4.088; log₂ 17 is 4.087."),
    ),
    ScoreNote(
        ("melons_missing",),
        "敲声",
        "entropy",
        0.144803,
        N_("A transcription of the English edition has 0.252 for sound; the data give 0.145."),
    ),
    ScoreNote(_NUMERIC, "密度", "entropy", 0.3815, _DENSITY, of_threshold=True),
    ScoreNote(_NUMERIC, "含糖率", "entropy", 0.2045, _SUGAR, of_threshold=True),
    ScoreNote(
        ("tennis",),
        "Outlook",
        "entropy",
        0.246750,
        N_("The gain of Outlook is often quoted as 0.246; it is 0.2467."),
    ),
    ScoreNote(
        ("tennis",),
        "Humidity",
        "entropy",
        0.151836,
        N_("The gain of Humidity is often quoted as 0.151; it is 0.1518."),
    ),
)

# (table, the conditions on the way to a node and then its question): notes
_NODE_NOTES = {
    ("melons", "纹理 = 稍糊", "触感"): [_SWAPPED],
    ("melons_numbers", "纹理 = 稍糊", "触感"): [_SWAPPED, _MISLABELLED],
    ("melons_numbers", "纹理 = 清晰", "密度 ≤ 0.3815"): [_DENSITY],
    ("melons_missing", "纹理 = 清晰", "根蒂 = 稍蜷", "色泽 = 乌黑", "触感"): [_MISLABELLED],
    ("melons_plane", "含糖率 > 0.126", "密度 ≤ 0.3815"): [_DENSITY],
    ("melons_plane", "含糖率 > 0.126", "密度 > 0.3815", "含糖率 ≤ 0.2045"): [_SUGAR],
}

_CIML_ERROR = N_(
    "CIML says that its rows are unique and that a full tree errs on 0/20. The table has 14 "
    "distinct rows, and the lowest error is 1/20."
)
_CIML_NOTES = [
    N_(
        "CIML's figure 1.2 asks about two features that its table lacks, so it cannot be learned "
        "from that table."
    ),
    N_("If one test row in ten was seen before, the full tree errs on 0.9 × 50% = 45%, not 35%."),
]

# On the text of section 2.4, by test. These hold whatever the numbers.
SIGNIFICANCE_NOTES = {
    "binomial": N_(
        "Early printings of equation 2.27 have “max” for “min”, and exchange ε and ε₀. Errors "
        "that only equal the critical count do not reject the claim."
    ),
    "t_test": N_(
        "The book's text holds |μ − ε₀| against the critical value. It is τ that must be compared."
    ),
    "paired_t": N_(
        "The book says that overlapping folds overstate the chance that the hypothesis holds. "
        "In fact they reject it too often."
    ),
    "mcnemar": N_(
        "Early printings say that |e₀₁ − e₁₀| has a mean of 1. The 1 in equation 2.33 is a "
        "correction for counts being whole numbers."
    ),
    "friedman": N_(
        "Some printings give the variance of a mean rank as (k² − 1)/12. It is (k² − 1)/(12N), "
        "and equation 2.34 is right as it stands."
    ),
}


def _is_the_books(study: Study) -> bool:
    return has_book_cells(study.workspace) and len(study.train) == len(study.workspace.table)


def score_notes(study: Study, node: Explanation) -> dict[tuple[int, str], str]:
    """By (attribute, scoring)."""
    found: dict[tuple[int, str], str] = {}
    names = node.tree.schema.names
    for note in _SCORE_NOTES if _is_the_books(study) else ():
        ranking = node.rankings.get(note.scoring)
        if ranking and study.settings.example in note.examples and note.attribute in names:
            attribute = names.index(note.attribute)
            point, score = ranking.questions[attribute].point, ranking.scores[attribute]
            if isclose((point or 0) if note.of_threshold else score, note.value, abs_tol=1e-6):
                found[attribute, note.scoring] = note.text
    return found


def node_notes(study: Study, tree: Tree) -> dict[int, list[str]]:
    """On what the book's figure shows at a node."""
    if not _is_the_books(study):
        return {}
    found = {}
    for node in filter(tree.children, range(len(tree))):
        way = [str(condition(tree, above)) for above in tree.lineage(node)[1:]]
        if notes := _NODE_NOTES.get((study.settings.example or "", *way, question(tree, node))):
            found[node] = notes
    return found


def conflict_note(study: Study) -> str | None:
    return _CIML_ERROR if _is_ciml(study) else None


def table_notes(study: Study) -> list[str]:
    return _CIML_NOTES if _is_ciml(study) else []


def _is_ciml(study: Study) -> bool:
    return study.settings.example == "courses" and _is_the_books(study)
