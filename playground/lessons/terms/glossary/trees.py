"""Decision trees, and how well they fit."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

TREES = [
    Term(
        "decision tree",
        "决策树",
        "growing",
        N_(
            "A model that asks one question after another, each depending on the last answer, "
            "until a leaf gives the prediction."
        ),
        N_("Yours first asks about {root}. Leaves: {leaves}."),
        "node,leaf,结点,节点,叶结点",
    ),
    Term(
        "divide and conquer",
        "分而治之",
        "by_hand",
        N_("Split the rows by one question, then solve each part in the same way."),
        N_("{root} divides your {train} training rows into {parts}."),
        "分治",
    ),
    Term(
        "shallow tree",
        "浅层决策树",
        "home",
        N_("A tree that may ask only a few questions in a row. With one question it is a stump."),
        N_("Your tree has depth {depth}. Without a limit it reaches {full_depth}."),
        "stump,depth,浅树,决策树桩,深度",
    ),
    Term(
        "entropy",
        "信息熵",
        "growing",
        N_("How mixed the classes are, in bits: 0 if all rows agree, 1 for an even split of two."),
        N_("That of your training rows is {entropy}."),
        "purity,纯度",
    ),
    Term(
        "information gain",
        "信息增益",
        "growing",
        N_("How far a question lowers the entropy. ID3 asks the question with the most."),
        N_("On your training rows, no attribute has more than {gain_attribute}."),
        "ID3",
    ),
    Term(
        "gain ratio",
        "增益率",
        "growing",
        N_(
            "Gain divided by the entropy of the branch sizes, so that many small branches earn "
            "no advantage."
        ),
        N_("Going by it, C4.5 would start your tree with {ratio_attribute}."),
        "C4.5,intrinsic value,固有值",
    ),
    Term(
        "Gini index",
        "基尼指数",
        "growing",
        N_(
            "The chance that two rows drawn at random differ in class, averaged over a "
            "question's branches. CART wants it low."
        ),
        N_("Before any question, that chance on your training rows is {gini}."),
        "CART,基尼值",
    ),
    Term(
        "pruning",
        "剪枝",
        "pruning",
        N_(
            "Dropping splits that do not help on dev rows: while growing (pre-pruning) or "
            "afterwards (post-pruning)."
        ),
        N_("Your tree's leaves: {leaves} now, and {pruned_leaves} after post-pruning."),
        "pre-pruning,post-pruning,预剪枝,后剪枝",
    ),
]

FITTING = [
    Term(
        "loss",
        "损失",
        "loss",
        N_("A number for how bad one prediction is. Choosing it says what you care about."),
        N_("Yours is measured as: {loss}."),
        "loss function,损失函数",
    ),
    Term(
        "training error",
        "训练误差",
        "home",
        N_("The mean loss on the very rows that the model learned from. It flatters the model."),
        N_("Your tree's is {train_loss}."),
        "empirical error,经验误差",
    ),
    Term(
        "expected loss",
        "期望损失",
        "melon_field",
        N_(
            "The mean loss over all the examples that the world could produce. Usually it can "
            "only be estimated."
        ),
        "{expected}",
        "generalisation error,true error,risk,泛化误差",
    ),
    Term(
        "underfitting",
        "欠拟合",
        "home",
        N_(
            "The model is too simple to catch the pattern, and does badly even on its training "
            "rows."
        ),
        N_(
            "With no question at all, your training loss is {one_leaf_loss}. At full depth it "
            "is {full_train_loss}."
        ),
    ),
    Term(
        "overfitting",
        "过拟合",
        "home",
        N_(
            "The model has learned accidents of its training rows, so it does well on them and "
            "worse on new ones."
        ),
        N_(
            "Your dev loss is {best_dev_loss} at depth {best_depth}, and {full_dev_loss} at full "
            "depth."
        ),
    ),
    Term(
        "parameter",
        "参数",
        "growing",
        N_("What training decides by itself: in a tree, the questions and the leaves' answers."),
        N_("Your tree's questions: {questions}. Its leaves: {leaves}."),
    ),
    Term(
        "hyperparameter",
        "超参数",
        "recipe",
        N_(
            "A setting that steers training and cannot be chosen by training error. Choose it on "
            "dev rows."
        ),
        N_("Yours are the depth, {depth}, and the minimum leaf size, {min_leaf}."),
        "tuning,调参",
    ),
    Term(
        "bias, variance",
        "偏差、方差",
        "bias_variance",
        N_(
            "Bias is how far the average model is from the truth. Variance is how much the model "
            "changes with its training set."
        ),
        N_("Training rows per leaf in your tree: {per_leaf}. Fewer means more variance."),
        "noise,噪声",
    ),
]
