"""Pictures and tables of hypotheses that fall, vote or compete."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import pandas as pd

from core.hypotheses.concept_examples import Examples
from core.hypotheses.elimination import Step, first_mistakes
from core.hypotheses.preference import Candidate, Preference
from core.hypotheses.space import ANY, WILDCARD, Hypothesis, Space, accepts, conditions, generalise
from core.hypotheses.versions import VersionSpace
from playground.figures import theme
from playground.figures.text import count_text, markup_text, number
from playground.figures.traces import bars, hatched
from playground.language import _
from playground.lessons.hypothesis_space.lattice_figures import (
    READABLE,
    BoxStyle,
    hypothesis_text,
    lattice_svg,
    outline_svg,
    value_name,
)

GENERAL_DRAWN = 6
READABLE_LEVELS = 4


def is_readable(step: Step) -> bool:
    """Few enough members, on few enough levels, to draw each one."""
    specific, space = step.survivors.specific, step.survivors.examples.space
    levels = len(space.attributes) if specific is None else len(conditions(specific))
    return 0 < (step.size or 0) <= (READABLE if levels <= READABLE_LEVELS else READABLE // 8)


def cast_of(steps: Sequence[Step], survivors_only: bool = False) -> list[Hypothesis]:
    """Whom to draw at the last step: the members at the first step that had few enough."""
    standing = [step for step in steps if step.size != 0]
    for step in standing[-1:] if survivors_only else standing:
        if is_readable(step):
            return list(step.survivors.members())
    return []


def step_svg(space: Space, steps: Sequence[Step], survivors_only: bool) -> str:
    """The last of these steps, in the words of `space`."""
    step = steps[-1]
    examples, specific = step.survivors.examples, step.survivors.specific
    cast = cast_of(steps, survivors_only)
    if not cast and step.size == 0:
        cast = [steps[-2].survivors.specific]
    if not cast:
        note = _("{count} hypotheses in all", count=count_text(step.size))
        return outline_svg(space, step.general[:GENERAL_DRAWN], specific, note)
    fell_at = first_mistakes(examples, cast)

    def style(hypothesis: Hypothesis) -> BoxStyle:
        if hypothesis in fell_at:
            colour = theme.NEGATIVE if fell_at[hypothesis] >= steps[-2].seen else theme.NEUTRAL
            return BoxStyle(colour, f"✗ {examples.rows[fell_at[hypothesis]] + 1}", fallen=True)
        edges = "G" * (hypothesis in step.general) + "S" * (hypothesis == specific)
        return BoxStyle(theme.POSITIVE, " ".join("✓" + edges))

    return lattice_svg(space, {hypothesis: style(hypothesis) for hypothesis in cast})


def vote_svg(space: Space, survivors: VersionSpace, row: Sequence[int]) -> str:
    yes, no = BoxStyle(theme.POSITIVE, "✓ " + _("yes")), BoxStyle(theme.NEGATIVE, "✗ " + _("no"))
    styles = {h: yes if accepts(h, np.array([row]))[0] else no for h in survivors.members()}
    return lattice_svg(space, styles)


def vote_chart(yes: int, no: int) -> theme.Chart:
    parts, colours = [yes / (yes + no), no / (yes + no)], [theme.POSITIVE, theme.NEGATIVE]
    texts = {"text": [count_text(yes), count_text(no)], "textposition": "auto"}
    trace = bars(parts, [_("yes"), _("no")], {"color": colours}, orientation="h", hover="x") | texts
    shares = {"title": _("Share of the survivors"), "range": [0, 1.04], "tickformat": ".2~%"}
    return theme.figure([trace], shares, {"title": _("Vote"), "autorange": "reversed"}, 190)


def shortlist_chart(
    space: Space, candidates: Sequence[Candidate], preference: Preference
) -> theme.Chart:
    parts: list[tuple[str, Sequence[float], str, str]] = [
        (_("Positives rejected"), [c.false_negatives for c in candidates], theme.POSITIVE, ""),
        (_("Negatives accepted"), [c.false_positives for c in candidates], theme.NEGATIVE, "/"),
    ]
    costs = [preference.cost(c.errors, c.conditions) for c in candidates]
    if preference.penalty:
        charges = [preference.cost(0, c.conditions) for c in candidates]
        parts.append((_("Penalty for conditions"), charges, theme.NEUTRAL, "."))
    places = list(range(len(candidates)))
    traces = [
        bars(lengths, places, hatched(colour, pattern), name, orientation="h", hover="name+x")
        | {"text": [number(length) if length else "" for length in lengths]}
        | {"textposition": "inside", "textangle": 0}
        for name, lengths, colour, pattern in parts
    ]
    names = [markup_text(hypothesis_text(space, c.hypothesis, most=4)) for c in candidates]
    names[0] = f"★ <b>{names[0]}</b>"
    return theme.figure(
        traces,
        {"title": _("Cost (lower is better)"), "range": [0, max(*costs, 1) * 1.03]},
        {"autorange": "reversed", "tickvals": places, "ticktext": names, "tickfont": {"size": 15}},
        400,
        barmode="stack",
        showlegend=True,
    )


def example_table(examples: Examples) -> pd.DataFrame:
    """Headers are unique whatever the attributes are called: the row and label form the index."""
    table = examples.to_frame().astype("str").fillna("?")
    labels = np.where(examples.positive, _("positive"), _("negative"))
    names = [f"{row} · {label}" for row, label in zip(table.index, labels, strict=True)]
    return table.set_axis(pd.Index(names, name=_("Example")))


def conflict_table(conflict: Examples) -> pd.DataFrame:
    """The positives, what they share, and the negative that shares it too."""
    table = example_table(conflict)
    shared = generalise(conflict.codes[:-1]) or ()
    words = [
        WILDCARD if c == ANY else value_name(conflict.space, a, c) for a, c in enumerate(shared)
    ]
    middle = pd.DataFrame([words], [_("They share")], table.columns)
    return pd.concat([table[:-1], middle, table[-1:]]).rename_axis(_("Example"))


def fallen_table(space: Space, steps: Sequence[Step]) -> pd.DataFrame:
    """Each fallen hypothesis of the picture, the latest first; else some that have just fallen."""
    examples = steps[-1].survivors.examples
    cast = cast_of(steps)
    if len(steps) > 1 and steps[-2].size and not cast_of(steps[:-1]):
        cast = [*steps[-2].general, *islice(steps[-2].survivors.members(), READABLE)]
    reasons = {True: _("rejects a positive"), False: _("accepts a negative")}
    fallen = sorted(first_mistakes(examples, cast).items(), key=lambda pair: -pair[1])
    rows = [
        (
            hypothesis_text(space, hypothesis),
            int(examples.rows[position]) + 1,
            reasons[bool(examples.positive[position])],
        )
        for hypothesis, position in fallen
    ]
    return pd.DataFrame(rows, columns=[_("Hypothesis"), _("Ruled out by row"), _("Because it")])
