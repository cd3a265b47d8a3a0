"""The enclosures against mpmath and against spectra known by construction."""

import math
import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from verify.oracle import eigh, limbs, spectrum
from verify.oracle.jacobi import rotate_to_diagonal
from verify.oracle.matrices import centred, open_exponential, periodised_exponential
from verify.oracle.refine import diagonalise


@pytest.fixture(autouse=True)
def far_more_precision_than_is_tested():
    with ctx.workprec(1200):
        yield


@pytest.fixture(autouse=True, params=["rotations", "limbs all at once", "limbs place by place"])
def method(request, monkeypatch):
    """Small matrices are tried by every method."""
    monkeypatch.setattr(spectrum, "TINY_ROWS", 7 if request.param == "rotations" else 0)
    if request.param == "limbs place by place":
        monkeypatch.setattr(limbs, "FEW_ROWS", 0)


def only(*methods):
    return pytest.mark.parametrize("method", methods, indirect=True)


in_limbs, by_rotations = only("limbs all at once", "limbs place by place"), only("rotations")


def diagonal(values):
    matrix = fmpq_mat(len(values), len(values))
    for i, value in enumerate(values):
        matrix[i, i] = value
    return matrix


def planted(values, seed=0):
    """A dense rational matrix with these ascending eigenvalues, and its exact eigenvectors."""
    generator, n = random.Random(seed), len(values)
    rotation = diagonal([1] * n)
    for _ in range(3):
        v = fmpq_mat(n, 1, [generator.choice([-7, -4, -2, 1, 3, 5, 8]) for _ in range(n)])
        rotation -= rotation * v * v.transpose() * 2 / (v.transpose() * v)[0, 0]
    return arb_mat(rotation * diagonal(values) * rotation.transpose()), rotation


def true_projector(rotation, indices):
    mask = diagonal([int(i in indices) for i in range(rotation.nrows())])
    return rotation * mask * rotation.transpose()


def assert_encloses(result, values, digits=50):
    allowed = max(abs(arb(values[0])).mid(), abs(arb(values[-1])).mid()) / arb(10) ** digits
    for found, value in zip(result.values, values, strict=True):
        assert found.is_finite() and found.contains(arb(value))
        assert found.rad() < allowed


def check_planted(values, digits=50, seed=0):
    matrix, rotation = planted(values, seed)
    result = eigh(matrix, digits)
    assert_encloses(result, values, digits)
    assert [i for cluster in result.clusters for i in cluster] == list(range(len(values)))
    for cluster in result.clusters:
        assert result.subspace_error(cluster) < 1.01
        assert result.projector(cluster).contains(true_projector(rotation, cluster))
    return result


def mpmath_values(matrix, digits):
    with mpmath.workdps(digits):
        copy = mpmath.matrix([[mpmath.mpf(x.mid()) for x in row] for row in matrix.tolist()])
        return [arb(value) for value in mpmath.eigsy(copy, eigvals_only=True)]


def wilkinson(half, sign=1):
    n = 2 * half + 1
    matrix = arb_mat(diagonal([half - i if i < half else sign * (i - half) for i in range(n)]))
    for i in range(n - 1):
        matrix[i, i + 1] = matrix[i + 1, i] = 1
    return matrix


def random_symmetric(n, seed=0):
    generator = random.Random(seed)
    half = arb_mat(n, n, [arb(generator.gauss(0, 1)) / 3 for _ in range(n * n)])
    return half + half.transpose()


AGAINST_MPMATH = {
    "one by one": lambda: arb_mat([[-arb.pi()]]),
    "random": lambda: random_symmetric(20),
    "Wilkinson 21": lambda: wilkinson(10),
    "Wilkinson 61": lambda: wilkinson(30),
    "Wilkinson minus": lambda: wilkinson(10, -1),
    "Hilbert": lambda: arb_mat.hilbert(30, 30),
    "circulant": lambda: periodised_exponential(12, Fraction(1, 2)),
    "narrow circulant": lambda: centred(periodised_exponential(4, Fraction(1, 100))),
    "wide Toeplitz": lambda: centred(open_exponential(17, 10**6)),
    "huge": lambda: random_symmetric(7) * arb(10) ** 400,
    "tiny": lambda: random_symmetric(7) * arb(10) ** -400,
    "huge and tiny": lambda: arb_mat([["1e400", 1, 0], [1, "1e-400", 2], [0, 2, "-1e399"]]),
    "vanishing entries": lambda: arb_mat([[1, arb((1, -(10**6)))], [arb((1, -(10**6))), 2]]),
}


@pytest.mark.parametrize("name", AGAINST_MPMATH)
@pytest.mark.parametrize("digits", [50, 200])
def test_against_mpmath(name, digits):
    matrix = AGAINST_MPMATH[name]()
    result = eigh(matrix, digits)
    assert_encloses(result, mpmath_values(matrix, digits + 60), digits)

    n, vectors = matrix.nrows(), result.vectors
    scaled = arb_mat(
        [[x * v.mid() for x, v in zip(row, result.values, strict=True)] for row in vectors.tolist()]
    )
    assert all(abs(x) < result.radius for x in (matrix * vectors - scaled).entries())
    gram = vectors.transpose() * vectors - diagonal([1] * n)
    assert all(abs(x) < result.defect < arb(10) ** -digits for x in gram.entries())


def test_wilkinson_pairs_are_told_apart():
    assert len(eigh(wilkinson(10)).clusters) == 21
    assert eigh(wilkinson(30)).clusters[-1] == range(59, 61)  # a gap of about 1e-63
    assert len(eigh(wilkinson(30), 80).clusters) == 61


@pytest.mark.parametrize("power", range(10, 61))
def test_small_gaps(power):
    gap = fmpq(1, 10**power)
    values = [-2, -2 + gap, 0, 1 - gap, 1, 1 + gap, 3]
    result = check_planted(values, seed=power)
    if power <= 50:
        assert len(result.clusters) == 7
        assert result.subspace_error(range(4, 5)) < arb(10) ** (power - 50)
    assert result.subspace_error(range(3, 6)) < 1e-50
    assert len(check_planted(values, digits=65).clusters) == 7


def test_multiplicity_100():
    result = check_planted([-1] * 3 + [fmpq(1, 3)] * 100 + [2])
    assert result.clusters == [range(3), range(3, 103), range(103, 104)]
    assert result.subspace_error(range(3, 103)) < 1e-50


def test_a_long_chain_of_close_eigenvalues():
    assert len(check_planted([1 + fmpq(i, 2**27) for i in range(40)]).clusters) == 40


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.none() | st.integers(0, 12) | st.integers(0, 75), min_size=1, max_size=11),
    st.integers(0, 11),
    st.sampled_from([0, 1, -1000]),
    st.sampled_from([1, 8, 15, 30, 50, 70]),
    st.integers(0, 1000),
)
def test_any_pattern_of_gaps(powers, zero_at, shift, digits, seed):
    sums = [fmpq(0)]
    for power in [0, *powers]:
        sums.append(sums[-1] + (0 if power is None else fmpq(1, 10**power)))
    check_planted([value - sums[zero_at % len(sums)] + shift for value in sums], digits, seed)


def test_a_thousand_digits():
    with ctx.workprec(4000):
        assert len(check_planted([-1, 1, 1 + fmpq(1, 10**700)], 1000).clusters) == 3


def test_the_most_digits():
    with ctx.workprec(7000):
        assert len(check_planted([-1, 0, 0, fmpq(1, 10**1990), 1], 2000).clusters) == 4


@pytest.mark.parametrize("digits", [1, 12, 50])
def test_a_graded_spectrum_of_pairs(digits):
    check_planted([fmpq(1, 30 ** (i // 2)) for i in reversed(range(60))], digits)


def test_exponents_beyond_any_float():
    unit = arb((1, 10**30))
    assert_encloses(eigh(arb_mat([[2, 1], [1, 2]]) * unit), [unit, 3 * unit])


def test_the_zero_matrix():
    result = eigh(arb_mat(4, 4))
    assert all(value.is_zero() for value in result.values)
    assert result.clusters == [range(4)]
    assert result.projector(range(4)) == arb_mat(diagonal([1] * 4))


def test_diagonal_matrices():
    assert_encloses(eigh(arb_mat(diagonal([3, -1, 3, 0]))), [-1, 0, 3, 3])
    assert eigh(arb_mat(diagonal([5] * 6))).clusters == [range(6)]


@pytest.mark.parametrize("values", [[-3, 1, 2], [-2, 1, 3]])
def test_the_norm_is_the_largest_modulus_at_either_end(values):
    norm = eigh(planted(values)[0]).norm
    assert norm.contains(3) and norm.rad() < 1e-10


@pytest.mark.parametrize("signs", [(1, 1, 1), (-1, -1, -1), (1, 0, -1), (-1, 1, 1)])
def test_enclosures_hold_across_the_input_balls(signs):
    width = arb((1, -40))
    result = eigh(arb_mat([[arb(x, width) for x in row] for row in [[1, 2], [2, 1]]]), 10)
    a, b, c = (x + sign * width for x, sign in zip((1, 2, 1), signs, strict=True))
    root = (((a - c) / 2) ** 2 + b**2).sqrt()
    assert_encloses(result, [(a + c) / 2 - root, (a + c) / 2 + root], 10)
    top = (arb_mat([[(a - c) / 2, b], [b, (c - a) / 2]]) / root + diagonal([1, 1])) / 2
    assert result.projector(range(1, 2)).contains(top)


def test_midpoints_need_not_be_symmetric():
    width = arb((1, -40))
    assert_encloses(eigh(arb_mat([[0, arb(1 + width, width)], [1, 0]]), 10), [-1, 1], 10)


def test_wide_input_is_refused():
    with ctx.workprec(53):
        matrix = open_exponential(5, 1)
    with pytest.raises(ArithmeticError, match="too wide for 50 digits"):
        eigh(matrix)
    assert_encloses(eigh(matrix, 12), mpmath_values(open_exponential(5, 1), 40), 12)


def test_a_matrix_that_cancels_needs_a_scale():
    matrix = centred(arb_mat(3, 3, [arb.pi()] * 9))
    with pytest.raises(ArithmeticError, match="too wide"):
        eigh(matrix)
    result = eigh(matrix, scale=3)
    assert all(value.contains(0) and value.rad() < 3e-50 for value in result.values)
    assert result.defect < 1e-50  # the vectors are orthonormal however wide the entries are
    with pytest.raises(ValueError, match="scale"):
        eigh(matrix, scale=arb.pos_inf())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[1, 2], [3, 1]], "not symmetric"),
        ([[1, 0], [arb((1, -5000)), 1]], "not symmetric"),
        ([[1, 2], [arb.nan(), 1]], "not finite"),
        ([[arb.nan()]], "not finite"),
        ([[arb.pos_inf(), arb.neg_inf()], [arb.neg_inf(), 1]], "not finite"),
        ([[1, 0], [arb(0, arb.pos_inf()), 1]], "not finite"),
        ([[1, 2]], "not square"),
    ],
)
def test_bad_matrices_are_refused(rows, message):
    with pytest.raises(ValueError, match=message):
        eigh(arb_mat(rows))


def test_limits_are_refused():
    for rows in 0, 2049:
        with pytest.raises(ValueError, match="from 1 to 2048 rows"):
            eigh(arb_mat(rows, rows))
    for digits in 0, -1, 2.5, 2001:
        with pytest.raises(ValueError, match="digits"):
            eigh(arb_mat([[1]]), digits)
    with pytest.raises(TypeError, match="arb_mat"):
        eigh(np.eye(2))


def test_indices_must_be_whole_clusters():
    result = check_planted([0, 1, 1, 2])
    for indices in range(2), range(2, 4), range(0, 4, 3), range(-1, 1), range(3, 5):
        with pytest.raises(ValueError):
            result.projector(indices)
    assert result.projector(range(0)) == arb_mat(4, 4)
    assert result.basis(range(1, 3)).tolist() == [row[1:3] for row in result.vectors.tolist()]


def test_the_ambient_precision_is_neither_used_nor_changed():
    matrix, outcomes = random_symmetric(6), []
    for bits in 2, 53, 900:
        with ctx.workprec(bits):
            result = eigh(matrix)
            balls = result.values + result.vectors.entries() + result.projector(range(2)).entries()
            with pytest.raises(ValueError):
                eigh(arb_mat(1, 2))
            assert ctx.prec == bits
        outcomes.append([(x.mid(), x.rad()) for x in balls])
    assert outcomes[0] == outcomes[1] == outcomes[2]


def nudge(numbers, width, size):
    place = math.ceil(-math.log2(size) / width)
    noise = np.random.default_rng(0).standard_normal(numbers.shape[1:])
    nudged = numbers.copy()
    nudged[place] += np.rint(noise * size * 2.0 ** (width * (place + 1)))
    return limbs.carried(nudged, width)


def stretch(vectors, width, size):
    return limbs.carried(vectors + limbs.scaled(vectors, round(math.log2(size)), width), width)


FAULTS = {
    "wrong values": lambda values, vectors, width: (nudge(values, width, 1e-30), vectors),
    "wrong vectors": lambda values, vectors, width: (values, nudge(vectors, width, 1e-30)),
    "long vectors": lambda values, vectors, width: (values, stretch(vectors, width, 1e-30)),
}


def sabotage(monkeypatch, fault):
    def solver(matrix, width, bits, negligible):
        return fault(*diagonalise(matrix, width, bits, negligible), width)

    monkeypatch.setattr(spectrum, "diagonalise", solver)
    monkeypatch.setattr(spectrum, "MIN_BITS", 130)  # so that there are limbs to hold the fault


@pytest.mark.parametrize("fault", FAULTS)
@in_limbs
def test_the_certificate_does_not_trust_the_solver(monkeypatch, fault):
    values = [-3, 1, 1, 2, 7]
    sabotage(monkeypatch, FAULTS[fault])
    assert check_planted(values, digits=20).radius > 1e-31
    with pytest.raises(ArithmeticError, match="could not certify 50 digits"):
        eigh(planted(values)[0])


@in_limbs
def test_the_solver_may_answer_in_any_order(monkeypatch):
    monkeypatch.setattr(
        spectrum, "diagonalise", lambda *a: [part[..., [2, 0, 1]] for part in diagonalise(*a)]
    )
    check_planted([-1, 2, 3])


@in_limbs
def test_long_vectors_widen_even_a_projector_that_needs_no_gap(monkeypatch):
    sabotage(monkeypatch, FAULTS["long vectors"])
    assert eigh(planted([1, 2, 3])[0], 20).projector(range(3)).contains(diagonal([1, 1, 1]))


@in_limbs
def test_the_bits_cut_from_the_input_are_counted(monkeypatch):
    monkeypatch.setattr(spectrum, "certify", lambda *a: (arb(0), arb(0)))
    assert_encloses(eigh(arb_mat([[arb.pi()]])), [arb.pi().mid()])


@in_limbs
def test_one_eigenpair_found_twice_is_caught(monkeypatch):
    monkeypatch.setattr(
        spectrum, "diagonalise", lambda *a: [part[..., [0, 0, 2]] for part in diagonalise(*a)]
    )
    with pytest.raises(ArithmeticError, match="not independent"):
        eigh(planted([1, 2, 3])[0])


@in_limbs
def test_the_solver_cannot_change_the_matrix(monkeypatch):
    monkeypatch.setattr(spectrum, "diagonalise", lambda matrix, *a: matrix.fill(0))
    with pytest.raises(ValueError, match="read-only"):
        eigh(planted([1, 2, 3])[0])


@in_limbs
def test_the_precision_is_raised_when_a_try_falls_short(monkeypatch):
    tries = []

    def lossy(matrix, width, bits, negligible):
        tries.append(bits)
        values, vectors = diagonalise(matrix, width, bits, negligible)
        vectors[-3:] = 0
        return values, vectors

    monkeypatch.setattr(spectrum, "diagonalise", lossy)
    check_planted([1, 2, 3])
    assert len(tries) == 2


@in_limbs
def test_blas_runs_on_one_thread_and_is_then_restored(monkeypatch):
    def threads():
        return {pool.get_num_threads() for pool in spectrum._thread_pools()}

    def solver(*arguments):
        assert threads() <= {1}
        return diagonalise(*arguments)

    monkeypatch.setattr(spectrum, "diagonalise", solver)
    with threadpool_limits(2):
        before = threads()
        check_planted([1, 2, 3])
        assert threads() == before


def shifted(values, vectors):
    return [value + 1e-30 for value in values], vectors


def skewed(values, vectors):
    return values, vectors + arb_mat.hilbert(3, 3) * 1e-30


def stretched(values, vectors):
    return values, vectors + vectors * 1e-30


def sabotage_rotations(monkeypatch, fault):
    monkeypatch.setattr(spectrum, "rotate_to_diagonal", lambda *a: fault(*rotate_to_diagonal(*a)))


@by_rotations
@pytest.mark.parametrize("fault", [shifted, skewed, stretched])
def test_the_certificate_does_not_trust_the_rotations(monkeypatch, fault):
    sabotage_rotations(monkeypatch, fault)
    monkeypatch.setattr(spectrum, "MIN_BITS", 130)
    result = check_planted([-3, 1, 2], digits=20)
    assert result.radius > 1e-31
    assert result.projector(range(3)).contains(diagonal([1, 1, 1]))
    with pytest.raises(ArithmeticError, match="could not certify 50 digits"):
        eigh(planted([-3, 1, 2])[0])


@by_rotations
@pytest.mark.parametrize(
    "fault",
    [
        lambda values, vectors: ([values[0], arb.nan(), values[2]], vectors),
        lambda values, vectors: (values, vectors * arb_mat(diagonal([1, 0, 1]))),
        lambda values, vectors: (values, vectors * arb.nan()),
        lambda values, vectors: (
            [values[0], values[0], values[2]],
            vectors * arb_mat([[1, 1, 0], [0, 0, 0], [0, 0, 1]]),
        ),
    ],
    ids=["no value", "a zero vector", "no vectors", "one eigenpair twice"],
)
def test_nonsense_from_the_rotations_is_caught(monkeypatch, fault):
    sabotage_rotations(monkeypatch, fault)
    with pytest.raises(ArithmeticError):
        eigh(planted([1, 2, 3])[0])


@by_rotations
def test_the_rotations_cannot_change_the_matrix(monkeypatch):
    def solver(matrix, negligible):
        matrix[0, 1] = matrix[1, 0] = 0
        return rotate_to_diagonal(matrix, negligible)

    monkeypatch.setattr(spectrum, "rotate_to_diagonal", solver)
    with pytest.raises(ArithmeticError):
        eigh(arb_mat([[9, 1], [1, 2]]))


@by_rotations
def test_the_bits_cut_from_a_tiny_matrix_are_counted(monkeypatch):
    monkeypatch.setattr(spectrum, "certify_in_balls", lambda *a: (arb(0), arb(0)))
    assert_encloses(eigh(arb_mat([[arb.pi()]])), [arb.pi().mid()])
