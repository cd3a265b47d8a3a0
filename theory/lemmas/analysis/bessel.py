"""Least squares on orthogonal functions over [-1, 1]."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    Is,
    KroneckerDelta,
    Lambda,
    Ne,
    Proof,
    Sum,
    function,
    induction,
    integers,
    lemma,
    reals,
)
from theory.lemmas.analysis.integrals import (
    area,
    integral_of_combination,
    integral_of_multiple,
    integral_of_zero,
)
from theory.lemmas.sums.finite import last_term
from theory.tactics.proof import Value

x, A, B, C = reals("x A B C")
i, j, n, m, l = integers("i j n m l")
f, g = function("f", x), function("g", x)
phi, psi = (function(name, n, x, latex=rf"\{name}_{{#1}}(#2)") for name in ("phi", "psi"))
a, b, c, M, N = (function(name, n, latex=name + "_{#1}") for name in "abcMN")


def upto(top: Expr, *indices: Expr) -> list[Claim]:
    return [bound for index in indices for bound in (index >= 1, index <= top)]


def mixture(weights: Function, family: Function, top: Expr) -> Expr:
    return Sum(weights(n) * family(n, x), (n, 1, top))


def orthogonal(family: Function, norms: Function, top: Expr) -> list[Claim]:
    return [
        ForAll(i, upto(top, i), Is(area(family(i, x) ** 2), norms(i))),
        ForAll([i, j], [*upto(top, i, j), Ne(i, j)], Is(area(family(i, x) * family(j, x)), 0)),
    ]


NOTHING: dict[str, Value] = {"m": 1, "l": 1, "A": 0, "B": 0, "C": 0}
NOTHING |= dict.fromkeys(["f", "g", "c", "M", "N", "phi", "psi"], lambda *_: 0)


def _nothing(p: Proof) -> None:
    p.have(integral_of_zero.claim, "the integrands vanish", by=integral_of_zero)


@lemma(
    "The inner product is linear",
    given=[m >= 0, ForAll(i, upto(m, i), Is(area(phi(i, x) * g(x)), c(i)))],
    claim=Is(area(mixture(a, phi, m) * g(x)), Sum(a(n) * c(n), (n, 1, m))),
    example=NOTHING,
    example_script=_nothing,
)
def integral_product_is_linear(p: Proof) -> Facts:
    def product(top: Expr) -> Function:
        return Lambda(x, mixture(a, phi, top) * g(x))

    def total(top: Expr) -> Expr:
        return Sum(a(n) * c(n), (n, 1, top))

    def holds(top: Expr) -> Claim:
        return Implies(top <= m, Is(area(product(top)(x)), total(top)))

    _nothing(p)
    p.have(holds(0), "an empty sum", by=integral_of_multiple)
    with p.show(ForAll(j, [j >= 0, holds(j)], holds(j + 1)), "add the last term"):
        last = Lambda(x, phi(j + 1, x) * g(x))
        p.have(
            Is(area(last(x)), c(j + 1)),
            "its integral",
        )
        p.have(
            ForAll(x, [], Eq(product(j + 1)(x), product(j)(x) + a(j + 1) * last(x))),
            "in the integrand",
            by=last_term,
        )
        grown = total(j) + a(j + 1) * c(j + 1)
        p.have(Eq(total(j + 1), grown), "and in the value", by=last_term)
        pieces = {"f": product(j), "g": last, "h": product(j + 1), "v": total(j), "w": c(j + 1)}
        p.have(
            Is(area(product(j + 1)(x)), grown),
            "linearity",
            integral_of_combination(c=1, d=a(j + 1), **pieces),
        )
    return p.have(holds(m), "by induction", by=induction(j, 0, holds(j)).at(m))


@lemma(
    "Pythagoras",
    given=[m >= 0, *orthogonal(phi, N, m)],
    claim=Is(area(mixture(a, phi, m) ** 2), Sum(a(n) ** 2 * N(n), (n, 1, m))),
    example=NOTHING,
    example_script=_nothing,
)
def pythagoras_for_integrals(p: Proof) -> Facts:
    whole, gram = mixture(a, phi, m), Lambda(n, N(j) * KroneckerDelta(n, j))
    norms, crossed = (p.hypothesis(fact) for fact in orthogonal(phi, N, m))
    with p.show(ForAll(j, upto(m, j), Is(area(phi(j, x) * whole), a(j) * N(j))), "one term counts"):
        entry = area(phi(i, x) * phi(j, x))
        with p.show(ForAll(i, upto(m, i), Is(entry, gram(i))), "the Gram matrix is diagonal"):
            p.have(Ne(i, j) >> Is(entry, 0), "off the diagonal", by=crossed.at(i, j))
            with p.show(Eq(i, j) >> Is(entry, N(j)), "on it"):
                p.have(Is(entry, N(j)), "a norm", [norms.at(j), integral_of_multiple(c=1)])
        row = Sum(a(n) * gram(n), (n, 1, m))
        p.have(Is(area(whole * phi(j, x)), row), "linearity", integral_product_is_linear)
        p.have(Eq(row, a(j) * N(j)), "one term is left")
    return integral_product_is_linear(g=Lambda(x, whole), c=Lambda(n, a(n) * N(n)))


@lemma(
    "The square of a difference",
    given=[Is(area(f(x) ** 2), A), Is(area(g(x) * f(x)), B), Is(area(g(x) ** 2), C)],
    claim=Is(area((f(x) - g(x)) ** 2), A - 2 * B + C),
    example=NOTHING,
    example_script=_nothing,
)
def square_of_difference(p: Proof) -> Facts:
    part = Lambda(x, f(x) ** 2 - 2 * f(x) * g(x))
    first = integral_of_combination(f=Lambda(x, f(x) ** 2), g=Lambda(x, g(x) * f(x)), c=1, d=-2)
    p.have(Is(area(part(x)), A - 2 * B), "linearity", by=first)
    return integral_of_combination(v=A - 2 * B, c=1, d=1)


@lemma(
    "The squared error of a fit by two orthogonal families, of which the second misses $f$",
    given=[
        *(m >= 0, l >= 0, Is(area(f(x) ** 2), A)),
        *orthogonal(phi, N, m),
        *orthogonal(psi, M, l),
        ForAll([i, j], [*upto(m, i), *upto(l, j)], Is(area(phi(i, x) * psi(j, x)), 0)),
        ForAll(i, upto(m, i), Is(area(phi(i, x) * f(x)), c(i))),
        ForAll(j, upto(l, j), Is(area(psi(j, x) * f(x)), 0)),
    ],
    claim=Is(
        area((f(x) - mixture(a, phi, m) - mixture(b, psi, l)) ** 2),
        A + Sum(a(n) ** 2 * N(n) - 2 * a(n) * c(n), (n, 1, m)) + Sum(b(n) ** 2 * M(n), (n, 1, l)),
    ),
    example=NOTHING,
    example_script=_nothing,
)
def squared_error_of_fit(p: Proof) -> Facts:
    first, second = mixture(a, phi, m), mixture(b, psi, l)
    rest, zero = Lambda(x, f(x) - first), Lambda(n, 0)
    cross, own = Sum(a(n) * c(n), (n, 1, m)), Sum(a(n) ** 2 * N(n), (n, 1, m))
    other = Sum(b(n) ** 2 * M(n), (n, 1, l))
    p.have(Is(area(first * f(x)), cross), "linearity", by=integral_product_is_linear)
    p.have(Is(area(first**2), own), "Pythagoras", by=pythagoras_for_integrals)
    p.have(Is(area(second**2), other), "and again", by=pythagoras_for_integrals)
    left = A - 2 * cross + own
    expand = square_of_difference(B=cross)
    p.have(Is(area(rest(x) ** 2), left), "what the first family leaves", by=expand)
    with p.show(ForAll(j, upto(l, j), Is(area(psi(j, x) * rest(x)), 0)), "the second misses it"):
        along = integral_product_is_linear(c=zero)
        p.have(Is(area(first * psi(j, x)), 0), "the families are orthogonal", by=along)
        pieces = {"f": Lambda(x, psi(j, x) * f(x)), "g": Lambda(x, first * psi(j, x))}
        missed = integral_of_combination(
            h=Lambda(x, psi(j, x) * rest(x)), v=0, w=0, c=1, d=-1, **pieces
        )
        p.have(Is(area(psi(j, x) * rest(x)), 0), "linearity", by=missed)
    p.have(
        Is(area(second * rest(x)), 0), "so does any mixture of it", by=integral_product_is_linear
    )
    return square_of_difference(f=rest, A=left)
