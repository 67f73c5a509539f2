"""Judge the clusters: by their final error against k, and by labels that they never saw."""

import streamlit as st

from core.clustering.agreement import Agreement, agreement, explained_share
from core.clustering.k_means import Round, error_by_k
from playground.figures.text import markdown_text, number, percent
from playground.language import _
from playground.lessons.clustering.figures import class_chart, error_chart, target_chart
from playground.lessons.clustering.setup import ROWS_DRAWN, Clustering
from playground.widgets.charts import chart
from playground.widgets.translating import class_names, translated
from playground.workspace.memo import memo

LARGEST_K = 10


def error_view(run: Clustering) -> None:
    k = len(run.result.start)
    largest = max(k, LARGEST_K)
    errors = memo(
        "clustering errors",
        (run.key, largest),
        lambda: error_by_k(run.frame, largest, scale=run.scale, most_rows=ROWS_DRAWN),
        busy=_("Trying each k…"),
    )
    chart(error_chart(errors, k, run.result.error), "clustering.errors")
    sentences = [_("More clusters always lower the best error, so look for the bend.")]
    if len(run.frame) > ROWS_DRAWN:
        sentences.append(_("The curve is estimated from {count:,} rows.", count=ROWS_DRAWN))
    elif run.result.error > errors[k] * 1.001 and number(run.result.error) != number(errors[k]):
        sentences.append(
            _(
                "Your start ends at {error} and another at {best}: k-means finds a local optimum.",
                error=number(run.result.error),
                best=number(errors[k]),
            )
        )
    st.markdown(" ".join(sentences))


def labels_view(run: Clustering, step: Round | None) -> None:
    if step is None:
        st.caption(_("No row has a cluster yet, so there is nothing to compare with the labels."))
        return
    schema, clusters, targets = translated(run.source.schema), step.labels, run.targets
    target = markdown_text(schema.target.name)
    if not schema.classes:
        drawn = run.drawn
        chart(
            target_chart(clusters[drawn], targets[drawn], schema.target.name), "clustering.target"
        )
        st.markdown(
            _(
                "k-means never saw the column {target}. The clusters' means account for {share} "
                "of its variance: the variance of those means, weighted by rows, over the whole "
                "variance.",
                target=target,
                share=percent(explained_share(clusters, targets)),
            )
        )
        return
    found = agreement(clusters, targets)
    chart(class_chart(found, schema, class_names(run.source.schema)), "clustering.classes")
    st.markdown(
        _(
            "k-means never saw the column {target}. Naming each cluster after its commonest class "
            "gets **{purity}** of the rows right, against {baseline} with no clusters.",
            target=target,
            purity=percent(found.purity),
            baseline=percent(found.baseline_purity),
        )
    )
    with st.expander(_("Work out the agreement")):
        _arithmetic(found)


def _arithmetic(found: Agreement) -> None:
    majorities = " + ".join(map(str, found.majorities))
    st.markdown(_("Purity") + f" = ({majorities}) / {found.rows} = {percent(found.purity)}")
    st.markdown(
        _(
            "Of all pairs of rows, a = {a:,} share a cluster and a class, b = {b:,} only a "
            "cluster, c = {c:,} only a class, and d = {d:,} neither.",
            a=found.a,
            b=found.b,
            c=found.c,
            d=found.d,
        )
    )
    indices = [
        (_("Jaccard coefficient"), r"\dfrac{a}{a+b+c}", found.jaccard),
        (_("FM index"), r"\dfrac{a}{\sqrt{(a+b)(a+c)}}", found.fowlkes_mallows),
        (_("Rand index"), r"\dfrac{a+d}{a+b+c+d}", found.rand),
    ]
    for name, formula, value in indices:
        st.markdown(f"{name} = ${formula}$ = {number(value)}")
