"""One entry of the glossary."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """`live`, if there is one, is a template whose fields are keys of `facts.FACTS`. `also` holds
    other names that people search for; `search` itself sees through plurals and spellings."""

    english: str
    chinese: str
    lesson: str
    meaning: str
    live: str = ""
    also: str = ""

    @property
    def names(self) -> list[str]:
        """Its own names, and then the others."""
        names = re.split("[,、]", f"{self.english},{self.chinese},{self.also}")
        return [name.strip() for name in names if name]
