"""Write the Python script that grows a given tree again.

The user's words enter it only through `repr`, never in a name or a comment.
"""

import base64
import json
import zlib
from typing import Any, get_args

import pandas as pd

from core.checks import check_choice
from core.data.dataset import Dataset, check_dataset
from core.messages import N_, DataError
from core.tree.answering import LIKELIEST
from core.tree.exporting.formats import plain
from core.tree.model import Tree
from core.tree.pruning import Method
from core.tree.structure import check_tree
from core.tree.tree_learner import TreeLearner

SPELLED_OUT_ROWS = 40
_HEADING = r'''"""Grows the tree from Watermelon Playground again."""

# `core` comes with Watermelon Playground. The package called core on PyPI is someone else's.
# With FOLDER for the folder that holds run.py, use the Python that run.py has set up:
#     FOLDER/.venv/bin/python tree.py        (Windows: FOLDER\.venv\Scripts\python tree.py)
# or add `core` to a Python of your own, with: python -m pip install FOLDER
'''


def to_script(
    tree: Tree, dev: Dataset | None = None, pruning: Method | None = None, loss: str | None = None
) -> str:
    """A script that needs no other file. `tree` is the tree before any `pruning`.

    It holds the training and dev rows, and prints the tree and its losses.
    """
    check_tree(tree)
    if not tree.has_rows or tree.observed is not None or tree.decision != LIKELIEST:
        raise DataError(N_("Only a tree as it was grown can be grown again. Save a model instead."))
    check_choice(pruning, (None, *get_args(Method)))
    check_dataset(tree.train if dev is None else dev)
    data = tree.train + dev if dev else tree.train
    schema, packed = data.schema, len(data) > SPELLED_OUT_ROWS
    columns = (*schema.attributes, schema.target)
    categories = {a.name: [*map(plain, a.categories)] for a in columns if a.categories is not None}
    loss_argument = f", {loss!r}" if loss else ""
    lines = [
        _HEADING,
        *(["import base64", "import json", "import zlib", ""] if packed else []),
        "import pandas as pd",
        "",
        "import core",
        "",
        *_rows(data, packed),
        f"frame = pd.DataFrame(rows, columns={[a.name for a in columns]!r})",
    ]
    if categories:
        lines += [
            "",
            "# The order of the categories is the order of the branches, and decides ties.",
            "categories = {",
            *(f"    {name!r}: {values!r}," for name, values in categories.items()),
            "}",
            "for name, values in categories.items():",
            "    frame[name] = pd.Categorical(frame[name], values)",
        ]
    lines += [
        "",
        "data = core.Dataset.from_frame(",
        "    frame,",
        f"    target={schema.target.name!r},",
        f"    positive={plain(schema.positive_class)!r},",
        f"    task={schema.task!r},",
        ")",
        f"train = data.take(range({len(tree.train)}))",
        *([f"dev = data.take(range({len(tree.train)}, {len(data)}))"] if dev else []),
        "",
        f"tree = core.grow({', '.join(_arguments(tree))})",
        *([f"tree = core.{pruning}_prune(tree, dev{loss_argument})"] if pruning and dev else []),
        "print(tree)",
        f'print("train loss:", core.mean_loss(tree, train{loss_argument}))',
        *([f'print("dev loss:", core.mean_loss(tree, dev{loss_argument}))'] if dev else []),
    ]
    return "\n".join(lines) + "\n"


def _rows(data: Dataset, packed: bool) -> list[str]:
    attributes = (*data.schema.attributes, data.schema.target)
    cells: list[list[Any]] = []
    for attribute, column in zip(attributes, (*data.columns, data.targets), strict=True):
        if attribute.categories is None:
            cells.append(pd.Series(column, dtype=object).where(column == column, None).tolist())
        else:
            # A missing cell's code is -1, which reads the None.
            words = [*map(plain, attribute.categories), None]
            cells.append([words[code] for code in column.tolist()])
    rows = list(zip(*cells, strict=True))
    if not packed:
        return ["rows = [", *(f"    {row!r}," for row in rows), "]"]
    text = base64.b64encode(zlib.compress(json.dumps(rows).encode(), level=1)).decode()
    return [
        f"# {len(rows):,} rows, packed into one line. `print(frame)` shows them.",
        f'packed = "{text}"',
        "rows = json.loads(zlib.decompress(base64.b64decode(packed)))",
    ]


def _arguments(tree: Tree) -> list[str]:
    """What `core.grow` needs, leaving out its defaults."""
    learner = TreeLearner.of(tree.settings, tree.schema)
    arguments = ["train", repr(learner.algorithm)]
    if learner.max_depth is not None:
        arguments.append(f"max_depth={learner.max_depth}")
    if learner.prefer:
        arguments.append(f"prefer={list(learner.prefer)!r}")
    if learner.min_leaf:
        arguments.append(f"min_leaf={learner.min_leaf}")
    if learner.criterion:
        arguments.append(f"criterion={learner.criterion!r}")
    if learner.asked:
        questions = (
            f"{tuple(map(int, path))}: "
            f"core.Question({question.attribute}, {question.point}, if_tied={question.if_tied})"
            for path, question in learner.asked.items()
        )
        arguments.append(f"asked={{{', '.join(questions)}}}")
    if learner.only_asked:
        arguments.append("only_asked=True")
    return arguments
