"""Choose the columns, k and the start, and run k-means."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import core
from core.clustering.k_means import KMeans, Seeding
from core.clustering.points import numeric_columns
from core.data.sampling import sample_positions
from core.messages import N_
from playground.language import _
from playground.widgets import controls, inputs
from playground.widgets.parts import book_or_table, does_not_suit, table_offer
from playground.widgets.translating import translated
from playground.workspace import session
from playground.workspace.declared import control
from playground.workspace.memo import memo
from playground.workspace.study import Study

BOOK, BOOK_START = "melons_clusters", (6, 12, 24)
ROWS_OFFERED = 300
ROWS_DRAWN = 2000


@dataclass(frozen=True)
class Clustering:
    """`frame` holds the clustered rows, indexed by table position, and `drawn` places in it."""

    source: Study
    frame: pd.DataFrame
    scale: bool
    result: KMeans
    key: tuple

    @property
    def drawn(self) -> np.ndarray:
        return sample_positions(np.arange(len(self.frame)), ROWS_DRAWN)

    @property
    def targets(self) -> np.ndarray:
        data = self.source.pool
        return data.targets[np.searchsorted(data.rows, self.frame.index)]


def choose_numbers(bar: DeltaGenerator) -> tuple[Study, pd.DataFrame]:
    with bar:
        source = book_or_table("clustering.source", BOOK, _("Table 9.1"))
    numbers = memo("clustering numbers", source.data_key, lambda: numeric_columns(source.pool))
    if numbers.empty:
        does_not_suit(
            _("k-means measures distances, so it needs at least one numeric attribute."),
            table_offer(BOOK, "penguins"),
        )
    return source, numbers


def choose_clustering(bar: DeltaGenerator) -> Clustering:
    source, numbers = choose_numbers(bar)
    table_key = source.data_key
    with bar, st.popover(_("Columns and scaling"), icon=":material/tune:"):
        options = {name: translated(name) for name in numbers.columns}
        picked = controls.several(
            "clustering.columns", _("Columns"), options, placeholder=_("All numeric columns")
        )
        scale = controls.toggle(
            "clustering.scale",
            _("Scale the columns"),
            help=_("Divide each by its standard deviation, so that units do not decide."),
        )
    names = picked or list(options)
    frame = memo("clustering rows", (table_key, names), lambda: numbers[names].dropna())
    if frame.empty:
        raise core.DataError(N_("No row has a number in all these columns. Choose fewer columns."))
    key = (table_key, names, scale)
    with bar:
        result = _run(frame, scale, BOOK_START if source.is_example(BOOK) else (), key)
    return Clustering(source, frame, scale, result, key)


def _run(frame: pd.DataFrame, scale: bool, default: tuple[int, ...], key: tuple) -> KMeans:
    """The rows stored are kept, and any more that k calls for are drawn."""
    workspace = session.current()
    # A k that the visitor has not chosen must not be too large for the table.
    usual = min(control("clustering.k").default, len(frame.head(ROWS_DRAWN).drop_duplicates()))
    k = controls.number("clustering.k", _("Clusters k"), usual, width=130)
    wanted = dict.fromkeys(workspace.get("clustering.rows", default))
    places = frame.index.get_indexer(pd.Index([n - 1 for n in wanted]))
    start = places[places >= 0][:k].tolist()
    seed, seeding = workspace.get("clustering.seed"), workspace.get("clustering.seeding")
    result = memo(
        "clustering",
        (key, k, start, seeding, seed),
        lambda: core.k_means(frame, k, start, seeding=seeding, scale=scale, seed=seed),
        busy=_("Clustering…"),
    )

    def start_from(rows: tuple[int, ...]) -> None:
        count = {"clustering.k": len(rows)} if rows else {}
        session.update({"clustering.round": None, "clustering.rows": rows} | count)

    def draw(seeding: Seeding) -> None:
        start_from(())
        seed = session.current().get("clustering.seed") + 1
        session.update({"clustering.seeding": seeding, "clustering.seed": seed})

    used = (frame.index[list(result.start)] + 1).tolist()
    offered = sorted({*used, *(frame.index[:ROWS_OFFERED] + 1).tolist()})
    inputs.several(
        "clustering.rows",
        _("Starting rows"),
        {row: str(row) for row in offered},
        used if start else (),
        start_from,
        max_selections=control("clustering.k").high,
        select_all=False,
        placeholder=_("Drawn at random: {rows}", rows=", ".join(map(str, used))),
    )
    draws = {
        "random": (_("Random start"), _("Draw k different rows, each equally likely.")),
        "k-means++": ("k-means++", _("Draw k rows, favouring those far from the ones drawn.")),
    }
    for name, (label, hint) in draws.items():
        inputs.button(label, draw, name, icon=":material/casino:", help=hint)
    if default and tuple(used) != default:
        inputs.button(_("The book's start"), start_from, default, icon=":material/menu_book:")
    return result
