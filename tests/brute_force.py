"""A slow recursive grower that follows the books line by line, to check the fast one against."""

import itertools
import math
from collections import defaultdict

import numpy as np
import pandas as pd

ALGORITHMS = {"id3": "entropy", "c4.5": "entropy", "cart": "gini", "ciml": "majority"}


def total(rows):
    return sum(weight for _, weight in rows)


def shares(rows):
    counts = defaultdict(float)
    for row, weight in rows:
        counts[row["y"]] += weight / total(rows)
    return counts


def mean(rows):
    return sum(row["y"] * weight for row, weight in rows) / total(rows)


def impurity(rows, criterion):
    if criterion == "squared":
        return sum(w * (row["y"] - mean(rows)) ** 2 for row, w in rows) / total(rows)
    parts = shares(rows).values()
    if criterion == "entropy":
        return -sum(p * math.log2(p) for p in parts)
    return 1 - sum(p * p for p in parts) if criterion == "gini" else 1 - max(parts)


def questions(attribute, known, multiway):
    name, values = attribute.name, sorted({row[attribute.name] for row, _ in known})
    if attribute.is_numeric:
        for low, high in itertools.pairwise(values):
            t = round((low + high) / 2, 12)
            yield f"{name}<={t:.15g}", {"<=": lambda v, t=t: v <= t, ">": lambda v, t=t: v > t}
    elif multiway or len(attribute.categories) == 2:
        yield name, {c: lambda v, c=c: v == c for c in attribute.categories}
    else:
        for c in values:
            yield f"{name}={c}", {"=": lambda v, c=c: v == c, "!=": lambda v, c=c: v != c}


def grow(data, algorithm, min_leaf=0):
    """The tree in the nested form of `Tree.to_dict`."""
    schema = data.schema
    criterion = ALGORITHMS[algorithm] if schema.classes else "squared"

    def label(rows):
        if not schema.classes:
            return mean(rows)
        found = shares(rows)
        order = [schema.positive_class, *schema.classes]
        return next(c for c in order if found[c] >= max(found.values()) - 1e-9)

    def best_question(attribute, rows, used):
        known = [(row, w) for row, w in rows if not pd.isna(row[attribute.name])]
        best = None
        for text, tests in questions(attribute, known, algorithm in ("id3", "c4.5")):
            parts = {
                key: [(row, w) for row, w in known if test(row[attribute.name])]
                for key, test in tests.items()
            }
            filled = [part for part in parts.values() if part]
            idle = algorithm == "ciml" and text == attribute.name and text not in used
            if not (len(filled) == 1 and idle) and (
                len(filled) < 2 or min(map(total, filled)) < min_leaf - 1e-9
            ):
                continue
            after = sum(total(part) * impurity(part, criterion) for part in filled)
            gain = (total(known) * impurity(known, criterion) - after) / total(rows)
            gain /= 1 if schema.classes else impurity(rows, criterion)
            sizes = [total(part) / total(known) for part in filled]
            if best is None or gain > best["gain"] + 1e-9:
                value = -sum(size * math.log2(size) for size in sizes)
                best = {"gain": gain, "iv": value, "text": text, "parts": parts}
        return best and {**best, "name": attribute.name, "known": total(known)}

    def build(rows, used):
        if len({row["y"] for row, _ in rows}) == 1 or total(rows) < 1 - 1e-9:
            return label(rows)
        found = [q for a in schema.attributes if (q := best_question(a, rows, used))]
        if not found:
            return label(rows)
        merits = [q["gain"] for q in found]
        if algorithm == "c4.5":
            average = np.mean(merits)
            merits = [q["gain"] / q["iv"] if q["gain"] >= average - 1e-9 else -1 for q in found]
        best = next(q for q, m in zip(found, merits, strict=True) if m >= max(merits) - 1e-9)
        blank = [(row, w) for row, w in rows if pd.isna(row[best["name"]])]
        branches = {}
        for key, part in best["parts"].items():
            pieces = [(row, w * total(part) / best["known"]) for row, w in blank]
            branches[key] = build(part + pieces, used | {best["name"]}) if part else label(rows)
        return {best["text"]: branches}

    return build([(row, 1.0) for row in data.to_frame().to_dict("records")], frozenset())


def rounded(nested):
    """Regression leaves to nine decimals, so that two trees can be compared."""
    if isinstance(nested, dict):
        return {key: rounded(value) for key, value in nested.items()}
    return round(nested + 1e-11, 8) if isinstance(nested, float) else nested


def random_table(seed, rows=30, classes=2, missing=0.0):
    """Categories and numbers, with repeats so that ties are common. No classes: regression."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "colour": random.choice(list("abcd"), rows),
            "size": random.integers(0, 6, rows).astype(float),
            "flag": random.choice(["n", "y"], rows),
            "weight": random.normal(size=rows).round(3),
            "shape": random.choice(list("pqr"), rows),
        }
    )
    frame = frame.mask(random.random(frame.shape) < missing)
    labels = random.choice(list("uvwxyz")[:classes], rows) if classes else None
    return frame.assign(y=labels if classes else random.integers(0, 40, rows) / 4 + 0.125)
