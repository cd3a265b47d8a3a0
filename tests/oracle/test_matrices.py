"""The matrices and the probe against direct evaluation in mpmath and small exact cases."""

from fractions import Fraction
from itertools import product

import mpmath
import pytest
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from verify.oracle import eigh, matrices
from verify.oracle.probe import least_squares_error


@pytest.fixture(autouse=True)
def fifty_digits():
    with matrices.working_precision(50), mpmath.workdps(150):
        yield


def real(fraction):
    return mpmath.mpf(fraction.numerator) / fraction.denominator


def assert_holds(matrix, entry, relative=1e-70):
    for i, j in product(range(matrix.nrows()), repeat=2):
        assert matrix[i, j].contains(arb(entry(i, j)))
        assert matrix[i, j].rad() <= relative * abs(matrix[i, j].mid())


def assert_encloses(matrix, expected):
    assert matrix.contains(expected)
    assert all(entry.rad() < 1e-50 for entry in matrix.entries())


def test_working_precision_is_restored():
    before = ctx.prec
    with pytest.raises(KeyError), matrices.working_precision(200):
        assert ctx.dps > 200
        raise KeyError
    assert ctx.prec == before


def test_torus_is_in_row_major_order():
    points = matrices.lattice_points(3, 2)
    assert points[:4] == [(0, 0), (0, 1), (0, 2), (1, 0)]
    expected = [[10 * ((a - c) % 3) + (b - d) % 3 for c, d in points] for a, b in points]
    assert matrices.torus(3, 2, lambda step: 10 * step[0] + step[1]) == arb_mat(expected)


@pytest.mark.parametrize("L", [1, 2, 5, 12])
@pytest.mark.parametrize("sigma", ["1e-4", "0.01", "1/3", "100", "1e12"])
def test_exponential_kernels(L, sigma):
    sigma = Fraction(sigma)
    q = mpmath.exp(-2 / (real(sigma) * L))
    ring = matrices.periodised_exponential(L, sigma)
    assert_holds(ring, lambda i, j: (q ** ((i - j) % L) + q ** (L - (i - j) % L)) / (1 - q**L))
    assert_holds(matrices.open_exponential(L, sigma), lambda i, j: q ** abs(i - j))


def test_a_ball_of_widths_holds_both_ends():
    wide = matrices.periodised_exponential(3, arb(2, 0.125))
    for sigma in Fraction(15, 8), Fraction(17, 8):
        assert wide.contains(matrices.periodised_exponential(3, sigma))


@pytest.mark.parametrize("sigma", [0, -1, arb(0, 1), arb.nan(), arb.pos_inf()])
def test_a_bad_width_is_refused(sigma):
    for build in matrices.periodised_exponential, matrices.open_exponential:
        with pytest.raises(ValueError, match="sigma"):
            build(4, sigma)


def test_centring():
    H = fmpq_mat([[1, 2, 0], [2, 5, -7], [0, -7, 11]])
    P = fmpq_mat([[2, -1, -1], [-1, 2, -1], [-1, -1, 2]]) / 3
    assert_encloses(matrices.centred(arb_mat(H)), P * H * P)
    assert matrices.centred(arb_mat(3, 3, [7] * 9)) == arb_mat(3, 3)


def test_attribute_pmi():
    seasonal = [Fraction(1, 2), Fraction(-1, 5), Fraction(-1, 5)]
    s, t = Fraction(1, 3), Fraction(-7, 10)
    words = [(season, a, b) for season in range(3) for a in (1, -1) for b in (1, -1)]

    def entry(row, column):
        (i, a, b), (j, c, d) = words[row], words[column]
        return mpmath.log(real((1 + seasonal[(i - j) % 3]) * (1 + s * a * c) * (1 + t * b * d)))

    matrix = matrices.attribute_pmi(seasonal, [s, t])
    assert matrix.nrows() == 12
    assert_holds(matrix, entry)


@pytest.mark.parametrize(("seasonal", "strengths"), [([-1], []), ([0], [1]), ([], [0])])
def test_an_undefined_pmi_is_refused(seasonal, strengths):
    with pytest.raises(ValueError):
        matrices.attribute_pmi(seasonal, strengths)


def test_tree():
    expected = [[9, 5, 1, 1], [5, 9, 1, 1], [1, 1, 9, 5], [1, 1, 5, 9]]
    assert matrices.tree(2, 2, [9, 5, 1]) == arb_mat(expected)
    assert matrices.tree(3, 2, [9, 5, 1]).tolist()[4] == [1, 1, 1, 5, 9, 5, 1, 1, 1]
    with pytest.raises(ValueError, match="needs 3 levels"):
        matrices.tree(2, 2, [9, 5])


def rotated(values):
    v = fmpq_mat(5, 1, [1, 2, -3, 4, 7])
    identity = fmpq_mat([[int(i == j) for j in range(5)] for i in range(5)])
    rotation = identity - v * v.transpose() * fmpq(2, 79)
    middle = fmpq_mat([[value * (i == j) for j in range(5)] for i, value in enumerate(values)])
    return rotation * middle * rotation


@pytest.mark.parametrize("d", [0, 1, 3, 4, 5])
def test_modulus(d):
    values = [-5, 3, -3, 1, 0]
    expected = rotated([abs(value) * (i < d) for i, value in enumerate(values)])
    assert_encloses(matrices.modulus(arb_mat(rotated(values)), d), expected)


def test_modulus_across_a_narrow_gap():
    matrix = arb_mat(rotated([1 + fmpq(1, 10**40), 1, 0, 0, 0]))
    assert matrices.modulus(matrix, 1).contains(rotated([1 + fmpq(1, 10**40), 0, 0, 0, 0]))


def test_modulus_needs_a_gap():
    matrix = arb_mat(rotated([-5, 3, -3, 0, 0]))
    for d in 2, 4:
        with pytest.raises(ArithmeticError, match="no certified gap"):
            matrices.modulus(matrix, d)
    with pytest.raises(ValueError, match="from 0 to 5"):
        matrices.modulus(matrix, 6)


def test_probe_against_mpmath():
    features = [[1, 2], [0, 1], [3, -1], [2, 2], [-1, 4]]
    targets = [[1, 0], [2, 5], [-1, 3], [0, 1], [7, -2]]
    X = mpmath.matrix(targets)
    lost = sum(mpmath.qr_solve(mpmath.matrix(features), X[:, j])[1] ** 2 for j in range(2))
    error = least_squares_error(arb_mat(features), arb_mat(targets))
    assert error.contains(arb(lost / mpmath.mnorm(X, "f") ** 2)) and error.rad() < 1e-50


def test_probe_with_no_features_and_with_all():
    result = eigh(matrices.open_exponential(6, 1))
    targets = arb_mat(6, 1, range(6))
    assert abs(least_squares_error(result.basis(range(0)), targets) - 1) < 1e-50
    assert abs(least_squares_error(result.vectors, targets)) < 1e-50


@pytest.mark.parametrize(
    ("features", "targets", "error"),
    [
        ([[1, 2], [2, 4]], [[1], [0]], ArithmeticError),
        ([[1], [2]], [[0], [0]], ValueError),
        ([[1], [arb.nan()]], [[1], [0]], ValueError),
        ([[1], [2]], [[1]], ValueError),
    ],
)
def test_an_ill_posed_probe_is_refused(features, targets, error):
    with pytest.raises(error):
        least_squares_error(arb_mat(features), arb_mat(targets))
