"""What learning is made of: the data, the learner and the kinds of task."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

LEARNING = [
    Term(
        "machine learning",
        "机器学习",
        "home",
        N_(
            "Getting a program to improve at a task from examples, instead of writing its rules "
            "by hand."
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
        "dataset,table",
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
        "target,class,标签,类别",
    ),
    Term(
        "learning, training",
        "学习、训练",
        "growing",
        N_("Running a learning algorithm on data to get a model."),
        N_("Questions chosen in training your tree: {questions}."),
        "fitting,拟合",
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
        "dev set",
        "验证集",
        "recipe",
        N_(
            "Rows kept out of training and used to make choices, such as the depth or where to "
            "prune."
        ),
        N_("Rows in yours: {dev} of {rows}."),
        "validation set,development set,held-out,开发集",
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
        "testing sample,test data",
    ),
]

TASKS = [
    Term(
        "supervised, unsupervised learning",
        "监督学习、无监督学习",
        "clustering",
        N_("Learning with labels, and learning without them."),
        N_("Your tree is supervised by “{target}”. Clustering would ignore that column."),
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
    ),
    Term(
        "ranking",
        "排序",
        "ranking",
        N_("Putting things in order, the most relevant first. Only the order counts."),
        N_(
            "Ranking your {scored} by their chance of “{positive}” misorders {misordered} of the "
            "pairs and ties {tied}. A tie counts half, so the rank loss is {rank_loss}."
        ),
        "rank loss,NDCG,排序损失",
    ),
    Term(
        "clustering",
        "聚类",
        "clustering",
        N_("Sorting instances into groups of similar ones, without any labels."),
        N_("Numeric attributes in your table to measure similarity by: {numeric_attributes}."),
        "k-means,cluster,簇,k 均值",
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
        "generalisation",
        "泛化",
        "melon_field",
        N_(
            "Doing well on examples that were not in the training set. It is the whole point of "
            "learning."
        ),
        N_("Your tree's loss is {train_loss} on its training rows and {dev_loss} on the dev rows."),
    ),
    Term(
        "hypothesis",
        "假设",
        "hypothesis_space",
        N_("One candidate for the rule that links attributes to labels."),
        N_("Your tree is one. It says, for a start: {first_rule}."),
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
    ),
    Term(
        "inductive bias",
        "归纳偏好",
        "inductive_bias",
        N_(
            "What a learner prefers when the data fit several hypotheses. Without a preference "
            "it could not answer anything new."
        ),
        N_(
            "{algorithm} favours attributes that help on their own, so your tree starts with "
            "{root}."
        ),
        "Occam's razor,归纳偏置,奥卡姆剃刀",
    ),
]
