"""What learning is made of: the data, the learner and the kinds of task."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

LEARNING = [
    Term(
        "machine learning",
        "机器学习",
        "home",
        N_(
            "Getting a program to improve at a task from examples, instead of writing its rules by "
            "hand."
        ),
        N_("From your examples, {train} in all, the computer worked out a rule for “{target}”."),
        "ML",
    ),
    Term(
        "learning algorithm",
        "学习算法",
        "growing",
        N_("The procedure that turns data into a model."),
        N_("Yours is {algorithm}."),
    ),
    Term(
        "model",
        "模型",
        "using",
        N_("What learning produces: something that gives an answer for any new example."),
        N_("Yours is a tree of depth {depth}. Leaves: {leaves}."),
    ),
    Term(
        "learner",
        "学习器",
        "recipe",
        N_(
            "A learning algorithm put to work on given data with given settings. The word also "
            "stands for the model that results."
        ),
        N_("Yours is {algorithm} on a training set of {train}, down to depth {depth}."),
    ),
    Term(
        "data set",
        "数据集",
        "your_table",
        N_("A collection of records, each describing one thing in the same way."),
        N_("Usable rows in your table: {rows}."),
        "table",
    ),
    Term(
        "instance, sample",
        "示例、样本",
        "home",
        N_(
            "One record: the description of a single thing, such as one melon. With its label it "
            "is called an example."
        ),
        N_("Row {row_number} of your table is one."),
        "example,row,样例",
    ),
    Term(
        "attribute, feature",
        "属性、特征",
        "home",
        N_("One respect in which the instances are described: a column of the table."),
        N_("Yours are {attributes}."),
        "column",
    ),
    Term(
        "feature value",
        "属性值",
        "home",
        N_("What one instance has for one attribute: a cell of the table."),
        N_("In row {row_number}, {first_attribute} is {first_value}."),
        "attribute value,特征值",
    ),
    Term(
        "numeric, categorical attribute",
        "连续属性、离散属性",
        "your_table",
        N_(
            "A numeric attribute holds numbers, and a tree splits it at a threshold. A categorical "
            "one takes one of a few named values."
        ),
        also="numeric attribute,continuous,discrete,nominal,category,连续值,离散值,数值属性",
    ),
    Term(
        "missing value",
        "缺失值",
        "using",
        N_(
            "A cell left blank. Where the tree asks about it, the row goes down every branch, with "
            "its weight shared out as the training rows were."
        ),
        also="missing data,blank,NaN,空值",
    ),
    Term(
        "outlier",
        "离群点",
        "loss",
        N_(
            "A value far from all the others. It pulls the mean a long way, and the median hardly "
            "at all."
        ),
        also="异常值,异常点",
    ),
    Term(
        "feature vector",
        "特征向量",
        "regions",
        N_("An instance's values in a fixed order, read as the coordinates of a point."),
        N_("Row {row_number} is {vector}."),
    ),
    Term(
        "attribute space",
        "属性空间",
        "regions",
        N_("All the instances that could be described, with one axis for each attribute."),
        N_("Possible instances for your table: {space}."),
        "sample space,input space,feature space,样本空间,输入空间,特征空间",
    ),
    Term(
        "dimension",
        "维数",
        "regions",
        N_("The number of attributes that describe each instance."),
        N_("Your table has {dimension}."),
        "dimensionality,维度",
    ),
    Term(
        "label",
        "标记",
        "home",
        N_("The answer that belongs to an instance, and that the model should learn to give."),
        N_("Your labels are in “{target}”. Row {row_number} has “{first_label}”."),
        "target,class,ground truth,标签,类别,目标",
    ),
    Term(
        "positive, negative class",
        "正例、反例",
        "precision_recall",
        N_(
            "The positive class is the one that you are looking for, and all other rows are "
            "negative. A row is predicted positive when the model gives it that class."
        ),
        N_("The class “{positive}” makes up {positive_share} of your training rows."),
        "positive class,negative,predicted positive,正类,反类,负类,负例,正样本,负样本",
    ),
    Term(
        "learning, training",
        "学习、训练",
        "growing",
        N_("Running a learning algorithm on data to get a model."),
        N_("Questions chosen in training your tree: {questions}."),
        "fitting,train,拟合",
    ),
    Term(
        "training data",
        "训练数据",
        "home",
        N_("The data that the learning algorithm is allowed to see."),
        N_("Yours is {train} × {dimension} (rows × attributes), with the labels."),
    ),
    Term(
        "training sample",
        "训练样本",
        "growing",
        N_("One instance of the training data."),
        N_("Row {row_number} is your first."),
        "training example,训练样例",
    ),
    Term(
        "training set",
        "训练集",
        "recipe",
        N_("All the training samples together."),
        N_("Rows in yours: {train} of {rows}."),
        "train set",
    ),
    Term(
        "dev (validation) set",
        "验证集",
        "recipe",
        N_(
            "Rows kept out of training and used to make choices, such as the depth or where to "
            "prune."
        ),
        N_("Rows in yours: {dev} of {rows}."),
        "dev set,dev,validation set,validation,development set,held-out,开发集",
    ),
    Term(
        "testing",
        "测试",
        "recipe",
        N_("Putting a finished model to examples that played no part in making it."),
        N_("Looks at your test set so far: {looks}."),
        "prediction,预测",
    ),
    Term(
        "test sample, test set",
        "测试样本、测试集",
        "recipe",
        N_("Rows locked away until every choice is made, so that their score is honest."),
        N_("Test rows in your table: {test}."),
        "test data,测试数据",
    ),
]

TASKS = [
    Term(
        "supervised, unsupervised learning",
        "监督学习、无监督学习",
        "clustering",
        N_("Learning with labels, and learning without them."),
        N_("Your tree is supervised by “{target}”. Clustering would ignore that column."),
        "supervised learning,unsupervised,有监督,无监督",
    ),
    Term(
        "classification",
        "分类",
        "classification",
        N_("Predicting one of a few classes: binary with two, multi-class with more."),
        N_("The classes of “{target}” are {classes}."),
        "binary,multi-class,二分类,多分类",
    ),
    Term(
        "regression",
        "回归",
        "regression",
        N_("Predicting a number, where a near miss is better than a far one."),
        N_("Columns of numbers in your table that could be predicted: {numeric}."),
        "regression tree,回归树",
    ),
    Term(
        "ranking",
        "排序",
        "ranking",
        N_("Putting things in order, the most relevant first. Only the order counts."),
        also="learning to rank",
    ),
    Term(
        "relevance",
        "相关度",
        "ranking",
        N_("How much a row deserves to come first in a ranking: yes or no, or a grade."),
        also="相关性",
    ),
    Term(
        "clustering",
        "聚类",
        "clustering",
        N_("Sorting instances into groups of similar ones, without any labels."),
        N_("Numeric attributes in your table to measure similarity by: {numeric_attributes}."),
    ),
]

INDUCTION = [
    Term(
        "induction",
        "归纳",
        "hypothesis_space",
        N_(
            "Reasoning from particular cases to a general rule. The rule may fit every case and "
            "still be wrong."
        ),
        N_("Your training set of {train} became a set of rules, {leaves} in all."),
        "inductive learning,归纳学习",
    ),
    Term(
        "concept",
        "概念",
        "hypothesis_space",
        N_(
            "A rule that says yes or no to every instance, such as “is a ripe melon”. Concept "
            "learning looks for it from examples."
        ),
        also="concept learning,概念学习",
    ),
    Term(
        "generalisation",
        "泛化",
        "melon_field",
        N_(
            "Doing well on examples that were not in the training set. It is the whole point of "
            "learning."
        ),
        N_("Your tree's train error is {train_loss}, and its dev error is {dev_loss}."),
        "generalise,泛化能力",
    ),
    Term(
        "hypothesis",
        "假设",
        "hypothesis_space",
        N_("One candidate for the rule that links attributes to labels."),
        N_("Your tree is one. It says, for a start: {first_rule}."),
    ),
    Term(
        "conjunction",
        "合取式",
        "hypothesis_space",
        N_(
            "Conditions joined by “and”: a row is positive only if it meets them all. It cannot "
            "say “or”."
        ),
        also="合取",
    ),
    Term(
        "wildcard",
        "通配符",
        "hypothesis_space",
        N_("The sign ∗ in a hypothesis: any value of this attribute will do."),
    ),
    Term(
        "general, specific",
        "一般、特殊",
        "hypothesis_space",
        N_(
            "One hypothesis is more general than another if it accepts all that the other accepts, "
            "and more. The other is then more specific."
        ),
        also="most general,most specific,特化",
    ),
    Term(
        "hypothesis space",
        "假设空间",
        "hypothesis_space",
        N_("All the hypotheses that a learner could choose from. Learning is a search through it."),
        N_("Conjunctions over your categorical attributes: {hypotheses}."),
    ),
    Term(
        "version space",
        "版本空间",
        "hypothesis_space",
        N_("The hypotheses that agree with every training example."),
        N_("Conjunctions over your categorical attributes that fit the training rows: {versions}."),
        "candidate elimination,候选消除",
    ),
    Term(
        "inductive bias",
        "归纳偏好",
        "inductive_bias",
        N_(
            "What a learner prefers when the data fit several hypotheses. Without a preference it "
            "could not answer anything new."
        ),
        N_(
            "{algorithm} favours attributes that help on their own, so your tree starts with "
            "{root}."
        ),
        "preference,归纳偏置",
    ),
    Term(
        "Occam's razor",
        "奥卡姆剃刀",
        "inductive_bias",
        N_(
            "Of the hypotheses that fit the data, choose the simplest. It is one inductive bias "
            "among many."
        ),
        also="Occam,Ockham",
    ),
    Term(
        "parity, XOR",
        "奇偶校验、异或",
        "inductive_bias",
        N_(
            "A label that says whether an odd number of bits are 1; with two bits it is XOR. No "
            "bit alone says anything about it, so a tree finds it hard to learn."
        ),
        also="exclusive or",
    ),
    Term(
        "distractor",
        "干扰特征",
        "inductive_bias",
        N_(
            "A feature that has nothing to do with the label. On few rows it can look useful by "
            "chance."
        ),
        also="irrelevant feature,无关特征,无关属性",
    ),
    Term(
        "truth table",
        "真值表",
        "inductive_bias",
        N_("Every possible input of a rule on bits, each with its answer."),
    ),
    Term(
        "decision region, decision boundary",
        "决策区域、分类边界",
        "regions",
        N_(
            "A region is the part of the attribute space that gets one answer, and the boundary is "
            "where the answer changes. A tree's runs parallel to the axes."
        ),
        also="axis-parallel,决策边界,轴平行",
    ),
]
