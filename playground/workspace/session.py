"""This visitor's current workspace. Every change goes through here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from playground.workspace import sources
from playground.workspace.model import Workspace
from playground.workspace.table import Edit, Table


def start() -> None:
    """Called at the top of every full run."""
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = sources.from_example("melons")


def current() -> Workspace:
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def load(workspace: Workspace) -> None:
    """Replace the table and settings: an import, an example, a reset or a new deal."""
    st.session_state["workspace"] = workspace


def edit(base: Table, change: Edit) -> None:
    """The grid reports all its edits so far, against the table that it opened with."""
    load(replace(current(), table=base.edited(change)))


def update(changes: Mapping[str, Any]) -> None:
    """Change settings or lesson controls; see `Workspace.set`."""
    st.session_state["workspace"] = current().set(changes)
