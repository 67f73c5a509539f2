"""The built-in tables' words in both languages. Visitors' own tables are never translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from core import Dataset, Tree
from core.data.cells import spelling_key
from core.data.examples import EXAMPLES, word_pairs
from core.data.schema import Attribute, Schema
from core.field.melon_field import WORDS
from playground.workspace.state import Workspace

# The book writes these on its leaves.
_MELON_LEAVES = {"是": "好瓜", "否": "坏瓜", "true": "ripe", "false": "unripe"}
_YES_NO = {"yes": "是", "no": "否"}


@dataclass(frozen=True)
class Words:
    shown: Mapping[str, str] = field(default_factory=dict)
    stored: Mapping[str, str] = field(default_factory=dict)
    leaves: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, workspace: Workspace, language: str) -> Words:
        settings = workspace.settings
        if not (settings.harvest or settings.example in EXAMPLES):
            return cls()
        family = EXAMPLES[settings.example].family if settings.example else "melons"
        # A column that the visitor named in the other language must stay a column of its own.
        columns = set(workspace.table.frame.columns)
        return cls.of_family(family, language, columns, settings.target)

    @classmethod
    def of_family(
        cls, family: str, language: str, columns: set[str] | None = None, target: str = "好瓜"
    ) -> Words:
        chinese = family == "melons"
        shown, stored = {}, {}
        for zh, en in word_pairs(family) + (tuple(WORDS.items()) if chinese else ()):
            own, other = (zh, en) if chinese else (en, zh)
            if other not in (columns or ()):
                shown[own] = zh if language == "zh" else en
                stored[other] = own
        return cls(shown, stored, _MELON_LEAVES if chinese and target == "好瓜" else {})

    def show(self, thing: Any) -> Any:
        """A word, or whatever holds words, in the visitor's language."""
        if not self.shown:
            return thing
        match thing:
            case str():
                return self.shown.get(thing, thing)
            case Attribute() | Schema():
                return thing.renamed(self.show)
            case Dataset():
                return replace(thing, schema=self.show(thing.schema))
            case Tree():
                return thing.in_words_of(self.show(thing.train))
            case pd.DataFrame():
                return pd.DataFrame({self.show(name): self.show(thing[name]) for name in thing})
            case pd.Series() if not pd.api.types.is_numeric_dtype(thing):
                return thing.map(self.shown).fillna(thing).astype("str")
        return thing

    def store(self, word: Any) -> Any:
        """What was typed or uploaded, in either language, as the table spells it."""
        return self.stored.get(word.strip(), word) if isinstance(word, str) else word

    def store_cell(self, text: str | None, is_label: bool) -> str | None:
        """As `store`, in any case or spacing. A label may also be typed as the leaves show it."""
        by_key = self._labels_by_key if is_label and self.leaves else self._stored_by_key
        return text and by_key.get(spelling_key(text), text)

    @cached_property
    def _stored_by_key(self) -> dict[str, str]:
        return {spelling_key(word): own for word, own in self.stored.items()}

    @cached_property
    def _labels_by_key(self) -> dict[str, str]:
        leaves = {spelling_key(leaf): self.store(label) for label, leaf in self.leaves.items()}
        return self._stored_by_key | leaves | _YES_NO
