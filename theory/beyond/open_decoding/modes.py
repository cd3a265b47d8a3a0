"""Proposition 3's modes, numbered: the n-th odd one and the n-th even one."""

from theory import (
    And,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Gt,
    Is,
    Ne,
    Proof,
    at,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
)
from theory.beyond.open_decoding.robin_series import ODD_EXAMPLE, enumerates, odd_root, odd_sequence
from theory.lemmas.analysis.bessel import orthogonal, upto
from theory.lemmas.analysis.integrals import area
from theory.paper.proposition_3 import (
    even_condition,
    even_mode,
    even_norm,
    even_norms,
    even_orthogonality,
    odd_condition,
    odd_mode,
    odd_norm,
    odd_norms,
    odd_orthogonality,
    parities_are_orthogonal,
)
from theory.paper.proposition_3.tangent_roots import explicit_root, root_in
from theory.paper.proposition_3.waves import EVEN, gap, gentle

x, sigma = reals("x sigma")
i, j, n, m, l = integers("i j n m l")
even_root = function("even_root", n, latex="q_{#1}")

ODD_ROOTS = enumerates(odd_root, odd_condition, 2 * n - 1)
EVEN_ROOTS = enumerates(even_root, even_condition, 2 * n)


def odd(n: Expr, x: Expr) -> Expr:
    return odd_mode(odd_root(n), x)


def even(n: Expr, x: Expr) -> Expr:
    return even_mode(even_root(n), x)


def N(n: Expr) -> Expr:
    return odd_norm(odd_root(n))


def M(n: Expr) -> Expr:
    return even_norm(even_root(n))


# The hypotheses can be met: here are the sequences at σ = 1.
nth_even = define("even_in", n, value=root_in(2 * n, EVEN["h"]), latex="q_{#1}")
ROOTS = {**ODD_EXAMPLE, "even_root": lambda n: at(nth_even(n), sigma, 1)}


@lemma(
    "The even equation, with its denominator cleared",
    given=[sigma > 0],
    claim=Eq(gap(EVEN, x), 0) >> Eq(even_condition(x), 0),
    example={"sigma": 1},
)
def cleared(p: Proof) -> None:
    p.have(1 + sigma * (1 + sigma) * x**2 > 0, "the denominator")


@lemma(
    "The even roots form a sequence",
    given=[sigma > 0],
    claim=enumerates(nth_even, even_condition, 2 * n),
    example={"sigma": 1},
)
def even_sequence(p: Proof) -> Facts:
    p.have(gentle.claim, "the right side has slope at most 1", by=gentle)
    return [explicit_root(mu=2 * n), cleared(x=nth_even(n))]


def odd_roots_exist(p: Proof) -> Facts:
    return odd_sequence(sigma=1).at(n)


def roots_exist(p: Proof) -> Facts:
    return [odd_sequence(sigma=1).at(n), even_sequence(sigma=1).at(n)]


POSITIVE = ForAll(n, n >= 1, (odd_root(n) > 0) & (even_root(n) > 0))


def family(odds: Expr, evens: Expr) -> Claim:
    """The first so many odd and even modes are orthogonal, with squared norms N and M."""
    mixed = ForAll([i, j], [*upto(odds, i), *upto(evens, j)], Is(area(odd(i, x) * even(j, x)), 0))
    return And(*orthogonal(odd, N, odds), *orthogonal(even, M, evens), mixed)


def positive(p: Proof) -> None:
    p.have(Gt(pi, 3), "a bound")
    roots = [p.hypothesis(sequence).at(n) for sequence in (ODD_ROOTS, EVEN_ROOTS)]
    p.have(POSITIVE, "the wavenumbers are positive", by=roots)


@lemma(
    "The modes are an orthogonal family",
    given=[sigma > 0, ODD_ROOTS, EVEN_ROOTS],
    claim=family(m, l),
    example=ROOTS,
    example_script=roots_exist,
)
def orthogonal_modes(p: Proof) -> None:
    odds, evens = p.hypothesis(ODD_ROOTS), p.hypothesis(EVEN_ROOTS)
    positive(p)
    for mode, root, roots, norms, squares, top, condition, alike in (
        (odd, odd_root, odds, odd_norms, N, m, odd_condition, odd_orthogonality),
        (even, even_root, evens, even_norms, M, l, even_condition, even_orthogonality),
    ):
        lengths, crossed = orthogonal(mode, squares, top)
        p.have(lengths, "the norms", by=[roots.at(i), norms])
        with p.show(crossed, "distinct roots"):
            pair = [roots.at(i), roots.at(j)]
            p.have((i + 1 <= j) | (j + 1 <= i), "distinct integers")
            p.have(Ne(root(i), root(j)), "distinct quadrants", by=pair)
            for index, located in zip((i, j), pair, strict=True):
                p.have((root(index) > 0) & Eq(condition(root(index)), 0), "a root", by=located)
            p.have(Is(area(mode(i, x) * mode(j, x)), 0), "orthogonality", by=alike)
    mixed = ForAll([i, j], [*upto(m, i), *upto(l, j)], Is(area(odd(i, x) * even(j, x)), 0))
    with p.show(mixed, "odd against even", by=parities_are_orthogonal):
        p.have((i <= j) | (j + 1 <= i), "integers")
        p.have(Ne(odd_root(i), even_root(j)), "distinct quadrants", by=[odds.at(i), evens.at(j)])
