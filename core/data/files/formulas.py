"""Keep a spreadsheet from running text in a CSV file as a formula, and undo that on reading."""

import pyarrow as pa
import pyarrow.compute as pc

# Text that already has apostrophes in front gets one more, so that reading can remove exactly one.
_FORMULA = r"('*(?:[\s\x{3000}]*(?:[=@＝＠]|[-+－＋].)|[\t\r]))"
_NUMBER = r"^[-+]\d+(\.\d+)?$"


def guard(words: pa.Array) -> pa.Array:
    """Put an apostrophe before `=1+1`. A lone `+` and a signed number are harmless."""
    guarded = pc.replace_substring_regex(words, f"(?s)^{_FORMULA}", r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(words, _NUMBER), words, guarded)


def unguard(words: pa.Array) -> pa.Array:
    if not pc.any(pc.starts_with(words, "'")).as_py():
        return words
    is_guarded = pc.match_substring_regex(words, f"(?s)^'{_FORMULA}")
    return pc.if_else(is_guarded, pc.utf8_slice_codeunits(words, 1), words)
