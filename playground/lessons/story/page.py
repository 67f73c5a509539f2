"""The guided story. The browser plays it alone, until a chapter hands over to its lesson."""

import streamlit as st

from playground.browser import component
from playground.language import _, language
from playground.story.export import FILE_NAME, story_page
from playground.story.telling import chapters, scenery, told
from playground.widgets.parts import download_button
from playground.workspace import session


def show() -> None:
    def hand_over(place: int) -> None:
        chapter = chapters(language())[place]
        session.load(chapter.table())
        session.go_to(chapter.lesson)

    session.visit().is_newcomer = False
    session.show_aside(_("The story's melons"), "melons")
    token = session.listen("story", hand_over, any_table=True)
    component("story", "story", {"scenery": scenery(), "told": told(language()), "token": token})
    with st.container(horizontal=True, vertical_alignment="center"):
        download_button(_("Download the story"), story_page, FILE_NAME, "text/html")
        st.caption(_("One file in both languages, which opens anywhere with nothing to install."))
