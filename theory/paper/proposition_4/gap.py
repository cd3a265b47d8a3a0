"""What a spectral gap says about the wavevectors, when eigenvalues do not rise with |k|."""

from theory import Abs, Eq, Facts, ForAll, Ne, Not, Proof, Sum, floor, function, integers, lemma
from theory.lemmas.counting import slicing
from theory.lemmas.counting.slicing import length, listed, n
from theory.lemmas.fourier.torus import axes
from theory.lemmas.matrices.least_squares import is_kept
from theory.lemmas.sums.ranges import summed
from theory.paper.proposition_4.coordinates import components
from theory.paper.proposition_4.waves import AXIS_MODES, DISTINCT, RING, axis, h

a, b, k, l, t, r, D, N = integers("a b k l t r D N")
eigenvalue = function("lambda", a, latex=r"\lambda_{#1}")

CONSTANT = ForAll(l, axes(l), Eq(n(0, l), 0))
MONOTONE = ForAll(
    [a, b], [a >= 1, a < N, b >= 1, b < N, length(a) < length(b)], eigenvalue(a) >= eigenvalue(b)
)
GAP = ForAll([a, b], [a >= 1, a <= r, b > r, b < N], eigenvalue(a) > eigenvalue(b))
SPECTRUM = [CONSTANT, MONOTONE, GAP]
FALLING = {**RING, "t": 2, "lambda": lambda a: 3 - floor((a + 1) / 2)}


@lemma(
    "The length of an axis mode",
    given=[AXIS_MODES, *axes(l), t >= -h, t <= h],
    claim=Eq(length(axis(l, t)), t**2),
    example=RING,
)
def axis_length(p: Proof) -> Facts:
    squares = Sum(n(axis(l, t), k) ** 2, (k, 1, D))
    own = p.have(Eq(n(axis(l, t), l), t), "one component is $t$", by=components)
    rest = p.have(
        ForAll(k, [*axes(k), Ne(k, l)], Eq(squares.function, 0)), "the rest vanish", components
    )
    return [rest, own]


@lemma(
    "No mode above the gap is longer than an axis mode below it",
    given=[AXIS_MODES, *SPECTRUM, r < N, *axes(l), Abs(t) >= 1, Abs(t) <= h, ~is_kept(axis(l, t))],
    claim=ForAll(a, listed(a), length(a) <= t**2),
    example=FALLING,
)
def shorter(p: Proof) -> None:
    below, constant = axis(l, t), p.hypothesis(CONSTANT)
    p.have(
        (below > r) & (below >= 1) & (below < N),
        "the axis mode is below the gap",
        by=[components, constant.at(l)],
    )
    size = p.have(Eq(length(below), t**2), "its length", by=axis_length)
    zeros = p.have(ForAll(k, axes(k), Eq(n(0, k) ** 2, 0)), "the constant mode", by=constant.at(k))
    p.have(Eq(length(0), 0), "has no length", by=summed(zeros))
    with p.show(shorter.claim, "take a mode above the gap"):
        with p.show(Eq(a, 0) >> Eq(length(a), 0), "it is the constant"):
            p.have(Eq(length(a), length(0)), "mode 0", by=p.hypothesis(Eq(a, 0)))
        with p.show(Not((a >= 1) & (length(a) > t**2)), "or else, if it were the longer"):
            p.have(
                eigenvalue(below) >= eigenvalue(a),
                "its eigenvalue would not be the larger",
                by=[size, p.hypothesis(MONOTONE).at(below, a)],
            )
            p.have(eigenvalue(a) > eigenvalue(below), "but it is", p.hypothesis(GAP).at(a, below))


@lemma(
    "The modes above the gap are distinct",
    given=[DISTINCT, r < N],
    claim=slicing.DISTINCT,
    example=RING,
)
def distinct(p: Proof) -> Facts:
    return p.hypothesis(DISTINCT).at(a, b)
