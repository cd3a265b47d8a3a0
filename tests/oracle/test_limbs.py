"""The long arithmetic, its conversions and the certificate, against Python's fractions."""

from fractions import Fraction

import numpy as np
import pytest
from flint import arb, arb_mat, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.oracle import limbs
from verify.oracle.certificate import certify
from verify.oracle.conversion import from_balls, to_balls
from verify.oracle.limbs import (
    carried,
    identity,
    largest_digit,
    layout,
    magnitude,
    product,
    residuals,
    scaled,
    widest,
)
from verify.oracle.spectrum import MAX_ROWS

WIDTH = 22
BASE, HALF, LARGEST = 2**WIDTH, 2 ** (WIDTH - 1), largest_digit(WIDTH)
DIGITS = st.sampled_from([-LARGEST, LARGEST, -HALF, -1, 0, 1]) | st.integers(-HALF, HALF)
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


@pytest.fixture(params=[0, 100], ids=["place by place", "all at once"])
def both_products(request, monkeypatch):
    monkeypatch.setattr(limbs, "FEW_ROWS", request.param)


def whole(digits):
    assert (digits == np.rint(digits)).all()
    return digits.astype(np.int64).astype(object)


def exact(digits, width=WIDTH):
    return sum(limb * Fraction(1, 2 ** (width * i)) for i, limb in enumerate(whole(digits), 1))


def ball(fraction):
    return arb((fraction.numerator, 1 - fraction.denominator.bit_length()))


def place_by_place(left, right, places):
    sums = np.zeros((len(places), left.shape[2], right.shape[2]), object)
    for i, one in enumerate(whole(left)):
        for j, other in enumerate(whole(right)):
            if i + j in places:
                sums[i + j - places.start] += one.T @ other
    return sums


@st.composite
def stacks(draw, rows=3, columns=3, digits=DIGITS):
    size = draw(st.integers(1, 5)) * rows * columns
    entries = draw(st.lists(digits, min_size=size, max_size=size))
    return np.array(entries, float).reshape(-1, rows, columns)


@seeded
@given(stacks(), stacks(3, 2))
def test_products_are_exact(a, narrow):
    assert (exact(product(a, narrow, range(10))) == BASE * exact(a).T @ exact(narrow)).all()
    assert (exact(product(a, a, range(10))) == BASE * exact(a).T @ exact(a)).all()


@pytest.mark.parametrize("known", [1, 3, 5])
@pytest.mark.parametrize("places", [range(5), range(2), range(2, 4), range(4, 5)])
def test_residuals_are_exact_in_every_place(both_products, known, places):
    generator = np.random.default_rng(known)
    half = generator.integers(-HALF // 2, HALF // 2, (5, 5, 5)).astype(float)
    matrix, unknowns = half + half.mT, generator.integers(-HALF, HALF, (known, 2, 5, 5)) * 1.0
    vectors, blocks = unknowns[:, 0], unknowns[:, 1]
    blocks[:, :2, 2:] = blocks[:, 2:, :2] = 0
    sums = whole(residuals(matrix, unknowns, [slice(0, 2), slice(2, 5)], places, WIDTH))
    images = place_by_place(matrix, vectors, places) - place_by_place(vectors.mT, blocks, places)
    one = identity(5, WIDTH, 1)
    gram = place_by_place(vectors, vectors, places) - place_by_place(one, one, places)
    assert (sums[:, 0] == images).all() and (sums[:, 1] == gram).all()


@seeded
@given(stacks(digits=DIGITS | st.integers(-(2**52), 2**52)))
def test_carrying_keeps_the_value(a):
    result = carried(a, WIDTH)
    assert (exact(result) == exact(a)).all()
    assert (abs(result[1:]) <= HALF).all()


@seeded
@given(stacks(1, 2))
def test_magnitude_bounds_every_entry(a):
    mantissa, exponent = magnitude(a, WIDTH)
    assert abs(exact(a)).max() < mantissa * Fraction(2) ** exponent


@seeded
@given(stacks(), st.integers(-150, 3 * WIDTH))
def test_scaling_is_close(a, power):
    a = np.concatenate([np.zeros((3, 3, 3)), a])
    error = exact(scaled(a, power, WIDTH)) - exact(a) * Fraction(2) ** power
    assert abs(error).max() < Fraction(BASE) ** -len(a)


@seeded
@given(stacks(2, 3), st.sampled_from([1, 11, 40]))
def test_balls_are_exact(a, copies):
    a = np.concatenate([a] * copies)
    a[0] *= 2
    for found, expected in zip(to_balls(a, WIDTH).entries(), exact(a).flat, strict=True):
        assert found.is_exact() and found == ball(expected)


@pytest.mark.parametrize("width", range(16, 26))
@pytest.mark.parametrize("depth", [2, 3, 8])
def test_reading_balls_counts_what_it_rounds(width, depth):
    unit = Fraction(1, 2 ** (width * depth))
    sizes = [Fraction(31, 64), 0, *(2**k * unit / 4 for k in range(width * depth + 1))]
    for size in sizes:
        entries = np.array([[size, -size], [size - unit, unit / 4 - size]])
        matrix = arb_mat(2, 2, [ball(32 * Fraction(x)) for x in entries.flat])
        digits, error = from_balls(matrix, 5, width, depth)
        assert abs(digits).max() <= 2 ** (width - 1)
        moved = abs(exact(digits, width) - entries).sum(axis=1).max()
        assert ball(32 * moved) <= error < ball(32 * 5 * unit)


@pytest.mark.parametrize("rows", [1, 2, 20, 169, 700, MAX_ROWS])
@pytest.mark.parametrize("bits", [60, 212, 15100])
def test_no_layout_lets_a_sum_round(rows, bits):
    width, depth = layout(rows, bits)
    assert (rows + 1) * (depth + 2) * largest_digit(width) ** 2 < 0.98 * 2**53
    assert depth >= 2 and 16 <= width <= 25


@pytest.mark.parametrize("inner", [329, 1321, MAX_ROWS])
def test_blas_is_exact_on_the_largest_digits(inner):
    limit = largest_digit(widest(inner, 4))
    tall = np.random.default_rng(inner).choice([limit, limit - 1], (4, inner, 5)) * 1.0
    tall[0] *= 2
    expected = place_by_place(tall, tall, range(4))
    assert (whole(product(tall, tall.copy(), range(4))) == expected).all()
    assert (whole(product(tall, tall, range(4))) == expected).all()


@pytest.mark.parametrize("rows", [1, 3, 18])
@pytest.mark.parametrize("seed", range(4))
def test_the_certificate_bounds_the_exact_residuals(both_products, rows, seed):
    generator = np.random.default_rng(seed)
    matrix, vectors = np.zeros((3, rows, rows)), identity(rows, WIDTH, 3)
    vectors[1] = np.triu(np.full((rows, rows), LARGEST), 1) - np.tril(np.full(rows, LARGEST), -1)
    vectors[2] = generator.integers(-HALF, HALF, (rows, rows)) * (seed % 2)
    matrix[2] = HALF - 1
    values = generator.integers(-HALF, HALF, (3, rows)) * [[0], [0], [seed // 2]] * 1.0
    with ctx.workprec(64):
        radius, defect = certify(matrix, values, vectors, WIDTH)
    c, x = exact(matrix), exact(vectors)
    assert ball(rows * abs(c @ x - x * exact(values)).max()) < radius
    assert ball(rows * abs(x.T @ x - np.eye(rows, dtype=int)).max()) < defect


def test_an_error_that_is_all_in_the_cut_off_places_is_counted(both_products):
    # X is the identity plus a skew matrix, whose square is the whole defect.
    rows = 18
    matrix, values = np.zeros((2, rows, rows)), np.zeros((2, rows))
    vectors = identity(rows, WIDTH, 2)
    vectors[1] = np.triu(np.full((rows, rows), HALF), 1) - np.tril(np.full(rows, HALF), -1)
    unknowns = np.stack([vectors, matrix], axis=1)
    assert not residuals(matrix, unknowns, [slice(None)], range(2), WIDTH).any()
    with ctx.workprec(64):
        defect = certify(matrix, values, vectors, WIDTH)[1]
    x = exact(vectors)
    assert ball(rows * abs(x.T @ x - np.eye(rows, dtype=int)).max()) < defect


@pytest.mark.parametrize(
    ("part", "index", "digit"),
    [
        (0, (1, 0, 1), 1),
        (1, (0, 0), LARGEST + 1),
        (1, (2, 1), 0.5),
        (1, (2, 1), np.nan),
        (2, (0, 0, 1), 2 * LARGEST + 1),
        (2, (0, 0, 1), 0.25),
        (2, (1, 0, 1), -LARGEST - 1),
        (2, (2, 1, 1), np.inf),
    ],
)
def test_the_certificate_refuses_digits_that_could_round(part, index, digit):
    parts = [np.zeros((3, 2, 2)), np.zeros((3, 2)), identity(2, WIDTH, 3)]
    certify(*parts, WIDTH)
    parts[part][index] = digit
    with pytest.raises(ArithmeticError, match="cannot be checked exactly"):
        certify(*parts, WIDTH)


def test_the_certificate_refuses_a_wide_base_or_a_wrong_shape():
    matrix, values = np.zeros((3, 2, 2)), np.zeros((3, 2))
    width = widest(2, 3) + 1
    with pytest.raises(ArithmeticError, match="cannot be checked exactly"):
        certify(matrix, values, identity(2, width, 3), width)
    with pytest.raises(ArithmeticError, match="wrong shape"):
        certify(matrix, values[:1], identity(2, WIDTH, 3), WIDTH)
