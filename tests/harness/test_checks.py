from fractions import Fraction

import pytest
from flint import arb, arb_mat

from verify.checks import Check, Mismatch, TooWide
from verify.oracle.matrices import working_precision

TINY = Fraction(1, 10**45)


@pytest.fixture
def check():
    with working_precision(60):
        yield Check(50, 50, {})


def test_equal_needs_overlap_and_narrow_balls(check):
    check.equal(arb.pi(), 4 * arb(1).atan(), "pi")
    with pytest.raises(Mismatch):
        check.equal(1 + TINY, 1, "near")
    for vague in (arb(1, 1e-40), arb("nan"), arb(1, float("inf"))):
        for pair in ((vague, 1), (1, vague)):
            with pytest.raises(TooWide):
                check.equal(*pair, "vague")
            with pytest.raises(TooWide):
                check.at_most(*pair, "vague")
    with pytest.raises(TypeError):
        check.equal(0.5, Fraction(1, 2), "a float")


def test_at_most_allows_equality_only(check):
    check.at_most(arb(2).sqrt() ** 2, 2, "equal")
    with pytest.raises(Mismatch):
        check.at_most(1 + TINY, 1, "larger")


def test_any_basis_of_an_eigenspace_passes_and_nothing_else(check):
    spectrum = check.eigh(arb_mat([[2, 0, 0], [0, 2, 0], [0, 0, -9]]))
    turned = [(arb(2), [Fraction(3, 5), Fraction(4, 5), 0]), (arb(-9), [0, 0, -1])]
    check.eigenvectors(turned, spectrum)
    check.coordinates([(arb(-9), [0, 0, 3])], spectrum)
    for wrong in (
        [(arb(2), [1, 0, TINY])],
        [(arb(-9), [1, 0, 0])],
        turned[:1] * 2,
        [(arb(3), [1, 0, 0])],
    ):
        with pytest.raises(Mismatch):
            check.eigenvectors(wrong, spectrum)
    with pytest.raises(Mismatch):
        check.coordinates([(arb(-9), [0, 0, 1])], spectrum)
    for values in ([2, -9], [2, -9, -9]):
        with pytest.raises(Mismatch):
            check.eigenvalues(values, spectrum)


def test_one_entry_is_enough_to_fail_a_matrix(check):
    ones = arb_mat(3, 4, [1] * 12)
    check.matrices(ones * arb.pi(), ones * arb.pi(), "equal", 1)
    assert (check.count, check.agreed) == (1, 50)
    check.matrices(ones * arb(1, 4e-51), ones, "each narrow enough, though not their sum", 1)
    wrong = [(1 + arb(10) ** -70, Mismatch), (arb(1, 1e-50), TooWide), (arb("nan"), TooWide)]
    for entry, error in wrong:
        other = arb_mat(ones)
        other[2, 1] = entry
        with pytest.raises(error, match=r"entry \(2, 1\)"):
            check.matrices(other, ones, "spoilt", 1)


def test_vectors_must_fit_every_spectrum_given(check):
    modes, fitting = [(arb(2), [1, 0])], check.eigh(arb_mat([[2, 0], [0, 1]]))
    check.eigenvectors(modes, fitting, check.eigh(arb_mat([[2, 0], [0, 5]])))
    with pytest.raises(Mismatch):
        check.eigenvectors(modes, fitting, check.eigh(arb_mat([[1, 0], [0, 2]])))
