"""What a widget stores, where that is more than its value under its own name."""

from core import practice
from playground.workspace import sources
from tests.browser.walk.model import Expected

ANSWERS = "practice.typed."
# Use the tree has a box for each model's threshold.
THRESHOLD_BOXES = {f"threshold-{kind}": kind for kind in ("slider", "recipe", "final")}
_PROMISES = (
    "Move the threshold, and Predict a file will use it.",
    "Predict a file uses this model and this threshold.",
)


def changes_of(widget, expected, walker):
    """By the names in the store."""
    name = widget.name
    if widget.slug in THRESHOLD_BOXES:
        return _put_in_use(THRESHOLD_BOXES[widget.slug], expected, walker)
    if name == "measures.threshold":
        return {name: expected, "measures.test_threshold": None} | _as_promised(expected, walker)
    if name.startswith(ANSWERS):
        return _answered(widget, expected.label, walker)
    return {name: expected}


def _as_promised(expected, walker):
    """The page says whether its threshold is that of the model that predicts."""
    if not any(walker.page.get_by_text(walker.said(promise)).count() for promise in _PROMISES):
        return {}
    learner = walker.page.locator("[class*=st-key-learner-measures--] input").input_value()
    kind = "final" if learner == walker.said("Final model") else "slider"
    return _put_in_use(kind, expected, walker)


def _put_in_use(kind, expected, walker):
    schema = sources.encoded(walker.workspace)[0].schema
    rules = [(schema.target.name, str(name), float(expected.label)) for name in schema.classes]
    control = "final.threshold" if kind == "final" else "using.threshold"
    return {"using.model": kind, control: Expected(rules)}


def _answered(box, text, walker):
    """A question's answers are kept together, the blank ones too. The boxes are its last parts."""
    kind, seed = box.name.removeprefix(ANSWERS).split(".")[:2]
    keys = [w.key for w in walker.screen.widgets() if w.name and w.name.startswith(ANSWERS)]
    parts = list(practice.question(kind, int(seed)).parts)[-len(keys) :]
    name = f"{ANSWERS}{kind}.{seed}"
    typed = dict.fromkeys(parts, "") | walker.model.now.settings.get(name, {})
    return {name: typed | {parts[keys.index(box.key)]: text}}
