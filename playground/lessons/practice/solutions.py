"""Each part's working: the lessons' own formulas and pictures, on the question's data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from core import Confusion, ConfusionMatrix, Dataset, ThresholdCurve, Tree, VersionSpace
from core.practice import Question
from core.significance import MeanTest
from core.tree.explaining.explanation import Explanation
from core.tree.explaining.splits import Split
from playground.figures import measure_formulas as measures
from playground.figures import significance
from playground.figures.depth import depth_chart
from playground.figures.node_formulas import formula
from playground.figures.node_scores import threshold_chart
from playground.figures.roc import roc_chart
from playground.figures.text import fixed, number
from playground.figures.theme import Chart
from playground.figures.worked import Worked, added, frac, significant, tex, worked
from playground.language import _
from playground.widgets.node_arithmetic import branches
from playground.widgets.node_words import listing, row_numbers
from playground.widgets.translating import answer_name, translated


@dataclass(frozen=True)
class Step:
    """`words` are Markdown, and `sheet` is markup for a `score_sheet`."""

    words: str = ""
    latex: str = ""
    sheet: str = ""
    chart: Chart | None = None


def solution(kind: str, question: Question) -> dict[str, Step]:
    """By part. No step gives away the last part, which may be left to the visitor."""
    steps = _SOLVERS[kind](question, **question.working)
    return {
        name: Step(step.meaning, step.latex) if isinstance(step, Worked) else step
        for name, step in zip(question.parts, steps, strict=True)
    }


type Steps = Iterable[Step | Worked]


def _sum(question: Question, part: str, meaning: str, symbol: str, *steps: str) -> Worked:
    """Arithmetic that ends in a part's answer."""
    return worked("", float(question.answers[part]), meaning, symbol, *steps)


def _entropy(question: Question, split: Split, branch: int) -> Steps:
    counts, sizes = split.stump.counts, split.stump.nodes.weight

    def filled(node: int) -> str:
        shares = (frac(tex(count), tex(sizes[node])) for count in counts[node])
        return "".join(rf"-{share}\log_2{share}" for share in shares)

    share = frac(tex(counts[0, 0]), tex(sizes[0]))
    yield _sum(question, "share", _("Count the ripe melons, and divide by all."), "p", share)
    meaning = _("0 bits means that all are of one class, and 1 bit means half and half.")
    symbols = r"-p\log_2 p-(1-p)\log_2(1-p)"
    yield _sum(question, "entropy", meaning, r"\mathrm{Ent}(D)", symbols, filled(0))
    meaning = _("The same formula, on those melons alone.")
    yield _sum(question, "branch", meaning, r"\mathrm{Ent}(D^v)", filled(branch))


def _scored(root: Explanation, split: Split, scoring: str, words: str = "") -> Step:
    return Step(words, formula(root, split, scoring), branches(split.stump))


def _information_gain(_question: Question, root: Explanation, splits: list[Split]) -> Steps:
    return [_scored(root, split, "entropy") for split in splits]


def _gini_index(_question: Question, root: Explanation, splits: list[Split]) -> Steps:
    yield from (_scored(root, split, "gini") for split in splits)
    yield Step(_("The smallest Gini index leaves the purest branches. In a tie, either will do."))


def _numeric_threshold(
    _question: Question, root: Explanation, split: Split, gains: pd.Series
) -> Steps:
    points = listing([*map(number, gains.index)])
    yield Step(_("Sort the values, and take the midpoints: {points}.", points=points))
    best, name = split.question.point or 0, translated(root.tree.schema.names[0])
    chart = threshold_chart(gains, best, best, name, _("Information gain"))
    yield Step(_("Each candidate parts the rows in two. Take the highest gain."), chart=chart)
    yield _scored(root, split, "entropy")


def _missing_values(question: Question, root: Explanation, split: Split, branch: int) -> Steps:
    sizes, answers = split.stump.nodes.weight, question.answers
    rho = frac(tex(sizes[0]), len(question.table))
    meaning = _("$\\tilde D$ is the melons that have a value.")
    yield _sum(question, "rho", meaning, r"\rho", frac(r"|\tilde D|", "|D|"), rho)
    yield _scored(
        root, split, "entropy", _("The usual gain, as if the blanks' rows were not there.")
    )
    meaning = _("An attribute is worth less if it is often missing.")
    filled = rf"{rho}\times{tex(float(answers['known']))}"
    symbols = r"\rho\times\mathrm{Gain}(\tilde D)"
    yield _sum(question, "gain", meaning, r"\mathrm{Gain}(D)", symbols, filled)
    meaning = _("A blank goes down every branch, shared out as the known rows are.")
    symbols, filled = frac(r"|\tilde D^v|", r"|\tilde D|"), frac(tex(sizes[branch]), tex(sizes[0]))
    yield _sum(question, "weight", meaning, r"\tilde r_v", symbols, filled)


def _pruning(question: Question, tree: Tree, dev: Dataset, hits: list, method: str) -> Steps:
    [label] = tree.cut(0).predict(tree.train.take([0]))
    sentences = (
        _(
            "The leaf answers “{label}”, as most training rows do.",
            label=answer_name(tree.schema, label),
        ),
        _("Each branch answers as most of its training rows do."),
    )
    for part, sentence, rows in zip(("leaf", "split"), sentences, hits, strict=True):
        right = _("Dev rows that it gets right: {rows}.", rows=row_numbers(rows) or _("none"))
        latex = _sum(question, part, "", "acc", frac(len(rows), len(dev))).latex
        yield Step(f"{sentence} {right}", latex, branches(tree) if part == "split" else "")
    if method == "pre":
        yield Step(_("The node is split only if the dev accuracy rises. Equal is not enough."))
    else:
        yield Step(
            _(
                "The higher dev accuracy wins. In a tie the book keeps the split and Occam's razor "
                "cuts it, so either is right."
            )
        )


def _expected_loss(question: Question, terms: dict[str, pd.DataFrame]) -> Steps:
    meanings = {
        "zero_one": (_("A wrong prediction costs 1."), r"\mathbb{I}(y \ne f(x))"),
        "absolute": (_("A miss costs its size."), "|y - f(x)|"),
        "squared": (_("A miss costs its square."), "(y - f(x))^2"),
    }
    for loss, (meaning, term) in meanings.items():
        pairs = terms[loss][["chance", "loss"]].to_numpy()
        filled = added(
            rf"{significant(chance)} \cdot {significant(each)}" for chance, each in pairs
        )
        symbols = rf"\textstyle\sum_{{(x,y)}} D(x,y)\, {term}"
        yield _sum(question, loss, meaning, r"\epsilon", symbols, filled)


def _choosing_depth(_question: Question, curve: pd.DataFrame, asked: int) -> Steps:
    lowest = fixed(curve["dev"].min(), 2)
    yield Step(
        _(
            "The dev error is lowest there, at {error}. In a tie, prefer the simpler tree.",
            error=lowest,
        )
    )
    yield Step(_("Only the test rows took no part in growing the tree or choosing its depth."))
    words = _(
        "A tree that is too shallow is poor even on its training rows. One that is too deep "
        "improves on them while its dev error rises."
    )
    yield Step(words, chart=depth_chart(curve[["train", "dev"]], asked, "zero_one", height=250))


def _resampling(question: Question, k: int, rows: int) -> Steps:
    meaning = _("One fold is held out, and the other k − 1 are trained on.")
    symbols, filled = rf"m \cdot {frac('k - 1', 'k')}", rf"{rows} \cdot {frac(k - 1, k)}"
    yield _sum(question, "train", meaning, "m_{train}", symbols, filled)
    meaning = _("Stratified folds share out each class equally.")
    yield _sum(question, "ripe", meaning, frac("m^+", "k"), frac(question.table.iat[0, 0], k))
    meaning = _("Each of the m draws must miss it.")
    chances = (rf"\left(1 - {frac(1, m)}\right)^{{{m}}}" for m in ("m", rows))
    yield _sum(question, "missed", meaning, "p", *chances)
    filled = rf"{rows} \times {significant(float(question.answers['missed']), 5)}"
    yield _sum(question, "out_of_bag", _("Each melon has the same chance."), r"m \cdot p", filled)


def _significance(_question: Question, test: MeanTest) -> Steps:
    yield from significance.working(test)
    words = _(
        "They differ if τ is above the critical value. Otherwise luck could explain the gap, "
        "which does not show that they are equal."
    )
    sign = ">" if test.significant else "<"
    yield Step(words, rf"\tau_t = {tex(test.statistic)} {sign} {tex(test.critical_value)}")


def _precision_recall(_question: Question, counts: Confusion, beta: float) -> Steps:
    yield from (measure(counts) for measure in (measures.precision, measures.recall, measures.f1))
    yield measures.f_beta(counts, beta)


def _macro_micro(_question: Question, matrix: ConfusionMatrix) -> Steps:
    precision, recall, f1, _mean_f1 = measures.macro_measures(matrix, 1)
    each = matrix.per_class

    def by_class(symbol: str, wholes: Iterable[int]) -> str:
        triples = zip(matrix.classes, each.tp, wholes, strict=True)
        return ", ".join(f"${symbol}_{name} = {frac(tp, whole)}$" for name, tp, whole in triples)

    words = _(
        "Divide the diagonal by each column's total: {shares}.",
        shares=by_class("P", each.tp + each.fp),
    )
    yield Step(words, precision.latex)
    words = _(
        "Divide the diagonal by each row's total: {shares}.", shares=by_class("R", each.positives)
    )
    yield Step(words, recall.latex)
    yield f1
    yield measures.micro_measures(matrix, 1)[-1]


def _roc_auc(_question: Question, curve: ThresholdCurve, counts: Confusion) -> Steps:
    yield measures.recall(counts)
    yield measures.false_positive_rate(counts)
    area = measures.auc(curve)
    yield Step(area.meaning, area.latex, chart=roc_chart({"": curve}, height=270))
    yield measures.rank_loss(curve)


def _hypothesis_count(question: Question, sizes: list[int], more: int) -> Steps:
    def counted(part: str, words: str, product: str) -> Step:
        return Step(words, f"{product} = {tex(float(question.answers[part]))}")

    factors = "".join(f"({size}+1)" for size in sizes)
    product = r" \times ".join(map(str, sizes))
    yield counted("instances", _("Any value of one goes with any value of another."), product)
    words = _("The +1 in each bracket is the wildcard ∗, and the last +1 is Ø.")
    yield counted("hypotheses", words, f"{factors} + 1")
    words = _("One more bracket. Ø is still a single hypothesis.")
    yield counted("extended", words, f"{factors}({more}+1) + 1")


def _version_space(
    question: Question, space: VersionSpace, of_ripe: VersionSpace, new: list[int]
) -> Steps:
    def spelt(words: Iterable[str]) -> str:
        return f"({', '.join(map(translated, words))})".replace("*", "∗")

    specific = spelt(space.examples.space.spell(space.specific))
    yield Step(_("What they share is the most specific hypothesis: {rule}.", rule=specific))
    power = f"2^{{{tex(float(question.answers['conditions']))}}} = {of_ripe.size}"
    yield Step(_("Each of its conditions may stay or become ∗."), power)
    members = "".join(f"\n- {spelt(member)}" for member in space)
    yield Step(_("Cross out those that accept an unripe melon. These are left:") + "\n" + members)
    melon = spelt(space.examples.space.spell(tuple(new)))
    yield Step(_("Count those whose every condition is met by {melon}.", melon=melon))


_SOLVERS: dict[str, Callable[..., Steps]] = {
    "entropy": _entropy,
    "information_gain": _information_gain,
    "gini_index": _gini_index,
    "numeric_threshold": _numeric_threshold,
    "missing_values": _missing_values,
    "pruning": _pruning,
    "expected_loss": _expected_loss,
    "choosing_depth": _choosing_depth,
    "resampling": _resampling,
    "significance": _significance,
    "precision_recall": _precision_recall,
    "macro_micro": _macro_micro,
    "roc_auc": _roc_auc,
    "hypothesis_count": _hypothesis_count,
    "version_space": _version_space,
}
