"""What grows in the melon field, and the hidden rule that makes a melon ripe."""

from dataclasses import dataclass

import numpy as np

from core.data.schema import Attribute

# Every number in the field is a whole count of thousandths, so sums over them are exact.
PER_UNIT = 1000


@dataclass(frozen=True, eq=False)
class Trait:
    """An attribute, every value that it takes, and the chance of each before class balancing."""

    attribute: Attribute
    values: np.ndarray
    chances: np.ndarray

    @classmethod
    def of_words(cls, name: str, **chances: float) -> Trait:
        words = tuple(chances)
        return cls(Attribute(name, words), np.array(words), np.array([*chances.values()]))

    @classmethod
    def of_numbers(cls, name: str, lowest: int, highest: int) -> Trait:
        values = np.arange(lowest, highest + 1) / PER_UNIT
        return cls(Attribute(name), values, np.full(len(values), 1 / len(values)))

    def column(self, places: np.ndarray) -> np.ndarray:
        """Positions among the values, as a `Dataset` stores them."""
        return self.values[places] if self.attribute.is_numeric else places.astype(np.int32)


TRAITS = (
    Trait.of_words("色泽", 青绿=0.35, 乌黑=0.35, 浅白=0.3),
    Trait.of_words("根蒂", 蜷缩=0.45, 稍蜷=0.35, 硬挺=0.2),
    Trait.of_words("敲声", 浊响=0.4, 沉闷=0.35, 清脆=0.25),
    Trait.of_words("纹理", 清晰=0.5, 稍糊=0.3, 模糊=0.2),
    Trait.of_words("脐部", 凹陷=0.4, 稍凹=0.35, 平坦=0.25),
    Trait.of_words("触感", 硬滑=0.7, 软粘=0.3),
    Trait.of_numbers("密度", 240, 780),
    Trait.of_numbers("含糖率", 40, 480),
)
NAMES = tuple(trait.attribute.name for trait in TRAITS)
SUGAR = NAMES.index("含糖率")

RIPE = Attribute("好瓜", ("是", "否"))
GRADE = Attribute("等级", ("A级", "B级", "C级"))
RIPENESS = Attribute("成熟度")


@dataclass(frozen=True)
class Ask:
    """Is the attribute equal to this word, or at most this number? A leaf is a grade."""

    name: str
    value: str | float
    yes: Ask | str
    no: Ask | str


# Grades A and B are ripe. The other three attributes play no part: they are there to be overfitted.
RULE = Ask(
    "纹理",
    "清晰",
    yes=Ask("密度", 0.33, yes="C级", no=Ask("根蒂", "硬挺", yes="C级", no="A级")),
    no=Ask("含糖率", 0.32, yes="C级", no=Ask("敲声", "清脆", yes="C级", no="B级")),
)

# Ripeness is an S-shaped curve in the sugar content, plus a bonus for the grade.
CURVE_BASE, CURVE_RISE, CURVE_MIDDLE, CURVE_WIDTH = 0.5, 1.0, 0.26, 0.05
GRADE_BONUS = np.array([300, 150, 0])
SUGAR_CURVE = np.rint(
    PER_UNIT * CURVE_BASE
    + PER_UNIT * CURVE_RISE / (1 + np.exp((CURVE_MIDDLE - TRAITS[SUGAR].values) / CURVE_WIDTH))
).astype(np.intp)


@dataclass(frozen=True, eq=False)
class Patch:
    """A leaf of the rule: its grade's code, and the values that each trait keeps."""

    grade: int
    allowed: tuple[np.ndarray, ...]

    @property
    def chance(self) -> float:
        pairs = zip(TRAITS, self.allowed, strict=True)
        return float(np.prod([trait.chances[kept].sum() for trait, kept in pairs]))

    def chances(self, trait: int) -> np.ndarray:
        """The distribution of one trait among this patch's melons."""
        kept = TRAITS[trait].chances * self.allowed[trait]
        return kept / kept.sum()


def _patches(rule: Ask | str, allowed: tuple[np.ndarray, ...]) -> list[Patch]:
    if isinstance(rule, str):
        return [Patch((GRADE.categories or ()).index(rule), allowed)]
    trait = NAMES.index(rule.name)
    values = TRAITS[trait].values
    yes = values == rule.value if isinstance(rule.value, str) else values <= rule.value
    found = []
    for below, kept in ((rule.yes, yes), (rule.no, ~yes)):
        narrowed = (*allowed[:trait], allowed[trait] & kept, *allowed[trait + 1 :])
        found += _patches(below, narrowed)
    return found


PATCHES = tuple(_patches(RULE, tuple(np.ones(len(t.values), dtype=bool) for t in TRAITS)))
PATCH_GRADES = np.array([patch.grade for patch in PATCHES])
PATCH_IS_RIPE = PATCH_GRADES < 2


def patch_shares(balance: float) -> np.ndarray:
    """The chance of each patch once ripe melons are made up to the share `balance`."""
    chances = np.array([patch.chance for patch in PATCHES])
    ripe = chances[PATCH_IS_RIPE].sum()
    return chances * np.where(PATCH_IS_RIPE, balance / ripe, (1 - balance) / (1 - ripe))


def measuring_error(spread: float) -> tuple[np.ndarray, np.ndarray]:
    """A normal distribution on whole thousandths: the errors and the chance of each."""
    reach = int(6 * spread * PER_UNIT)
    errors = np.arange(-reach, reach + 1)
    density = np.exp(-0.5 * (errors / (spread * PER_UNIT)) ** 2) if reach else np.ones(1)
    return errors, density / density.sum()
