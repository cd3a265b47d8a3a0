"""Both kinds of long matrix against Python's fractions."""

import random
from fractions import Fraction

import numpy as np
import pytest
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.oracle.integers import IntegerMatrix
from verify.oracle.limbs import BASE, HALF, MAX_LIMBS, MAX_ROWS, LimbMatrix

DIGITS = st.one_of(st.sampled_from([-HALF, HALF - 1, -1, 0, 1]), st.integers(-HALF, HALF - 1))
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def exact(matrix):
    if isinstance(matrix, IntegerMatrix):
        return matrix.integers * Fraction(BASE) ** matrix.low
    assert matrix.limbs.min() >= -HALF and matrix.limbs.max() < HALF
    total = sum(limb.astype(object) * BASE**i for i, limb in enumerate(matrix.limbs))
    return total * Fraction(BASE) ** matrix.low


@st.composite
def matrices(draw, rows=3, columns=3):
    size = draw(st.integers(1, 5)) * rows * columns
    digits = draw(st.lists(DIGITS, min_size=size, max_size=size))
    matrix = LimbMatrix(np.array(digits).reshape(-1, rows, columns), draw(st.integers(-6, 2)))
    if draw(st.shared(st.booleans(), key="in limbs")):
        return matrix
    integers = sum(limb.astype(object) * BASE**i for i, limb in enumerate(matrix.limbs))
    return IntegerMatrix(integers, matrix.low)


@seeded
@given(matrices(), matrices(), matrices(3, 2), matrices(1, 3))
def test_operations_are_exact(a, b, narrow, row):
    assert (exact(a + b) == exact(a) + exact(b)).all()
    assert (exact(a - b) == exact(a) - exact(b)).all()
    assert (exact(a * row) == exact(a) * exact(row)).all()
    assert (exact(a.times(narrow)) == exact(a) @ exact(narrow)).all()
    assert (exact(narrow.gram()) == exact(narrow).T @ exact(narrow)).all()
    assert (exact(a.side_by_side([a, narrow])) == np.hstack([exact(a), exact(narrow)])).all()


@seeded
@given(matrices(), matrices(), st.integers(-14, 14))
def test_short_products_are_close(a, b, low):
    tolerance = 8 * Fraction(BASE) ** low
    assert abs(exact(a.times(b, low)) - exact(a) @ exact(b)).max() <= tolerance
    assert abs(exact(a.gram(low)) - exact(a).T @ exact(a)).max() <= tolerance


@seeded
@given(matrices())
def test_magnitude_bounds_every_entry(a):
    assert abs(exact(a)).max() < Fraction(2) ** a.magnitude


@seeded
@given(matrices())
def test_balls_are_exact(a):
    for found, expected in zip(a.to_balls().entries(), exact(a).flat, strict=True):
        assert found.is_exact()
        assert found == arb((expected.numerator, 1 - expected.denominator.bit_length()))


@seeded
@given(matrices(1, 6))
def test_digits_sort_as_the_numbers_do(row):
    assert list(exact(row)[0, row.ascending()]) == sorted(exact(row)[0])


@pytest.mark.parametrize("bits", range(92))
def test_integers_at_the_edge_of_a_limb(bits):
    entries = [2**bits - 1, -(2**bits), 1 - 2**bits, 0]
    matrix = LimbMatrix.from_integers(entries, np.arange(4).reshape(2, 2), 0)
    assert list(exact(matrix).flat) == entries


@pytest.mark.parametrize("inner", [700, MAX_ROWS // 2, MAX_ROWS])
def test_blas_is_exact_on_the_largest_digits(inner):
    generator = random.Random(inner)
    digits = [generator.choice([-HALF, 1 - HALF]) for _ in range(4 * inner * 5)]
    tall = LimbMatrix(np.array(digits).reshape(4, inner, 5), 0)
    wide = LimbMatrix(tall.limbs.transpose(0, 2, 1), 0)
    integers = sum(limb.astype(object) * BASE**i for i, limb in enumerate(tall.limbs))
    assert (exact(wide.times(tall)) == integers.T @ integers).all()
    assert (exact(tall.gram()) == integers.T @ integers).all()


@pytest.mark.parametrize("shape", [(1, MAX_ROWS + 1, 1), (MAX_LIMBS + 1, 1, 1)])
def test_a_product_that_could_round_is_refused(shape):
    with pytest.raises(OverflowError):
        LimbMatrix(np.ones(shape, np.int64), 0).gram()
