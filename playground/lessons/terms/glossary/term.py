"""One entry of the glossary, and how a search finds it."""

import re
from dataclasses import dataclass

from core.data.cells import spelling_key
from playground.language import catalogue


@dataclass(frozen=True)
class Term:
    """`live` is a template whose fields are keys of `facts.FACTS`. `also` holds other names
    that people search for."""

    english: str
    chinese: str
    lesson: str
    meaning: str
    live: str
    also: str = ""


def search(terms: list[Term], query: str) -> list[Term]:
    """Matches in either language: whole names first, then parts of names, then meanings."""
    wanted, chinese = _key(query), catalogue("zh")

    def rank(term: Term) -> int | None:
        names = [*map(_key, re.split("[,、]", f"{term.english},{term.chinese},{term.also}"))]
        texts = [*names, _key(term.meaning), _key(chinese.get(term.meaning, ""))]
        tests = (
            wanted in names,
            any(wanted in name for name in names),
            all(any(_key(word) in text for text in texts) for word in query.split()),
        )
        return tests.index(True) if any(tests) else None

    ranked = [(place, term) for term in terms if (place := rank(term)) is not None]
    return [term for _place, term in sorted(ranked, key=lambda pair: pair[0])]


def _key(text: str) -> str:
    """Blind to case, spaces, hyphens, and to -ize against -ise."""
    return spelling_key(text).replace("-", "").replace("iz", "is")
