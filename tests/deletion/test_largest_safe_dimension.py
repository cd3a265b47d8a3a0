import numpy as np
import pytest
from flint import arb_mat
from threadpoolctl import threadpool_limits

from theory.beyond import robustness
from theory.deletion import SafeDeletion, largest_safe_dimension
from theory.errors import InputError
from theory.numerics.values import evaluator
from theory.predict import deletion
from verify.oracle.deletion import block, frobenius, spectral, top_modes, without_block
from verify.oracle.matrices import working_precision


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def circulant(column):
    steps = np.arange(len(column))
    return column[np.abs(np.subtract.outer(steps, steps))]


def exponential(N, sigma):
    """The periodised kernel at each separation, up to a factor."""
    return np.cosh((2 * np.arange(N) / N - 1) / sigma)


def spiked(seed):
    rng = np.random.default_rng(seed)
    N, m = rng.integers(4, 12), rng.integers(1, 4)
    noise = rng.normal(size=(N, N))
    M, rows = noise + noise.T, rng.permutation(N)[:m].tolist()
    M[np.ix_(rows, rows)] *= 10 ** rng.uniform(-3, -1)
    return M, rows


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_the_oracle(seed):
    M, rows = spiked(seed)
    safe, bounds = largest_safe_dimension(M, rows), {}
    with working_precision(40):
        exact = arb_mat(M.tolist())
        B = block(exact, rows)
        for d in range(1, len(M)):
            top = top_modes(exact, d, 40)
            numbers = {"a": top.least_kept, "c": top.most_dropped, "b": spectral(B, 40)}
            numbers |= {"beta": frobenius(B), "eta_0": spectral(block(top.projector, rows), 40)}
            numbers = {name: x.mid().fmpq() for name, x in numbers.items()}
            if evaluator(robustness.g > 0)(**numbers):
                bounds[d] = evaluator(robustness.sharp_bound)(**numbers)
        assert safe.dimensions == tuple(bounds) != ()
        assert safe.dimension == max(bounds)
        assert bounds[safe.dimension] < safe.bound < bounds[safe.dimension] * (1 + 1e-6)
        before, after = (
            top_modes(X, safe.dimension, 40) for X in (exact, without_block(exact, rows))
        )
        assert frobenius(block(after.gram - before.gram, rows)) < safe.bound
        sines = frobenius(before.projector - after.projector * before.projector)
        assert sines < safe.subspace_bound
        assert safe.gram_norm == pytest.approx(float(frobenius(block(before.gram, rows))))


def test_no_dimension_splits_a_pair():
    M = circulant(exponential(600, 0.5))
    safe = largest_safe_dimension(M, range(0, 600, 50))
    assert safe.dimensions == (1, 3, 5)


def test_rounding_opens_no_gap_in_a_repeated_eigenvalue():
    """The block is zero, so only the allowance for rounding keeps these from looking safe."""
    M = np.ones((40, 40)) - np.eye(40)
    assert len(set(np.abs(np.linalg.eigvalsh(M)))) > 2
    assert largest_safe_dimension(M, [7]).dimensions == (1,)


def test_the_gap_must_exceed_twice_the_block():
    assert largest_safe_dimension(np.diag([3.0, 1.0]), [1]) == SafeDeletion(0, ())
    assert largest_safe_dimension(np.diag([3.000001, 1.0]), [1]).dimension == 1


def test_a_wrong_eigensolver_certifies_nothing(monkeypatch):
    M, eigh = np.diag([2.9, 1.0]), np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda X: (eigh(X)[0] * [1, 1.1][: len(X)], eigh(X)[1]))
    assert largest_safe_dimension(M, [1]).dimension == 0


def test_a_tolerance_lowers_the_dimension():
    M, months = circulant(exponential(600, 0.5)), range(0, 600, 50)
    free = largest_safe_dimension(M, months)
    assert largest_safe_dimension(M, months, tolerance=free.bound) == free
    lower = largest_safe_dimension(M, months, tolerance=free.bound * 0.99)
    assert 0 < lower.dimension < free.dimension
    assert lower.bound < free.bound * 0.99
    assert largest_safe_dimension(M, months, tolerance=0) == SafeDeletion(0, ())


@pytest.mark.parametrize("scale", [1e-300, 1e300, -1])
def test_the_scale_does_not_matter(scale):
    M, rows = spiked(0)
    plain, scaled = largest_safe_dimension(M, rows), largest_safe_dimension(M * scale, rows)
    assert scaled.dimensions == plain.dimensions
    assert scaled.bound / abs(scale) == pytest.approx(plain.bound)
    assert scaled.subspace_bound == pytest.approx(plain.subspace_bound)


def test_arrays_as_users_have_them():
    M = np.array([[1, 2, 0], [2, 30, 1], [0, 1, -9]])
    expected, original = largest_safe_dimension(M, [0]), M.astype(float)
    assert expected.dimensions == (1, 2)
    rounded = original.copy()
    rounded[0, 1] = np.nextafter(2, 3)
    for same in (M.tolist(), M.astype(np.float32), np.asfortranarray(M), rounded, original):
        for rows in ((0,), {0}, np.array([0]), iter([0])):
            assert largest_safe_dimension(same, rows) == expected
    assert (original == M).all()
    assert largest_safe_dimension(np.zeros((3, 3)), [0]).dimension == 0


@pytest.mark.parametrize(
    ("matrix", "rows", "tolerance", "message"),
    [
        ([[1, 2], [3]], [0], None, "differ in length"),
        ([["a", "b"], ["c", "d"]], [0], None, "real numbers"),
        (np.eye(2) * 1j, [0], None, "real numbers"),
        (np.ones((2, 3)), [0], None, r"square.*\(2, 3\)"),
        (np.ones(4), [0], None, "square"),
        ([[1.0]], [0], None, "from 2 to"),
        (np.broadcast_to(0.0, [deletion.MAX_ROWS + 1] * 2), [0], None, "from 2 to 30,000"),
        ([[1, 0], [np.nan, 1]], [0], None, "nan in row 1, column 0"),
        ([[1, 2], [3, 1]], [0], None, r"not symmetric.*2 at \(0, 1\), but 3"),
        (np.eye(2), [], None, "one or more"),
        (np.eye(2), 1, None, "one or more"),
        (np.eye(2), [2], None, "no row 2"),
        (np.eye(2), [-1], None, "no row -1"),
        (np.eye(2), [0, 0], None, "twice"),
        (np.eye(2), ["May"], None, "by its number"),
        (np.eye(2), np.array([True, False]), None, "by its number"),
        (np.eye(2), [0], -1, "tolerance"),
        (np.eye(2), [0], np.nan, "tolerance"),
        (np.eye(2), [0], "1", "tolerance"),
    ],
)
def test_bad_input_is_named(matrix, rows, tolerance, message):
    with pytest.raises(InputError, match=message):
        largest_safe_dimension(matrix, rows, tolerance=tolerance)


def by_fourier(N, sigma):
    """The largest d with g > 0, from the circulant's spectrum."""
    column, months = exponential(N, sigma), np.arange(12) * N // 12
    b = np.linalg.norm(column[np.abs(np.subtract.outer(months, months))], 2)
    moduli = np.sort(np.abs(np.fft.fft(column)))[::-1]
    return int(np.flatnonzero(-np.diff(moduli) > 2 * b).max()) + 1


def test_the_circulant_spectrum_gives_the_same_dimension():
    found = largest_safe_dimension(circulant(exponential(1000, 0.2)), np.arange(12) * 1000 // 12)
    assert found.dimension == by_fourier(1000, 0.2)


def test_the_dimensions_at_the_papers_vocabulary():
    assert [by_fourier(25_000, sigma) for sigma in (0.2, 0.5, 0.75, 1)] == [33, 17, 13, 11]
