"""Errata in the decoding bound and its rate."""

from fractions import Fraction

from flint import arb, fmpq

from theory.errata.erratum import Witness, ball_sum, erratum, witness
from theory.notation import integers
from theory.numerics.values import evaluator
from theory.paper import corollary_2
from theory.paper.proposition_4 import bracket, exact_error, paper_bound
from theory.predict.modes import open_errors

m, n, r = integers("m n r")


@erratum(
    "decoding-bound-sign",
    "false as worded",
    title="The bound of Proposition 4 can be negative, first at $D = 6$.",
    worded="Proposition 4 bounds the error at every rank $r$ that lies at a spectral gap.",
    corrected=r"It does so where the bracket $(r/V_D)^{1/D} - \sqrt D/2$ is positive.",
    results=("proposition-4",),
    claims=("C3",),
    consequence="None for the rate, or for $D = 1$ and $2$, where the paper applies it.",
)
def decoding_bound_sign() -> Witness:
    # The bracket grows with r, and the first complete shell has r = 2D, whatever L is.
    D = next(D for D in range(1, 50) if evaluator(bracket(r))(r=2 * D, D=D) < 0)
    error, bound = evaluator(exact_error(m)), evaluator(paper_bound(r))
    L = next(L for L in range(3, 50, 2) if error(m=1, L=L) > bound(r=2 * D, D=D, L=L))
    at_five = {"error": error(m=1, L=5), "bound": bound(r=2 * D, D=D, L=5)}
    return witness(
        at_five["bound"] < 0 < at_five["error"],
        "Among ranks that complete a shell, the bound is first negative at $D = @D$, $L = @L$, "
        r"$r = @r$. At $L = 5$ it says $@error \le @bound$.",
        **{"D": D, "L": L, "r": 2 * D, **at_five},
    )


def _rate(at_r: arb, at_twice_r: arb) -> arb:
    return (at_r / at_twice_r).log() / arb(2).log()


@erratum(
    "squared-error",
    "ambiguous",
    title="The rate $r^{-1/D}$ is that of the squared error.",
    worded="The best rank-$r$ probe has relative error $O(r^{-1/D})$.",
    corrected=r"That is the rate of $\varepsilon^2$. The error itself falls as $r^{-1/(2D)}$.",
    results=("proposition-4",),
    claims=("C3",),
    consequence="None: Proposition 4 itself is about the square.",
)
def squared_error() -> Witness:
    errors = [evaluator(exact_error(m))(m=kept, L=4001) for kept in (40, 80)]
    squared, plain = _rate(*errors), _rate(*(error.sqrt() for error in errors))
    return witness(
        abs(squared - 1) < 0.05 and plain < 0.55,
        r"For $D = 1$ and $L = 4001$, from $r = 80$ to $160$, $\varepsilon^2$ falls as "
        r"$r^{-@squared}$ and $\varepsilon$ as $r^{-@plain}$.",
        squared=squared,
        plain=plain,
    )


def _circular_eigenvalue(wave: int, L: int, sigma: int) -> arb:
    steps = ((min(j, L - j), fmpq(2 * wave * j, L)) for j in range(L))
    return ball_sum(arb(fmpq(-2 * d, L * sigma)).exp() * arb(turn).cos_pi() for d, turn in steps)


def _circular_errors(L: int, sigma: int) -> dict[int, arb]:
    """The least squared error at each rank that is certainly at a gap, for odd L."""
    sites = range(-(L // 2), L // 2 + 1)
    values = {wave: _circular_eigenvalue(wave, L, sigma) for wave in range(1, L // 2 + 1)}
    waves = sorted(values, key=lambda wave: -values[wave].mid())
    overlaps = [ball_sum(j * arb(fmpq(2 * wave * j, L)).sin_pi() for j in sites) for wave in waves]
    return {
        2 * kept: 2
        * ball_sum(x * x for x in overlaps[kept:])
        / (L * ball_sum(j * j for j in sites))
        for kept in range(1, len(waves))
        if values[waves[kept - 1]] > values[waves[kept]]
    }


@erratum(
    "circular-distance",
    "scope",
    title="Corollary 2 needs the periodised kernel, not that of circular distance.",
    worded="On a ring the kernel is the exponential of distance, or its periodisation.",
    corrected="Corollary 2 is about the periodisation. For the exponential of circular distance "
    r"and even $L$, each eigenvalue gains the factor $1 - (-1)^n e^{-1/\sigma}$.",
    results=("corollary-2", "proposition-4"),
    claims=("C2", "C3"),
    consequence="None for the results as stated. That other kernel is not monotone, so Proposition "
    "4 does not cover it.",
)
def circular_distance() -> Witness:
    sigma, bound = 5, evaluator(paper_bound(r))
    periodised = evaluator(corollary_2.eigenvalue(n))
    gaps = [
        _circular_eigenvalue(wave, 12, sigma)
        - periodised(n=wave, L=12, sigma=sigma) * (1 - (-1) ** wave * arb(fmpq(-1, sigma)).exp())
        for wave in range(1, 7)
    ]
    L, rank, error = next(
        (L, rank, error)
        for L in range(3, 50, 2)
        for rank, error in _circular_errors(L, sigma).items()
        if error > bound(r=rank, D=1, L=L)
    )
    return witness(
        all(abs(gap) < 1e-50 for gap in gaps),
        r"At $\sigma = @sigma$ the factor holds for every mode of $L = 12$. The first to break "
        r"Proposition 4's conclusion is $L = @L$, where $r = @rank$ gives $@error > @bound$.",
        sigma=sigma,
        L=L,
        rank=rank,
        error=error,
        bound=bound(r=rank, D=1, L=L),
    )


@erratum(
    "open-decoding-rate",
    "scope",
    title="Years decode with a squared error that falls as $r^{-3}$, not $r^{-1}$.",
    worded="The rate $1/r$ of Proposition 4 is set beside the decoding of years.",
    corrected=r"Years have an open boundary, where the squared error $\varepsilon^2$ falls as "
    r"$r^{-3}$. The authors' figure plots the error $\varepsilon$ itself against $1/r$, and its "
    "rate is $r^{-3/2}$.",
    results=("open-decoding",),
    claims=("C3",),
    changes_conclusion=True,
    consequence="The theory predicts faster decoding of years than the periodic bound suggests.",
)
def open_decoding_rate() -> Witness:
    errors = open_errors(Fraction(1, 2), 80)
    rate = _rate(errors[40], errors[80])
    return witness(
        abs(rate - 3) < 0.1,
        r"At $\sigma = 1/2$, $\varepsilon^2$ is $@two$ at $r = 2$ and $@ten$ at $r = 10$. From "
        r"$r = 40$ to $80$ it falls as $r^{-@rate}$, and $\varepsilon$ as $r^{-@plain}$.",
        two=errors[2],
        ten=errors[10],
        rate=rate,
        plain=rate / 2,
    )
