"""The order that classes such as low, medium and high have by their meaning."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from core.data.cells import spelling_key, to_numbers

# Each runs from least to most. Words for the same rung are joined by slashes.
_SCALES = (
    "none/无 verylow/lowest/很低/极低 low/lo/低/低等/低级 较低/偏低"
    " medium/med/mid/middle/moderate/normal/average/中/中等/中级/一般/正常/适中"
    " 较高/偏高 high/hi/高/高等/高级 veryhigh/vhigh/highest/很高/极高",
    "tiny/xs small/s/小 medium/m/中 large/big/l/大 huge/xl/特大 xxl",
    "terrible/awful/verybad/verypoor/很差/极差 bad/poor/unacc/差/坏/不及格/不合格 较差 及格/合格"
    " fair/ok/okay/average/medium/acc/中/中等/一般 较好 good/好/良/良好 verygood/vgood/great/很好"
    " excellent/优/优秀/優",
    "none/无 mild/light/weak/轻/轻度/弱 moderate/medium/中/中度 severe/heavy/strong/重/重度/强",
    "negative/负面/消极/差评 neutral/中性/中立/中评 positive/正面/积极/好评",
    "stronglydisagree/非常不同意 disagree/不同意 neutral/中立/一般 agree/同意"
    " stronglyagree/非常同意",
    "verydissatisfied/非常不满意 dissatisfied/不满意 neutral/一般 satisfied/满意"
    " verysatisfied/非常满意",
    "irrelevant/notrelevant/不相关 somewhatrelevant/partlyrelevant/部分相关 relevant/相关"
    " highlyrelevant/veryrelevant/非常相关/高度相关",
    "never/从不 rarely/seldom/很少 sometimes/有时/偶尔 often/经常 always/总是",
    "no/否 maybe/也许/可能 yes/是",
    "bronze/铜/铜牌 silver/银/银牌 gold/金/金牌 platinum",
    "下/下等 中/中等 上/上等",
    "少 中 多",
    "丁 丙 乙 甲",
    "四级/四等 三级/三等 二级/二等 一级/一等 特级/特等",
)
_RUNGS = [
    {word: rung for rung, words in enumerate(scale.split()) for word in words.split("/")}
    for scale in _SCALES
]


def natural_grades(classes: Sequence[Any]) -> list[int] | None:
    """A grade for each class, from 0 for the least. None unless the classes are all numbers, or
    all words of one known scale."""
    places = to_numbers(pd.Series([*map(str, classes)], dtype="str"))
    if places.hasnans:
        keys = [spelling_key(str(label)).replace("_", "").replace("-", "") for label in classes]
        rungs = next((rungs for rungs in _RUNGS if rungs.keys() >= set(keys)), None)
        if rungs is None:
            return None
        places = pd.Series([rungs[key] for key in keys])
    return places.factorize(sort=True)[0].tolist()
