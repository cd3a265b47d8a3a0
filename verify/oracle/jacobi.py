"""Jacobi's method in Arb, for a matrix so small that NumPy's overhead would be the whole cost.

Untrusted: `certificate` checks the answer.
"""

from itertools import combinations

from flint import arb, arb_mat

from verify.oracle.conversion import diagonal_matrix

MAX_SWEEPS = 30  # each sweep about doubles the digits


def rotate_to_diagonal(matrix: arb_mat, negligible: arb) -> tuple[list[arb], arb_mat]:
    """Eigenvalues and eigenvectors, at the current precision. Negligible entries are left."""
    rows = matrix.nrows()
    vectors = identity = diagonal_matrix([1] * rows)
    for _ in range(MAX_SWEEPS):
        before = vectors
        for i, j in combinations(range(rows), 2):
            if abs(coupling := matrix[i, j]) > negligible:
                half_gap = ((matrix[j, j] - matrix[i, i]) / 2).mid()
                root = (half_gap * half_gap + coupling * coupling).sqrt()
                tangent = coupling / (half_gap - root if half_gap < 0 else half_gap + root)
                cosine = (1 + tangent * tangent).rsqrt()
                rotation, sine = arb_mat(identity), tangent * cosine
                rotation[i, i] = rotation[j, j] = cosine
                rotation[i, j], rotation[j, i] = sine, -sine
                matrix = (rotation.transpose() * matrix * rotation).mid()
                vectors = vectors * rotation
        if vectors is before:
            break
    return [matrix[i, i] for i in range(rows)], vectors
