"""A node's scores as a table of buttons, its histograms, and scores against thresholds."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from core import Question, Tree
from core.data.schema import Schema
from core.tree.describing import condition, value_text
from core.tree.explaining.explanation import LOWER_IS_BETTER, RATIO, Explanation, Standings
from core.tree.explaining.splits import yes_condition
from playground.figures import theme
from playground.figures.text import distinct_numbers, fixed, markup_text, number, percent, shorten
from playground.figures.traces import line, marker, stroke
from playground.language import _

ATTRIBUTES_IN_COLUMN_ORDER = 12
ATTRIBUTES_SHOWN = 40
BRANCHES_SHOWN = 6
CLASSES_SHOWN = 4
THRESHOLDS_DRAWN = 1500
LONGEST_WORDS = 40
BEST, FOOTNOTE, BELOW_AVERAGE = "★", "†", "▽"


def score_text(score: float, scoring: str) -> str:
    """Three decimals as in the books, unless that would hide the score."""
    counted = scoring in ("majority", "squared")
    return number(score) if counted or 0 < score < 0.001 else fixed(score)


def point_text(schema: Schema, question: Question) -> str:
    """The threshold or category of a yes/no question, with its sign."""
    yes = yes_condition(schema, question)
    if yes is None:
        return ""
    numeric = yes.operator == "<="
    return f"{yes.sign} {f'{yes.value:.10g}' if numeric else value_text(yes.value)}"


def point_texts(schema: Schema, attribute: int, points: Sequence[float]) -> dict[float, str]:
    """`point_text` for the options of a picker, where no two may read alike."""
    if not schema.attributes[attribute].is_numeric:
        return {point: point_text(schema, Question(attribute, point)) for point in points}
    texts = distinct_numbers(points, digits=10)
    return {point: f"≤ {text}" for point, text in zip(points, texts, strict=True)}


def threshold_step(points: np.ndarray) -> float:
    """A fiftieth of the sorted points' span. Dividing first keeps it finite."""
    return float(points[-1] / 50 - points[0] / 50)


def listed_attributes(node: Explanation) -> list[int]:
    """Those that can part the rows: a few in column order, many from the best down."""
    ranking = node.rankings[node.scoring]
    if len(ranking.possible) <= ATTRIBUTES_IN_COLUMN_ORDER:
        return ranking.possible
    by_gain = sorted(ranking.possible, key=lambda attribute: -ranking.gains[attribute])
    return list(dict.fromkeys(ranking.winners + by_gain))[:ATTRIBUTES_SHOWN]


def score_table(
    node: Explanation,
    schema: Schema,
    titles: Mapping[str, str],
    opened: tuple[int, str],
    noted: Collection[tuple[int, str]] = (),
) -> str:
    """Cells are named by (attribute, scoring), and `schema` has the words to show.

    A longer bar is always the better score.
    """
    incomplete = (node.known_shares < 1).any()
    head = "<th>" + _("Attribute") + "</th>"
    head += "<th>ρ<small>" + _("known") + "</small></th>" if incomplete else ""
    for scoring in node.rankings:
        better = _("lowest wins") if scoring in LOWER_IS_BETTER else _("highest wins")
        own = ' class="own"' if scoring == node.scoring else ""
        head += f"<th{own}>{titles[scoring]}<small>{better}</small></th>"
    lines, names = [], schema.names
    for attribute in listed_attributes(node):
        line = f'<th scope="row">{_words(names[attribute], names)}</th>'
        line += f"<td>{fixed(node.known_shares[attribute])}</td>" if incomplete else ""
        for scoring, ranking in node.rankings.items():
            cell = attribute, scoring
            line += _cell(schema, ranking, cell, cell == opened, cell in noted)
        lines.append(f"<tr>{line}</tr>")
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(lines)}</tbody></table>"


def _cell(
    schema: Schema, ranking: Standings, cell: tuple[int, str], opened: bool, noted: bool
) -> str:
    attribute, scoring = cell
    best = attribute in ranking.winners
    merits = np.nan_to_num(ranking.scores) if scoring == RATIO else ranking.gains
    length = max(merits[attribute], 0) / max(merits.max(), 1e-9)
    passed_over = scoring == RATIO and ranking.below_average[attribute]
    signs = BEST if best else BELOW_AVERAGE if passed_over else ""
    return (
        f'<td><button data-pick="{attribute} {scoring}" class="{"best" * best}" '
        f'aria-pressed="{str(opened).lower()}" style="--length:{length:.0%}">'
        f"{score_text(ranking.scores[attribute], scoring)}{FOOTNOTE * noted} {signs} "
        f"<small>{_words(point_text(schema, ranking.questions[attribute]))}</small></button></td>"
    )


def present_classes(tree: Tree, node: int = 0) -> list[int]:
    """The classes with rows at a node, the positive one first. Of many, the heaviest come first."""
    counts = tree.counts[node]
    present = np.flatnonzero(counts).tolist()
    if len(present) > CLASSES_SHOWN:
        return sorted(present, key=lambda code: -counts[code])
    return sorted(present, key=lambda code: code != tree.schema.positive)


def histogram(stump: Tree, class_names: Sequence[str], heading: str = "", remark: str = "") -> str:
    """The labels on each branch of a question, as in CIML's figure 1.3.

    Without a heading, the branches carry the symbols that the formulas use.
    """
    schema, children = stump.schema, stump.children(0)
    shown, classes = children[:BRANCHES_SHOWN], present_classes(stump)[:CLASSES_SHOWN]
    if schema.classes:
        titles = [shorten(class_names[code], LONGEST_WORDS, class_names) for code in classes]
        colours = [theme.class_colours(schema)[code] for code in classes]
        values = stump.counts[:, classes]
    else:
        titles, colours = [_("Rows"), _("Mean")], [theme.NEUTRAL, theme.TRAIN]
        values = np.column_stack([stump.nodes.weight, stump.answer])
    longest = np.abs(values[1:]).max(axis=None if schema.classes else 0)
    lengths = (40 if heading else 55) * np.abs(values) / np.where(longest > 0, longest, 1)
    lines = []
    for child in shown:
        line = "" if heading else f'<td class="symbol">D<sup>{child}</sup></td>'
        branch = condition(stump, child)
        sign = "" if heading and branch.operator == "=" else branch.sign
        name = "" if heading else shorten(branch.attribute, 18)
        answer = _words(value_text(branch.value), stump.attribute(0).categories or ())
        line += f'<th scope="row">{markup_text(f"{name} {sign}")} {answer}</th>'
        for value, length, colour in zip(values[child], lengths[child], colours, strict=True):
            bar = f'<i style="width:{length:.0f}%;background:{colour}"></i>' if value else ""
            share = value / stump.nodes.weight[child]
            aside = f" <small>({percent(share, 0)})</small>" if heading and schema.classes else ""
            line += f"<td>{bar}{number(value)}{aside}</td>"
        lines.append(f"<tr>{line}</tr>")
    if hidden := len(children) - len(shown):
        more = _("Further branches: {count:,}", count=hidden)
        lines.append(f'<tr><td colspan="3"><small>{more}</small></td></tr>')
    caption = f"<caption>{_words(heading)}<span>{markup_text(remark)}</span></caption>"
    width = f'style="width:{(76 if heading else 62) // len(titles)}%"'
    head = "".join(f"<th {width}>{_words(title)}</th>" for title in titles)
    return (
        f'<div class="histogram"><table>{caption if heading else ""}<thead><tr>'
        f'<td colspan="{1 if heading else 2}"></td>{head}</tr></thead>'
        f"<tbody>{''.join(lines)}</tbody></table></div>"
    )


def _words(text: str, among: Iterable[object] = ()) -> str:
    return markup_text(shorten(text, LONGEST_WORDS, among))


def threshold_chart(
    scores: pd.Series, best: float, opened: float, attribute: str, title: str
) -> theme.Chart:
    """`scores` is indexed by candidate threshold; `best` and `opened` are among them."""
    drawn = scores.iloc[:: -(-len(scores) // THRESHOLDS_DRAWN)]
    if len(drawn) < len(scores):
        drawn = scores[drawn.index.union([best, opened]).unique()]

    def trace(points: pd.Series, name: str, mode: str, dot: dict) -> dict:
        style, hover = stroke(theme.TRAIN, width=1.5), "≤ %{x:.10g}: %{y:.4g}"
        return line(points.index, points, style, name, mode=mode, marker=dot, hover=hover)

    mode = "lines+markers" if len(drawn) <= 60 else "lines"
    traces = [
        trace(drawn, _("Candidate thresholds"), mode, {"size": 6}),
        trace(scores[[best]], _("Best"), "markers", marker(theme.POSITIVE, "star", 16)),
    ]
    if opened != best:
        ring = marker(theme.NEGATIVE, "circle-open", 15, line={"width": 2})
        traces.append(trace(scores[[opened]], _("Shown"), "markers", ring))
    return theme.figure(traces, _words(attribute), title, height=210)
