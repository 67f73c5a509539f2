"""A decision tree from Watermelon Playground. It needs nothing but Python's standard library.

    from predictor import predict, predict_proba
    predict({"column": value, ...})        # None or "" is a blank

    python predictor.py rows.csv > predictions.csv        # UTF-8, with commas and a header line

Write numbers with a decimal point and no unit, as in 1234.5, 1,234.5, $20 or 45%. A decimal comma
(0,5), a unit (3 kg) or a typo is refused by name, and then nothing is written.

The model stands at the end of this file. It holds none of the rows that it learned from.
"""

import csv
import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

MODEL: dict[str, Any] = {}
READERS: dict[str, Any] = {}
BLANK, UNSEEN = object(), object()
NUMBER = re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?inf")


def predict(row: Mapping[Any, Any]) -> Any:
    """The class, or the number, for one row. Its cells are found by their columns' names."""
    values, classes = _values(row), MODEL["classes"]
    if not classes:
        return values[0]
    scores = [value * weight for value, weight in zip(values, MODEL["weights"], strict=True)]
    if MODEL["threshold"] is not None:
        if values[MODEL["flagged"]] >= MODEL["threshold"] - MODEL["tolerance"]:
            return classes[MODEL["flagged"]]
        scores[MODEL["flagged"]] = -1
    best = [code for code, s in enumerate(scores) if s >= max(scores) - MODEL["tolerance"]]
    return classes[MODEL["positive"] if MODEL["positive"] in best else best[0]]


def predict_proba(row: Mapping[Any, Any]) -> dict[Any, float]:
    """Each class's probability."""
    return dict(zip(MODEL["classes"], _values(row), strict=False))


def _values(row: Mapping[Any, Any]) -> list[float]:
    """A blank goes down every branch. A value that has no branch stops where it is asked."""
    cells, nodes = [_cell(row, column) for column in MODEL["columns"]], MODEL["nodes"]
    total, waiting = [0.0] * len(nodes[0]["value"]), [(0, 1.0)]
    while waiting:
        place, weight = waiting.pop()
        node = nodes[place]
        cell = cells[node["column"]] if "column" in node else UNSEEN
        if cell is BLANK:
            shares = [(child, nodes[child]["share"]) for child in node["children"].values()]
            if weight > MODEL["whole_up_to"]:
                waiting += [(child, weight * share) for child, share in shares if share]
            else:
                waiting.append((max(shares, key=lambda pair: pair[1])[0], weight))
        elif cell is not UNSEEN and _branch(node, cell) in node["children"]:
            waiting.append((node["children"][_branch(node, cell)], weight))
        else:
            total = [
                so_far + weight * value for so_far, value in zip(total, node["value"], strict=True)
            ]
    return total


def _branch(node: Mapping[str, Any], cell: Any) -> int:
    if "at_most" in node:
        return int(cell > node["at_most"])
    return int(cell != node["equals"]) if "equals" in node else cell


def _cell(row: Mapping[Any, Any], column: Mapping[str, Any]) -> Any:
    """A number, a category's position, BLANK or UNSEEN."""
    name, categories = column["name"], column["categories"]
    how = column["derivation"]
    cell = _derived(row, how) if how and name not in row else _find(row, name)
    text = "" if cell is None else str(cell).strip()
    if categories is None:
        if not text or text in MODEL["blank_numbers"]:
            return BLANK
        number = float(cell) if isinstance(cell, bool) else _number(text)
        if number is None:
            advice = "Write a number with a decimal point and no unit, or leave the cell blank."
            raise ValueError(f"{name} holds {text!r}. {advice}")
        return number
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return BLANK
    for spelled in (lambda word: word, lambda word: str(word).strip(), _key):
        wanted = spelled(cell)
        for code, category in enumerate(categories):
            if spelled(category) == wanted:
                return code
    return BLANK if not text or text in MODEL["blank_words"] else UNSEEN


def _derived(row: Mapping[Any, Any], how: Mapping[str, Any]) -> Any:
    """A part of a date, or whether a text has a word."""
    cell = _find(row, how["source"])
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    if cell is None or not text.strip() or text.strip() in MODEL["blank_words"]:
        return None
    if how["part"] == "word":
        return int(how["word"] in READERS["words"](text))
    return (READERS["date"](text, how["day_first"]) or {}).get(how["part"])


def _find(row: Mapping[Any, Any], name: str) -> Any:
    if name in row:
        return row[name]
    for other, cell in row.items():
        if _key(other) == _key(name):
            return cell
    raise ValueError(f"There is no column called {name!r} among {[*row]}.")


def _key(value: Any) -> Any:
    """The same for words that differ only in case, spacing or width, and for 2, "2" and "2.0"."""
    word = unicodedata.normalize("NFKC", str(value).strip("\0\u200b\u2060\ufeff"))
    number = _number(word.strip())
    is_exact = number is not None and abs(number) < 2**53
    return number if is_exact else "".join(word.casefold().split())


def _number(text: str) -> Any:
    """As in 1234.5, 1,234.5, $20 or 45%. None for anything else."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").lower().strip("$¥€£ ")
    text, scale = (text[:-1].strip(), "e-2") if text.endswith("%") else (text, "")
    return float(text.replace(",", "") + scale) if NUMBER.fullmatch(text + scale) else None


def write_predictions(lines: Iterable[str], out: Any) -> None:
    """Copy a CSV file, with the answer and the probabilities added to each row.

    All or nothing: a late 0,5 shows that an earlier 1,250 was not a thousand and more.
    """
    reader = csv.reader(lines)
    names, rows = next(reader, []), {}
    for cells in filter(None, reader):
        if any(cells[len(names) :]):
            advice = "Separate cells with commas, and write numbers with a decimal point."
            sys.exit(f"Line {reader.line_num} has more cells than the header. {advice}")
        rows[reader.line_num] = (cells + [""] * len(names))[: len(names)]
    added = [f"{MODEL['target']} (predicted)", *(f"P({label})" for label in MODEL["classes"])]
    written: list[list[Any]] = [[*names, *added]]
    line = 1
    try:
        _settle_dates(dict(zip(names, zip(*rows.values(), strict=True), strict=False)))
        for line in rows:
            row = dict(zip(names, rows[line], strict=True))
            written.append([*rows[line], predict(row), *predict_proba(row).values()])
    except ValueError as error:
        sys.exit(f"Line {line}: {error}")
    csv.writer(out, lineterminator="\n").writerows(map(_inert, cells) for cells in written)


def _settle_dates(columns: Mapping[str, Any]) -> None:
    """A file's own dates show best whether its day or its month comes first."""
    for how in (column["derivation"] for column in MODEL["columns"]):
        if how and how["part"] != "word" and columns:
            texts = set(_find(columns, how["source"]))
            how["day_first"] = READERS["day_first"](texts, how["day_first"])


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that begins as a formula does."""
    is_formula = isinstance(cell, str) and re.match(r"\s*[=+\-@].", cell) and _number(cell) is None
    return "'" + cell if is_formula else cell


# THE MODEL

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with (
        open(sys.argv[1], encoding="utf-8-sig", newline="") as given,
        open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output,
    ):
        try:
            write_predictions(given, output)
        except UnicodeDecodeError:
            sys.exit("The file is not UTF-8. Save it as CSV UTF-8.")
