"""The theory's matrices, entry by entry from their definitions, at the working precision."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import product

from flint import arb, arb_mat, ctx, fmpq

from verify.oracle.spectrum import eigh, widened

GUARD_DIGITS = 30  # centring a wide kernel cancels about 2·log10(σ) digits

Number = int | Fraction | arb
Point = tuple[int, ...]


@contextmanager
def working_precision(digits: int) -> Iterator[None]:
    """Set flint's precision so that matrices built inside are fit for `eigh(matrix, digits)`."""
    with ctx.workprec(math.ceil((digits + GUARD_DIGITS) * math.log2(10))):
        yield


def ball(number: Number) -> arb:
    """A ball that holds the number."""
    if isinstance(number, Fraction):
        return arb(fmpq(number.numerator, number.denominator))
    return arb(number)


def lattice_points(L: int, D: int) -> list[Point]:
    """The index tuples of a lattice with L points on each of D axes, in row-major order."""
    _require_positive(L=L, D=D)
    return list(product(range(L), repeat=D))


def torus(L: int, D: int, kernel: Callable[[Point], Number]) -> arb_mat:
    """H_ij = kernel(i − j mod L). The kernel is called once for each difference."""
    points = lattice_points(L, D)
    values = {difference: ball(kernel(difference)) for difference in points}
    # The differences from one point to all, in row-major order, are a product over the axes.
    axis = [[(i - j) % L for j in range(L)] for i in range(L)]
    return arb_mat([[values[d] for d in product(*(axis[i] for i in point))] for point in points])


def periodised_exponential(L: int, sigma: Number) -> arb_mat:
    """H_ij = Σ_p exp(−|x_i − x_j + 2p|/σ) over all integers p, on a ring with spacing 2/L."""
    width = _width(sigma)
    images = _images(width)

    def kernel(difference: Point) -> arb:
        # The nearest image on either side; the others lie whole periods further out.
        ahead, behind = (
            ball(Fraction(2 * difference[0], L)),
            ball(2 - Fraction(2 * difference[0], L)),
        )
        return ((-ahead / width).exp() + (-behind / width).exp()) * images

    return torus(L, 1, kernel)


def open_exponential(L: int, sigma: Number) -> arb_mat:
    """H_ij = exp(−|x_i − x_j|/σ) on a line with spacing 2/L."""
    _require_positive(L=L)
    width = _width(sigma)
    values = [(-ball(Fraction(2 * steps, L)) / width).exp() for steps in range(L)]
    return arb_mat([values[i:0:-1] + values[: L - i] for i in range(L)])


def centred(H: arb_mat) -> arb_mat:
    """PHP, where P = I − J/n removes the mean."""
    n = H.nrows()
    ones = arb_mat(n, 1, [1] * n)
    HP = H - (H * ones / n) * ones.transpose()
    return HP - ones * (ones.transpose() * HP / n)


def attribute_pmi(seasonal: Sequence[Number], strengths: Sequence[Number]) -> arb_mat:
    """log((1 + K̃(i − j))·Π_r (1 + s_r a_r b_r)) between the words (i, a) and (j, b).

    `seasonal` lists K̃ at the separations 0..N−1. Rows run through the seasons, and within
    a season through product((1, -1), repeat=d).
    """
    N = len(seasonal)
    _require_positive(N=N)
    words = list(product(range(N), product((1, -1), repeat=len(strengths))))

    @cache
    def entry(separation: int, agreements: Point) -> arb:
        factors = [1 + ball(seasonal[separation])]
        factors += [1 + ball(s) * ab for s, ab in zip(strengths, agreements, strict=True)]
        if not all(factor > 0 for factor in factors):
            raise ValueError("the PMI needs every seasonal value above -1 and every |s| below 1")
        return math.prod(factors, start=arb(1)).log()

    @cache
    def agreements(a: Point, b: Point) -> Point:
        return tuple(x * y for x, y in zip(a, b, strict=True))

    return arb_mat([[entry((i - j) % N, agreements(a, b)) for j, b in words] for i, a in words])


def tree(b: int, h: int, levels: Sequence[Number]) -> arb_mat:
    """H_ij = levels[l], where the leaves i and j of a b-ary tree of height h meet l levels up."""
    _require_positive(b=b)
    if h < 0 or len(levels) != h + 1:
        raise ValueError(f"a tree of height {h} needs {h + 1} levels, not {len(levels)}")
    values = [ball(level) for level in levels]

    def entry(i: int, j: int) -> arb:
        level = 0
        while i != j:
            i, j, level = i // b, j // b, level + 1
        return values[level]

    return arb_mat([[entry(i, j) for j in range(b**h)] for i in range(b**h)])


def modulus(matrix: arb_mat, d: int, digits: int = 50) -> arb_mat:
    """Balls that hold |M|_d = Σ |λ|·vvᵀ over the d eigenvalues largest in modulus.

    Raises ArithmeticError unless |λ_d| > |λ_(d+1)| is certain, or d is 0 or the size.
    """
    n = matrix.nrows()
    if not 0 <= d <= n:
        raise ValueError(f"d must be from 0 to {n}, not {d}")
    spectrum = eigh(matrix, digits)
    with working_precision(digits):
        sizes = [abs(value) for value in spectrum.values]
        order = sorted(range(n), key=lambda i: sizes[i].mid(), reverse=True)
        # A Lipschitz constant, on the spectrum, of the function applied to the eigenvalues.
        slope = arb(1)
        if 0 < d < n:
            kept = min(sizes[i].lower() for i in order[:d])
            dropped = max(sizes[i].upper() for i in order[d:])
            if not kept > dropped:
                raise ArithmeticError(f"no certified gap in the eigenvalues' moduli at d = {d}")
            slope = kept / (kept - dropped)
        weights = arb_mat(n, n)
        for i in order[:d]:
            weights[i, i] = abs(spectrum.values[i].mid())
        norm = max(size.upper() for size in sizes)
        error = slope * arb(n).sqrt() * spectrum.radius + 3 * spectrum.defect * norm
        return widened(spectrum.vectors * weights * spectrum.vectors.transpose(), error.upper())


def _images(width: arb) -> arb:
    """Σ exp(−2p/σ) over p ≥ 0. Each step doubles the number of terms summed."""
    total, count = arb(1), 1
    while True:
        # The next `count` terms are the first `count`, each times at most this.
        ratio = (-2 * count / width.upper()).exp()
        if ratio < arb((1, -ctx.prec)):
            return total + arb(0, 2 * ratio * total)  # tail ≤ total·ratio/(1 − ratio)
        total += (-2 * count / width).exp() * total
        count *= 2


def _width(sigma: Number) -> arb:
    width = ball(sigma)
    if not (width.is_finite() and width.lower() > 0):
        raise ValueError(f"sigma must be positive and finite, not {sigma}")
    return width


def _require_positive(**sizes: int) -> None:
    for name, size in sizes.items():
        if size < 1:
            raise ValueError(f"{name} must be at least 1, not {size}")
