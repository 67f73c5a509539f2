"""Decision trees and their evaluation, exactly as the textbooks describe them."""

from core.data.dataset import Dataset as Dataset
from core.messages import DataError as DataError
from core.evaluation.depths import depth_curve as depth_curve
from core.evaluation.depths import mean_loss as mean_loss
from core.tree.growing import grow as grow
from core.tree.model import Tree as Tree
from core.tree.recipe import Question as Question
