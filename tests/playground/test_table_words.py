"""A built-in table's words are shown in the visitor's language, wherever they appear."""

import json
import re

import pytest
import streamlit as st

import core
from core.data.examples import word_pairs
from core.field.melon_field import WORDS
from playground.lessons.terms.glossary.sections import TERMS
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import VIEWS, charts, open_lesson, output

QUICK = {"bias.harvests": 5, "bias.size": 20, "concepts.bits": 3, "concepts.distractors": 0}
FURTHER_VIEWS = [
    ("by_hand", {"by_hand.reveal": True}),
    ("using", {"using.view": "download", "using.preview": "json"}),
    ("melon_field", {"field.reveal": True}),
    ("bias_variance", {"bias.target": "grade"}),
    ("hypothesis_space", {"hypothesis.view": "count", "hypothesis.space": "book"}),
    ("hypothesis_space", {"hypothesis.view": "vote", "hypothesis.source": "table"}),
    ("hypothesis_space", {"hypothesis.view": "versions", "hypothesis.source": "table"}),
    ("hypothesis_space", {"hypothesis.view": "noise", "hypothesis.source": "book"}),
    ("inductive_bias", {"concepts.view": "lunch", "concepts.loss": "own"}),
    ("inductive_bias", {"concepts.view": "tree"}),
    ("regions", {"regions.source": "book"}),
    ("clustering", {"clustering.source": "book"}),
]
MELON_WORDS = "|".join([*dict(word_pairs("melons")), *WORDS, "坏瓜"])
# The glossary names each term in both languages, and one hint gives an example of spelling.
_NAMES = {name for term in TERMS for name in (term.chinese, term.english)}
MEANT = {"terms": sorted(_NAMES, key=len, reverse=True), "your_table": ["Yes 和 yes"]}


def english_words(family):
    return r"(?<![\w-])({})(?![\w-])".format("|".join(en for _zh, en in word_pairs(family)))


@pytest.fixture
def downloads(monkeypatch):
    """What each download button would give.

    A workspace file rightly keeps the table's words, and the story's file has both languages.
    """
    files, download_button = [], st.download_button

    def recording(label, build, name, *rest, **named):
        if name.endswith(".xlsx"):
            files.append(lambda: core.read_table(build()).to_csv())
        elif not name.endswith((".workspace.json", "index.html")):
            files.append(build)
        return download_button(label, build, name, *rest, **named)

    monkeypatch.setattr(st, "download_button", recording)
    return files


def everything(app, downloads):
    """All that the page shows or offers, with its folds open."""
    if any(fold.proto.id for fold in app.expander):
        app.unfold()
    files = [build() for build in downloads]
    downloads.clear()
    specs = charts(app)
    texts = [*output(app), json.dumps(specs, ensure_ascii=False)]
    texts += [file if isinstance(file, str) else file.decode() for file in files]
    # Widgets are named after the table's own words, in ids that nobody sees.
    return re.sub(r'\bid: ".*"', "", "\n".join(texts)).replace("\\n", " ")


def pages(app, downloads):
    views = VIEWS + FURTHER_VIEWS
    for (lesson, _changes), view in zip(views, app.tour(views), strict=True):
        text = everything(app, downloads)
        for name in MEANT.get(lesson, ()):
            text = text.replace(name, "")
        yield view, text
    yield "a node", everything(app.go("home").click("growing", node=0), downloads)
    yield "a split by hand", everything(app.go("by_hand").press("split"), downloads)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("workspace", "language", "own_words", "translation"),
    [
        (sources.from_example("melons"), "en", MELON_WORDS, "texture"),
        (sources.from_field(Harvest(120)), "en", MELON_WORDS, "sugar"),
        (sources.from_field(Harvest(120, target="ripeness")), "en", MELON_WORDS, "sugar"),
        (sources.from_example("tennis"), "zh", english_words("tennis"), "天气"),
        (sources.from_example("penguins"), "zh", english_words("penguins"), "喙长"),
    ],
    ids=["melons", "harvest", "ripeness", "tennis", "penguins"],
)
def test_no_word_stays_in_the_other_language(
    downloads, workspace, language, own_words, translation
):
    texts = dict(pages(open_lesson("exercises", workspace.set(QUICK), language), downloads))
    assert sum(translation in text for text in texts.values()) > 15
    found = {
        view: re.search(f".{{0,60}}({own_words}).{{0,30}}", text) for view, text in texts.items()
    }
    assert {view: match[0] for view, match in found.items() if match} == {}
