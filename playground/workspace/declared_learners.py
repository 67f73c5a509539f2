from playground.workspace.declared import _WORD, _flag, _one_of, _whole

CONTROLS = {
    "learner.*": _one_of(
        "tree", "majority", "neighbours", "linear", "oblique", "forest", "book", default=None
    ),
    "knob.*": _whole(0, 100),
    "regions.all_attributes": _flag(),
    "clustering.view": _one_of("rounds", "scaling"),
    "clustering.column": _WORD,
    "clustering.outlier": _whole(0, 20, 3),
}
