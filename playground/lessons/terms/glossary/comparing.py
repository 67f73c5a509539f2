"""Other learners, and telling whether one is better."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

COMPARING = [
    Term(
        "logistic regression",
        "对率回归",
        "regions",
        N_(
            "A linear model for classes: a weighted sum of the attributes is turned into a "
            "probability. Its boundary is straight."
        ),
        also="linear model,线性模型,对数几率回归,逻辑回归",
    ),
    Term(
        "oblique tree",
        "斜决策树",
        "regions",
        N_(
            "A tree whose questions test a weighted sum of attributes, so that its boundary can "
            "slant."
        ),
        also="multivariate tree,多变量决策树",
    ),
    Term(
        "random forest",
        "随机森林",
        "regions",
        N_(
            "Many trees whose answers are averaged. Each grows on its own bootstrap sample, and "
            "picks each question from a few random attributes."
        ),
        also="forest,ensemble,集成学习",
    ),
    Term(
        "significance test",
        "显著性检验",
        "comparing",
        N_(
            "Asks whether a gap between scores is more than luck would give. “Not significant” "
            "does not mean “equally good”."
        ),
        also="hypothesis test,t test,McNemar,Friedman,假设检验,t 检验",
    ),
    Term(
        "null hypothesis",
        "原假设",
        "comparing",
        N_(
            "What a test supposes until the data speak against it, such as that two learners are "
            "equally good."
        ),
        also="H0,零假设",
    ),
    Term(
        "p-value",
        "p 值",
        "comparing",
        N_(
            "How often luck alone would give a gap at least this large, if the null hypothesis "
            "held. It is not the chance that the hypothesis is true."
        ),
        also="p value",
    ),
    Term(
        "significance level",
        "显著度",
        "comparing",
        N_(
            "The p-value below which the null hypothesis is rejected, written α. At 0.05, a test "
            "may name a winner between equally good learners one time in twenty."
        ),
        also="alpha,显著性水平",
    ),
    Term(
        "critical difference",
        "临界值域",
        "comparing",
        N_(
            "In Nemenyi's test, how far apart two learners' mean ranks over several data sets "
            "must be for them to differ."
        ),
        also="CD,Nemenyi,临界差",
    ),
    Term(
        "no free lunch",
        "没有免费的午餐",
        "inductive_bias",
        N_(
            "If every possible target is equally likely, all learners have the same expected "
            "error on unseen rows. A learner wins only where its bias suits the task."
        ),
        also="NFL,NFL 定理",
    ),
]
