"""A score's formula with a node's numbers filled in, as LaTeX. No user's word goes in."""

from collections.abc import Iterable, Sequence

from core.tree.explaining.explanation import RATIO, SHOWN_AFTER_SPLIT, Explanation
from core.tree.explaining.splits import Split, group_scores
from playground.figures.node_scores import present_classes, score_text
from playground.figures.text import fixed
from playground.figures.worked import tex, typeset

TERMS_SHOWN = 4
_GROUP = {"entropy": "Ent", "gini": "Gini", "majority": "Maj", "squared": "Var"}
_SCORE = {
    "entropy": "Gain",
    RATIO: r"Gain\_ratio",
    "gini": r"Gini\_index",
    "majority": "Score",
    "squared": "MSE",
}


def formula(node: Explanation, split: Split, scoring: str) -> str:
    """The score first, and then each value that it is made of."""
    working = _Working(node, split, node.criterion(scoring))
    lines = [*(working.ratio() if scoring == RATIO else ()), *working.score(), *working.groups()]
    return r"\small\begin{aligned}" + r"\\[2pt]".join(lines) + r"\end{aligned}"


def _fraction(part: float, whole: float) -> str:
    return rf"\tfrac{{{tex(part)}}}{{{tex(whole)}}}"


def _series(terms: Iterable[str], count: int, joint: str = "+") -> str:
    """`terms` are the first few of `count`."""
    shown = list(terms)
    return joint.join([*shown, r"\cdots"] if count > len(shown) else shown)


def _entropy(parts: Sequence[float], whole: float) -> str:
    shares = [_fraction(part, whole) for part in parts[:TERMS_SHOWN]]
    return "-" + _series((rf"{share}\log_2{share}" for share in shares), len(parts), "-")


class _Working:
    """D is the node, D̃ its rows that have an answer, and D¹, D², … are the branches."""

    def __init__(self, node: Explanation, split: Split, criterion: str) -> None:
        self.node, self.split, self.criterion = node, split, criterion
        self.as_gain = criterion not in SHOWN_AFTER_SPLIT
        self.weights = split.stump.nodes.weight
        self.values = group_scores(split.stump.nodes, criterion)
        self.branches = split.stump.children(0)
        self.incomplete = bool(node.known_shares[split.question.attribute] < 1)
        self.known = r"\tilde D" if self.incomplete else "D"
        self.group = rf"\mathrm{{{_GROUP.get(criterion, 'I')}}}"
        self.whole = float(node.weights.sum())
        self.rho = _fraction(self.weights[0], self.whole)

    def text(self, value: float) -> str:
        return typeset(score_text(value, self.criterion))

    def result(self, scoring: str) -> str:
        return rf"\mathbf{{{typeset(score_text(self.node.score(self.split, scoring), scoring))}}}"

    def ratio(self) -> list[str]:
        gain = typeset(score_text(self.split.gain(self.criterion), RATIO))
        value = typeset(score_text(self.split.intrinsic_value, RATIO))
        quotient = rf"{gain}\,/\,{value}=" if self.split.intrinsic_value > 0 else ""
        lines = [
            rf"\mathrm{{{_SCORE[RATIO]}}}&=\mathrm{{Gain}}\,/\,\mathrm{{IV}}"
            rf"={quotient}{self.result(RATIO)}",
            rf"\mathrm{{IV}}&={_entropy(self.weights[1:].tolist(), self.weights[0])}={value}",
        ]
        if self.as_gain:
            return lines
        before = self.text(self.node.before(self.criterion))
        after = self.text(self.node.score(self.split, self.criterion))
        change = {
            "gini": f"{before}-{after}",
            "majority": rf"({after}-{before})\,/\,{tex(self.whole)}",
            "squared": rf"1-{after}\,/\,{before}",
        }
        return [*lines, rf"\mathrm{{Gain}}&={change[self.criterion]}={gain}"]

    def score(self) -> list[str]:
        group, known, shown = self.group, self.known, self.branches[:TERMS_SHOWN]
        if self.criterion == "majority":
            symbols = rf"\textstyle\sum_v{group}(D^v)"
            terms = [self.text(self.values[v]) for v in shown]
        else:
            symbols = rf"\textstyle\sum_v\tfrac{{|D^v|}}{{|{known}|}}\,{group}(D^v)"
            terms = [
                rf"{_fraction(self.weights[v], self.weights[0])}\times{self.text(self.values[v])}"
                for v in shown
            ]
        numbers = _series(terms, len(self.branches))
        fall = f"{group}({known})-{symbols}", f"{self.text(self.values[0])}-({numbers})"
        before = f"{group}(D)", self.text(self.node.before(self.criterion))
        scaled = rf"\rho\times\big({fall[0]}\big)", rf"{self.rho}\times\big({fall[1]}\big)"

        if self.as_gain:
            steps = list(scaled if self.incomplete else fall)
            if self.incomplete:
                unscaled = self.split.gain(self.criterion) / self.split.known_share
                steps.append(rf"{self.rho}\times{self.text(unscaled)}")
        elif not self.incomplete:
            steps = [symbols, numbers]
        elif self.criterion == "majority":
            steps = [rf"{a}-\big({b}\big)" for a, b in zip(before, fall, strict=True)]
        else:
            steps = [f"{a}-{b}" for a, b in zip(before, scaled, strict=True)]
            if self.criterion == "gini":
                drop = self.split.gain("gini")
                on_known = self.text(drop / self.split.known_share)
                steps.append(
                    rf"{before[1]}-{self.rho}\times{on_known}={before[1]}-{self.text(drop)}"
                )
        steps[-1] += f"={self.result(self.criterion)}"
        first, *rest = steps
        name = _SCORE.get(self.criterion, "Gain")
        return [rf"\mathrm{{{name}}}&={first}", *(f"&={step}" for step in rest)]

    def groups(self) -> list[str]:
        names = {v: f"D^{v}" for v in self.branches[:TERMS_SHOWN]}
        if self.incomplete or self.as_gain:
            names = {0: self.known} | names
        lines = [
            f"{self.group}({name})&={self._inside(v)}={self.text(self.values[v])}"
            for v, name in names.items()
        ]
        if self.incomplete:
            share = fixed(self.split.known_share)
            lines.insert(0, rf"\rho&=|\tilde D|\,/\,|D|={self.rho}={share}")
        return lines

    def _inside(self, v: int) -> str:
        stump, weight = self.split.stump, self.weights[v]
        if self.criterion == "squared":
            mean = stump.answer[v]
            gap = f"y{'+' if mean < 0 else '-'}{tex(abs(mean))}"
            squares = tex(self.values[v] * weight)
            terms = rf"\textstyle\sum {'w' if (self.node.weights < 1).any() else ''}({gap})^2"
            return rf"{_fraction(1, weight)}{terms}={squares}\,/\,{tex(weight)}"
        counts = stump.counts[v, present_classes(stump, v)].tolist()
        if self.criterion == "entropy":
            return _entropy(counts, weight)
        if self.criterion == "gini":
            squares_of = (rf"\big({_fraction(c, weight)}\big)^2" for c in counts[:TERMS_SHOWN])
            return "1-" + _series(squares_of, len(counts), "-")
        if self.as_gain:
            shares = (_fraction(c, weight) for c in counts[:TERMS_SHOWN])
            return rf"{self.group}\big({_series(shares, len(counts), ',')}\big)"
        everyone = stump.counts[v, present_classes(stump)].tolist()
        counts = everyone if len(everyone) <= TERMS_SHOWN else sorted(counts, reverse=True)
        listed = _series(map(tex, counts[:TERMS_SHOWN]), len(counts), r",\ ")
        return rf"\max({listed})"
