from fractions import Fraction

import numpy as np
from flint import arb, arb_mat, fmpq, fmpq_mat
from hypothesis import strategies as st

from theory.paper import embedding
from theory.paper.embedding import c, eigenvalue, i, j, r, result, x, y
from verify.harness import comparison, replay
from verify.oracle.flow import descend, loss, reflections
from verify.oracle.matrices import ball, centred, modulus
from verify.strategies import decimals, sizes

test_proof = replay(result)

seeds = st.integers(0, 2**32)
normals = st.lists(st.lists(st.integers(-9, 9), min_size=1, max_size=7), min_size=1, max_size=3)


def whole_numbers(seed, rows, columns, low=-9):
    return fmpq_mat(np.random.default_rng(seed).integers(low, 10, (rows, columns)).tolist())


def symmetric(matrix):
    return matrix + matrix.transpose()


def diagonal(values):
    size = len(values)
    return fmpq_mat(size, size, [values[k] * (k == l) for k in range(size) for l in range(size)])


@comparison(result, N=sizes(2, 4, 8), seed=seeds, edges=[{"N": 12, "seed": 0}], share=0.25)
def test_entries_and_quadratic_form(check, N, seed):
    counts = symmetric(whole_numbers(seed, N, N, low=0)) + diagonal([1] * N)
    P = counts / sum(counts.entries())
    p = [sum(row) for row in P.tolist()]
    places = [(a, b) for a in range(N) for b in range(N)]
    entries = [(P[a, b] - p[a] * p[b]) / ((P[a, b] + p[a] * p[b]) / 2) for a, b in places]
    for (a, b), entry in zip(places, entries, strict=True):
        ratio = P[a, b] / (p[a] * p[b])
        check.equal(check.value(embedding.mstar(y), y=ratio), entry, "M* from the ratio", 1)
        if ratio > 0:
            squashed = check.value(embedding.mstar_of_pmi(x), x=arb(ratio).log())
            check.equal(squashed, entry, "M* from the PMI", 1)
    form = sum(p[a] * p[b] * entry for (a, b), entry in zip(places, entries, strict=True))
    predicted = check.value(embedding.unigram_form, N=N, p=p.__getitem__, P=lambda a, b: P[a, b])
    check.equal(predicted, form, "the quadratic form", 1)
    if any(entries):
        check.that(check.eigh(arb_mat(N, N, entries)).values[0] < 0, "M* has a negative eigenvalue")


@comparison(result, pmi=decimals(-8, 8).filter(bool), edges=[{"pmi": Fraction(1)}], share=0.25)
def test_series(check, pmi):
    def error(value):
        ratio = ball(value).exp()
        return check.value(embedding.series(x), x=value) - (ratio - 1) / ((ratio + 1) / 2)

    check.at_most(abs(error(pmi)), abs(pmi) ** 5 / 120, "the remainder")
    small = pmi / 10 ** (check.digits // 5 + 2)
    check.equal(error(small), arb(0, ball(abs(small) ** 5 / 120).upper()), "a small PMI", 1)


@comparison(result, N=st.integers(1, 5), d=st.integers(1, 3), seed=seeds, share=0.2)
def test_gradients(check, N, d, seed):
    """The loss is quadratic in each factor, so a central difference is exact."""
    M, W, W2 = (whole_numbers([seed, n], N, size) / 4 for n, size in enumerate((N, d, d)))
    point = {"N": N, "d": d, "t": 0, "M": lambda a, b: M[a, b]}
    point |= {"W": lambda t, a, b: W[a, b], "W2": lambda t, a, b: W2[a, b]}
    for row, column in np.ndindex(N, d):
        H = fmpq_mat(N, d)
        H[row, column] = 1
        for slope, difference in (
            (embedding.gradient, loss(M, W + H, W2) - loss(M, W - H, W2)),
            (embedding.context_gradient, loss(M, W, W2 + H) - loss(M, W, W2 - H)),
        ):
            predicted = check.value(slope(i, r), i=row, r=column, **point)
            check.equal(predicted, difference / 2, "a partial derivative", 1)


@st.composite
def spectra(draw, size):
    """Signed square roots of the eigenvalues: the kept ones are at least 1, the others below it."""
    N = draw(size)
    d = draw(st.integers(1, N))
    kept = st.integers(10, 16) | st.integers(-16, -10)
    roots = draw(st.lists(kept, min_size=d, max_size=d))
    roots += draw(st.lists(st.integers(-7, 7), min_size=N - d, max_size=N - d))
    return {"tenths": roots, "d": d, "normals": draw(normals), "seed": draw(seeds)}


def diagonalised(tenths, normals):
    V, values = reflections(len(tenths), normals), [fmpq(k * abs(k), 100) for k in tenths]
    return V, values, V * diagonal(values) * V.transpose()


NEGATIVE = {"tenths": [-10, 3], "d": 1, "normals": [[1, 2]], "seed": 0}
LARGE = {
    "tenths": [12, -12, 12, -10] + [5, -7, 0, 2] * 31,
    "d": 4,
    "normals": [[1, -4, 2]],
    "seed": 0,
}


@comparison(result, spectra(sizes(1, 6, 24)), edges=[NEGATIVE, LARGE], share=0.3)
def test_balanced_factors(check, tenths, d, normals, seed):
    N, (V, values, M) = len(tenths), diagonalised(tenths, normals)
    turn = reflections(d, np.random.default_rng(seed).integers(-9, 10, (2, d)).tolist())
    top = fmpq_mat([row[:d] for row in V.tolist()])
    W = top * diagonal([fmpq(abs(k), 10) for k in tenths[:d]]) * turn
    W2 = top * diagonal([fmpq(k, 10) for k in tenths[:d]]) * turn
    check.that(W.transpose() * W == W2.transpose() * W2, "the factors are balanced")
    check.that(loss(M, W, W2) == sum(v * v for v in values[d:]), "the loss is the least possible")
    expected = modulus(arb_mat(M), d, check.precision)
    check.matrices(arb_mat(W * W.transpose()), expected, "W W^T and |M|_d", 1)
    point = {"N": N, "d": d, "lam": values.__getitem__, "V": lambda a, b: V[a, b], "i": seed % N}
    for column, entry in enumerate(check.vector(embedding.gram(i, j), "j", range(N), **point)):
        check.equal(entry, expected[seed % N, column], "an entry of |M|_d", 1)


@comparison(result, spectra(st.integers(2, 5)), edges=[NEGATIVE], share=0.05)
def test_gradient_flow(check, tenths, d, normals, seed):
    """In floating point, from W′(0) = QW(0) for a random orthogonal Q, and from any start."""
    N, M = len(tenths), arb_mat(diagonalised(tenths, normals)[2])
    target, expected = (np.array(X.tolist(), float) for X in (M, modulus(M, d)))
    rng = np.random.default_rng(seed)
    start, other = rng.normal(0, 0.3, (2, N, d))
    Q = np.linalg.qr(rng.normal(size=(N, N)))[0]
    # At d = N the flow keeps the sign of det(WW′ᵀ), so it must start as that of det M.
    Q[0] *= np.copysign(1, np.linalg.det(Q @ target))
    W, _ = descend(target, start, Q @ start, 60)
    check.that(bool(np.abs(W @ W.T - expected).max() < 1e-7), "the flow ends at W W^T = |M|_d")
    W, W2 = descend(target, start, other, 2)
    drift = W.T @ W - W2.T @ W2 - (start.T @ start - other.T @ other)
    check.that(bool(np.abs(drift).max() < 1e-8), "the flow conserves the imbalance")


@comparison(result, N=sizes(2, 6, 24), seed=seeds, constant=decimals(-20, 20), share=0.2)
def test_constants(check, N, seed, constant):
    H, shift = symmetric(whole_numbers(seed, N, N)), ball(constant)
    plain, ones = centred(arb_mat(H)), arb_mat(N, N, [1] * N * N)
    check.matrices(centred(arb_mat(H) + shift * ones), plain, "a constant in the kernel", 20)
    # Lifting the constant vector above the rest leaves the centred modes first.
    before = check.eigh(plain + 100 * ones).values[:-1]
    after = check.eigh(centred(arb_mat(H) + shift * arb_mat(diagonal([1] * N))), 20)
    shifted = embedding.shifted(eigenvalue, c)
    predicted = [check.value(shifted, lambda_=value, c=constant) for value in before]
    check.eigenvalues([0, *predicted], after, scale=20)
