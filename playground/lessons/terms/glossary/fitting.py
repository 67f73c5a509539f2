"""Losses, errors, and how well a model fits."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

FITTING = [
    Term(
        "loss",
        "损失",
        "loss",
        N_(
            "The cost of one prediction, given the right answer. The loss function sets it, and so "
            "says what you care about."
        ),
        N_("Averaged over the rows, yours is the {loss}."),
        "loss function,cost function,损失函数,代价函数",
    ),
    Term(
        "zero/one loss",
        "0/1 损失",
        "loss",
        N_("1 for a wrong prediction and 0 for a right one. Its mean is the error rate."),
        also="0/1 loss,zero-one",
    ),
    Term(
        "mean, median, mode",
        "均值、中位数、众数",
        "loss",
        N_(
            "The average, the middle value and the commonest value. They are the best single "
            "answers under squared, absolute and zero/one loss, in that order."
        ),
        also="平均值",
    ),
    Term(
        "distribution",
        "分布",
        "loss",
        N_(
            "The chance of meeting each example with each label, written D. Training rows and new "
            "rows are assumed to be drawn from the same one, independently."
        ),
        also="data generating distribution,i.i.d.,独立同分布",
    ),
    Term(
        "train error, empirical error",
        "训练误差、经验误差",
        "home",
        N_("The mean loss on the very rows that the model learned from. It flatters the model."),
        N_("Your tree's is {train_loss}."),
        "training error,training loss,training set error,empirical risk,训练损失,训练集误差,"
        "经验风险",
    ),
    Term(
        "dev error",
        "验证误差",
        "recipe",
        N_(
            "The mean loss on the dev rows. It estimates the true error, a little optimistically "
            "once those rows have chosen the model."
        ),
        N_("Your tree's is {dev_loss}."),
        "validation error,validation loss,dev loss,验证损失,验证集误差",
    ),
    Term(
        "test error",
        "测试误差",
        "recipe",
        N_(
            "The mean loss on the test rows. It is an honest estimate of the true error, as long "
            "as no choice depended on it."
        ),
        N_("Looks at your test set so far: {looks}."),
        "test loss,test set error,test score,测试损失,测试集误差",
    ),
    Term(
        "true error, expected loss",
        "泛化误差、期望损失",
        "melon_field",
        N_(
            "The mean loss over all the examples that the world could produce; CIML calls it the "
            "expected loss. Usually it can only be estimated."
        ),
        "{expected}",
        "generalisation error,true loss,risk,真实误差,期望风险",
    ),
    Term(
        "Bayes error",
        "贝叶斯误差",
        "melon_field",
        N_(
            "The lowest true error that any model could have with these attributes. It is above 0 "
            "when the same values can come with different labels."
        ),
        N_("In your melon field it is {bayes}."),
        "Bayes optimal,irreducible error,贝叶斯错误率,贝叶斯最优,贝叶斯风险",
    ),
    Term(
        "baseline",
        "基线",
        "classification",
        N_(
            "The score of a model that ignores the attributes, such as always answering the "
            "commonest class. A useful model must beat it."
        ),
        N_("With no question at all, your train error is {one_leaf_loss}."),
        "基准",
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
            "With no question at all, your train error is {one_leaf_loss}. At full depth it is "
            "{full_train_loss}."
        ),
        "欠配",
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
            "Your dev error is {best_dev_loss} at depth {best_depth}, and {full_dev_loss} at full "
            "depth."
        ),
        "过配,过度拟合",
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
            "A setting that steers training and cannot be chosen by train error. Choose it on dev "
            "rows."
        ),
        N_("Yours are the depth, {depth}, and the minimum leaf size, {min_leaf}."),
    ),
    Term(
        "bias",
        "偏差",
        "bias_variance",
        N_(
            "How far the average model, over many training sets, is from the truth. A model that "
            "is too simple has a high bias."
        ),
        also="bias-variance,bias and variance,偏差-方差分解,偏差与方差",
    ),
    Term(
        "variance",
        "方差",
        "bias_variance",
        N_(
            "How much a model's answers change from one training set to another of the same size. "
            "A deep tree has a high variance."
        ),
        N_("Training rows per leaf in your tree: {per_leaf}. Fewer means more variance."),
    ),
    Term(
        "noise",
        "噪声",
        "bias_variance",
        N_(
            "The part of a label that the attributes cannot predict, such as a slip in labelling. "
            "No model can remove the error that it causes."
        ),
        also="noisy,label noise,噪音",
    ),
    Term(
        "learning curve",
        "学习曲线",
        "bias_variance",
        N_(
            "The error on training rows and on new rows, drawn against the size of the training "
            "set. It shows whether more data would help."
        ),
    ),
]
