"""Every sentence in the source has its Chinese, with the same placeholders."""

import ast
import re
import unicodedata
from string import Formatter

from playground.language import catalogue
from tests.lessons import ROOT

SENTENCES = {
    call.args[0].value: f"{path.relative_to(ROOT)}:{call.lineno}"
    for package in ("core", "playground")
    for path in sorted((ROOT / package).rglob("*.py"))
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(call, ast.Call)
    and getattr(call.func, "id", "") in ("_", "N_")
    and isinstance(call.args[0], ast.Constant)
}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_no_translation_is_missing():
    assert len(SENTENCES) > 50
    chinese = catalogue("zh")
    missing = [f"{place} {text}" for text, place in SENTENCES.items() if not chinese.get(text)]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    assert not catalogue("zh").keys() - SENTENCES.keys()


def test_placeholders_agree():
    differing = [en for en, zh in catalogue("zh").items() if placeholders(en) != placeholders(zh)]
    assert not differing


def broken_bold(text):
    """CommonMark's flanking rule: no `**` may have punctuation inside it and a letter outside.

    A placeholder's braces count as punctuation, as its value may end in "%" or "?".
    """

    def fails(inside, outside):
        is_punctuation = unicodedata.category(inside)[0] in "PS"
        return inside.isspace() or (is_punctuation and outside.isalnum())

    padded = f" {text} "
    return text.count("**") % 2 == 1 or any(
        fails(span[1][0], padded[span.start() - 1]) or fails(span[1][-1], padded[span.end()])
        for span in re.finditer(r"\*\*(.+?)\*\*", padded)
    )


def test_bold_opens_and_closes_in_both_languages():
    assert broken_bold("**起点。**初始") and broken_bold("误差为**{loss}**。")
    assert not broken_bold("**起点**。初始") and not broken_bold("**起点。** 初始")
    assert not [text for pair in catalogue("zh").items() for text in pair if broken_bold(text)]


def test_dropped_words_stay_out():
    dropped = re.compile(
        r"(?i)\b(deals?|dealt|floor|called positive|(true|dev|test|train|training) loss)\b"
        r"|training error|真实损失|真实误差|验证损失|训练损失|测试损失|贝叶斯下限"
    )
    assert not [text for pair in catalogue("zh").items() for text in pair if dropped.search(text)]
