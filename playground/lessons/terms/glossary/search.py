"""From what a learner types, in either language, to the terms that are meant."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import cache

from playground.language import catalogue
from playground.lessons.terms.glossary.sections import TERMS
from playground.lessons.terms.glossary.term import Term

LONGEST_QUERY = 100
# How alike a typo and its word must be. In Chinese, one wrong character is a third of a name.
ALIKE_WORDS = 0.8
ALIKE_CHINESE = 0.66
SHORTEST_TYPO = 4

CHINESE = "[\u4e00-\u9fff]"
# A Chinese character counts as a word. The dot of C4.5 and the pluses of k-means++ are kept.
WORD = re.compile(rf"{CHINESE}|[a-z0-9]+(?:\.\d)?(?:\+\+)?")
SPELLINGS = {
    r"(?<![a-z])(\d+|two|three|five|ten|n)[\W_]*fold": "k fold",
    r"(\d+|[二两三四五六七八九十n])\W*折": "k折",
    r"['’]s\b": "",
    r"\s+\+\+": "++",
    r"\bf(0\.5|[2-9])": "f beta",
    "β": " beta",
    "节点": "结点",
    "抽样": "采样",
}
# In order. They need not give a real word, only the same one for all its forms.
STEMMING = {
    "iz": "is",
    r"(?<=...)our": "or",
    r"(?<=...)tre(?=s?$)": "ter",
    r"ies$": "y",
    r"^leaves$": "leaf",
    r"(ices|[ie]x)$": "ix",
    r"(?<=ri)a$": "on",
    r"(?<=...)(ings?|ed|is|[es]+)$": "",
    r"(?<=..)([a-z])\1$": r"\1",
}

Words = tuple[str, ...]


def search(query: str) -> list[Term]:
    """The terms that match, the likeliest first."""
    query = query[:LONGEST_QUERY]
    wanted = words(query)
    if not wanted:
        return []
    if not any(entry.has_name_with(wanted) for entry in _entries()):
        wanted = tuple(map(_corrected, wanted))
    ranks = {entry.term: rank for entry in _entries() if (rank := entry.rank(query, wanted))}
    return sorted(ranks, key=ranks.__getitem__)


def words(text: str) -> Words:
    """Blind to case, width, punctuation, endings, US spelling and the number of folds."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, usual in SPELLINGS.items():
        text = re.sub(pattern, usual, text)
    return tuple(map(_stem, WORD.findall(text)))


def contains(text: Words, part: Words) -> bool:
    """As whole words, wherever the spaces fall: "over fitting" contains "overfitting"."""
    return re.search(f" {' ?'.join(map(re.escape, ''.join(part)))} ", _spaced(text)) is not None


@dataclass(frozen=True)
class _Entry:
    term: Term
    names: list[Words]
    meaning: Words

    def has_name_with(self, wanted: Words) -> bool:
        return any(_begins_a_word(name, wanted) for name in self.names)

    def rank(self, query: str, wanted: Words) -> tuple[int, float] | None:
        """The kind of match, and then its quality; lower is better."""
        joined, keys = "".join(wanted), ["".join(name) for name in self.names]
        if joined in keys:
            # "cluster" and "clustering" have one stem, so the very spelling goes first.
            spelled = query.casefold() in map(str.casefold, self.term.names)
            return 0, -1 if spelled else keys.index(joined)
        if longer := [name for name in self.names if _begins_a_word(name, wanted)]:
            return 1, min(len("".join(name)) for name in longer)
        if inside := [n for n in self.names if "".join(n) in joined and contains(wanted, n)]:
            return 2, -max(map(_rarity, inside))
        if _mentions([self.meaning, *self.names], wanted):
            return 3, 0
        if re.search(CHINESE, joined):
            alike = max(SequenceMatcher(None, joined, key).ratio() for key in keys)
            return (4, -alike) if alike >= ALIKE_CHINESE else None
        return None


def _stem(word: str) -> str:
    if word.isascii():
        for pattern, usual in STEMMING.items():
            word = re.sub(pattern, usual, word)
    return word


def _spaced(text: Words) -> str:
    return f" {' '.join(text)} "


def _begins_a_word(name: Words, wanted: Words) -> bool:
    """So that a name is found while it is still being typed."""
    return any("".join(name[start:]).startswith("".join(wanted)) for start in range(len(name)))


def _mentions(texts: list[Words], wanted: Words) -> bool:
    """English words may come in any order, but Chinese characters must stay together."""
    phrases = re.findall(rf"{CHINESE}(?: {CHINESE})*|\S+", " ".join(wanted))
    return all(any(f" {phrase} " in _spaced(text) for text in texts) for phrase in phrases)


def _rarity(name: Words) -> float:
    """In "the AUC of a model", the rarer name is the one that is asked about."""
    return sum(math.log(len(TERMS) / _uses()[word]) for word in name)


def _corrected(word: str) -> str:
    if len(word) < SHORTEST_TYPO or word in _uses():
        return word
    return next(iter(get_close_matches(word, _name_words(), 1, ALIKE_WORDS)), word)


@cache
def _entries() -> list[_Entry]:
    chinese = catalogue("zh")
    return [
        _Entry(term, [*map(words, term.names)], words(f"{term.meaning} {chinese[term.meaning]}"))
        for term in TERMS
    ]


@cache
def _uses() -> Counter[str]:
    """The number of entries that have each word."""
    return Counter(word for e in _entries() for word in set(e.meaning).union(*e.names))


@cache
def _name_words() -> set[str]:
    return {word for entry in _entries() for name in entry.names for word in name}
