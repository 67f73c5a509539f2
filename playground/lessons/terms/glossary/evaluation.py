"""The evaluation methods and measures."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

METHODS = [
    Term(
        "hold-out",
        "留出法",
        "resampling",
        N_("Set some rows aside, train on the rest, and score on those set aside."),
        N_("Of your rows, you train on {train} and hold out {held_out}."),
        "holdout",
    ),
    Term(
        "stratified sampling",
        "分层采样",
        "resampling",
        N_("Splitting so that every part has the classes in the same proportions."),
        N_("The class “{positive}” makes up {positive_share} of your training rows."),
        "stratification",
    ),
    Term(
        "cross-validation",
        "交叉验证法",
        "resampling",
        N_("Cut the rows into k folds, hold out each in turn, and average the k scores."),
        N_(
            "With {folds} folds, your {open_rows} training and dev rows give about {fold_size} a "
            "fold."
        ),
        "k-fold,k 折",
    ),
    Term(
        "leave-one-out",
        "留一法",
        "resampling",
        N_("Cross-validation with a single row in each fold."),
        N_("It would grow a tree for each training or dev row: {open_rows} in all."),
        "LOO",
    ),
    Term(
        "bootstrap",
        "自助法",
        "resampling",
        N_(
            "Train on m rows drawn with replacement from the m that you have, and score on those "
            "never drawn."
        ),
        N_(
            "Of your training and dev rows, {open_rows} in all, about {out_of_bag} would never be "
            "drawn."
        ),
        "out-of-bag,bootstrapping,包外估计",
    ),
]

MEASURES = [
    Term(
        "error rate",
        "错误率",
        "classification",
        N_("The share of rows that get the wrong class."),
        N_("On your {scored}: {error_rate}."),
        "0/1 loss,zero-one",
    ),
    Term(
        "accuracy",
        "精度",
        "classification",
        N_("The share of rows that get the right class: 1 less the error rate."),
        N_("On your {scored}: {accuracy}."),
        "准确率,正确率",
    ),
    Term(
        "mean squared error",
        "均方误差",
        "regression",
        N_("The mean of (prediction − truth)². One large miss outweighs many small ones."),
        N_("On your {scored}: {squared}."),
        "MSE,squared loss,平方损失",
    ),
    Term(
        "mean absolute error",
        "平均绝对误差",
        "regression",
        N_(
            "The mean distance from prediction to truth. Outliers sway it less than the squared "
            "error."
        ),
        N_("On your {scored}: {absolute}."),
        "MAE,absolute loss,绝对损失",
    ),
    Term(
        "confusion matrix",
        "混淆矩阵",
        "classification",
        N_("A count of the rows for every pair of true class and predicted class."),
        N_("For “{positive}” on your {scored}: {counts}."),
        "true positive,false positive,true negative,false negative,"
        "TP,FP,TN,FN,真正例,假正例,真反例,假反例",
    ),
    Term(
        "precision",
        "查准率",
        "precision_recall",
        N_("Of the rows called positive, the share that really are: TP / (TP + FP)."),
        N_("For “{positive}” on your {scored}: {precision}."),
        "精确率,准确率",
    ),
    Term(
        "recall",
        "查全率",
        "precision_recall",
        N_("Of the rows that really are positive, the share that is found: TP / (TP + FN)."),
        N_("For “{positive}” on your {scored}: {recall}."),
        "sensitivity,true positive rate,TPR,召回率,真正例率",
    ),
    Term(
        "F1, Fβ",
        "F1 度量、Fβ 度量",
        "precision_recall",
        N_(
            "The harmonic mean of precision and recall. In Fβ, a β above 1 gives recall more "
            "weight."
        ),
        N_("F1 for “{positive}” on your {scored}: {f1}."),
        "F-score,F-measure,F beta,F1 score",
    ),
    Term(
        "macro, micro average",
        "宏平均、微平均",
        "classification",
        N_(
            "Two ways to combine several confusion matrices: average their measures (macro), or "
            "pool their counts first (micro)."
        ),
        N_("Your classes give one matrix each: {classes}."),
        "macro-F1,micro-F1,宏查准率,微查准率",
    ),
    Term(
        "P-R curve",
        "P-R 曲线",
        "precision_recall",
        N_("Precision against recall, as the threshold for calling a row positive is lowered."),
        N_("The average precision on your {scored} is {average_precision}."),
        "precision-recall curve,PR curve,average precision,threshold,阈值",
    ),
    Term(
        "break-even point",
        "平衡点",
        "precision_recall",
        N_("Where precision equals recall on the P-R curve."),
        N_("On your {scored}: {break_even}."),
        "BEP",
    ),
    Term(
        "ROC curve",
        "ROC 曲线",
        "precision_recall",
        N_(
            "The share of positives found against the share of negatives wrongly flagged, as the "
            "threshold is lowered."
        ),
        N_("On your {scored} the tree's own answers stand at {roc_point}."),
        "false positive rate,FPR,受试者工作特征,假正例率",
    ),
    Term(
        "AUC",
        "ROC 曲线下面积",
        "precision_recall",
        N_(
            "The area under the ROC curve: the chance that a positive row scores above a "
            "negative one, with ties as half."
        ),
        N_("On your {scored}: {auc}."),
        "area under the curve",
    ),
    Term(
        "cost-sensitive error",
        "代价敏感错误率",
        "precision_recall",
        N_("The error rate with each kind of mistake weighted by what it costs."),
        N_("The mistakes to price on your {scored}: {mistakes}."),
        "cost curve,cost matrix,代价曲线,代价矩阵",
    ),
]
