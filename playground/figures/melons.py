"""A melon drawn from its row, in a box of 64 units around the origin.

Each trait has a place and a shape of its own, so none depends on colour alone.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

SIZE = 64

# The rind, its stripes and its rim, which keeps a dark melon visible on a dark page.
_RINDS = {
    "青绿": ("#58B851", "#125226", "#2E7D3A"),
    "乌黑": ("#1B3527", "#86C989", "#6F9C7D"),
    "浅白": ("#E4F0CE", "#4E8A45", "#7F9F6A"),
}
_UNKNOWN_RIND = "#9DB5A0", "#3F5C46", "#5F7D66"
_STEMS = {
    "蜷缩": "M-4-20c0-5-2-11-9-11c-7 0-8 8-2 8c3 0 3-4 1-4",
    "稍蜷": "M-4-20c0-7 3-11 12-10",
    "硬挺": "M-4-20v-13",
}
# The underside from right to left, between x = 11 and x = -11.
_NAVELS = {
    "凹陷": "C5 22 6 10 0 10S-5 22-11 22",
    "稍凹": "C6 22 4 17.5 0 17.5S-6 22-11 22",
    "平坦": "H-11",
}
_MERIDIANS = "M-14-15Q-25 0-16 15M-6-18Q-14 0-8 12M5-18Q13 0 8 13M14-14Q23 0 16 15"
_ZIGZAGS = (
    "M-14-15l-5 5 2 4-4 5 3 5-2 4 4 7M-6-18l-4 5 2 4-4 5 3 5-2 4 3 7"
    "M4-18l4 5-2 4 4 5-3 5 3 5-2 7M13-14l5 5-2 4 4 4-3 5 2 5-3 6"
)
_STRIPES = {
    "清晰": f'd="{_ZIGZAGS}" stroke-width="3.4"',
    "稍糊": f'd="{_MERIDIANS}" stroke-width="3.6" stroke-dasharray="0 6" opacity=".8"',
    "模糊": f'd="{_MERIDIANS}" stroke-width="7" opacity=".14"',
}
_SURFACES = {
    "硬滑": '<path d="M-23-24l2.2 6.3 6.3 2.2-6.3 2.2-2.2 6.3-2.2-6.3-6.3-2.2 '
    '6.3-2.2z" fill="#fff" stroke="#4A7F9E" stroke-width="1.3"/>',
    "软粘": '<path d="M-22 12c-5 8-4 14 0 14s5-6 0-14M20 14c-5 8-4 13 0 13s5-5 0-13" '
    'fill="#56B4E9"/>',
}
_SOUNDS = {
    "浊响": 'd="M27-7q3 7 0 14M31-12q6 12 0 24" stroke-width="2"',
    "沉闷": 'd="M29.5-4v8" stroke-width="6"',
    "清脆": 'd="M26-10l7-7M28 0h8M26 10l7 7" stroke-width="2"',
}
# How ripe each of the built-in labels is.
_RIPENESS = {"是": 1.0, "否": 0.0, "A级": 1.0, "B级": 0.5, "C级": 0.0}
_PALE, _RED = (0xFB, 0xF6, 0xDE), (0xEE, 0x3B, 0x4B)
TRAITS = ("色泽", "根蒂", "敲声", "纹理", "脐部", "触感")
TARGETS = ("好瓜", "等级", "成熟度")


def melon(cells: Mapping[Any, object], label: object = None) -> str:
    """`cells` are in the book's words. A trait that is missing or unknown is left out.

    With a `label` the melon is cut open: red with seeds if it is ripe, pale if it is not.
    """

    def trait(name: str, drawings: Mapping[str, str], template: str = "{}") -> str:
        return template.format(drawings[word]) if (word := str(cells.get(name))) in drawings else ""

    rind, stripes, rim = _RINDS.get(str(cells.get("色泽")), _UNKNOWN_RIND)
    underside = trait("脐部", _NAVELS) or "Q0 25-11 22"
    return (
        '<g transform="translate(-3 3)" fill="none" stroke-linecap="round" stroke-linejoin="round">'
        + trait("根蒂", _STEMS, '<path d="{}" stroke="#A9743C" stroke-width="3.4"/>')
        + f'<path d="M-24 0C-24-13-13-21 0-21S24-13 24 0C24 12 18 22 11 22{underside}'
        f'C-18 22-24 12-24 0z" fill="{rind}" stroke="{rim}" stroke-width="1.5"/>'
        + trait("纹理", _STRIPES, f'<path {{}} stroke="{stripes}"/>')
        + trait("脐部", _NAVELS, '<path d="M11 22{}" stroke="#B9823F" stroke-width="3.4"/>')
        + trait("触感", _SURFACES)
        + trait("敲声", _SOUNDS, '<path {} stroke="currentColor" opacity=".75"/>')
        + f"</g>{cut(cells, label)}"
    )


def cut(cells: Mapping[Any, object], label: object) -> str:
    """What cutting a melon open adds to its drawing."""
    rim = _RINDS.get(str(cells.get("色泽")), _UNKNOWN_RIND)[2]
    ripeness = float(label) if isinstance(label, Real) else _RIPENESS.get(str(label))
    if ripeness is None:
        return ""
    ripeness = min(max(ripeness, 0), 1)
    flesh = bytes(round(a + ripeness * (b - a)) for a, b in zip(_PALE, _RED, strict=True)).hex()
    seeds = ["M5-10v-2", "M14-4l2-1", "M10-8l1.5-1.5"][: int(3 * ripeness + 0.4)]
    return (
        f'<g transform="translate(-3 3)"><path d="M-1 2V-21H0C13-21 24-13 24 0V2z" fill="#fff" '
        f'stroke="{rim}" stroke-width="1.5" stroke-linejoin="round"/>'
        f'<path d="M0 1V-18C11-18 21-11 21 1z" fill="#{flesh}"/><path d="{"".join(seeds)}" '
        'stroke="#2B1B1B" stroke-width="2.2" stroke-linecap="round"/></g>'
    )
