"""What deleting a block does to a symmetric matrix's top modes, from two diagonalisations."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import arb, arb_mat

from verify.oracle.spectrum import eigh, widened


def block(matrix: arb_mat, rows: Sequence[int]) -> arb_mat:
    return arb_mat([[matrix[i, j] for j in rows] for i in rows])


def without_block(matrix: arb_mat, rows: Sequence[int]) -> arb_mat:
    deleted = arb_mat(matrix)
    for i in rows:
        for j in rows:
            deleted[i, j] = 0
    return deleted


def frobenius(matrix: arb_mat) -> arb:
    return sum((x * x for x in matrix.entries()), arb(0)).nonnegative_part().sqrt()


def spectral(matrix: arb_mat, digits: int) -> arb:
    """The norm of a symmetric matrix whose entries are of order 1 or less."""
    return eigh(matrix, digits, scale=1).norm


@dataclass(frozen=True)
class TopModes:
    least_kept: arb  # modulus
    most_dropped: arb
    projector: arb_mat
    gram: arb_mat  # |M|_d


def top_modes(matrix: arb_mat, d: int, digits: int) -> TopModes:
    """The d modes largest in modulus. Raises ArithmeticError unless the gap at d is certain."""
    spectrum, n = eigh(matrix, digits), matrix.nrows()
    order = sorted(range(n), key=lambda i: abs(spectrum.values[i]).mid(), reverse=True)
    least, most = (abs(spectrum.values[order[i]]) for i in (d - 1, d))
    if not least > most:
        raise ArithmeticError(f"no certified gap in the eigenvalues' moduli at d = {d}")
    count = sum(spectrum.values[i] < 0 for i in order[:d])
    projector, gram = arb_mat(n, n), arb_mat(n, n)
    for sign, ends in ((-1, range(count)), (1, range(n - d + count, n))):
        if ends:
            projector += spectrum.projector(ends)
            # M times the projector, through its few columns. Its error grows by at most ‖M‖₂.
            columns, error = spectrum.basis(ends), spectrum.norm * spectrum.subspace_error(ends)
            gram += widened(matrix * columns * sign * columns.transpose(), error.upper())
    return TopModes(least, most, projector, gram)


def modulus(matrix: arb_mat, digits: int) -> arb_mat:
    """|M|. Raises ArithmeticError unless the sign of every eigenvalue is certain."""
    spectrum, n = eigh(matrix, digits), matrix.nrows()
    if any(value.contains(0) for value in spectrum.values):
        raise ArithmeticError("an eigenvalue may be zero")
    count = sum(value < 0 for value in spectrum.values)
    negative, positive = (
        spectrum.projector(ends) if ends else arb_mat(n, n)
        for ends in (range(count), range(count, n))
    )
    return matrix * (positive - negative)
