"""The performance measures."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

MEASURES = [
    Term(
        "error rate",
        "错误率",
        "classification",
        N_("The share of rows that get the wrong class: the error under zero/one loss."),
        N_("On your {scored}: {error_rate}."),
        "error,misclassification rate,误差",
    ),
    Term(
        "accuracy",
        "精度",
        "classification",
        N_("The share of rows that get the right class: 1 minus the error rate."),
        N_("On your {scored}: {accuracy}."),
        "准确率,正确率",
    ),
    Term(
        "mean squared error",
        "均方误差",
        "regression",
        N_("The mean of (prediction − truth)². One large miss outweighs many small ones."),
        N_("On your {scored}: {squared}."),
        "MSE,RMSE,squared error,squared loss,L2 loss,平方损失,平方误差",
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
        "MAE,absolute error,absolute loss,L1 loss,绝对损失,绝对误差",
    ),
    Term(
        "confusion matrix",
        "混淆矩阵",
        "classification",
        N_("A count of the rows for every pair of true class and predicted class."),
        N_("For “{positive}” on your {scored}: {counts}."),
    ),
    Term(
        "true positive, false positive",
        "真正例、假正例",
        "precision_recall",
        N_("Rows predicted positive: rightly (TP), or wrongly (FP), which is a false alarm."),
        also="TP,FP,false alarm,type I error,真阳性,假阳性,误报",
    ),
    Term(
        "true negative, false negative",
        "真反例、假反例",
        "precision_recall",
        N_("Rows predicted negative: rightly (TN), or wrongly (FN), which is a miss."),
        also="TN,FN,type II error,真阴性,假阴性,真负例,假负例,漏报",
    ),
    Term(
        "precision",
        "查准率",
        "precision_recall",
        N_("Of the rows predicted positive, the share that really are: TP / (TP + FP)."),
        N_("For “{positive}” on your {scored}: {precision}."),
        "positive predictive value,PPV,精确率,精准率,准确率",
    ),
    Term(
        "recall",
        "查全率",
        "precision_recall",
        N_("Of the rows that really are positive, the share that is found: TP / (TP + FN)."),
        N_("For “{positive}” on your {scored}: {recall}."),
        "sensitivity,true positive rate,TPR,召回率,真正例率,灵敏度",
    ),
    Term(
        "false positive rate",
        "假正例率",
        "precision_recall",
        N_(
            "Of the rows that really are negative, the share predicted positive: FP / (FP + TN). "
            "Specificity is 1 minus this."
        ),
        N_("For “{positive}” on your {scored}: {false_positive_rate}."),
        "FPR,specificity,假阳性率,误报率,特异度",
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
        "F-score,F-measure,harmonic mean,F 值,调和平均",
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
        "macro average,micro,macro-F1,micro-F1,macro-P,micro-P,macro-R,micro-R,宏查准率,"
        "微查准率,宏查全率,微查全率,宏 F1,微 F1",
    ),
    Term(
        "score, threshold",
        "得分、阈值",
        "precision_recall",
        N_(
            "A score says how likely a row is to be positive, and rows at or above the threshold "
            "are predicted positive. Lowering it finds more positives and raises more false alarms."
        ),
        also="decision threshold,cut-off,probability,分类阈值,截断点,概率",
    ),
    Term(
        "P-R curve",
        "P-R 曲线",
        "precision_recall",
        N_("Precision against recall, as the threshold for predicting positive is lowered."),
        also="precision-recall curve,查准率-查全率曲线",
    ),
    Term(
        "average precision",
        "平均查准率",
        "precision_recall",
        N_(
            "The area under the P-R curve, taken in steps: each rise in recall times the precision "
            "that it ends at."
        ),
        N_("The average precision on your {scored} is {average_precision}."),
        "AP,PR AUC,平均精度",
    ),
    Term(
        "break-even point",
        "平衡点",
        "precision_recall",
        N_("Where precision equals recall on the P-R curve."),
        N_("On your {scored}: {break_even}."),
        "break-even,BEP",
    ),
    Term(
        "ROC curve",
        "ROC 曲线",
        "precision_recall",
        N_(
            "The true positive rate (recall) against the false positive rate, as the threshold is "
            "lowered."
        ),
        N_("On your {scored} the tree's own answers stand at {roc_point}."),
        "ROC,receiver operating characteristic,受试者工作特征",
    ),
    Term(
        "AUC",
        "ROC 曲线下面积",
        "precision_recall",
        N_(
            "The area under the ROC curve: the chance that a positive row scores above a negative "
            "one, with ties as half."
        ),
        N_("On your {scored}: {auc}."),
        "area under the curve,area under the ROC curve,ROC AUC,AUROC",
    ),
    Term(
        "rank loss",
        "排序损失",
        "ranking",
        N_(
            "Of the pairs with a better and a worse row, the share in the wrong order, with ties "
            "as half. With two classes it is 1 − AUC."
        ),
        N_(
            "Ranking your {scored} by their chance of “{positive}” misorders {misordered} of the "
            "pairs and ties {tied}. A tie counts half, so the rank loss is {rank_loss}."
        ),
        "misordered pair",
    ),
    Term(
        "precision at k",
        "前 k 名查准率",
        "ranking",
        N_("The share of the first k rows of a ranking that are relevant."),
        also="precision@k,P@k,top k",
    ),
    Term(
        "NDCG",
        "归一化折损累计增益",
        "ranking",
        N_(
            "Add up the rows' gains, each divided by log₂(1 + its place), and divide by the same "
            "sum for the ideal order. 1 is the best."
        ),
        also="normalised discounted cumulative gain,discounted gain,DCG",
    ),
    Term(
        "cost-sensitive error",
        "代价敏感错误率",
        "precision_recall",
        N_("The error rate with each kind of mistake weighted by what it costs."),
        N_("The mistakes on your {scored}: {mistakes}."),
        "cost-sensitive,cost,cost matrix,unequal costs,代价敏感,代价矩阵,非均等代价",
    ),
    Term(
        "cost curve",
        "代价曲线",
        "precision_recall",
        N_(
            "Each ROC point becomes a line: its normalised cost for every mix of costs and class "
            "shares. The area under the lowest lines is the expected total cost."
        ),
        also="normalised cost,expected total cost,probability cost,归一化代价,期望总体代价,"
        "正例概率代价",
    ),
    Term(
        "convex hull",
        "凸包",
        "precision_recall",
        N_(
            "The tightest outline without dents around the ROC points. Whatever the costs, one of "
            "its corners is a cheapest threshold."
        ),
    ),
]
