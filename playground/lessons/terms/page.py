"""The glossary: search it in either language, and see each term on your own table."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core import DataError
from playground.language import _, language
from playground.lessons.terms.facts import Facts, live_sentence
from playground.lessons.terms.glossary.search import search
from playground.lessons.terms.glossary.sections import SECTIONS, TERMS
from playground.lessons.terms.glossary.term import Term
from playground.widgets import controls
from playground.widgets.parts import cards, lesson_link, markdown_message, try_this
from playground.widgets.tree_view import depth_slider
from playground.workspace.looks import looks_so_far
from playground.workspace.memo import worded
from playground.workspace.study import study


def on_this_table(term: Term, facts: Facts) -> str:
    try:
        return f":primary[:material/table_eye:] {live_sentence(term, facts)}"
    except DataError as error:
        return f":gray[:material/info:] {markdown_message(error.message)}"


def term_card(live: dict[Term, str], term: Term) -> None:
    names = [term.chinese, term.english] if language() == "zh" else [term.english, term.chinese]
    heading = f"**{names[0]}** &nbsp; :gray[{names[1]}]"
    st.markdown(f"{heading}  \n{_(term.meaning)}\n\n{live.get(term, '')}")
    lesson_link(term.lesson, icon=":material/arrow_forward:")


def show() -> None:
    now = study()
    try_this(_("Search in English or Chinese. Then change the table, and the examples follow it."))
    with st.container(horizontal=True, vertical_alignment="center"):
        query = controls.text(
            "terms.search",
            _("Search the terms"),
            placeholder="overfitting · 过拟合 · recall · 召回率",
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
            width=360,
        ).strip()
        with suppress(DataError), st.container(width=360):
            depth_slider(now)

        # It opens on the first topic, because drawing every card is slow.
        titles = {name: _(name) for name in SECTIONS} | {"all": _("All")}
        section = controls.tabs("terms.section", _("Topic"), titles, disabled=bool(query))

    looks = looks_so_far()
    facts = Facts(now.set({"test_looks": looks}))
    key = (now.tree_key, now.workspace.get("depth"), now.loss, now.settings.harvest, looks)
    live = worded(
        "terms",
        key,
        lambda: {t: on_this_table(t, facts) for t in TERMS if t.live},
        busy=_("Looking at your table…"),
    )

    if query:
        found = search(query)
        st.caption(_("Terms found: {count} of {total}.", count=len(found), total=len(TERMS)))
        if not found:
            st.info(_("No term matches. Try a shorter word, or the other language."))
        cards(found, partial(term_card, live))
    else:
        for name, terms in SECTIONS.items():
            if section in ("all", name):
                cards(terms, partial(term_card, live), _(name))
