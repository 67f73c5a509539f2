"""Decision trees, and how they are grown."""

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
        "tree",
    ),
    Term(
        "node, root, branch",
        "结点、根结点、分支",
        "growing",
        N_(
            "A node holds the rows that reach it. If it asks a question, each answer is a branch "
            "to a child node. The root is the first node, and holds every row."
        ),
        N_("Nodes that ask a question in your tree: {questions}."),
        "root node,internal node,parent,child,subtree,内部结点,父结点,子结点,子树",
    ),
    Term(
        "leaf",
        "叶结点",
        "growing",
        N_(
            "A node that asks nothing and gives the answer: the commonest class of its training "
            "rows, or their mean."
        ),
        N_("Leaves in your tree: {leaves}."),
        "leaf node,terminal node,叶子结点,叶子",
    ),
    Term(
        "split",
        "划分",
        "by_hand",
        N_(
            "Dividing a node's rows by their answers to one question. Dividing a table into "
            "training, dev and test rows is also called a split."
        ),
        also="question,分裂",
    ),
    Term(
        "split threshold",
        "划分点",
        "growing",
        N_(
            "The t in a question “is the attribute ≤ t?”. The candidates lie halfway between "
            "neighbouring values, and the one that scores best is taken."
        ),
        also="candidate threshold,split point,cut point,bi-partition,二分法,切分点",
    ),
    Term(
        "rule",
        "规则",
        "using",
        N_("One path from the root to a leaf, written as IF these conditions THEN this answer."),
        N_("Your tree's first: {first_rule}."),
        "if-then",
    ),
    Term(
        "divide and conquer, recursion",
        "分而治之、递归",
        "by_hand",
        N_(
            "Split the rows by one question, then solve each part in the same way. A procedure "
            "that calls itself like this is recursive."
        ),
        N_("{root} divides your {train} training rows into {parts}."),
        "recursive,分治",
    ),
    Term(
        "greedy",
        "贪心",
        "growing",
        N_(
            "Taking the question that scores best now, without looking ahead or going back. It is "
            "quick, but can miss the best tree."
        ),
        also="贪婪",
    ),
    Term(
        "depth",
        "深度",
        "home",
        N_("The number of questions on the longest path from the root to a leaf."),
        N_("Your tree has depth {depth}. Without a limit it reaches {full_depth}."),
        "tree depth,max depth,最大深度",
    ),
    Term(
        "shallow tree",
        "浅层决策树",
        "home",
        N_("A tree that may ask only a few questions in a row. With one question it is a stump."),
        also="stump,decision stump,浅树,决策树桩",
    ),
    Term(
        "minimum leaf size",
        "叶结点最少样本数",
        "recipe",
        N_(
            "The fewest training rows that a split may leave on a branch. Raising it keeps the "
            "tree from fitting single rows."
        ),
        also="min samples leaf",
    ),
    Term(
        "criterion",
        "划分准则",
        "growing",
        N_(
            "The score by which a node chooses its question, such as information gain or the Gini "
            "index."
        ),
        also="splitting criterion,划分选择",
    ),
    Term(
        "purity, impurity",
        "纯度、不纯度",
        "growing",
        N_(
            "A group of rows is pure if they all have one class; entropy and the Gini value "
            "measure how far it is from that. A clustering's purity is the share of rows in their "
            "cluster's commonest class."
        ),
        also="pure",
    ),
    Term(
        "entropy",
        "信息熵",
        "growing",
        N_("How mixed the classes are, in bits: 0 if all rows agree, 1 for an even split of two."),
        N_("That of your training rows is {entropy}."),
        "information entropy,Ent,熵",
    ),
    Term(
        "information gain",
        "信息增益",
        "growing",
        N_("How far a question lowers the entropy. ID3 asks the question with the most."),
        N_("On your training rows, no attribute has more than {gain_attribute}."),
        "gain,ID3,mutual information,增益,互信息",
    ),
    Term(
        "gain ratio",
        "增益率",
        "growing",
        N_(
            "Gain divided by the entropy of the branch sizes, so that many small branches earn no "
            "advantage."
        ),
        N_("Going by it, C4.5 would start your tree with {ratio_attribute}."),
        "information gain ratio,C4.5,信息增益率,信息增益比",
    ),
    Term(
        "intrinsic value",
        "固有值",
        "growing",
        N_(
            "The entropy of a question's branch sizes, written IV. The more branches, and the more "
            "even, the larger it is."
        ),
        N_("That of your first question, about {root}, is {intrinsic_value}."),
        "IV,split information,分裂信息",
    ),
    Term(
        "Gini index",
        "基尼指数",
        "growing",
        N_(
            "The chance that two rows drawn at random differ in class, averaged over a question's "
            "branches. CART wants it low."
        ),
        N_("Before any question, that chance on your training rows is {gini}."),
        "Gini,Gini impurity,Gini coefficient,CART,基尼,基尼值,基尼系数,基尼不纯度",
    ),
    Term(
        "majority vote",
        "多数表决",
        "growing",
        N_(
            "Answering with the commonest class. CIML scores a question by how many rows this gets "
            "right on its branches."
        ),
        also="majority-vote count,majority class,多数投票,投票法",
    ),
    Term(
        "conflicting rows",
        "冲突数据",
        "growing",
        N_(
            "Rows that agree in every attribute but differ in their label. No tree can get them "
            "all right."
        ),
        also="conflict,冲突",
    ),
    Term(
        "pruning",
        "剪枝",
        "pruning",
        N_("Dropping splits that do not help on dev rows, so that the tree overfits less."),
    ),
    Term(
        "pre-pruning",
        "预剪枝",
        "pruning",
        N_(
            "While growing, split a node only if the dev score gets better. It looks just one "
            "split ahead, so it can stop too soon."
        ),
        also="early stopping,提前停止",
    ),
    Term(
        "post-pruning",
        "后剪枝",
        "pruning",
        N_(
            "Grow the whole tree. Then, from the bottom up, turn a node into a leaf if the dev "
            "score gets better."
        ),
        N_("Your tree's leaves: {leaves} now, and {pruned_leaves} after post-pruning."),
        "reduced-error pruning",
    ),
    Term(
        "cost-complexity pruning",
        "代价复杂度剪枝",
        "recipe",
        N_(
            "CART's pruning: keep cutting the branch that lowers the train error least for each "
            "leaf that it adds, until the tree is small enough."
        ),
        also="weakest link pruning,CCP,ccp_alpha",
    ),
    Term(
        "importance",
        "属性重要性",
        "using",
        N_(
            "How much a model relies on an attribute: its share of the impurity that the splits "
            "remove, or the rise in dev error when its column is shuffled."
        ),
        also="feature importance,permutation importance,重要性,特征重要性",
    ),
]
