"""Turn typed or pasted cells into numbers, words and blanks."""

import pandas as pd

MISSING_MARKS = ("", "-", "?")


def clean_text(cells: pd.Series) -> pd.Series:
    text = cells.astype("str").str.strip()
    return text.mask(text.isin(MISSING_MARKS))


def to_numbers(cells: pd.Series) -> pd.Series:
    """Cells as float64; NaN where a cell is blank or is not a number."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype("float64")
    return pd.to_numeric(clean_text(cells).str.normalize("NFKC"), errors="coerce").astype("float64")


def parse_column(cells: pd.Series) -> pd.Series:
    """Numbers if every filled cell is one, else tidied text; missing cells are NA."""
    text = clean_text(cells)
    numbers = to_numbers(text)
    return numbers if numbers.count() == text.count() else text


def to_text(cells: pd.Series) -> pd.Series:
    """Cells as a person would type them, so that `parse_column` gives them back; NA stays NA."""
    text = cells.astype("str")
    return text.str.removesuffix(".0") if pd.api.types.is_float_dtype(cells) else text
