"""Two learners with different biases divide the same plane."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.evaluation.capacity import simplest_best
from playground.books.presets import PRESETS
from playground.figures.text import loss_text, markdown_text, number, role_titles
from playground.language import _
from playground.lessons.regions import region_views, tables
from playground.lessons.regions.figures import Plot
from playground.lessons.regions.region_views import Regions
from playground.lessons.regions.tables import BOOK, OWN
from playground.widgets import controls, inputs, settings
from playground.widgets.parts import does_not_suit, finding, folded, offer, try_this
from playground.widgets.table_grid import grid, row_problems
from playground.widgets.translating import shown_cells, translated
from playground.widgets.tree_view import tree_view
from playground.workspace import session
from playground.workspace.study import Study, study, study_aside

EXAMPLE = "circle"
CLASSES_AS_BUTTONS = 4
NARROW: dict[str, Any] = {"label_visibility": "collapsed", "width": 160}


def numeric_names(source: Study) -> list[str]:
    return [a.name for a in source.schema.attributes if a.is_numeric]


def choose_source(more: DeltaGenerator) -> Study:
    own = study()
    titles = {
        OWN: _("Current table"),
        BOOK: _("Table 4.5"),
        "diagonal": _("Diagonal"),
        "circle": _("Circle"),
        "checkerboard": _("Checkerboard"),
    }
    default = OWN if len(numeric_names(own)) > 1 else EXAMPLE
    name = controls.tabs("regions.source", _("Rows"), titles, default)
    if name == OWN:
        session.grows_own_tree()
        return own
    if name == BOOK:
        return study_aside(PRESETS["4.10"].make(), titles[name], {"regions.source": OWN})
    with more:
        count = controls.slider("regions.points", _("Points"))
        noise = controls.slider("regions.noise", _("Noise"))
    pattern = tables.pattern(name, titles[name], count, noise)
    return study_aside(pattern, titles[name], {"regions.source": OWN})


def choose_axes(source: Study) -> list[str]:
    options = {name: translated(name) for name in numeric_names(source)}
    titles = {name: f"→ {title}" for name, title in options.items()}
    across = controls.select("regions.across", _("Horizontal axis"), titles, **NARROW)
    titles = {name: f"↑ {title}" for name, title in options.items() if name != across}
    up = controls.select("regions.up", _("Vertical axis"), titles, **NARROW)
    return [across, up]


def choose_label(classes: Sequence[Any], plot: Plot) -> Callable[[], Any]:
    """What a new point gets as its target, to be asked when its click arrives."""
    label = _("Target of a new point")
    st.markdown(_("A click adds:"), width="content")
    if not classes:
        first = float(plot.train.targets[0])
        controls.number("regions.value", label, first, **NARROW)
        return lambda: session.current().get("regions.value", first)

    def code() -> int:
        return int(min(session.current().get("regions.class"), len(classes) - 1))

    titles = dict(enumerate(plot.class_titles))
    if len(titles) > CLASSES_AS_BUTTONS:
        controls.select("regions.class", label, titles, code(), **NARROW)
    else:
        # Buttons keep their place among the clicks, even while the server is out of reach.
        with st.container(horizontal=True, gap="xxsmall", width="content"):
            for place, title in titles.items():
                inputs.button(
                    f"{title[0]} {markdown_text(title[2:])}",
                    session.update,
                    {"regions.class": place},
                    name="regions.class",
                    type="primary" if place == code() else "secondary",
                    any_table=True,
                )
    return lambda: classes[code()]


def comparison(regions: Regions, depth: int, k: int) -> str:
    loss, role = regions.loss, "dev" if regions.dev else "train"
    by_depth, by_k = regions.by_depth[role], regions.by_k[role]
    losses = {"tree": loss_text(by_depth[depth], loss), "near": loss_text(by_k[k], loss)}
    if not regions.dev:
        return _(
            "The train error is **{tree}** for the tree and **{near}** for the neighbours. "
            "Between the points no row says which is right: there each follows its bias.",
            **losses,
        )
    return _(
        "On {rows:,} dev rows the error is **{tree}** for the tree and **{near}** for the "
        "neighbours. At their best they reach {best_tree} (depth {best_depth}) and {best_near} (k "
        "= {best_k}).",
        rows=len(regions.dev),
        best_tree=loss_text(by_depth.min(), loss),
        best_depth=simplest_best(by_depth.to_numpy()),
        best_near=loss_text(by_k.min(), loss),
        best_k=by_k.idxmin(),
        **losses,
    )


def arithmetic(regions: Regions, depth: int, k: int) -> None:
    sizes = {"train": len(regions.tree.train), "dev": len(regions.dev)}
    learners = {
        _("Decision tree"): regions.by_depth.iloc[depth],
        _("Nearest neighbours"): regions.by_k.iloc[k - 1],
    }
    for heading, losses in learners.items():
        sums = [
            f"{role_titles()[role]} {number(losses[role] * size)} / {size:,} = "
            f"**{loss_text(losses[role], regions.loss)}**"
            for role, size in sizes.items()
            if size
        ]
        st.markdown(" · ".join([heading, *sums]))
    st.caption(
        _(
            "Neighbours measure distance with each attribute scaled to its training range. "
            "A training row is its own nearest neighbour."
        )
    )
    tree_view(regions.tree.cut(depth), "regions")


def show() -> None:
    top = st.container(horizontal=True, vertical_alignment="center")
    hint, more = top.container(), settings.popover(top)
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        source = choose_source(more)
    with hint:
        sentence = _("Drag either slider, and click on a plot to add a training point.")
        if source.is_aside:
            sentence += " " + _("Your first point makes this example your table.")
        try_this(sentence)

    examples = {_("Table 4.5"): PRESETS["4.10"].make}
    if len(numeric_names(source)) < 2:
        does_not_suit(_("Regions are drawn on two numeric attributes."), examples)
    with more:
        show_dev = controls.toggle("regions.dev", _("Draw the dev rows too, hollow"))
    with bar:
        names = choose_axes(source)
    regions = region_views.regions_of(source, names)
    if regions is None:
        does_not_suit(_("No training row has both of these numbers."), examples)
    schema, plot = source.schema, regions.plot(show_dev)
    with bar:
        st.space("stretch")
        label = choose_label(schema.classes, plot)

    def add_point(across: float, up: float) -> None:
        numbers = plot.across.rounded_at(across), plot.up.rounded_at(up)
        cells = dict(zip(names, numbers, strict=True))
        tables.add_point(source, cells | {schema.target.name: label()})

    left, right = st.columns(2, gap="medium")
    with left:
        depth = region_views.tree_stage(regions, plot, add_point)
    with right:
        k = region_views.neighbour_stage(regions, plot, add_point)
    finding(comparison(regions, depth, k))
    by_depth = regions.by_depth["dev"]
    if not source.is_aside and not by_depth.iloc[-1] > by_depth.min():
        reason = _("The deepest tree is no worse on any dev rows here, so no overfitting shows.")
        offer(reason, {"regions.source": EXAMPLE})

    if regions.sampled:
        template = _(
            "Both learners use a sample of at most {count:,} training rows and as many dev rows."
        )
        st.caption(template.format(count=region_views.MOST_ROWS))
    if regions.blank:
        st.caption(
            _("Rows left out for lack of one of the two numbers: {count:,}.", count=regions.blank)
        )
    folded(_("The arithmetic and the tree"), arithmetic, regions, depth, k)
    if not source.is_aside:
        table = source.workspace.table.frame
        last = shown_cells(table.tail(1)[[*names, schema.target.name]], schema.target.name).iloc[0]
        cells = " · ".join(markdown_text(f"{name} = {value}") for name, value in last.items())
        st.caption(_("New points go to the end. Row {row:,}: {cells}", row=len(table), cells=cells))
        row_problems(source)
        grid(source, 330)
