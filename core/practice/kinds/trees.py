"""Choosing a split, and pruning one (Zhou 4.2 to 4.4)."""

import math

import numpy as np

from core.data.dataset import Dataset
from core.data.schema import MISSING, Attribute
from core.evaluation.capacity import mean_loss, row_losses
from core.messages import N_
from core.practice.kinds.melons import RIPE, melons, numbered, some_labels, some_melons
from core.practice.marking import THREE_DECIMALS, TWO_DECIMALS
from core.practice.questions import APART, Part, Question, choice, count, number, say
from core.practice.rules import LEAST, rule
from core.tolerance import TOLERANCE
from core.tree import settings
from core.tree.explaining.explanation import Explanation, explain
from core.tree.explaining.splits import Split, impurities
from core.tree.pruning import Method, prune
from core.tree.tree_learner import grow

NATURAL_LOG = N_("You used the natural log. Entropy is measured in bits, so use log₂.")
COMMON_LOG = N_("You used log₁₀. Entropy is measured in bits, so use log₂.")
NOT_WEIGHTED = N_("The branches are not weighted. Each counts by its share of the rows.")
REMAINING = N_("That is the entropy left after the split. Subtract it from Ent(D).")
ON_TRAIN = N_("You scored the training rows. Pruning is judged on the dev rows.")
DENSITY = Attribute("密度")


def entropy(random: np.random.Generator) -> Question | None:
    data = some_melons(random, int(random.integers(8, 13)), 1)
    _root, [split] = _splits(data)
    [attribute], nodes = data.schema.attributes, split.stump.nodes
    branch, share = int(nodes.weight[1:].argmax()) + 1, nodes.value[0, RIPE]
    bits, ginis = impurities(nodes, "entropy"), impurities(nodes, "gini")
    if math.isclose(bits[0], bits[branch]):
        return None

    def slips(node: int) -> dict[str, float]:
        return _other_logs(bits[node]) | {
            N_("The minus sign is lost. Entropy is never negative."): -bits[node],
            N_("That is the Gini value, not the entropy."): ginis[node],
        }

    terms = (rule("*", -1, p, rule("log2", p)) for p in ("share", rule("-", 1, "share")))
    label = N_("The entropy of the melons with {attribute} = {value}")
    value = (attribute.categories or ())[branch - 1]
    parts = {
        "share": number(
            say(N_("The share of melons that are ripe")),
            share,
            {N_("That is the share of unripe melons."): 1 - share},
        ),
        "entropy": number(
            say(N_("The entropy of all the melons, Ent(D)")), bits[0], slips(0), rule("+", *terms)
        ),
        "branch": number(
            say(label, attribute=attribute.name, value=value), bits[branch], slips(branch)
        ),
    }
    text = N_("Entropy says how mixed the labels are. Work it out in bits.")
    return Question(say(text), numbered(data), parts, {"split": split, "branch": branch})


def information_gain(random: np.random.Generator) -> Question | None:
    data = some_melons(random, int(random.integers(8, 11)), 3)
    root, splits = _splits(data)
    names, gains = data.schema.names, [split.gain("entropy") for split in splits]
    parts: dict[str, Part] = {}
    # With equal gains, one guess typed twice would pass for a carried error.
    if np.diff(np.sort(gains)).min() <= APART * THREE_DECIMALS:
        return None
    for name, split, gain in zip(names, splits, gains, strict=True):
        bits = impurities(split.stump.nodes, "entropy")
        slips = _other_logs(gain) | {
            NOT_WEIGHTED: bits[0] - bits[1:].mean(),
            REMAINING: bits[0] - gain,
        }
        # A wrong Ent(D) moves every gain by as much as it moves the first.
        follows = rule("+", names[0], gain - gains[0]) if parts else None
        label = say(N_("The gain of {attribute}"), attribute=name)
        parts[name] = number(label, gain, slips, follows)
    text = N_("Work out the information gain of each attribute on these melons, in bits.")
    return Question(say(text), numbered(data), parts, {"root": root, "splits": splits})


def gini_index(random: np.random.Generator) -> Question | None:
    data = some_melons(random, int(random.integers(8, 11)), 3)
    root, splits = _splits(data)
    names, parts = data.schema.names, {}
    indices = np.array([root.score(split, "gini") for split in splits])
    for name, split, index in zip(names, splits, indices, strict=True):
        ginis = impurities(split.stump.nodes, "gini")
        slips = {
            NOT_WEIGHTED: ginis[1:].mean(),
            N_("That is the drop in Gini. The index is what is left after the split."): (
                ginis[0] - index
            ),
        }
        parts[name] = number(say(N_("The Gini index of {attribute}"), attribute=name), index, slips)
    if (best := _clear_winners(-indices)) is None:
        return None
    parts["chosen"] = choice(
        say(N_("Which attribute does the tree ask first?")),
        {name: say("{name}", name=name) for name in names},
        [names[place] for place in best],
        {N_("You took the largest Gini index. The smallest wins."): names[indices.argmax()]},
        rule(LEAST, *names),
    )
    text = N_("Choose the first question by the Gini index, with one branch for each value.")
    return Question(say(text), numbered(data), parts, {"root": root, "splits": splits})


def numeric_threshold(random: np.random.Generator) -> Question | None:
    rows = int(random.integers(6, 9))
    values = random.choice(np.arange(24, 80, 3) + random.integers(3), rows) / 100
    data, distinct = melons([DENSITY], [values], some_labels(random, rows)), np.unique(values)
    if len(distinct) < 5:
        return None
    root = explain(grow(data, max_depth=0))
    gains = root.candidates(0, "entropy")
    if (best := _clear_winners(gains.to_numpy())) is None:
        return None
    split = root.split(settings.Question(0, gains.index[best[0]]))
    gain, bits = split.gain("entropy"), impurities(split.stump.nodes, "entropy")
    rows_below = rule("+", -1, *(rule("<=", value, "threshold") for value in distinct))
    parts = {
        "candidates": count(
            say(N_("How many candidate thresholds are there?")),
            len(gains),
            {N_("Candidates lie between different values, so there is one fewer."): len(distinct)},
        ),
        "threshold": number(
            say(N_("The threshold with the highest gain")),
            gains.index[best].tolist(),
            {N_("That is a value in the table. Take the midpoint to the next."): distinct[best[0]]},
        ),
        "gain": number(
            say(N_("The gain at that threshold")),
            gain,
            _other_logs(gain) | {REMAINING: bits[0] - gain},
            rule("pick", rows_below, *gains),
        ),
    }
    text = N_(
        "A number is split at a threshold, halfway between two neighbouring values. Find the best "
        "one by information gain."
    )
    working = {"root": root, "split": split, "gains": gains}
    return Question(say(text), numbered(data), parts, working)


def missing_values(random: np.random.Generator) -> Question:
    known = some_melons(random, int(random.integers(7, 11)), 1)
    [attribute], blanks = known.schema.attributes, random.integers(2, 4)
    order = random.permutation(len(known) + blanks)
    column = np.append(known.columns[0], [MISSING] * blanks)[order]
    labels = np.append(known.targets, random.integers(2, size=blanks))[order]
    data = melons([attribute], [column], labels)
    _root, [split] = _splits(data)
    rho, gain, sizes = split.known_share, split.gain("entropy"), split.stump.nodes.weight
    bits, branch = impurities(split.stump.nodes, "entropy"), int(sizes[1:].argmax()) + 1
    value = (attribute.categories or ())[branch - 1]
    parts = {
        "rho": number(
            say(N_("ρ, the share of melons that have a value")),
            rho,
            {N_("That is the share of melons without a value."): 1 - rho},
        ),
        "known": number(
            say(N_("The gain on those melons alone")),
            gain / rho,
            _other_logs(gain / rho) | {NOT_WEIGHTED: bits[0] - bits[1:].mean()},
        ),
        "gain": number(
            say(N_("The gain of {attribute}"), attribute=attribute.name),
            gain,
            {N_("ρ is left out. Multiply the gain on the known rows by it."): gain / rho},
            rule("*", "rho", "known"),
        ),
        "weight": number(
            say(N_("The weight with which a blank enters the branch {value}"), value=value),
            sizes[branch] / sizes[0],
            {
                N_("A blank is not shared equally, but by the branches' sizes."): (
                    1 / len(sizes[1:])
                ),
                N_("You divided by all the rows. Count only those that have a value."): (
                    sizes[branch] / len(data)
                ),
            },
        ),
    }
    text = N_("Some melons have no value for {attribute}. Every melon starts with weight 1.")
    root, splits = _splits(known)
    working = {"root": root, "split": splits[0], "branch": branch}
    return Question(say(text, attribute=attribute.name), numbered(data), parts, working)


def pruning(random: np.random.Generator) -> Question | None:
    data = some_melons(random, int(random.integers(12, 15)), 1)
    train, dev = data.take(data.rows < 7), data.take(data.rows >= 7)
    branches = len(data.schema.attributes[0].categories or ())
    leads = np.bincount(train.columns[0], np.where(train.targets == RIPE, 1, -1), branches)
    # An empty branch or a tied vote would need a rule of its own. And the split should matter.
    if not (leads.all() and leads.min() < 0 < leads.max()):
        return None
    tree = grow(train)
    method: Method = "pre" if random.integers(2) else "post"
    hits = [dev.rows[row_losses(model, dev) == 0] for model in (tree.cut(0), tree)]
    leaf, split = (len(rows) / len(dev) for rows in hits)
    # One of the two should beat a coin. And left to luck, “a leaf” would be too good a guess.
    if max(leaf, split) <= 0.5 or (leaf > split and random.random() < 0.7):
        return None
    decision = prune(tree, dev, method).log.iloc[0]
    right = ["split" if decision["made"] == (method == "pre") else "leaf"]
    slips = {}
    if method == "pre":
        text = N_(
            "Pre-pruning splits a node only if that raises the dev accuracy. The first split would "
            "be on the attribute “{attribute}”."
        )
        follows = rule("<=", rule("+", "leaf", TWO_DECIMALS), "split")
        if leaf == split:
            slips[N_("An equal accuracy is no gain, so pre-pruning does not split.")] = "split"
    else:
        text = N_(
            "Post-pruning compares a split with a single leaf on the dev rows. This tree has one "
            "split, on the attribute “{attribute}”."
        )
        follows = rule(LEAST, rule("-", 1, "leaf"), rule("-", 1, "split"))
        # On a tie the book keeps the split, and notes that Occam's razor would cut it.
        right = [*right, "leaf"] if leaf == split else right
    from_dev = N_("You labelled the leaves by the dev rows. The training rows choose the labels.")
    parts = {
        "leaf": number(
            say(N_("The dev accuracy of a single leaf")),
            leaf,
            {
                ON_TRAIN: 1 - mean_loss(tree.cut(0), train),
                N_("That is the share of dev rows that the leaf gets wrong."): 1 - leaf,
            },
        ),
        "split": number(
            say(N_("The dev accuracy with the split")),
            split,
            {ON_TRAIN: 1 - mean_loss(tree, train), from_dev: 1 - mean_loss(grow(dev), dev)},
        ),
        "decision": choice(
            say(N_("What does the pruned tree have?")),
            {"leaf": say(N_("A single leaf")), "split": say(N_("The split"))},
            right,
            slips,
            follows,
        ),
    }
    table = numbered(data)
    table.insert(0, N_("Role"), [N_("Train")] * len(train) + [N_("Dev")] * len(dev))
    asked = say(text, attribute=data.schema.names[0])
    return Question(asked, table, parts, {"tree": tree, "dev": dev, "hits": hits, "method": method})


def _splits(data: Dataset) -> tuple[Explanation, list[Split]]:
    root = explain(grow(data, max_depth=0))
    return root, [root.split(settings.Question(place)) for place in range(len(data.columns))]


def _other_logs(bits: float) -> dict[str, float]:
    return {NATURAL_LOG: bits * math.log(2), COMMON_LOG: bits * math.log10(2)}


def _clear_winners(scores: np.ndarray) -> list[int] | None:
    """Those that tie for the highest score. None if rounding could pick another, or all tie."""
    behind = scores.max() - scores
    is_tied = behind <= TOLERANCE
    if is_tied.all() or behind[~is_tied].min() <= APART * THREE_DECIMALS:
        return None
    return np.flatnonzero(is_tied).tolist()
