from flint import arb_mat, fmpq_mat

from verify.oracle.deletion import top_modes
from verify.oracle.flow import reflections
from verify.oracle.matrices import working_precision


def test_top_modes_of_either_sign_hold_the_exact_matrices():
    turn = reflections(5, [[1, 2, -3], [4, 1]])

    def with_eigenvalues(*values):
        entries = [value * (i == j) for i, value in enumerate(values) for j in range(5)]
        return turn * fmpq_mat(5, 5, entries) * turn.transpose()

    with working_precision(30):
        top = top_modes(arb_mat(with_eigenvalues(900, -700, -700, 2, -1)), 3, 30)
    with working_precision(100):
        for found, kept in ((top.gram, (900, 700, 700)), (top.projector, (1, 1, 1))):
            assert found.contains(arb_mat(with_eigenvalues(*kept, 0, 0)))
            assert all(entry.rad() < 1e-25 for entry in found.entries())
