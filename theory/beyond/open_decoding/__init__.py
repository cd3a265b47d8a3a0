"""Proposition 4 for an open interval: the exact error of a linear read-out, and its rate."""

from theory import (
    All,
    Converges,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Gt,
    Integral,
    Is,
    Lambda,
    Proof,
    Rational,
    Result,
    Sum,
    axiom,
    cos,
    define,
    floor,
    function,
    integers,
    lemma,
    oo,
    pi,
    reals,
    sin,
    sqrt,
)
from theory.beyond.open_decoding.modes import (
    EVEN_ROOTS,
    ODD_ROOTS,
    ROOTS,
    M,
    N,
    even,
    even_root,
    even_sequence,
    family,
    nth_even,
    odd,
    odd_roots_exist,
    orthogonal_modes,
    positive,
    roots_exist,
)
from theory.beyond.open_decoding.robin_series import (
    energy,
    halves,
    moment,
    nth_odd,
    odd_parseval,
    odd_root,
    odd_sequence,
)
from theory.beyond.open_decoding.tails import (
    between_cubes,
    cubes,
    cubes_fall,
    cubic_rate,
    quartic_between,
    rounded_half,
)
from theory.lemmas.analysis.bessel import mixture, squared_error_of_fit, upto
from theory.lemmas.analysis.derivatives import integrate
from theory.lemmas.analysis.integrals import area
from theory.lemmas.analysis.limits import same_limit_sequence, tends
from theory.lemmas.sums.finite import last_term, split_sum
from theory.notation import replacing
from theory.paper.proposition_3 import (
    ODD_ROOT,
    even_mode,
    even_norms,
    odd_condition,
    odd_mode,
    odd_norm,
)
from theory.paper.proposition_3.waves import rescale

result = Result(
    "open-decoding",
    "Decoding a coordinate on an open interval",
    r"A linear probe reads $x \in [-1, 1]$ from the top $r$ modes of Proposition 3. They are the "
    r"first $\lceil r/2 \rceil$ odd modes, with wavenumbers $k_n$, and the first "
    r"$\lfloor r/2 \rfloor$ even ones, with wavenumbers $q_n$, which do not help. The least "
    r"relative squared error falls as $r^{-3}$, where on a ring it falls as $r^{-1}$.",
    claims=("C3",),
)

x, k, q, rho, sigma = reals("x k q rho sigma")
j, n, m, l, r = integers("j n m l r")
a, b = function("a", n, latex="a_{#1}"), function("b", n, latex="b_{#1}")

overlap = result.formula(
    "overlap",
    k,
    value=2 * (1 + sigma) * sin(k) / (sigma * k**2 * sqrt(odd_norm(k))),
    latex=r"\langle x, \hat u_{#1} \rangle",
    meaning="The overlap of $x$ with an odd mode of unit norm",
)
weight = result.formula(
    "weight",
    k,
    value=6 * (1 + sigma) ** 2 / (k**2 * (1 + sigma + sigma**2 * k**2)),
    latex="p(#1)",
    meaning="The share of the variance of $x$ that an odd mode explains",
    headline=True,
)
error = result.formula(
    "error",
    r,
    value=1 - Sum(weight(odd_root(n)), (n, 1, floor((r + 1) / 2))),
    latex=r"\varepsilon^2(#1)",
    meaning="The relative squared error of the best read-out from the top $r$ modes",
    headline=True,
)
asymptote = result.formula(
    "asymptote",
    rho,
    value=16 * (1 + sigma) ** 2 / (pi**4 * sigma**2 * rho**3),
    latex="E(#1)",
    meaning="An upper bound on the error, and its leading term for large $r$",
    bound=True,
    headline=True,
)

ODDS, EVENS = floor((r + 1) / 2), floor(r / 2)
EXAMPLE = {**ROOTS, "r": 2, "m": 1, "n": 2}


@result.theorem(
    "The overlaps of $x$ with the modes",
    given=[sigma > 0, k > 0, Eq(odd_condition(k), 0), q > 0],
    claim=Is(area(x * odd_mode(k, x) / sqrt(odd_norm(k))), overlap(k))
    & Eq(overlap(k) ** 2 / area(x**2), weight(k))
    & Is(area(x * even_mode(q, x)), 0),
    example={**ODD_ROOT, "q": 1},
)
def overlaps(p: Proof) -> Facts:
    root, length = p.hypothesis(Eq(odd_condition(k), 0)), sqrt(odd_norm(k))
    p.have((1 + sigma**2 * k**2 > 0) & (odd_norm(k) > 0) & (length > 0), "the norm is positive")
    odd, even = area(x * odd_mode(k, x) / length), area(x * even_mode(q, x))
    by_parts = integrate(odd, (sin(k * x) - k * x * cos(k * x)) / (k**2 * length))
    p.calc(odd).eq(2 * moment(k) / length, "by parts", by_parts).eq(
        overlap(k), "$k$ is a root", root
    )
    primitive = x * sin(q * x) / q + cos(q * x) / q**2 - x**2 * sin(q) / (2 * q)
    p.have(Is(even, 0), "an even primitive", by=integrate(even, primitive))
    whole = p.have(
        Is(area(x**2), Rational(2, 3)), "the norm of $x$", integrate(area(x**2), x**3 / 3)
    )
    sine = p.have(Eq(sin(k) ** 2, (sigma * k) ** 2 / (1 + sigma**2 * k**2)), "$k$ is a root", root)
    p.have(1 + sigma + sigma**2 * k**2 > 0, "the denominator")
    square = 4 * (1 + sigma) ** 2 * sin(k) ** 2 / (sigma**2 * k**4 * odd_norm(k))
    share = p.calc(overlap(k) ** 2).eq(square, "square").eq(2 * weight(k) / 3, "substitute", sine)
    return [share, whole]


best = define("best", n, value=overlap(odd_root(n)) / sqrt(N(n)), latex="a^*_{#1}")


def misfit(a: Function, b: Function) -> Expr:
    """The relative squared error of the read-out with these coefficients."""
    return area((x - mixture(a, odd, ODDS) - mixture(b, even, EVENS)) ** 2) / area(x**2)


def _excess(a: Function, b: Function) -> Expr:
    return Sum(N(n) * (a(n) - best(n)) ** 2, (n, 1, ODDS)) + Sum(M(n) * b(n) ** 2, (n, 1, EVENS))


def _preliminaries(p: Proof) -> Facts:
    positive(p)
    p.have(ForAll(n, n >= 1, (N(n) > 0) & (sqrt(N(n)) > 0)), "so are the norms")
    return p.have(
        Is(area(x**2), Rational(2, 3)), "the norm of $x$", integrate(area(x**2), x**3 / 3)
    )


PROBE = [sigma > 0, ODD_ROOTS, EVEN_ROOTS, r >= 0]


@result.theorem(
    "The error of any linear read-out",
    given=PROBE,
    claim=Eq(misfit(a, b), error(r) + 3 * _excess(a, b) / 2),
    example=EXAMPLE,
    example_script=roots_exist,
)
def any_readout(p: Proof) -> Facts:
    root, roots = odd_root(n), p.hypothesis(ODD_ROOTS)
    whole = _preliminaries(p)
    p.have(family(ODDS, EVENS), "by Proposition 3", by=orthogonal_modes(m=ODDS, l=EVENS))
    p.have(
        ForAll(j, upto(EVENS, j), Is(area(even(j, x) * x), 0)),
        "even modes miss $x$",
        [roots.at(1), overlaps],
    )
    with p.show(
        ForAll(
            n,
            n >= 1,
            Is(area(odd(n, x) * x), N(n) * best(n)) & Eq(N(n) * best(n) ** 2, 2 * weight(root) / 3),
        ),
        "the overlaps",
    ) as shares:
        length = sqrt(N(n))
        known = [roots.at(n), overlaps]
        p.have(Is(area(x * odd(n, x) / length), overlap(root)), "with the unit mode", by=known)
        rescale(p, x * odd(n, x) / length, overlap(root), length, odd(n, x) * x, "with the mode")
        share = p.have(Eq(overlap(root) ** 2 / area(x**2), weight(root)), "its share", by=known)
        p.have(Eq(N(n) * best(n) ** 2, 2 * weight(root) / 3), "rearrange", by=[share, whole])
    expanded = Sum(a(n) ** 2 * N(n) - 2 * a(n) * N(n) * best(n), (n, 1, ODDS))
    completed = Sum(N(n) * (a(n) - best(n)) ** 2 - 2 * weight(root) / 3, (n, 1, ODDS))
    residual = area((x - mixture(a, odd, ODDS) - mixture(b, even, EVENS)) ** 2)
    families = {"phi": odd, "psi": even, "N": N, "M": M, "m": ODDS, "l": EVENS}
    law = squared_error_of_fit(
        f=lambda x: x, A=Rational(2, 3), c=lambda n: N(n) * best(n), **families
    )
    evens = Sum(M(n) * b(n) ** 2, (n, 1, EVENS))
    total = p.have(Is(residual, Rational(2, 3) + expanded + evens), "Pythagoras", by=law)
    term = p.have(
        ForAll(n, n >= 1, Eq(expanded.function, completed.function)), "in each term", shares.at(n)
    )
    square = p.have(Eq(expanded, completed), "complete the square", by=term.at(n))
    return [total, whole, square]


@result.theorem(
    "No read-out does better, and one attains it",
    given=PROBE,
    claim=(misfit(a, b) >= error(r)) & Eq(misfit(best, lambda n: 0), error(r)),
    example=EXAMPLE,
    example_script=roots_exist,
)
def least_squares(p: Proof) -> Facts:
    _preliminaries(p)
    evens = p.hypothesis(EVEN_ROOTS).at(n)
    p.have(ForAll(n, n >= 1, M(n) > 0), "by Proposition 3", by=[evens, even_norms])
    for total in _excess(a, b).args:
        p.have(total >= 0, "a sum of squares")
    p.have(misfit(a, b) >= error(r), "drop both sums", by=any_readout)
    return any_readout(a=best, b=lambda n: 0)


def _explained(low: Expr, high: Expr) -> Expr:
    return Sum(weight(odd_root(n)), (n, low, high))


def _large(p: Proof) -> None:
    p.have(Gt(pi, 3), "a bound")
    roots = p.hypothesis(ODD_ROOTS).at(n)
    p.have(ForAll(n, n >= 1, odd_root(n) > 1), "the wavenumbers exceed 1", by=roots)


@result.theorem(
    "The weights add up to 1, so the error is the weight of the modes left out",
    given=[sigma > 0, ODD_ROOTS, r >= 0],
    claim=Is(_explained(1, oo), 1) & Is(_explained(ODDS + 1, oo), error(r)),
    example=EXAMPLE,
    example_script=odd_roots_exist,
)
def tail(p: Proof) -> None:
    root = odd_root(n)
    term = moment(root) ** 2 / energy(root)
    _large(p)
    halved = p.have(
        ForAll(n, n >= 1, (energy(root) > 0) & Eq(weight(root), 3 * term)),
        "on half the interval",
        [p.hypothesis(ODD_ROOTS).at(n), halves],
    )
    p.have(
        Is(Sum(term, (n, 1, oo)), Rational(1, 3)),
        "Parseval",
        odd_parseval,
    )
    tripled = Lambda(j, 3 * Sum(term, (n, 1, j)))
    p.have(tends(tripled(j), 1), "triple it")
    with p.show(ForAll(j, j >= 0, Eq(_explained(1, j), tripled(j))), "take the factor out"):
        p.have(Eq(_explained(1, j), Sum(3 * term, (n, 1, j))), "term by term", by=halved.at(n))
    p.have(Is(_explained(1, oo), 1), "the same partial sums", same_limit_sequence)
    rest = Lambda(j, _explained(1, j) - _explained(1, ODDS))
    p.have(tends(rest(j), error(r)), "take away the modes kept")
    p.have(
        ForAll(j, j >= ODDS, Eq(_explained(ODDS + 1, j), rest(j))), "split the sum", by=split_sum
    )
    p.have(
        Exists(rho, rho > 0, ForAll(j, rho <= j, j + 1 >= ODDS + 1)),
        "eventually",
        witness=[ODDS + 1],
    )
    p.have(Is(_explained(ODDS + 1, oo), error(r)), "so the tail converges", by=same_limit_sequence)


SHIFT = (1 + sigma) / sigma**2


@result.theorem(
    "The error lies between two inverse cubes",
    given=[sigma > 0, ODD_ROOTS, r >= 1],
    claim=(asymptote(r + 3 + 2 * SHIFT) <= error(r)) & (error(r) <= asymptote(r)),
    example=EXAMPLE,
    example_script=odd_roots_exist,
)
def bounds(p: Proof) -> None:
    size, left = asymptote(2), Lambda(j, 1 - _explained(1, j))
    _large(p)
    p.have((SHIFT > 0) & (size > 0), "both are positive")
    p.have(Is(_explained(1, oo), 1), "the weights add up to 1", by=tail)
    p.have(tends(left(j), 0), "so what is left vanishes")
    drop, root = left(j) - left(j + 1), odd_root(j + 1)
    scaled = pi**4 / (root**2 * (root**2 + SHIFT))
    steps = (3 * size * cubes(j + 1 + SHIFT) <= drop) & (drop <= 3 * size * cubes(j))
    with p.show(ForAll(j, j >= 1, steps), "each step is near that of an inverse cube"):
        p.have(root > 1, "the next wavenumber")
        (
            p.calc(drop)
            .eq(weight(root), "one more mode", by=last_term)
            .eq(3 * size * scaled, "factor the weight")
        )
        between = p.have(
            (cubes(j + 1 + SHIFT) <= scaled) & (scaled <= cubes(j)),
            "the root lies in its quadrant",
            by=[p.hypothesis(ODD_ROOTS).at(j + 1), quartic_between],
        )
        p.have(
            3 * size * cubes(j + 1 + SHIFT) <= 3 * size * scaled, "from below", between * (3 * size)
        )
        p.have(3 * size * scaled <= 3 * size * cubes(j), "from above", by=between * (3 * size))
    p.have((r / 2 <= ODDS) & ((r + 1) / 2 >= ODDS), "half the modes are odd", rounded_half)
    lower, upper, widest = size / (ODDS + 1 + SHIFT) ** 3, size / ODDS**3, (r + 3) / 2 + SHIFT
    added = between_cubes(s=left, c=size, d=1 + SHIFT, m=ODDS)
    p.have((lower <= error(r)) & (error(r) <= upper), "add up the steps", by=added)
    p.have(upper <= asymptote(r), "from above", by=cubes_fall)
    (
        p.calc(asymptote(r + 3 + 2 * SHIFT))
        .eq(size / widest**3, "halve")
        .le(lower, "from below", by=cubes_fall)
    )


@result.theorem(
    "The error falls as $r^{-3}$",
    given=[sigma > 0, ODD_ROOTS],
    claim=tends(r**3 * error(r), asymptote(1), r),
    example=EXAMPLE,
    example_script=odd_roots_exist,
)
def rate(p: Proof) -> None:
    size, shift = asymptote(1), 3 + 2 * SHIFT
    _large(p)
    p.have((SHIFT > 0) & (size > 0), "both are positive")
    p.have(
        ForAll(r, r >= 1, (size / (r + shift) ** 3 <= error(r)) & (error(r) <= size / r**3)),
        "the bounds",
        by=bounds,
    )
    p.have(tends(r**3 * error(r), size, r), "squeeze", by=cubic_rate)


any_error = define("any_error", value=misfit(a, b), latex=r"\varepsilon^2(a, b)")
_RESIDUALS = [
    area((x - mixture(best, odd, ODDS)) ** 2),
    area((x - mixture(a, odd, ODDS) - mixture(b, even, EVENS)) ** 2),
]
best_error = define("best_error", value=_RESIDUALS[0] / area(x**2), latex=r"\varepsilon^2(a^*, 0)")
LEAST = All(Eq(best_error, error(r)), any_error >= error(r))
written_out = replacing({odd_root: nth_odd, even_root: nth_even})


@lemma(
    "The odd modes alone attain the least error", given=PROBE, claim=LEAST, example=least_squares
)
def attained(p: Proof) -> Facts:
    _preliminaries(p)
    idle = Lambda(x, (x - mixture(best, odd, ODDS) - mixture(lambda n: 0, even, EVENS)) ** 2)
    alone = Lambda(x, (x - mixture(best, odd, ODDS)) ** 2)
    p.have(least_squares.claim, "least squares", by=least_squares)
    p.have(Converges(area(idle(x))), "the error exists", by=least_squares)
    return [
        p.have(
            Is(area(alone(x)), area(idle(x))), "drop the even modes", by=axiom("same_integrand")
        ),
        least_squares,
    ]


@result.main(
    "The error of the best linear read-out on an open interval",
    given=[sigma > 0, r >= 1],
    claim=written_out(All(ODD_ROOTS, EVEN_ROOTS, *LEAST.args, bounds.claim)),
    example=EXAMPLE,
    symbols={
        r"\sigma": "the width of the kernel, on an interval of length 2",
        "r": "the number of components that the read-out is given",
        "k_n, q_n": "the wavenumbers of Proposition 3's odd and even modes, in order. The "
        "integrals only write them down, and the first two conclusions say what they are",
        "a_n, b_n": "the weights of any linear read-out, on the odd and on the even modes",
        r"\varepsilon^2(a, b)": "its squared error, relative to the size of $x$",
        "a^*_n": "the weights of least squares",
        r"\varepsilon^2(r)": "the least such error",
        "E(r)": r"a constant times $r^{-3}$",
    },
    differences=[
        "The paper applies Proposition 4, which is about a ring, to the years, which lie on an "
        r"open interval. There the squared error falls as $r^{-3}$, and not as $r^{-1}$."
    ],
)
def main(p: Proof) -> None:
    for roots, sequence, root in (
        (ODD_ROOTS, odd_sequence, nth_odd),
        (EVEN_ROOTS, even_sequence, nth_even),
    ):
        (length,) = root.definition.body.atoms(Integral)
        p.have(written_out(roots), "take Proposition 3's wavenumbers in order", by=sequence)
        p.have(ForAll(n, n >= 1, Converges(length)), "each has a formula", by=sequence)
    p.have(written_out(LEAST), "project $x$ on the modes", attained)
    for residual in _RESIDUALS:
        p.have(written_out(Converges(residual)), "the error exists", attained)
    p.have(written_out(bounds.claim), "add up the weights that are left", bounds)
