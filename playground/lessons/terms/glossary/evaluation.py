"""The evaluation methods."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

METHODS = [
    Term(
        "hold-out",
        "留出法",
        "resampling",
        N_("Set some rows aside, train on the rest, and score on those set aside."),
        N_("Of your rows, you train on {train} and hold out {held_out}."),
        "train test split,train dev test split,数据集划分",
    ),
    Term(
        "stratified sampling",
        "分层采样",
        "resampling",
        N_("Splitting so that every part has the classes in the same proportions."),
        N_("The class “{positive}” makes up {positive_share} of your training rows."),
        "stratified,stratification,分层",
    ),
    Term(
        "cross-validation",
        "交叉验证法",
        "resampling",
        N_(
            "Split the rows into k folds, hold out each in turn, and average the k scores. With k "
            "= 10 it is 10-fold cross-validation."
        ),
        N_(
            "In {folds}-fold cross-validation, your {open_rows} training and dev rows give about "
            "{fold_size} a fold."
        ),
        "k-fold,k-fold cross-validation,fold,CV,交叉验证,k 折,k 折交叉验证",
    ),
    Term(
        "leave-one-out",
        "留一法",
        "resampling",
        N_("Cross-validation with a single row in each fold."),
        N_("It would grow a tree for each training or dev row: {open_rows} in all."),
        "leave-one-out cross-validation,LOO,LOOCV,留一,留一交叉验证",
    ),
    Term(
        "bootstrap",
        "自助法",
        "resampling",
        N_(
            "Train on m rows drawn with replacement from the m that you have, and score on those "
            "never drawn."
        ),
        also="sampling with replacement,自助采样,有放回采样",
    ),
    Term(
        "out of bag",
        "包外样本",
        "resampling",
        N_(
            "The rows that a bootstrap sample never drew: about 36.8% of a large table. The score "
            "on them is the out-of-bag estimate."
        ),
        N_(
            "Of your training and dev rows, {open_rows} in all, about {out_of_bag} would never be "
            "drawn."
        ),
        "OOB,never drawn,包外估计,袋外",
    ),
    Term(
        "standard deviation",
        "标准差",
        "resampling",
        N_("How far values typically lie from their mean: the square root of their variance."),
        also="SD,std",
    ),
    Term(
        "standard error",
        "标准误",
        "resampling",
        N_(
            "How much an estimate would vary from sample to sample. For a mean of n independent "
            "values it is their standard deviation / √n."
        ),
        also="error bar,标准误差",
    ),
    Term(
        "confidence interval",
        "置信区间",
        "recipe",
        N_(
            "A range around an estimate. A 95% interval is made so that it holds the true value "
            "for about 95 samples in 100."
        ),
        also="95% interval,CI",
    ),
    Term(
        "model selection, tuning",
        "模型选择、调参",
        "recipe",
        N_(
            "Train one model for each setting of the hyperparameters, and keep the setting with "
            "the lowest dev error."
        ),
        N_("Your dev error is lowest at depth {best_depth}: {best_dev_loss}."),
        "choosing a model,grid search,网格搜索",
    ),
    Term(
        "final model",
        "最终模型",
        "recipe",
        N_(
            "The model that you deliver. Once the settings are chosen, it may be retrained on the "
            "training and dev rows together."
        ),
        also="retrain,refit,重新训练",
    ),
    Term(
        "peeking",
        "偷看测试集",
        "recipe",
        N_(
            "Letting test scores guide a choice. The test set becomes a second dev set, and its "
            "score too optimistic."
        ),
        also="data leakage,data snooping,偷看,数据泄露",
    ),
    Term(
        "seed",
        "随机种子",
        "melon_field",
        N_(
            "The number that fixes a run of random draws. The same seed gives the same draws again."
        ),
        also="random seed,random state,shuffle number",
    ),
]
