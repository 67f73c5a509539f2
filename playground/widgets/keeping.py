"""Undo, links and stored work."""


def undo_buttons() -> None:
    """Drawn in the bar at the top of every page."""


def keeping_notices() -> None:
    """Drawn under that bar: the offer of earlier work, a bad link, a failure to save."""


def keeping_panel() -> None:
    """Drawn at the end of the page "Your table"."""
