from playground.workspace.declared import (
    _WORD,
    Control,
    _flag,
    _made,
    _of_table,
    _one_of,
)

CONTROLS = {
    "measures.source": _one_of("tree", "scores", "counts", "matrix"),
    "learner.measures": _of_table(
        _one_of(
            "tree", "majority", "neighbours", "linear", "oblique", "forest", "final", default=None
        )
    ),
    "measures.second": _of_table(_flag(None)),
    "measures.test_threshold": _of_table(Control(float)),
    "measures.column.*": _WORD,
    "measures.matrix": _made(Control(str)),
    "measures.transposed": _flag(),
    "measures.class": Control(str),
}
