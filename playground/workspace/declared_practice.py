"""The controls of Practice and Homework."""

from playground.workspace.declared import Control, Count, _flag, _made, _one_of, _whole

CONTROLS = {
    "practice.kind": Control(str),
    # These go by kind, and the last two also by the question's seed.
    "practice.help.*": _one_of("example", "last_step", "own"),
    "practice.number.*": _whole(1, 999_999, 1),
    "practice.solved.*": _made(Control(tuple[Count, ...], ())),
    "practice.typed.*": _made(Control(dict[str, str])),
    "practice.solution.*": _flag(),
    "homework.view": _one_of("set", "mark"),
    "homework.title": _made(Control(str)),
    "homework.kinds": Control(tuple[str, ...], ("entropy", "information_gain", "precision_recall")),
    "homework.marks.*": _whole(1, 100, 10),
    "homework.for": _one_of("list", "variants"),
    "homework.variants": _whole(1, 500, 30),
}
