"""A node's story in Markdown sentences."""

from collections.abc import Iterable, Sequence

from core import Question, Tree
from core.tolerance import TOLERANCE
from core.tree.describing import condition
from core.tree.explaining.explanation import RATIO, Explanation
from core.tree.explaining.hand_choice import Judgement, judge
from playground.figures.node_scores import point_text, score_text
from playground.figures.text import markdown_text, number
from playground.language import _, language
from playground.widgets.settings import criterion_titles
from playground.widgets.translating import answer_name, translated

ITEMS_LISTED = 8


def scoring_titles() -> dict[str, str]:
    return criterion_titles() | {RATIO: _("Gain ratio")}


def listing(items: Sequence[object]) -> str:
    shown = [str(item) for item in items[:ITEMS_LISTED]]
    comma = "、" if language() == "zh" else ", "
    return comma.join(shown + ["…"] * (len(items) > len(shown)))


def row_numbers(positions: Iterable[int]) -> str:
    return listing([position + 1 for position in positions])


def question_words(tree: Tree, question: Question) -> str:
    schema = translated(tree.schema)
    return markdown_text(
        f"{schema.names[question.attribute]} {point_text(schema, question)}".strip()
    )


def place_words(tree: Tree, node: int) -> str:
    """The conditions on the way from the root."""
    tree = translated(tree)
    way = [markdown_text(condition(tree, above)) for above in tree.lineage(node)[1:]]
    return " › ".join(way if len(way) <= 5 else [way[0], "…", *way[-3:]]) or _("Root node")


def node_heading(node: Explanation) -> str:
    weight, rows = node.weights.sum(), len(node.rows)
    size = _("training rows: {rows:,}", rows=rows)
    if (node.weights < 1).any():
        size = _("training rows: {rows:,}, weighing {weight}", rows=rows, weight=number(weight))
    return f"**{place_words(node.tree, node.node)}** · {size}"


def why(node: Explanation) -> str:
    """Why it asks its question, or why it stopped."""
    if node.question is None:
        return _why_leaf(node)
    tree, verdict = node.tree, judge(node, node.question)
    chosen = tree.settings.asked.get(tree.path(node.node))
    lapsed = chosen and chosen.if_tied and len(node.tied) < 2
    if chosen and not lapsed and chosen.attribute == node.question.attribute:
        return _("You chose this question.") + " " + verdict_words(tree, verdict)
    ranking = node.rankings[node.scoring]
    values = _values(tree, verdict)
    if len(node.tied) > 1:
        rule = (
            _("The settings prefer **{question}**.", **values)
            if node.question.attribute in tree.settings.prefer
            else _("The leftmost column wins: **{question}**.", **values)
        )
        tied = listing([question_words(tree, question) for question in node.tied])
        sentence = _(
            "**A tie** for the best score ({measure}: {score}): {tied}.", tied=tied, **values
        )
        sentence += f" {rule}"
    elif len(ranking.possible) == 1:
        sentence = _("Only **{question}** is left to ask ({measure}: {score}).", **values)
    elif node.scoring == RATIO:
        sentence = _(
            "Among the attributes of at least average gain, **{question}** has the highest gain "
            "ratio: {score}.",
            **values,
        )
    else:
        sentence = _("**{question}** has the best score here ({measure}: {score}).", **values)
    if ranking.gains.max() <= TOLERANCE:
        sentence += " " + _("No question improves on the node itself, but a later one may.")
    return sentence


def verdict_words(tree: Tree, verdict: Judgement) -> str:
    """How the visitor's question compares with the algorithm's."""
    templates = {
        "best": _("**The best question.** Nothing beats {question} ({measure}: {score})."),
        "tie": _("**Equally good: a tie.** {question} and {rival} both score {score} ({measure})."),
        "worse": _(
            "**Worse by {gap}.** {question} scores {score}, and {rival} scores {target} "
            "({measure})."
        ),
        "below_average": _(
            "**Worse by {gap}.** {question} has a high gain ratio, but its gain of {score} is "
            "below the average of {target}, so C4.5 asks {rival}."
        ),
        "poor_threshold": _(
            "**Worse by {gap}.** C4.5 sets a threshold before it looks at ratios: {question} "
            "scores {score}, and {rival} scores {target} ({measure})."
        ),
    }
    return templates[verdict.outcome].format(**_values(tree, verdict))


def _values(tree: Tree, verdict: Judgement) -> dict[str, str]:
    numbers = {"score": verdict.score, "target": verdict.target, "gap": verdict.gap}
    return {name: score_text(value, verdict.scoring) for name, value in numbers.items()} | {
        "question": question_words(tree, verdict.question),
        "rival": question_words(tree, verdict.rival),
        "measure": scoring_titles()[verdict.scoring],
    }


def why_pruned(tree: Tree, leaf: int, question: str) -> str:
    reason = _(
        "It was pruned: asking {question} here did not help on the dev rows.",
        question=markdown_text(question),
    )
    return f"{_leaf_words(tree, leaf)} {reason}"


def why_refused(tree: Tree, leaf: int) -> str:
    reason = _("Its rows are still mixed, but its branches would take the tree past MaxNode.")
    return f"{_leaf_words(tree, leaf)} {reason}"


def _leaf_words(tree: Tree, leaf: int) -> str:
    answer = answer_name(tree.schema, tree.label(leaf))
    answer = markdown_text(answer) if tree.schema.classes else answer
    return _("**A leaf that answers {answer}.**", answer=answer)


def _why_leaf(node: Explanation) -> str:
    tree, settings = node.tree, node.tree.settings
    reasons = {
        "empty": _("No training row comes here, so the leaf takes its parent's answer."),
        "pure": _("All its rows have the same label, so there is nothing left to ask."),
        "light": _("Its rows together weigh less than one whole row, so it is not split."),
        "alike": _(
            "Its rows ({rows}) differ in their labels, but no attribute tells them apart.",
            rows=row_numbers(sorted(node.rows.rows.tolist())),
        ),
        "min_leaf": _(
            "Every question would leave a branch below the minimum leaf size of {size}.",
            size=settings.min_leaf,
        ),
        "depth": _("It stands at the depth limit of {depth}.", depth=settings.max_depth),
        "open": _("Its rows are still mixed, so it can be split."),
    }
    sentence = _leaf_words(tree, node.node) + " " + reasons[node.stop or "open"]
    counts = tree.counts[node.node]
    if tree.schema.classes and counts.any() and (counts == counts.max()).sum() > 1:
        sentence += " " + _("The vote is tied: the positive class wins, or else the first.")
    return sentence
