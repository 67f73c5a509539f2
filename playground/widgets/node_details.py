"""Why a node asks what it asks."""

from core import Tree


def node_details(tree: Tree, node: int) -> None:
    """Drawn in a dialog when a node is clicked on the first screen."""
