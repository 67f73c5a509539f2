"""Describe a row, and see the tree answer."""

from collections.abc import Callable, Iterable
from functools import partial

import pandas as pd
import streamlit as st

import core
from core.data.schema import Attribute
from core.final import wording
from core.tree.applying import Route
from core.tree.describing import value_text
from core.tree.exporting.rules import support
from playground.figures import theme
from playground.figures.text import markdown_text, number, percent
from playground.figures.tree import Marks
from playground.language import _, say
from playground.lessons.using.figures import bar_chart
from playground.widgets import controls, inputs
from playground.widgets.charts import chart
from playground.widgets.handing_over import sentences
from playground.widgets.model_in_use import Chosen
from playground.widgets.parts import finding, show_error, show_notes, try_this
from playground.widgets.pruned_trees import place_text
from playground.widgets.translating import answer_name, class_names, translated, words
from playground.workspace import session
from playground.workspace.memo import memo
from playground.workspace.study import Study

FIELDS = 18
OPTIONS = 1000
LIT_NODES = 70
CLASSES_SHOWN = 6
ENDS_LISTED = 50
NOTES_SHOWN = 4


def ask_about(now: Study, rows: core.Dataset, position: int) -> None:
    session.update({"using.row": _cells(now, rows, position), "using.view": "ask"})


def _cells(now: Study, rows: core.Dataset, position: int) -> dict[str, str]:
    """A row's filled cells as text."""
    [row] = rows.take([position]).to_frame().to_dict("records")
    return {name: value_text(row[name]) for name in now.schema.names if not pd.isna(row[name])}


def asking(chosen: Chosen) -> Marks:
    now, tree, examples = chosen.now, chosen.tree, chosen.now.dev or chosen.now.train
    cells = now.workspace.get("using.row", _cells(now, examples, 0))
    row = {name: cells[name] for name in tree.schema.names if name in cells}

    try_this(_("Describe a new example. Leave anything blank, or type a value of your own."))
    form = st.container()
    with st.container(horizontal=True):
        inputs.button(_("Another row"), lambda: _next(now, examples), icon=":material/casino:")
        controls.button(_("Clear all"), {"using.row": {}}, icon=":material/ink_eraser:")
    try:
        route = memo("route", (chosen.key, row), lambda: core.route(tree, row))
    except core.DataError as error:
        show_error(error.message)
        with form:
            _form(tree, cells, row, [str(error.message.values.get("column"))])
        return Marks()

    lit = route.heaviest(LIT_NODES)
    with form:
        inner = [*lit, *range(min(len(tree), 200))]
        _form(tree, cells, row, (tree.attribute(n).name for n in inner if not tree.is_leaf[n]))
    _answer(chosen, route)
    if len(route.reached) > len(lit):
        st.caption(
            _("The row reaches {count:,} nodes. The heaviest are lit.", count=len(route.reached))
        )
    if len(route.ends) == 1:
        return Marks(selected=lit[-1] if lit[-1] in route.ends else None, lit=lit)
    badges = {node: percent(route.ends[node], 0) for node in lit if node in route.ends}
    return Marks(lit=lit, badges=badges)


def _next(now: Study, examples: core.Dataset) -> None:
    scratch = session.visit().scratch
    scratch["example row"] = turn = scratch.get("example row", 0) + 1
    ask_about(now, examples, turn % len(examples))


def _form(
    tree: core.Tree, cells: dict[str, str], row: dict[str, str], names: Iterable[str]
) -> None:
    """Of very many attributes, those on the route and those nearest the root."""
    attributes = tree.schema.attributes
    if len(attributes) > FIELDS:
        wanted = [*dict.fromkeys(names)][: 2 * FIELDS]
        attributes = tuple(attribute for attribute in attributes if attribute.name in wanted)
        st.caption(_("Only the attributes that this tree asks first are listed."))

    def store(name: str, text: str) -> None:
        changed = session.current().get("using.row", cells) | {name: words().store(text)}
        session.update({"using.row": {name: text for name, text in changed.items() if text}})

    for first in range(0, len(attributes), 3):
        for column, attribute in zip(st.columns(3), attributes[first : first + 3], strict=False):
            name = attribute.name
            with column:
                _field(f"cell {name}", attribute, row.get(name, ""), partial(store, name))


def _field(name: str, attribute: Attribute, text: str, store: Callable[[str], None]) -> None:
    label, blank = markdown_text(translated(attribute.name)), _("(blank)")
    if attribute.categories is None:
        inputs.text(name, label, translated(text), store, placeholder=blank)
    else:
        values = ["", *map(value_text, attribute.categories[:OPTIONS]), text]
        options = {value: translated(value) or blank for value in values}
        inputs.select(name, label, options, text, store, accept_new_options=True)


def _answer(chosen: Chosen, route: Route) -> None:
    tree = chosen.tree
    answer = f"**{markdown_text(answer_name(tree.schema, route.answer))}**"
    if route.probabilities:
        chance = percent(route.probabilities[route.answer])
        sentence = _(
            "The tree answers {answer}, with probability {chance}.", answer=answer, chance=chance
        )
    else:
        sentence = _("The tree answers {answer}.", answer=answer)
    [end, *others] = route.ends
    if others:
        sentence += " " + _("That is a blend of {count:,} nodes' answers.", count=len(route.ends))
    elif tree.nodes.weight[end]:
        sentence += " " + _("Training rows behind it: {rows}.", rows=say(support(tree, [end])))
    chances = sorted(route.probabilities.values())
    if rule := wording.answering(chosen.model, class_names(tree.schema)):
        sentence += " " + sentences(rule)
    elif len(chances) > 1 and chances[-1] == chances[-2]:
        sentence += " " + _("A tie goes to the positive class, or else to the first.")
    finding(sentence)
    show_notes(route.notes, NOTES_SHOWN, partial(st.info, icon=":material/info:"))

    if route.probabilities:
        colours = dict(zip(tree.schema.classes, theme.class_colours(tree.schema), strict=True))
        top = sorted(route.probabilities.items(), key=lambda pair: -pair[1])[:CLASSES_SHOWN]
        bars = [(answer_name(tree.schema, label), chance, colours[label]) for label, chance in top]
        chart(bar_chart(bars, _("Probability"), shares=True), "probabilities")
    with st.expander(_("Show the arithmetic")):
        _arithmetic(tree, route)
        if chosen.model.origin.smoothing:
            st.caption(_("Each node's value is smoothed towards its parent's."))


def _arithmetic(tree: core.Tree, route: Route) -> None:
    classes = tree.schema.classes
    column = classes.index(route.answer) if classes else 0
    ends = sorted(route.ends, key=lambda node: -route.ends[node])[:ENDS_LISTED]
    shares, values = [route.ends[node] for node in ends], tree.nodes.value[ends, column]
    title = f"P({answer_name(tree.schema, route.answer)})" if classes else _("Mean")
    table = {
        _("Share of the row"): [*map(number, shares)],
        title: [*map(number, values)],
        _("Based on"): [_weight_text(tree, node, column) for node in ends],
        _("Where the row ends"): [place_text(tree, node) for node in ends],
    }
    st.dataframe(pd.DataFrame(table), hide_index=True)
    terms = [f"{number(s)} × {number(v)}" for s, v in zip(shares, values, strict=True)]
    more = " + …" if len(route.ends) > len(ends) else ""
    total = route.probabilities[route.answer] if classes else route.answer
    st.text(f"{title} = {' + '.join(terms)}{more} = {number(total)}")


def _weight_text(tree: core.Tree, node: int, code: int) -> str:
    """Unlike a rule's support, this counts the parts of rows that a blank has divided."""
    if not (weight := tree.nodes.weight[node]):
        return _("no training rows: the parent's answer")
    if not tree.schema.classes:
        return f"n = {number(weight)}"
    return _("{part} of {rows}", part=number(tree.counts[node, code]), rows=number(weight))
