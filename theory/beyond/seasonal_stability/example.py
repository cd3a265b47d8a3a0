"""Four words with the kernel 2 − 2 cos, at which every hypothesis holds."""

from theory import Eq, Expr, ForAll, KroneckerDelta, Proof, cos, lemma, pi, within
from theory.beyond.robustness import months
from theory.beyond.seasonal_stability import kernel
from theory.matrices import i, j


def _quarter_turns(steps: Expr) -> Expr:
    """cos(π steps/2), for at most three steps."""
    return KroneckerDelta(steps, 0) - KroneckerDelta(steps, 2) - KroneckerDelta(steps, -2)


def _waves(i: Expr, j: Expr) -> Expr:
    """Hadamard's columns, in the order of the example's eigenvalues."""
    return months.hadamard(
        i, j + KroneckerDelta(j, 1) + KroneckerDelta(j, 2) - 2 * KroneckerDelta(j, 3)
    )


FOUR_WORDS = (
    months.FOUR_WORDS | kernel.EXAMPLE | {"a": 2, "c": 1, "beta": 0, "V": _waves, "V2": _waves}
)
FOUR_WORDS |= {"M": lambda i, j: 2 - 2 * _quarter_turns(i - j)}
FOUR_WORDS |= dict.fromkeys(
    ["lam", "lam2"], lambda k: 12 * KroneckerDelta(k, 0) + 4 * KroneckerDelta(k, 3) - 4
)


@lemma(
    "The cosine at quarter turns",
    claim=ForAll(
        [i, j], within(i, j, size=4), Eq(_quarter_turns(i - j), cos(2 * pi * (i - j) / 4))
    ),
)
def _quarters(p: Proof) -> None:
    with p.show(_quarters.claim, "step by step"):
        for steps in range(-3, 4):
            case, value = Eq(i, j + steps), Eq(cos(2 * pi * (i - j) / 4), cos(pi * steps / 2))
            with p.show(case >> value, "one case"):
                p.have(value, "substitute", p.hypothesis(case))


def sampled_example(p: Proof) -> None:
    p.have(_quarters.claim, "the entries", _quarters)


def whole_example(p: Proof) -> None:
    sampled_example(p)
    kernel.cosine_example(p)
