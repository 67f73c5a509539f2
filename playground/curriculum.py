"""The lessons, in the order in which a beginner walks them."""

from dataclasses import dataclass
from importlib import import_module

from core.messages import N_


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    section: str

    def show(self) -> None:
        """Imported only now, so that the first screen does not wait for the other lessons."""
        import_module(f"playground.lessons.{self.name}.page").show()


_SECTIONS = {
    "": {"home": N_("Playground")},
    N_("Trees"): {
        "growing": N_("How a tree grows"),
        "by_hand": N_("Grow it yourself"),
        "pruning": N_("Pruning"),
        "using": N_("Use the tree"),
    },
    N_("Generalisation"): {
        "melon_field": N_("The melon field"),
        "loss": N_("Loss"),
        "bias_variance": N_("Bias and variance"),
        "recipe": N_("Train, dev, test"),
        "resampling": N_("Evaluation methods"),
        "precision_recall": N_("Precision and recall"),
    },
    N_("Induction"): {
        "hypothesis_space": N_("Hypothesis space"),
        "inductive_bias": N_("Inductive bias"),
        "regions": N_("Decision regions"),
    },
    N_("Kinds of task"): {
        "classification": N_("Classification"),
        "regression": N_("Regression"),
        "ranking": N_("Ranking"),
        "clustering": N_("Clustering"),
    },
    N_("Your work"): {
        "your_table": N_("Your table"),
        "exercises": N_("Exercises"),
        "terms": N_("Terms"),
    },
}

LESSONS = {
    name: Lesson(name, title, section)
    for section, titles in _SECTIONS.items()
    for name, title in titles.items()
}
