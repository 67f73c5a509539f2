from playground.workspace.declared import _one_of, _whole

CONTROLS = {
    "learner.*": _one_of(
        "tree", "majority", "neighbours", "linear", "oblique", "forest", default=None
    ),
    "knob.*": _whole(0, 100),
}
