"""With as many dimensions as M has rank, the best balanced factors have $WW^\\top = M^+ + M^-$."""

from theory import (
    Claim,
    Eq,
    Facts,
    Le,
    Matrix,
    Piecewise,
    Proof,
    Same,
    Sum,
    integers,
    lemma,
    matrix,
)
from theory.lemmas.cited.matrices import unique_square_root
from theory.lemmas.matrices.norms import norm_not_negative, zero_by_norm
from theory.lemmas.sums.finite import parts, shift_sum, split_sum
from theory.matrices import i, j, k, throughout, zero

d, N = integers("d N")
M, A, B = (matrix(name, N, N) for name in "MAB")
W, W2 = matrix("W", N, d), matrix("W2", N, d, "W'")
X, X2 = matrix("X", N, d), matrix("X2", N, d, "X'")
PLUS, MINUS = (A @ A.T).named("M^+"), (B @ B.T).named("M^-")

ONE_WORD = {"N": 1, "d": 1, "A": lambda i, j: 0}
ONE_WORD |= dict.fromkeys(["B", "W", "X"], lambda i, j: 1)
ONE_WORD |= dict.fromkeys(["M", "W2", "X2"], lambda i, j: -1)


def setting(M: Matrix) -> list[Claim]:
    """M has these parts, and rank d at most. The vectors are balanced, and fit it best."""
    return [
        Same(M, PLUS - MINUS),
        Same(PLUS @ MINUS, zero(N, N)),
        Same(X @ X2.T, M),
        Le((W @ W2.T - M).squared_norm, (X @ X2.T - M).squared_norm),
        Same(W.T @ W, W2.T @ W2),
    ]


PARTS, APART, RANK, BEST, BALANCED = setting(M)


@lemma(
    "At full rank the best factorisation is exact",
    given=[N >= 0, d >= 0, RANK, BEST],
    claim=Same(W @ W2.T, M),
    example=ONE_WORD,
)
def exact(p: Proof) -> Facts:
    entries = p.have(
        throughout(M, Eq((X @ X2.T - M)(i, j) ** 2, 0)),
        "$X$ and $X'$ are exact",
    )
    none = p.have(Eq(BEST.rhs, 0), "so their loss is 0", by=entries.at(i, j))
    p.have(Eq(BEST.lhs, 0), "and the vectors' is no more", by=[none, norm_not_negative])
    return p.have(Same(W @ W2.T - M, 0), "only 0 has no norm", zero_by_norm).at(i, j)


_side_by_side = Piecewise((A(i, j), j < N), (B(i, j - N), True))
C = matrix("C", N, 2 * N, value=_side_by_side)


@lemma(
    "The sum of two Gram matrices is that of their factors, side by side",
    given=[N >= 0],
    claim=Same(C @ C.T, PLUS + MINUS),
    example=ONE_WORD,
)
def side_by_side(p: Proof) -> None:
    term = C(i, k) * C(j, k)
    with p.show(side_by_side.claim, "take an entry"):
        left = p.have(Eq(Sum(term, (k, 0, N - 1)), PLUS(i, j)), "the first $N$ columns")
        shifted = Sum(B(i, k - N) * B(j, k - N), (k, N, 2 * N - 1))
        right = (
            p.calc(Sum(term, (k, N, 2 * N - 1)))
            .eq(shifted, "the others")
            .eq(MINUS(i, j), "shift", by=shift_sum)
        )
        halves = split_sum(k=N - 1, **parts(Sum(term, (k, 0, 2 * N - 1))))
        p.have(Eq((C @ C.T)(i, j), PLUS(i, j) + MINUS(i, j)), "add", by=[halves, left, right])


@lemma(
    "The best balanced factors have the modulus of $M$ for their Gram matrix",
    given=[N >= 0, d >= 0, *setting(M)],
    claim=Same(W @ W.T, PLUS + MINUS),
    example=ONE_WORD,
)
def modulus(p: Proof) -> None:
    signed, both = PLUS - MINUS, PLUS + MINUS
    fit = p.have(Same(W @ W2.T, M), "the factorisation is exact", by=exact)
    fit = p.have(Same(W @ W2.T, signed), "in terms of the parts", by=[fit, p.hypothesis(PARTS)])
    joined = p.have(side_by_side.claim, "their sum is a Gram matrix", by=side_by_side)
    (
        p.calc((W @ W.T) @ (W @ W.T))
        .eq((W @ W2.T) @ (W2 @ W.T), "the factors are balanced")
        .eq(signed @ signed, "the parts are symmetric", by=fit)
        .eq(both @ both, "the cross terms vanish")
        .eq((C @ C.T) @ (C @ C.T), "substitute", by=joined)
    )
    same = p.have(Same(W @ W.T, C @ C.T), "take the positive square root", by=unique_square_root)
    p.have(modulus.claim, "which is the sum of the parts", by=[same, joined])
