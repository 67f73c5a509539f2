from playground.workspace.declared import _STEP, _made, _of_table, _one_of, _whole

CONTROLS = {
    "growing.view": _of_table(_one_of("zhou", "ciml", "scores", "queue", default=None)),
    "growing.order": _of_table(_one_of("queue", "stack")),
    "growing.max_depth": _STEP,
    "growing.max_nodes": _of_table(_whole(1)),
    "hypothesis.view": _one_of("count", "versions", "vote", "noise", "or"),
    "concepts.view": _one_of("razor", "lunch", "tree"),
    "concepts.ripple": _whole(0, 10, 0),
    "concepts.loss": _one_of("zero_one", "balanced", "unequal", "own"),
    "concepts.cost.*": _made(_whole(0, 99)),
}
