"""Bringing a table in from a file."""


def upload_box() -> None:
    """Drawn in a popover on the first screen. Ends in `session.load(sources.from_frame(...))`."""
