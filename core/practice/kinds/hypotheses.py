"""Counting hypotheses, and a version space (Zhou 1.3)."""

import math

import numpy as np
import pandas as pd

from core.data.schema import Attribute
from core.hypotheses.space import Space, conditions, hypothesis_count
from core.hypotheses.versions import version_space
from core.messages import N_
from core.practice.kinds.melons import ATTRIBUTES, RIPE, melons, numbered, some_attributes
from core.practice.questions import Question, count, say
from core.practice.rules import rule

NO_EMPTY = N_("You left out Ø, the hypothesis that no melon is ripe.")
NO_WILDCARD = N_("You left out the wildcard ∗, which gives each attribute one more choice.")
MANY_EMPTY = N_("Ø was multiplied too. It is one single hypothesis, added at the end.")


def counting(random: np.random.Generator) -> Question:
    names = [attribute.name for attribute in some_attributes(random, int(random.integers(3, 5)))]
    sizes, more = random.integers(2, 6, len(names)).tolist(), int(random.integers(2, 5))
    space = Space(tuple(Attribute(n, (*range(s),)) for n, s in zip(names, sizes, strict=True)))
    rows, size = space.instances, space.size
    parts = {
        "instances": count(
            say(N_("How many different melons can the attributes describe?")),
            rows,
            {N_("You added the numbers of values. Choices multiply."): sum(sizes)},
        ),
        "hypotheses": count(
            say(N_("How many hypotheses are there?")),
            size,
            {
                NO_EMPTY: size - 1,
                NO_WILDCARD: rows + 1,
                N_("That counts melons. Hypotheses may also use ∗, and Ø is one more."): rows,
                MANY_EMPTY: math.prod(values + 2 for values in sizes),
            },
        ),
        "extended": count(
            say(N_("And with one more attribute, of {count} values?"), count=more),
            hypothesis_count([*sizes, more]),
            {
                NO_EMPTY: (size - 1) * (more + 1),
                NO_WILDCARD: (size - 1) * more + 1,
                MANY_EMPTY: size * (more + 1),
            },
            rule("+", rule("*", rule("-", "hypotheses", 1), more + 1), 1),
        ),
    }
    text = N_(
        "A hypothesis gives each attribute one of its values, or the wildcard ∗ for “any value”. "
        "Ø, which calls no melon ripe, is a hypothesis too."
    )
    table = pd.DataFrame({N_("Number of values"): sizes}, pd.Index(names, name=N_("Attribute")))
    return Question(say(text), table, parts, {"sizes": sizes, "more": more})


def versions(random: np.random.Generator) -> Question | None:
    attributes, rows = ATTRIBUTES[:4], 5
    labels = random.permutation(np.arange(rows) >= 2)
    # Variations on one melon, so that the rows have values in common. The last one is new.
    chances = np.append(np.where(labels, 0.7, 0.2), 0.4)
    changed = random.random((rows + 1, len(attributes))) < chances[:, None]
    changes = changed * random.integers(1, 3, changed.shape)
    codes = (random.integers(3, size=len(attributes)) + changes) % 3
    data, new = melons(attributes, list(codes[:rows].T), labels), codes[rows].tolist()
    space = version_space(data)
    shared = len(conditions(space.specific))
    if len(np.unique(codes, axis=0)) <= rows or shared < 2 or space.size < 2:
        return None
    of_ripe = version_space(data.take(data.targets == RIPE))
    votes, words = space.votes_for(new), space.examples.space.spell(tuple(new))
    only_ripe = N_("You checked only the ripe melons. A hypothesis must also reject the others.")
    parts = {
        "conditions": count(
            say(N_("How many attributes have the same value in both ripe melons?")), shared, {}
        ),
        "accepting": count(
            say(N_("How many hypotheses accept both ripe melons?")),
            of_ripe.size,
            {N_("The hypothesis with only wildcards accepts them too."): of_ripe.size - 1},
            rule("^", 2, "conditions"),
        ),
        "size": count(
            say(N_("How many hypotheses are in the version space?")),
            space.size,
            {
                only_ripe: of_ripe.size,
                N_("One too many. Neither Ø nor (∗, ∗, ∗, ∗) fits these melons."): space.size + 1,
                N_("That is only the most specific one. More general ones fit as well."): 1,
            },
        ),
        "votes": count(
            say(N_("How many of those call a new melon ({melon}) ripe?"), melon=", ".join(words)),
            votes,
            {N_("That is how many call it unripe."): space.size - votes},
        ),
    }
    text = N_(
        "A hypothesis gives each attribute one value or the wildcard ∗. The version space holds "
        "those that accept every ripe melon and reject every other."
    )
    working = {"space": space, "of_ripe": of_ripe, "new": new}
    return Question(say(text), numbered(data), parts, working) if votes else None
