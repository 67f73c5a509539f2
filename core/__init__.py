"""Decision trees and their evaluation, exactly as the textbooks describe them."""

from core.clustering.k_means import KMeans, k_means
from core.data.dataset import Dataset
from core.data.examples import example_table
from core.data.files.reading import read_table
from core.evaluation.capacity import capacity_curve, mean_loss
from core.evaluation.estimates import Estimate, Plan
from core.evaluation.learning_curve import LearningCurve
from core.evaluation.resampling import bootstrap, hold_out, k_fold, leave_one_out
from core.evaluation.tuning import Tuning
from core.field.bias_variance import Decomposition, bias_variance
from core.field.melon_field import MelonField
from core.field.peeking import peeking_cost
from core.final.choosing import final_model
from core.final.model import FinalModel, load_model
from core.final.scores import Scores
from core.hypotheses.space import hypothesis_count
from core.hypotheses.versions import VersionSpace, version_space
from core.induction.concepts import Concept
from core.induction.plane import pattern_table
from core.learner import Learner, Model
from core.learners.neighbours import NeighbourLearner, Neighbours, nearest_neighbours
from core.library import TreeTuning, estimate_loss, learning_curve, tune
from core.measures.confusion import Confusion, ConfusionMatrix, confusion, confusion_matrix
from core.measures.costs import CostCurve, cost_curve
from core.measures.ranking import Ranking, ranking
from core.measures.thresholds import ThresholdCurve, threshold_curve
from core.messages import DataError
from core.tree.applying import Predictions, Route, predict_table, route
from core.tree.cost_complexity import CostComplexity, cost_complexity
from core.tree.explaining.conflicts import Conflicts, conflicts
from core.tree.explaining.explanation import Explanation, explain
from core.tree.explaining.hand_choice import Judgement, judge
from core.tree.explaining.importance import importance, shuffled_importance
from core.tree.exporting.formats import to_dot, to_json
from core.tree.exporting.rules import to_rules
from core.tree.exporting.script import to_script
from core.tree.model import Tree
from core.tree.pruning import Pruning, post_prune, pre_prune, prune
from core.tree.settings import Question
from core.tree.tree_learner import TreeLearner, grow

depth_curve = capacity_curve

__all__ = [  # noqa: RUF022
    # Tables
    "Dataset", "DataError", "example_table", "read_table", "pattern_table",
    # Learners and what they fit
    "Learner", "Model", "TreeLearner", "Tree", "grow", "NeighbourLearner", "Neighbours",
    "nearest_neighbours",
    # Prune, explain and apply a tree
    "prune", "pre_prune", "post_prune", "Pruning", "explain", "Explanation", "judge", "Judgement",
    "Question", "conflicts", "Conflicts", "importance", "shuffled_importance", "route", "Route",
    "predict_table", "Predictions", "cost_complexity", "CostComplexity",
    # One model, from tuning to hand-over
    "final_model", "load_model", "FinalModel", "Scores",
    # Export it
    "to_dot", "to_json", "to_rules", "to_script",
    # Evaluate a learner
    "hold_out", "k_fold", "leave_one_out", "bootstrap", "Plan", "estimate_loss", "Estimate",
    "mean_loss", "capacity_curve", "depth_curve", "tune", "Tuning", "TreeTuning", "learning_curve",
    "LearningCurve",
    # Measure answers and scores
    "confusion", "Confusion", "confusion_matrix", "ConfusionMatrix", "threshold_curve",
    "ThresholdCurve", "cost_curve", "CostCurve", "ranking", "Ranking",
    # Known truths, hypotheses and clusters
    "MelonField", "bias_variance", "Decomposition", "peeking_cost", "Concept", "hypothesis_count",
    "version_space", "VersionSpace", "k_means", "KMeans",
]  # fmt: skip
