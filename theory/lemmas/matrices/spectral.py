"""Functions of symmetric matrices, through their eigenvalues."""

from theory import Claim, Diagonal, Matrix, Same, condition
from theory.matrices import Descending, orthogonal


def Diagonalised(A: Matrix, V: Matrix, values: Diagonal, in_order: bool = True) -> Claim:
    """A = VΛVᵀ with V orthogonal, and by default with the largest modulus first."""
    order = [Descending(values, A.rows)] * in_order
    says = rf"${A.tex} = {V.tex} {values.tex} {V.T.tex}$ is a diagonalisation"
    value = [Same(A, V @ (values @ V.T)), *orthogonal(V), *order]
    return condition("diagonalised", value=value, says=says + " by falling modulus" * in_order)
