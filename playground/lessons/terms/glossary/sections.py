"""The glossary in reading order."""

from core.messages import N_
from playground.lessons.terms.glossary import basics, evaluation, trees

SECTIONS = {
    N_("Data and learning"): basics.LEARNING,
    N_("Kinds of task"): basics.TASKS,
    N_("Induction"): basics.INDUCTION,
    N_("Trees"): trees.TREES,
    N_("Loss and fit"): trees.FITTING,
    N_("Evaluation methods"): evaluation.METHODS,
    N_("Performance measures"): evaluation.MEASURES,
}
TERMS = [term for terms in SECTIONS.values() for term in terms]
