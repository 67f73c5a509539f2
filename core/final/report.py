"""The report: one HTML file that prints well, runs no script and holds no row of the data."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string.templatelib import Template

from core.checks import listed
from core.final import wording
from core.final.parts import Parts
from core.final.scores import Scores
from core.messages import N_, Message
from core.text import one_line
from core.tree.cost_complexity import cost_complexity
from core.tree.describing import value_text
from core.tree.exporting.formats import to_svg
from core.tree.exporting.rules import Say, conditions, rules, support
from core.tree.model import Tree

LEAVES_DRAWN = 10
RULES_LISTED = 100
NAMES_LISTED = 60
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2622; background: #fff; max-width: 50rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.7rem; margin: 0 0 .3rem }
h2 { font-size: 1.15rem; margin: 1.6rem 0 .5rem; border-bottom: 2px solid #009e73 }
h3 { font-size: 1rem; margin: 1rem 0 .3rem }
h2, h3 { break-after: avoid }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .25rem .8rem .25rem 0;
  border-bottom: 1px solid #d9dfdc }
th, td + td { overflow-wrap: normal }
td:last-child:not(:nth-child(2)) { white-space: nowrap }
tr, figure { break-inside: avoid }
figure { margin: 0 }
figure div { margin: auto }
svg { display: block; width: 100%; height: auto; max-height: 30rem;
  font-family: Arial, Helvetica, sans-serif }
svg text[font-weight] { font-size: 14px }
.verdict { padding: .6rem 1rem; border-left: 4px solid #e0602b; background: #fcefe9 }
.better { border-color: #009e73; background: #e6f5f1 }
.note { color: #55605b; font-size: .88rem }
@page { margin: 16mm }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 10.5pt } }
"""


@dataclass(frozen=True)
class Context:
    """What the model cannot know: the table's `name`, the columns `left_out`, the count of
    `unusable` rows and of `looks` at the test set. The rest is for showing it in another way:
    `names` of the classes, a trusted SVG `picture` of `drawn(tree)`, and a translation."""

    name: str = ""
    left_out: Sequence[str] = ()
    unusable: int = 0
    looks: int | None = None
    names: Sequence[str] = ()
    picture: str = ""
    say: Say = str
    language: str = "en"


class Markup(str):
    """Trusted HTML. Any other value is escaped."""


def drawn(tree: Tree) -> Tree:
    """As much of the tree as can be read on paper."""
    top = cost_complexity(tree).at_most(LEAVES_DRAWN)
    return top if len(top) > 1 else tree.cut(1)


def write_report(model: Parts, test: Scores | None, context: Context) -> str:
    return _Report(model, test, context).page()


@dataclass(frozen=True)
class _Report:
    model: Parts
    test: Scores | None
    context: Context

    def html(self, template: Template) -> Markup:
        parts = (part if isinstance(part, str) else self.text(part.value) for part in template)
        return Markup("".join(parts))

    def text(self, value: object) -> str:
        if isinstance(value, Markup):
            return value
        if isinstance(value, list):
            return " ".join(map(self.text, value))
        return html.escape(
            one_line(self.context.say(value) if isinstance(value, Message) else value)
        )

    @property
    def names(self) -> Sequence[str]:
        return self.context.names or [*map(value_text, self.model.tree.schema.classes)]

    def page(self) -> str:
        title = Message(
            N_("A decision tree for {name}"), {"name": self.model.tree.schema.target.name}
        )
        sections = {
            N_("Scores"): self.scores(),
            N_("The data"): self.data(),
            N_("How the model was chosen"): self.history(),
            N_("The tree"): self.picture(),
            N_("Rules"): self.rules(),
        }
        body = [self.html(t"<h2>{Message(name)}</h2>{parts}\n") for name, parts in sections.items()]
        summary = [wording.summary(self.model), *wording.answering(self.model, self.names)]
        return self.html(t"""<!doctype html>
<html lang="{self.context.language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{Markup(STYLE)}</style>
<h1>{title}</h1><p>{summary}</p>
{self.verdict()}
{body}</html>
""")

    def verdict(self) -> Markup:
        goal, scores = self.model.goal, self.test or self.model.scores
        if scores is None:
            return self.html(t'<p class="verdict">{Message(N_("This model is untested."))}</p>')
        source = Message(N_("On the test rows:") if self.test else N_("In cross-validation:"))
        said = [wording.verdict(goal, scores, self.names), *wording.catch(goal, scores, self.names)]
        kind = "better" * scores.beats_baseline
        return self.html(t'<p class="verdict {kind}"><b>{source}</b> {said}</p>')

    def scores(self) -> list[Markup]:
        parts, looks = [], self.context.looks
        for heading, scores in (
            (N_("Test rows: {rows:,}"), self.test),
            (N_("Cross-validation, on {rows:,} rows"), self.model.scores),
        ):
            if scores:
                table = self.table(*wording.score_table(self.model.goal, scores, self.names))
                parts.append(self.html(t"<h3>{Message(heading, vars(scores))}</h3>{table}"))
        notes = {
            wording.baseline_note(self.model.goal).template: parts,
            N_("Cross-validation also chose the model, so its scores are a little optimistic."): (
                self.model.scores
            ),
            N_("This report has no score on test rows."): not self.test,
            N_("Looks at the test set: {looks}."): looks is not None,
            N_("A model that was chosen after a look scores too well there."): (looks or 0) > 1,
        }
        return [*parts, self.note([Message(n, {"looks": looks}) for n, on in notes.items() if on])]

    def data(self) -> list[Markup]:
        tree, origin, context = self.model.tree, self.model.origin, self.context
        asked, sizes = self.model.columns, tree.whole_rows[0].tolist()
        offered = dict.fromkeys(attribute.source for attribute in tree.schema.attributes)
        facts = {
            N_("Table"): context.name,
            N_("Training rows"): f"{origin.rows:,}",
            N_("Their fingerprint"): origin.fingerprint,
            N_("Classes"): _listed(
                f"{n} ({size:,})" for n, size in zip(self.names, sizes, strict=False)
            ),
            N_("Columns that the tree asks about"): _listed(asked),
            N_("Columns that it had no use for"): _listed(n for n in offered if n not in asked),
            N_("Columns left out"): _listed(context.left_out),
            N_("Rows left out as unusable"): f"{context.unusable:,}" if context.unusable else "",
        }
        return [self.table([], *([Message(name), fact] for name, fact in facts.items() if fact))]

    def history(self) -> list[Markup]:
        steps = [self.html(t"<li>{step}</li>") for step in wording.history(self.model, self.names)]
        return [self.html(t"<ol>{steps}</ol>")]

    def picture(self) -> list[Markup]:
        top, notes = drawn(self.model.tree), []
        svg = self.context.picture or to_svg(top)
        if len(top) < len(self.model.tree):
            template = N_("Only its main branches are drawn. The rules cover the whole tree.")
            notes.append(Message(template))
        if self.context.picture and 2 <= len(self.names) <= 3:
            first = top.schema.positive or 0
            order = " : ".join([self.names[first], *self.names[:first], *self.names[first + 1 :]])
            notes.append(Message(N_("The counts are {order}."), {"order": order}))
        # A small tree must not be blown up to the width of the page.
        [width] = re.findall(r'viewBox="\S+ \S+ (\d+)', svg)[:1] or ["800"]
        figure = Markup(f'<div style="max-width: {width}px">{svg[svg.index("<svg") :]}</div>')
        return [self.html(t"<figure>{figure}{self.note(notes)}</figure>")]

    def rules(self) -> list[Markup]:
        tree, say = self.model.tree, self.context.say
        found = sorted(rules(tree), key=lambda rule: -tree.nodes.weight[list(rule.ends)].sum())
        rows = [
            [
                conditions(rule, say) or Message(N_("always")),
                self.names[tree.answer[rule.node]]
                if self.names
                else f"{tree.label(rule.node):.6g}",
                support(tree, rule.ends, rule.node),
            ]
            for rule in found[:RULES_LISTED]
        ]
        template = N_(
            "A row with a blank follows every branch of that question, and is not counted under "
            "them. A value never seen in training gets the answer of the node that asks."
        )
        notes = [Message(template), *_derived_notes(tree)]
        if len(found) > len(rows):
            counts = {"shown": len(rows), "count": len(found)}
            notes.append(Message(N_("The first {shown:,} of {count:,} rules."), counts))
        headings = [Message(N_("If")), Message(N_("Then")), Message(N_("Training rows"))]
        return [self.table(headings, *rows), self.note(notes)]

    def table(self, headings: Sequence[object], *rows: Sequence[object]) -> Markup:
        head = [self.html(t"<th>{heading}</th>") for heading in headings]
        lines = [[self.html(t"<td>{cell}</td>") for cell in row] for row in rows]
        body = [self.html(t"<tr>{line}</tr>\n") for line in lines]
        return self.html(t"<table><thead><tr>{head}</tr></thead>{body}</table>")

    def note(self, sentences: list[Message]) -> Markup:
        return self.html(t'<p class="note">{sentences}</p>')


def _derived_notes(tree: Tree) -> list[Message]:
    """One example of each kind of attribute that a colleague would not find in the table."""
    templates = {
        "word": N_("“{name}” is 1 if {column} has that word, and 0 if not."),
        "weekday": N_("In “{name}”, 1 is Monday."),
    }
    notes = {}
    for attribute in (tree.schema.attributes[place] for place in tree.asked_places):
        if attribute.derivation and (template := templates.get(attribute.derivation.part)):
            values = {"name": attribute.name, "column": attribute.source}
            notes[template] = Message(template, values)
    return [*notes.values()]


def _listed(names: Iterable[str]) -> str:
    return listed([*names], NAMES_LISTED)
