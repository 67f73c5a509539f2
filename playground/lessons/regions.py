"""Two learners with different biases divide the same plane."""

from functools import partial
from typing import Any

import streamlit as st

from core.evaluation.depths import best_depth
from core.evaluation.losses import suitable_losses
from playground.figures.regions import Plot
from playground.figures.text import loss_text, markdown_text, number, role_titles
from playground.language import _
from playground.widgets import controls, region_views
from playground.widgets.grid import grid, row_problems
from playground.widgets.page import does_not_suit, finding, try_this
from playground.widgets.plane_clicks import plane_clicks
from playground.widgets.region_views import Regions
from playground.widgets.tree_view import tree_view
from playground.workspace import planes
from playground.workspace.model import Workspace
from playground.workspace.planes import BOOK, OWN, Source
from playground.workspace.study import study

UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}
NARROW: dict[str, Any] = UNLABELLED | {"width": 160}


def numeric_names(source: Source) -> list[str]:
    return [a.name for a in source.train.schema.attributes if a.is_numeric]


def choose_source() -> Source:
    own = Source.own(now)
    titles = {
        OWN: _("Current table"),
        BOOK: _("Table 4.5"),
        "diagonal": _("Diagonal"),
        "circle": _("Circle"),
        "checkerboard": _("Checkerboard"),
    }
    default = OWN if len(numeric_names(own)) > 1 else BOOK
    name = controls.segments("regions.source", _("Rows"), titles, default, **UNLABELLED)
    if name == OWN:
        return own
    if name == BOOK:
        return Source.aside(planes.book())
    with more:
        count = controls.slider("regions.points", _("Points"), 20, 1200, 400, 20)
        noise = controls.slider("regions.noise", _("Noise"), 0.0, 0.4, 0.0, 0.05)
    return Source.aside(planes.pattern(name, titles[name], count, noise))


def choose_axes(source: Source) -> list[str]:
    options = {source.words.store(name): name for name in numeric_names(source)}
    titles = {name: f"→ {title}" for name, title in options.items()}
    across = controls.select("regions.across", _("Horizontal axis"), titles, **NARROW)
    titles = {name: f"↑ {title}" for name, title in options.items() if name != across}
    up = controls.select("regions.up", _("Vertical axis"), titles, **NARROW)
    return [options[across], options[up]]


def choose_label(regions: Regions) -> Any:
    """What a new point gets as its target."""
    train = regions.plot.train
    st.markdown(_("A click adds:"), width="content")
    if not train.schema.classes:
        first = float(train.targets[0])
        label = _("Target of a new point")
        return controls.number("regions.value", label, -1e15, 1e15, first, 1.0, **NARROW)
    titles = dict(enumerate(regions.plot.class_titles))
    if len(titles) > 3:
        code = controls.select("regions.class", _("Target of a new point"), titles, **NARROW)
    else:
        titles = {code: f"{title[0]} {markdown_text(title[2:])}" for code, title in titles.items()}
        code = controls.segments("regions.class", _("Target of a new point"), titles, **UNLABELLED)
    return train.schema.classes[code]


def with_points(plot: Plot, clicks: list[tuple[float, float]]) -> Workspace:
    columns = {
        names[0]: [plot.across.rounded_at(across) for across, _up in clicks],
        names[1]: [plot.up.rounded_at(up) for _across, up in clicks],
        schema.target.name: [label] * len(clicks),
    }
    return planes.with_rows(source, columns)


def comparison(regions: Regions, depth: int, k: int) -> str:
    role = "dev" if regions.dev_rows else "train"
    by_depth, by_k = regions.by_depth.curve[role], regions.by_k.curve[role]
    losses = {"tree": loss_text(by_depth[depth], loss), "near": loss_text(by_k[k], loss)}
    if not regions.dev_rows:
        return _(
            "On the training rows the loss is **{tree}** for the tree and **{near}** for the "
            "neighbours. Between the points no row says who is right: there each follows its bias.",
            **losses,
        )
    return _(
        "On {rows:,} dev rows the loss is **{tree}** for the tree and **{near}** for the "
        "neighbours. At their best they reach {best_tree} (depth {best_depth}) and {best_near} "
        "(k = {best_k}).",
        rows=regions.dev_rows,
        best_tree=loss_text(by_depth.min(), loss),
        best_depth=best_depth(by_depth.to_numpy()),
        best_near=loss_text(by_k.min(), loss),
        best_k=by_k.idxmin(),
        **losses,
    )


def arithmetic(regions: Regions, depth: int, k: int) -> None:
    sizes = {"train": len(regions.plot.train), "dev": regions.dev_rows}
    for learner, step in ((regions.by_depth, depth), (regions.by_k, k)):
        sums = [
            f"{role_titles()[role]} {number(value * sizes[role])} / {sizes[role]:,} = "
            f"**{loss_text(value, loss)}**"
            for role, value in ((role, learner.curve[role][step]) for role in sizes if sizes[role])
        ]
        st.markdown(" · ".join([learner.frames[0].heading, *sums]))
    st.caption(
        _(
            "Neighbours measure distance with each attribute scaled to its training range. "
            "A training row is its own nearest neighbour."
        )
    )
    tree_view(regions.tree.cut(depth), "regions")


now = study()
top = st.container(horizontal=True, vertical_alignment="center")
hint, more = top.container(), top.popover(_("Settings"), icon=":material/tune:")
bar = st.container(horizontal=True, vertical_alignment="center")
with bar:
    source = choose_source()
with hint:
    sentence = _("Drag either slider, and click on a plot to add a training point.")
    if source.is_example:
        sentence += " " + _("Your first point makes this example your table.")
    try_this(sentence)

examples = {_("Table 4.5"): planes.book}
if len(numeric_names(source)) < 2:
    does_not_suit(_("Regions are drawn on two numeric attributes."), examples)
with more:
    show_dev = controls.toggle("regions.dev", _("Draw the dev rows too, hollow"))
with bar:
    names = choose_axes(source)
schema = source.train.schema
loss = suitable_losses(schema)[0] if source.is_example else now.loss
regions = region_views.regions_of(source, names, loss, show_dev)
if regions is None:
    does_not_suit(_("No training row has both of these numbers."), examples)
with bar:
    st.space("stretch")
    label = choose_label(regions)
plane_clicks(partial(with_points, regions.plot))

left, right = st.columns(2, gap="medium")
with left:
    depth = region_views.tree_stage(regions)
with right:
    k = region_views.neighbour_stage(regions)
finding(comparison(regions, depth, k))

if regions.sampled:
    template = _(
        "Both learners use a sample of at most {count:,} training rows and as many dev rows."
    )
    st.caption(template.format(count=region_views.MOST_ROWS))
if regions.blank:
    st.caption(
        _("Rows left out for lack of one of the two numbers: {count:,}.", count=regions.blank)
    )
if (panel := st.expander(_("The arithmetic and the tree"), on_change="rerun")).open:
    with panel:
        arithmetic(regions, depth, k)
if not source.is_example:
    table = now.workspace.table.frame
    last = now.words.show_frame(table.tail(1)).iloc[0][[*names, schema.target.name]]
    cells = " · ".join(markdown_text(f"{name} = {value}") for name, value in last.items())
    st.caption(_("New points go to the end. Row {row:,}: {cells}", row=len(table), cells=cells))
    row_problems(now)
    grid(now, 330)
