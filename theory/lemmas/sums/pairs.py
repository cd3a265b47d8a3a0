"""Sums over pairs, where the first index runs to N and the second to M."""

from theory import Eq, ForAll, Lambda, Proof, function, integers, lemma, total, within

j, w, M, N = integers("j w M N")
X, f, g = function("X", j, w), function("f", j), function("g", w)
a, b = function("a", j), function("b", w)

SPLITS = ForAll([j, w], [*within(j), *within(w, size=M)], Eq(X(j, w), a(j) + b(w)))


@lemma(
    "A row of a Kronecker sum, applied to a product vector",
    given=[N >= 1, M >= 1, SPLITS],
    claim=Eq(
        total(total(X(j, w) * f(j) * g(w), w, size=M), j),
        total(a(j) * f(j), j) * total(g(w), w, size=M)
        + total(f(j), j) * total(b(w) * g(w), w, size=M),
    ),
    example={"N": 2, "M": 2, "X": Lambda((j, w), j + w), "a": lambda j: j, "b": lambda w: w},
)
def kronecker_sum(p: Proof) -> None:
    rows = [total(entry * f(j) * g(w), w, size=M) for entry in (X(j, w), a(j) + b(w))]
    split = p.have(ForAll(j, within(j), Eq(*rows)), "split each entry")
    p.have(Eq(*(total(row, j) for row in rows)), "add up", by=split)
