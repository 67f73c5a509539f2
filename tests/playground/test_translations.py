"""Every sentence in the source has its Chinese, with the same placeholders."""

import ast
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
