"""For lessons whose worked example in the book is not the table on the first screen."""

from playground.language import _
from playground.widgets import controls
from playground.workspace import sources
from playground.workspace.study import Study, study, study_aside


def book_or_table(name: str, example: str, label: str) -> Study:
    """Opens on the book's example until the visitor has chosen or edited a table."""
    now, options = study(), {"book": label, "table": _("Current table")}
    default = "book" if now.is_example("melons") else "table"
    chosen = controls.tabs(name, _("Table"), options, default)
    if chosen == "book":
        return study_aside(sources.from_example(example), label, {name: "table"})
    return now
