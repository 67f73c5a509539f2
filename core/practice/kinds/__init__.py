"""Every kind of question, in the order in which to learn them."""

from core.checks import check_choice, seeded
from core.messages import N_
from core.practice.kinds import evaluation, hypotheses, measures, trees
from core.practice.questions import Kind, Question

KINDS = {
    "entropy": Kind(N_("Entropy"), "growing", trees.entropy),
    "information_gain": Kind(N_("Information gain"), "growing", trees.information_gain),
    "gini_index": Kind(N_("Gini index"), "growing", trees.gini_index),
    "numeric_threshold": Kind(N_("A numeric threshold"), "growing", trees.numeric_threshold),
    "missing_values": Kind(N_("Missing values"), "growing", trees.missing_values),
    "pruning": Kind(N_("Pruning"), "pruning", trees.pruning),
    "expected_loss": Kind(N_("Expected loss"), "loss", measures.expected_loss),
    "choosing_depth": Kind(N_("Choosing a depth"), "recipe", evaluation.choosing_depth),
    "resampling": Kind(N_("Folds and the bootstrap"), "resampling", evaluation.resampling),
    "significance": Kind(N_("A significance test"), "comparing", evaluation.significance),
    "precision_recall": Kind(N_("P, R and F-β"), "precision_recall", measures.precision_recall),
    "macro_micro": Kind(N_("Macro and micro"), "classification", measures.macro_micro),
    "roc_auc": Kind(N_("ROC and AUC"), "precision_recall", measures.roc_auc),
    "hypothesis_count": Kind(N_("Counting hypotheses"), "hypothesis_space", hypotheses.counting),
    "version_space": Kind(N_("Version space"), "hypothesis_space", hypotheses.versions),
}


def question(kind: str, seed: int = 0) -> Question:
    """One of `KINDS`. It is drawn again until no known slip would pass for the right answer."""
    draw, random = KINDS[check_choice(kind, KINDS)].draw, seeded(seed)
    while True:
        drawn = draw(random)
        if drawn and all(part.is_telling for part in drawn.parts.values()):
            return drawn
