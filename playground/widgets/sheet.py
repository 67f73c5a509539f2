"""Shows the HTML tables of `figures.node_scores`, and reports which score was clicked."""

from collections.abc import Callable

from playground.browser import component
from playground.workspace import session


def score_sheet(name: str, markup: str, on_pick: Callable[[str], None] | None = None) -> None:
    """`markup` is trusted. `on_pick` gets the `data-pick` of a clicked button."""
    token = on_pick and session.listen(f"sheet {name}", on_pick, markup)
    component("sheet", f"sheet:{name}", {"markup": markup, "token": token})
