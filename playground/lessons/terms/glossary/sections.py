"""The glossary in reading order."""

from core.messages import N_
from playground.lessons.terms.glossary import (
    basics,
    comparing,
    distances,
    evaluation,
    fitting,
    measures,
    trees,
)

SECTIONS = {
    N_("Data and learning"): basics.LEARNING,
    N_("Kinds of task"): basics.TASKS,
    N_("Induction"): basics.INDUCTION,
    N_("Trees"): trees.TREES,
    N_("Loss and fit"): fitting.FITTING,
    N_("Evaluation methods"): evaluation.METHODS,
    N_("Performance measures"): measures.MEASURES,
    N_("Comparing learners"): comparing.COMPARING,
    N_("Distance and clusters"): distances.DISTANCES,
}
TERMS = [term for terms in SECTIONS.values() for term in terms]
