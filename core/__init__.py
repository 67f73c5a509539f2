"""Decision trees and their evaluation, exactly as the textbooks describe them."""

from core.clustering.model import k_means as k_means
from core.data.dataset import Dataset as Dataset
from core.data.examples import example_table as example_table
from core.data.field import MelonField as MelonField
from core.data.reading import read_table as read_table
from core.evaluation.bias_variance import bias_variance as bias_variance
from core.evaluation.confusion import confusion as confusion
from core.evaluation.confusion import confusion_matrix as confusion_matrix
from core.evaluation.costs import cost_curve as cost_curve
from core.evaluation.depths import depth_curve as depth_curve
from core.evaluation.depths import mean_loss as mean_loss
from core.evaluation.learning_curve import learning_curve as learning_curve
from core.evaluation.ranking import ranking as ranking
from core.evaluation.resampling import bootstrap as bootstrap
from core.evaluation.resampling import hold_out as hold_out
from core.evaluation.resampling import k_fold as k_fold
from core.evaluation.resampling import leave_one_out as leave_one_out
from core.evaluation.thresholds import threshold_curve as threshold_curve
from core.hypotheses.space import hypothesis_count as hypothesis_count
from core.hypotheses.versions import version_space as version_space
from core.messages import DataError as DataError
from core.tree.growing import grow as grow
from core.tree.model import Tree as Tree
from core.tree.recipe import Question as Question
