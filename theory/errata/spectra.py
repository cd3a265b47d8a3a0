"""Errata in the spectra of the exponential kernel."""

from fractions import Fraction
from itertools import product

from flint import acb, arb, fmpq

from theory.errata.erratum import Witness, ball_sum, erratum, witness
from theory.notation import integers, reals
from theory.numerics.values import evaluator
from theory.paper import corollary_2, proposition_3
from theory.predict.modes import on_line

j, n = integers("j n")
k = reals("k")


@erratum(
    "nyquist-amplitude",
    "missing case",
    title="The Nyquist mode has half the squared amplitude that Corollary 2 gives it.",
    worded=r"In Corollary 2 every mode has the squared amplitude $(2/L)\Lambda$.",
    corrected=r"At $n = L/2$ it is $\Lambda/L$, as Proposition 1 itself says.",
    results=("corollary-2",),
    claims=("C2",),
    consequence="None. It affects the last component of an even ring, such as the 12 months.",
)
def nyquist_amplitude() -> Witness:
    kernel, paired = evaluator(corollary_2.kernel(j)), evaluator(corollary_2.squared_amplitude(n))

    def excess(L: int) -> arb:
        """The variance that the worded amplitudes add up to, less the trace of PHP."""
        ring = {"L": L, "sigma": fmpq(1, 2)}
        trace = ball_sum(kernel(j=0, **ring) - kernel(j=step, **ring) for step in range(L))
        return ball_sum(L * paired(n=mode, **ring) for mode in range(1, L // 2 + 1)) - trace

    first = next(L for L in range(2, 50) if excess(L) > 0)
    months = {"L": 12, "sigma": fmpq(1, 2)}
    worded, right = (
        paired(n=6, **months),
        evaluator(corollary_2.nyquist_squared_amplitude)(**months),
    )
    return witness(
        excess(12) > 0 and abs(excess(12) - 12 * (worded - right)) < 1e-50,
        r"At $\sigma = 1/2$ the worded amplitudes first exceed the total variance at $L = @first$. "
        "For $L = 12$ they give $a_6^2 = @worded$, where the trace needs $@right$.",
        first=first,
        worded=worded,
        right=right,
    )


@erratum(
    "open-normalisation",
    "missing factor",
    title="The amplitudes on an open interval lack the norms of the modes.",
    worded=r"On an open boundary the amplitudes are $\sqrt{2\sigma/(1 + \sigma^2k^2)}$.",
    corrected="They must be divided by the mode's norm, which is not 1.",
    results=("proposition-3",),
    claims=("C2",),
    consequence="The shapes and wavenumbers stand. The first few relative amplitudes change.",
)
def open_normalisation() -> Witness:
    root = on_line(1, Fraction(1), None).wavenumber
    norm = acb.integral(lambda x, _: (root * x).sin() ** 2, -1, 1).real
    return witness(
        norm > 1 and abs(norm - evaluator(proposition_3.odd_norm(k))(k=root, sigma=1)) < 1e-50,
        r"At $\sigma = 1$, $k_1 = @root$, and $\int_{-1}^1 \sin^2 k_1x\,dx = @norm$.",
        root=root,
        norm=norm,
    )


@erratum(
    "spurious-root",
    "missing hypothesis",
    title="$k = 0$ solves both equations of Proposition 3, but is no mode.",
    worded="The wavenumbers of Proposition 3 are the solutions of its two equations.",
    corrected="They are the positive solutions.",
    results=("proposition-3",),
    claims=("C2",),
    consequence="None, but a root finder started near 0 reports a mode that does not exist.",
)
def spurious_root() -> Witness:
    conditions = proposition_3.odd_condition, proposition_3.even_condition
    odd, even = (evaluator(condition(k))(k=0, sigma=1) for condition in conditions)
    worded = evaluator(proposition_3.eigenvalue(k))(k=0, sigma=1)
    # No eigenvalue exceeds the largest integral of a row of the kernel, the middle one.
    ceiling = 2 * acb.integral(lambda t, _: (-t).exp(), 0, 1).real
    return witness(
        odd == 0 and even == 0 and worded > ceiling,
        r"At $\sigma = 1$ and $k = 0$ the conditions are exactly @odd and @even. The eigenvalue "
        "would be @worded, but none exceeds @ceiling.",
        odd=odd,
        even=even,
        worded=worded,
        ceiling=ceiling,
    )


def _plane_spectrum(L: int, sigma: fmpq, reach: int = 6) -> dict[tuple[int, int], arb]:
    """The eigenvalues of the exponential of distance, summed over a square torus's images."""
    # The s-th ring of images has 8s points, at least 2s − 1 away: the rest are below this.
    decay = arb(-2 / sigma).exp()
    tail = 8 * (reach + 1) * decay ** (reach + fmpq(1, 2)) / (1 - decay) ** 2
    half, images = range(L // 2 + 1), range(-reach, reach + 1)
    kernel = {
        (a, b): ball_sum(
            (-2 * arb((a + L * p) ** 2 + (b + L * q) ** 2).sqrt() / (L * sigma)).exp()
            for p, q in product(images, repeat=2)
        )
        + arb(0, tail)
        for a, b in product(half, repeat=2)
    }
    folded = {
        (wave, a): (1 + (0 < 2 * a < L)) * arb(fmpq(2 * wave * a, L)).cos_pi()
        for wave, a in product(half, repeat=2)
    }
    return {
        (u, v): ball_sum(value * folded[u, a] * folded[v, b] for (a, b), value in kernel.items())
        for u, v in product(half, repeat=2)
        if u >= v
    }


@erratum(
    "monotonicity-2d",
    "scope",
    title="In two dimensions the exponential kernel can fail eigenmode monotonicity.",
    worded="Proposition 4 assumes eigenvalues that do not increase with $|k|$, in any dimension.",
    corrected="The periodised exponential kernel meets that for $D = 1$, not always for $D = 2$.",
    results=("corollary-2", "proposition-4"),
    claims=("C3",),
    consequence="None for the proposition, which states the assumption. It must be checked.",
)
def monotonicity_2d() -> Witness:
    L, slow, fast, values = next(
        (L, slow, fast, values)
        for L in range(3, 30, 2)
        for values in [_plane_spectrum(L, fmpq(1, 2))]
        for slow, fast in product(values, repeat=2)
        if slow[0] ** 2 + slow[1] ** 2 < fast[0] ** 2 + fast[1] ** 2 and values[slow] < values[fast]
    )
    return witness(
        values[slow] < values[fast],
        r"At $\sigma = 1/2$ the first odd side that fails is $L = @L$, where "
        r"$\lambda@slow = @lower$ is below $\lambda@fast = @higher$.",
        L=L,
        slow=slow,
        fast=fast,
        lower=values[slow],
        higher=values[fast],
    )
