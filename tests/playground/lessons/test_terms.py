"""The glossary, and its sentences about the visitor's table."""

import ast
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.curriculum import LESSONS
from playground.lessons.terms.glossary.search import contains, search, words
from playground.lessons.terms.glossary.sections import TERMS
from playground.workspace import sources
from playground.workspace.state import Harvest
from tests.lessons import ROOT, open_lesson, page_text


def glossary(workspace, search=""):
    view = {"terms.section": "all", "terms.search": search}
    return page_text(open_lesson("terms", workspace.set(view)))


def terms(columns, search=""):
    table = sources.from_frame(pd.DataFrame(columns), "own.csv", [*columns][-1])
    return glossary(sources.all_training(table), search)


def test_clustering_leaves_out_a_numeric_target():
    text = terms({"size": [0.5, 1.5, 2.5], "price": [1.5, 2.5, 4.5]}, "clustering")
    assert "similarity by: size." in text


def test_ranking_keeps_tied_pairs_apart_from_misordered_ones():
    # Of the 3 × 3 pairs, 1 is misordered (a no in p, a yes in q), and 2 + 2 share a leaf.
    text = terms({"a": list("pppqqq"), "y": ["yes", "yes", "no", "yes", "no", "no"]}, "ranking")
    assert "misorders 1/9 = 11.1% of the pairs and ties 4/9 = 44.4%" in text
    assert "rank loss is 33.3%" in text


def test_one_of_a_thing_is_never_plural():
    text = terms({"x": [0.5], "y": ["yes"]})
    assert "Usable rows in your table: 1." in text
    plurals = r"\b1 (training |training and dev )?(rows|examples|attributes|leaves|trees|folds)"
    assert not re.search(plurals, text)


MELONS = sources.from_example("melons")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("过拟合", "overfitting"),
        ("Over-fitting", "overfitting"),
        ("generalization", "generalisation"),
        ("validation set", "dev (validation) set"),
        ("召回率", "recall"),
        ("精度", "accuracy"),
        ("ＡＵＣ", "AUC"),
        ("参数", "parameter"),
        ("harmonic mean", "F1, Fβ"),
        ("有放回", "bootstrap"),
    ],
)
def test_search_in_either_language(query, first):
    assert search(query)[0].english == first


# The name that should come first, and what a learner might type for it.
TYPED = {
    "overfitting": [
        "what is overfitting",
        "什么是过拟合",
        "overfit",
        "overfiting",
        "Over fitting",
        "过拟合是什么意思？",
    ],
    "underfitting": ["under-fitted", "欠拟合"],
    "cross-validation": [
        "k折交叉验证",
        "十折交叉验证",
        "10折",
        "10-fold",
        "5-fold cross validation",
        "k-fold CV",
        "CV",
        "cross validaton",
    ],
    "leave-one-out": ["LOOCV", "leave one out cross validation", "留一交叉验证"],
    "hold-out": ["holdout method", "train test split"],
    "bootstrap": ["bootstrapping", "自助采样法"],
    "gain ratio": ["信息增益率", "information gain ratio", "信息增益比", "c4.5"],
    "information gain": ["info gain", "ID3算法", "how is information gain calculated?"],
    "Gini index": ["基尼系数", "gini impurity", "Gini coefficient", "GINI"],
    "entropy": ["熵", "entrophy", "Shannon entropy"],
    "decision tree": ["decision trees", "决策树算法"],
    "leaf": ["leaves", "叶子节点"],
    "attribute": ["features", "attributes"],
    "label": ["labels"],
    "hypothesis": ["hypotheses"],
    "hyperparameter": ["hyper-parameters"],
    "tuning": ["hyperparameter tuning"],
    "test error": ["test error", "测试误差"],
    "true error": ["generalization error", "泛化误差"],
    "train error": ["training errors", "经验误差"],
    "dev error": ["validation error"],
    "dev (validation) set": ["validation data", "验证集"],
    "confusion matrix": ["confusion matrices"],
    "false positive": ["false positives"],
    "precision": ["percision", "精确率"],
    "recall": ["召回率", "sensitivity"],
    "F1": ["f1-score", "Ｆ１值", "F-β", "f2 score"],
    "ROC curve": ["ROC curves", "roc曲线"],
    "P-R curve": ["PR曲线", "precision recall curve"],
    "mean squared error": ["mean square error", "MSE"],
    "nearest neighbours": ["kNN", "k-nearest neighbors", "k近邻"],
    "k-means": ["kmeans", "K均值聚类"],
    "k-means++": ["k means ++"],
    "bias": ["bias-variance tradeoff"],
    "Bayes error": ["bayes error rate"],
    "Occam's razor": ["Occam’s razor"],
    "pre-pruning": ["prepruning"],
    "decision boundary": ["decision boundaries"],
    "learning curve": ["learning curves"],
}


def first_names(query):
    return [name for term in search(query)[:1] for name in term.english.split(", ")]


@pytest.mark.parametrize("name", TYPED)
def test_search_finds_what_people_type(name):
    assert not {q: first_names(q) for q in TYPED[name] if name not in first_names(q)}


def test_every_term_comes_first_under_its_own_names():
    for term in TERMS:
        for name in re.split(", |、", f"{term.english}, {term.chinese}"):
            assert search(name)[0] == term, name


@pytest.mark.parametrize("query", ["zebra", "今天天气", "???", "x" * 10_000], ids=range(4))
def test_search_does_not_invent_a_match(query):
    assert not search(query)


# The lessons' technical words. Each is the name of a term.
VOCABULARY = """
    bias, variance, noise, learning curve, standard error, standard deviation, NDCG,
    precision at k, cost curve, threshold, pre-pruning, post-pruning, purity, impurity,
    Rand index, Jaccard coefficient, FM index, nearest neighbours, decision region, importance,
    train error, dev error, test error, true error, expected loss, zero/one loss, outlier,
    median, mode,
    distribution, conjunction, wildcard, concept, version space, hypothesis space,
    inductive bias, parity, XOR, distractor, truth table, k-means, centre, cluster,
    local optimum, scaling, distance, relevance, rank loss, average precision, convex hull,
    false positive rate, false positive, false negative, true positive, true negative,
    confusion matrix, precision, recall, accuracy, error rate, ROC curve, AUC, P-R curve,
    break-even point, F1, macro, mean squared error, mean absolute error, hold-out,
    leave-one-out, bootstrap, information gain, gain ratio, Gini index, entropy, criterion,
    majority vote, minimum leaf size, leaf, node, root, branch, split, depth, rule,
    missing value, seed, peeking, final model, overfitting, underfitting, test set,
    training set, attribute, label, regression, classification, ranking, clustering, baseline,
    significance test, null hypothesis, p-value, critical difference, cost-complexity pruning,
    random forest, oblique tree, logistic regression, no free lunch
"""
# Those that a term explains under another name.
EXPLAINED_UNDER = {
    "Bayes": "Bayes error",
    "stratified": "stratified sampling",
    "IV": "intrinsic value",
    "95% interval": "confidence interval",
    "never drawn": "out of bag",
    "k-fold": "cross-validation",
    "TPR": "recall",
    "micro": "macro",
    "ID3": "information gain",
    "C4.5": "gain ratio",
    "CART": "Gini index",
    "candidate thresholds": "split threshold",
    "most specific": "specific",
    "normalised cost": "cost curve",
    "discounted gain": "NDCG",
    "conflict": "conflicting rows",
    "bend": "elbow method",
    "retrain": "final model",
    "squared loss": "mean squared error",
    "absolute loss": "mean absolute error",
    "positive class": "positive",
    "harmonic mean": "F1",
}


def lesson_sentences():
    for package in ("core", "playground"):
        for path in (ROOT / package).rglob("*.py"):
            if "terms" not in path.relative_to(ROOT).parts:
                for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                    match node:
                        case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text)), *_]):
                            yield re.sub(r"{.*?}", "…", text)


def test_the_glossary_explains_the_words_that_the_lessons_use():
    vocabulary = {word.strip(): word.strip() for word in VOCABULARY.split(",")} | EXPLAINED_UNDER
    shown = words(" ".join(lesson_sentences()))
    assert not [word for word in vocabulary if not contains(shown, words(word))]
    assert not [word for word, name in vocabulary.items() if name not in first_names(word)]


def test_intrinsic_value_and_false_positive_rate():
    # The branches hold 4 and 2 rows. Of the 3 negatives, 1 is in the leaf that answers yes.
    text = terms({"a": list("ppppqq"), "y": ["yes", "yes", "yes", "no", "no", "no"]})
    assert "about a, is 0.918." in text
    assert "training set: 1/3 = 33.3%." in text


def test_every_term_links_to_a_lesson():
    assert {term.lesson for term in TERMS} <= LESSONS.keys()
    assert not search("(*[")


def test_terms_point_at_the_table():
    text = glossary(MELONS)
    assert "Your table has 6." in text
    assert "3 × 3 × 3 × 3 × 3 × 2 = 486" in text
    assert f"attributes: {4**5 * 3 + 1:,}." in text
    assert "On your dev set: 3/7 = 42.9%." in text
    four = sources.from_example("melons_four").set({"terms.search": "版本空间"})
    assert "fit the training rows: 3." in page_text(open_lesson("terms", four))


def test_the_melons_label_reads_as_in_the_tree():
    text = glossary(MELONS)
    assert "Row 1 has “ripe”." in text
    assert re.search(r"The classes of “ripe” are (ripe, unripe|unripe, ripe)", text)
    assert "THEN ripe" in text and "ripe = true" not in text


def test_it_opens_on_one_topic():
    text = page_text(open_lesson("terms"))
    assert "machine learning" in text and "Rand index" not in text


def test_the_bayes_error_is_known_only_in_the_field():
    field = sources.from_field(Harvest(noise=0.15))
    assert "In your melon field it is 15.0%." in glossary(field, "Bayes error")
    assert "known only for melons harvested" in glossary(MELONS, "Bayes error")


def test_terms_survive_a_table_without_training_rows():
    workspace = replace(MELONS, table=MELONS.table.with_roles(np.ones(17)))
    assert "no training rows" in page_text(open_lesson("terms", workspace))
