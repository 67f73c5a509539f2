from playground.workspace.declared import _SEED, Control, _flag, _made, _one_of, _whole

CONTROLS = {
    "comparing.view": _one_of("two", "twins", "tables", "typed"),
    "comparing.test": _one_of("corrected_t", "paired_t", "repeated_t", "five_by_two", "mcnemar"),
    "comparing.level": _one_of(1, 5, 10, default=5),
    "comparing.numerator": _one_of("book", "dietterich"),
    "comparing.seed": _SEED,
    "comparing.hundreds": _whole(1, 10, 1),
    "comparing.lineup": _one_of("learners", "trees"),
    "comparing.typed_test": _one_of(
        "corrected_t", "paired_t", "five_by_two", "mcnemar", "friedman", "binomial", "t_test"
    ),
    "comparing.typed.rounds": _made(
        Control(str, "A  0.20  0.25  0.15  0.30  0.20\nB  0.15  0.20  0.15  0.20  0.15")
    ),
    "comparing.typed.repeats": _made(
        Control(str, "0.06  0.02\n0.03  0.01\n0.04  0.02\n0.00  0.04\n0.03  0.01")
    ),
    # Zhou's table 2.5.
    "comparing.typed.ranks": _made(
        Control(str, "A  B  C\nD1  1  2  3\nD2  1  2.5  2.5\nD3  1  2  3\nD4  1  2  3")
    ),
    "comparing.typed.only_a": _made(Control(str, "12")),
    "comparing.typed.only_b": _made(Control(str, "3")),
    "comparing.typed.mistakes": _made(Control(str, "6")),
    "comparing.typed.rows": _made(Control(str, "10")),
    "comparing.typed.at_most": _made(Control(str, "0.3")),
    "comparing.typed.own": _made(Control(str, "0.20  0.25  0.15  0.30  0.20")),
    "comparing.typed.claimed": _made(Control(str, "0.15")),
    "comparing.folds": _whole(2, 10_000),
    "comparing.accuracies": _flag(),
}
