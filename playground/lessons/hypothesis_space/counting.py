"""Edit the attributes and see the hypotheses counted and drawn."""

import pandas as pd
import streamlit as st

from core import DataError
from core.data.schema import Attribute
from core.hypotheses.notation import read_space, write_space
from core.hypotheses.space import Space
from playground.figures.text import count_text
from playground.language import _
from playground.lessons.hypothesis_space.feed import BOOK, shown_space, suitable_examples
from playground.lessons.hypothesis_space.lattice_figures import READABLE, BoxStyle, lattice_svg
from playground.widgets import controls
from playground.widgets.parts import finding, show_error, try_this
from playground.widgets.stage import Frame, stage
from playground.workspace import session, sources
from playground.workspace.study import Study, study_aside

FACTORS_WRITTEN = 8
MELON_VALUES = {
    "色泽": ("青绿", "乌黑", "浅白"),
    "根蒂": ("蜷缩", "硬挺", "稍蜷"),
    "敲声": ("浊响", "沉闷", "清脆"),
}


def counting_view(now: Study) -> None:
    try_this(_("Add a value or a whole attribute, and see how fast the space grows."))
    editor, sums = st.columns([1, 1.25])
    try:
        with editor:
            space = edited_space(now)
    except DataError as error:
        show_error(error.message, sums)
        return
    with sums:
        _arithmetic(space)
    drawn = space.corner(READABLE)
    sentence = _(
        "Each hypothesis is a conjunction: conditions joined by “and”. Each line down adds one, "
        "from general to specific."
    )
    if drawn != space:
        sentence = _(
            "The whole space is too large to read. This is a corner of it: {count} hypotheses on "
            "the first attributes and values.",
            count=drawn.size,
        )
    picture = Frame(lattice_svg(drawn, dict.fromkeys(drawn, BoxStyle())), sentence=sentence)
    stage("hypothesis.lattice", [picture], title=_("Hypothesis space"), height=480, file="lattice")


def edited_space(now: Study) -> Space:
    presets = {
        "322": _("3, 2, 2 values"),
        "book": _("Table 1.1"),
        "333": _("3, 3, 3 values"),
        "table": _("Current table"),
    }
    preset = controls.tabs("hypothesis.space", _("Start from"), presets)
    back = {"hypothesis.space": "table"}
    if preset == "book":
        now = study_aside(sources.from_example(BOOK), presets[preset], back)
    if preset in ("book", "table"):
        space = shown_space(suitable_examples(now.data).space)
    else:
        session.show_aside(presets[preset], back=back)
        pairs = zip(MELON_VALUES.items(), map(int, preset), strict=True)
        space = shown_space(
            Space(tuple(Attribute(name, values[:n]) for (name, values), n in pairs))
        )
    written = write_space(space)
    name = f"hypothesis.attributes.{preset}"
    text = controls.text(
        name,
        _("Attributes and their values, one attribute per line"),
        written,
        lines=4,
        help=_("“colour: 5” stands for five values. Click outside the box to apply an edit."),
    )
    if text == written:
        return space
    controls.button(_("Restore these attributes"), {name: None}, icon=":material/restart_alt:")
    return read_space(text)


def _arithmetic(space: Space) -> None:
    factors = [f"({size}+1)" for size in space.sizes]
    if len(factors) > FACTORS_WRITTEN:
        factors[FACTORS_WRITTEN - 2 : -1] = [r"\cdots"]
    total = count_text(space.size)
    mantissa, _e, exponent = total.replace(",", "{,}").partition("e+")
    result = rf"\approx {mantissa} \times 10^{{{exponent}}}" if exponent else f"= {mantissa}"
    st.latex(rf"{''.join(factors)} + 1 {result}")
    finding(
        _(
            "**{count} hypotheses.** Each attribute takes one of its values or the wildcard ∗, "
            "“any value will do”: that is the +1 in each bracket. The last +1 is Ø, “nothing is "
            "a positive example”.",
            count=total,
        )
    )
    with st.expander(_("Count them level by level")):
        levels = {str(n): count_text(size) for n, size in enumerate(space.level_sizes())}
        columns = [_("Conditions"), _("Hypotheses")]
        st.dataframe(pd.DataFrame([*levels.items(), ("Ø", "1")], columns=columns), hide_index=True)
        st.markdown(
            _(
                "The attributes describe {instances} different rows. Labelling those freely gives "
                "2 to the power {instances} concepts, of which conjunctions express only a few.",
                instances=count_text(space.instances),
            )
        )
