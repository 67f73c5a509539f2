"""The confusion matrix, precision-recall curve and F-β of the current tree."""


def measures_panel() -> None:
    """Drawn below the tree on the first screen."""
