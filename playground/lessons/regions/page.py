"""Two learners with different biases divide the same plane."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.books.presets import PRESETS
from playground.figures.depth import knob_text
from playground.figures.text import loss_text, markdown_text, mean_loss_text, role_titles
from playground.language import _
from playground.lessons.regions import oblique_view, region_views, tables
from playground.lessons.regions.figures import Plot
from playground.lessons.regions.region_views import Plane, Side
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
    return [a.name for a in source.schema.attributes if a.is_numeric and not a.derivation]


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
    with st.container(width="content"):
        try_this(_("Click on a plot to add:"))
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


def at_its_best(side: Side, loss: str) -> str:
    lowest = loss_text(side.losses["dev"][side.best], loss)
    if side.kind == "majority":
        return lowest
    setting = knob_text(side.losses.index.name, side.best)
    return _("{loss} at {setting}", loss=lowest, setting=setting)


def comparison(sides: Sequence[Side], loss: str, dev_rows: int) -> str:
    role = "dev" if dev_rows else "train"
    results = " · ".join(
        f"{side.title} **{loss_text(side.losses[role][side.value], loss)}**" for side in sides
    )
    if not dev_rows:
        return _(
            "Train error: {results}. Between the points no row says which is right: there each "
            "follows its bias.",
            results=results,
        )
    best = " · ".join(at_its_best(side, loss) for side in sides)
    template = _("Error on {rows:,} dev rows: {results}. At their best: {best}.")
    return template.format(rows=dev_rows, results=results, best=best)


def arithmetic(plane: Plane, sides: Sequence[Side]) -> None:
    for side in sides:
        sums = [
            f"{role_titles()[role]} "
            f"{mean_loss_text(side.losses[role][side.value], len(rows), plane.source.loss)}"
            for role, rows in (("train", plane.train), ("dev", plane.dev))
            if len(rows)
        ]
        st.markdown(" · ".join([f"**{side.title}**", *sums]))
    if any(side.kind == "neighbours" for side in sides):
        st.caption(
            _(
                "Neighbours measure distance with each attribute scaled to its training range. "
                "A training row is its own nearest neighbour."
            )
        )
    if tree := next((side for side in sides if side.kind == "tree"), None):
        tree_view(tree.model.at(tree.value), "regions")


def show() -> None:
    row = partial(st.container, horizontal=True, vertical_alignment="center")
    with row():
        bar = row(width="content")
        st.space("stretch")
        # On a narrow page these two go to the next line together.
        with row(width="content"):
            adding, more = row(width="content"), settings.popover()
    with bar:
        source = choose_source(more)
    examples = {_("Table 4.5"): PRESETS["4.10"].make}
    if len(numeric_names(source)) < 2:
        does_not_suit(_("Regions are drawn on two numeric attributes."), examples)
    with more:
        show_dev = controls.toggle("regions.dev", _("Draw the dev rows too, hollow"))
    # With only two numbers, the lists can do no more than swap them.
    with bar if len(numeric_names(source)) > 2 else more:
        names = choose_axes(source)
    plane = region_views.plane_of(source, names, show_dev)
    if plane is None:
        does_not_suit(_("No training row has both of these numbers."), examples)
    schema, plot = source.schema, plane.plot
    with adding:
        label = choose_label(schema.classes, plot)

    def add_point(across: float, up: float) -> None:
        numbers = plot.across.rounded_at(across), plot.up.rounded_at(up)
        cells = dict(zip(names, numbers, strict=True))
        tables.add_point(source, cells | {schema.target.name: label()})

    sides = region_views.side_by_side(plane, add_point)
    if sides:
        finding(comparison(sides, source.loss, len(plane.dev)))
    oblique_view.show_tests(plane, sides)
    trees = [side.losses["dev"] for side in sides if side.kind == "tree"]
    if trees and not source.is_aside and not trees[0].iloc[-1] > trees[0].min():
        reason = _("The deepest tree is no worse on any dev rows here, so no overfitting shows.")
        offer(reason, {"regions.source": EXAMPLE})

    if source.is_aside:
        st.caption(_("Your first point makes this example your table."))
    if plane.sampled:
        template = _(
            "Both learners use a sample of at most {count:,} training rows and as many dev rows."
        )
        st.caption(template.format(count=region_views.MOST_ROWS))
    if plane.blank:
        st.caption(
            _("Rows left out for lack of one of the two numbers: {count:,}.", count=plane.blank)
        )
    folded(_("The arithmetic"), arithmetic, plane, sides)
    if not source.is_aside:
        table = source.workspace.table.frame
        last = shown_cells(table.tail(1)[[*names, schema.target.name]], schema.target.name).iloc[0]
        cells = " · ".join(markdown_text(f"{name} = {value}") for name, value in last.items())
        st.caption(_("New points go to the end. Row {row:,}: {cells}", row=len(table), cells=cells))
        row_problems(source)
        grid(source, 330)
