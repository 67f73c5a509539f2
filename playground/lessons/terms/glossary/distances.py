"""Learning from distances: neighbours and clusters."""

from core.messages import N_
from playground.lessons.terms.glossary.term import Term

DISTANCES = [
    Term(
        "distance",
        "距离",
        "clustering",
        N_(
            "How unlike two rows are. Here it is Euclidean: square the difference in each "
            "attribute, add up, and take the root."
        ),
        also="Euclidean distance,欧氏距离,欧几里得距离",
    ),
    Term(
        "scaling",
        "规范化",
        "clustering",
        N_(
            "Dividing each column by its standard deviation or its range, so that its units do not "
            "decide the distances."
        ),
        also="feature scaling,standardisation,normalisation,归一化,标准化,特征缩放",
    ),
    Term(
        "nearest neighbours",
        "k 近邻",
        "regions",
        N_(
            "Answer for a new row by the vote, or the mean, of the k training rows closest to it. "
            "A larger k gives a smoother model."
        ),
        also="k-nearest neighbours,kNN,neighbour,最近邻,近邻",
    ),
    Term(
        "cluster, centre",
        "簇、均值向量",
        "clustering",
        N_("A cluster is one group of similar rows. Its centre is the mean of those rows."),
        also="centroid,cluster centre,mean vector,簇中心,聚类中心,质心",
    ),
    Term(
        "k-means",
        "k 均值算法",
        "clustering",
        N_(
            "Start with k centres. Give each row to the nearest, move each centre to the mean of "
            "its rows, and repeat until none moves."
        ),
        also="k-means clustering,Lloyd's algorithm,k 均值,k 均值聚类,k-means 聚类",
    ),
    Term(
        "k-means++",
        "k 均值++",
        "clustering",
        N_(
            "A start for k-means. Each new centre is a row drawn with a chance proportional to its "
            "squared distance from the nearest centre so far."
        ),
    ),
    Term(
        "local optimum",
        "局部最优",
        "clustering",
        N_(
            "A result that the algorithm's own steps cannot improve, though a better one may "
            "exist. That is why k-means is run from several starts."
        ),
        also="local minimum,局部极小",
    ),
    Term(
        "elbow method",
        "肘部法",
        "clustering",
        N_(
            "Draw the squared error of k-means against k, and choose the k at the bend, after "
            "which more clusters help little."
        ),
        also="elbow,bend,number of clusters,手肘法,簇数",
    ),
    Term(
        "Rand index",
        "Rand 指数",
        "clustering",
        N_(
            "The share of pairs of rows on which clusters and classes agree: together in both, or "
            "apart in both."
        ),
        also="RI,兰德指数",
    ),
    Term(
        "Jaccard coefficient",
        "Jaccard 系数",
        "clustering",
        N_(
            "Of the pairs of rows that share a cluster or a class, the share that have both in "
            "common."
        ),
        also="Jaccard,JC,杰卡德",
    ),
    Term(
        "FM index",
        "FM 指数",
        "clustering",
        N_(
            "The geometric mean of two shares: of the pairs in one cluster, those in one class; "
            "and of the pairs in one class, those in one cluster."
        ),
        also="Fowlkes-Mallows,FMI",
    ),
]
