"""What a mistake costs, and what a predictor costs on average."""

from playground.language import _
from playground.lessons.loss.expected_loss import expected_loss_panel
from playground.lessons.loss.outlier import outlier_panel
from playground.widgets import controls


def show() -> None:
    views = {"outlier": _("Three losses"), "expected": _("Expected loss")}
    if controls.tabs("loss.view", _("Topic"), views) == "outlier":
        outlier_panel()
    else:
        expected_loss_panel()
