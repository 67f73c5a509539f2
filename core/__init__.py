"""Decision trees and their evaluation, exactly as the textbooks describe them."""

from core.data.dataset import Dataset as Dataset
from core.messages import DataError as DataError
