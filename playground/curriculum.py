"""The lessons, in the order in which a beginner walks them, and why each one matters."""

from dataclasses import dataclass
from importlib import import_module

from core.messages import N_


@dataclass(frozen=True)
class Lesson:
    """`idea` opens the page, in Markdown. It defines the page's new terms, in bold."""

    name: str
    title: str
    section: str
    idea: str = ""

    def show(self) -> None:
        """Imported only now, so that the first screen does not wait for the other lessons."""
        import_module(f"playground.lessons.{self.name}.page").show()


_BASICS, _FIT, _TASKS = N_("Basics"), N_("Generalisation"), N_("Tasks and measures")
_PRACTISE, _WORK = N_("Test yourself"), N_("Your work")

_IN_ORDER = (
    Lesson("home", N_("Playground"), ""),
    Lesson("story", N_("Start here"), _BASICS),
    Lesson(
        "growing",
        N_("How a tree grows"),
        _BASICS,
        N_(
            "A **decision tree** grows by one idea, repeated: ask the question that best sorts "
            "the rows, then do the same on each branch until a **leaf** can answer."
        ),
    ),
    Lesson(
        "by_hand",
        N_("Grow it yourself"),
        _BASICS,
        N_(
            "A good question leaves each branch **purer**: closer to all one class. Choosing such "
            "questions is all the learning that a tree does."
        ),
    ),
    Lesson(
        "using",
        N_("Use the tree"),
        _BASICS,
        N_(
            "A model is for **prediction**: answering for a row that it has never seen. A tree "
            "also shows its reasons: the path from its root to a leaf."
        ),
    ),
    Lesson(
        "loss",
        N_("Loss"),
        _FIT,
        N_(
            "A **loss** says what one wrong answer costs, and a model's **error** is its mean "
            "loss. Change the loss, and another answer becomes the best."
        ),
    ),
    Lesson(
        "melon_field",
        N_("The melon field"),
        _FIT,
        N_(
            "What counts is the **true error**, on every melon there could be. Train error "
            "understates it, and no model beats the **Bayes error**, set by **noise** (chance in "
            "the labels)."
        ),
    ),
    Lesson(
        "recipe",
        N_("Train, dev, test"),
        _FIT,
        N_(
            "Rows that helped to choose a model flatter it. So **train** rows grow the models, "
            "**dev** rows choose one, and sealed **test** rows judge it, once."
        ),
    ),
    Lesson(
        "pruning",
        N_("Pruning"),
        _FIT,
        N_(
            "A full tree memorises accidents. Pruning drops the questions that do not help on dev "
            "rows: while it grows (**pre-pruning**) or after (**post-pruning**)."
        ),
    ),
    Lesson(
        "resampling",
        N_("Evaluation methods"),
        _FIT,
        N_(
            "One small dev set is a noisy judge. **Cross-validation** and its relatives hold out "
            "different rows in each round, and average the rounds' errors."
        ),
    ),
    Lesson(
        "comparing",
        N_("Compare two learners"),
        _FIT,
        N_(
            "One learner scores better than another, but would it again? A **significance test** "
            "asks how often luck alone gives so large a gap: the **p-value**."
        ),
    ),
    Lesson(
        "bias_variance",
        N_("Bias and variance"),
        _FIT,
        N_(
            "Simple trees all make the same mistakes (**bias**); deep ones change with every "
            "sample (**variance**). The two need opposite cures."
        ),
    ),
    Lesson(
        "classification",
        N_("Classification"),
        _TASKS,
        N_(
            "**Classification** predicts a class. One error rate hides which classes get mixed "
            "up; the **confusion matrix** counts every kind of mistake."
        ),
    ),
    Lesson(
        "precision_recall",
        N_("Precision and recall"),
        _TASKS,
        N_(
            "Buy only melons you are sure of, and few are bad (high **precision**); buy every "
            "likely one, and few good ones are missed (high **recall**). The **threshold** is how "
            "sure you must be."
        ),
    ),
    Lesson(
        "regression",
        N_("Regression"),
        _TASKS,
        N_(
            "**Regression** predicts a number, so an answer is not right or wrong but near or "
            "far. A tree does it in steps, and too many steps follow the noise."
        ),
    ),
    Lesson(
        "ranking",
        N_("Ranking"),
        _TASKS,
        N_(
            "Often only the order matters, as in a search. **Ranking** puts the most **relevant** "
            "(best) rows first, and pays for each pair in the wrong order."
        ),
    ),
    Lesson(
        "clustering",
        N_("Clustering"),
        _TASKS,
        N_(
            "With no labels there are still groups to find. **k-means** gives each row to the "
            "nearest of k **centres**, moves each centre to its rows' mean, and repeats."
        ),
    ),
    Lesson(
        "hypothesis_space",
        N_("Hypothesis space"),
        _BASICS,
        N_(
            "Learning is a search among candidate rules, or **hypotheses**. Examples rule some "
            "out, but those left, the **version space**, may still disagree."
        ),
    ),
    Lesson(
        "inductive_bias",
        N_("Inductive bias"),
        _BASICS,
        N_(
            "Data alone never settles what to predict, so every learner has preferences: its "
            "**inductive bias**. They make some rules easy to learn, and others hard."
        ),
    ),
    Lesson(
        "regions",
        N_("Decision regions"),
        _BASICS,
        N_(
            "A model divides the plane into **decision regions**, one for each answer. Islands "
            "around single points are noise that it has memorised."
        ),
    ),
    Lesson("exercises", N_("Exercises"), _PRACTISE),
    Lesson(
        "practice",
        N_("Practice"),
        _PRACTISE,
        N_(
            "Work each question on paper and type your answer. If you make a common "
            "**slip**, you are told which, and help fades as you go."
        ),
    ),
    Lesson(
        "homework",
        N_("Homework"),
        _PRACTISE,
        N_(
            "Set a **homework** as one offline file that gives each student their own "
            "numbers, and have the answers marked for you."
        ),
    ),
    Lesson(
        "your_table",
        N_("Your table"),
        _WORK,
        N_(
            "Every lesson works on a table of your own: a row for each example, and one column, "
            "the **target**, to predict from the others."
        ),
    ),
    Lesson("terms", N_("Terms"), _WORK),
)
LESSONS = {lesson.name: lesson for lesson in _IN_ORDER}
