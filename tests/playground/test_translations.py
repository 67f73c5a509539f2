"""Every sentence in the source has its Chinese, with the same placeholders."""

from string import Formatter

from babel.messages.extract import extract_from_dir

from playground.language import catalogue
from tests.lessons import ROOT

SENTENCES = {
    sentence: f"{package}/{file}:{line}"
    for package in ("core", "playground")
    for file, line, sentence, *_ in extract_from_dir(
        ROOT / package, keywords={"_": None, "N_": None}
    )
    if sentence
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
