"""From the spectrum in one basis to the eigenvalues in order of modulus, by counting."""

from theory import (
    Abs,
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Ge,
    Le,
    Lt,
    Min,
    Not,
    Orthonormal,
    Piecewise,
    Proof,
    Same,
    function,
    lemma,
    reals,
    total,
    within,
)
from theory.beyond.robustness import scalars
from theory.beyond.robustness.bases import (
    EDGES,
    ONES,
    V2,
    N,
    V,
    X,
    a,
    c,
    composed,
    coupling,
    d,
    new,
    old,
    values,
    values2,
)
from theory.lemmas.sums.finite import telescope
from theory.matrices import Descending, i, j, k, orthogonal, throughout, zero

x = reals("x")
f = function("f", x)


@lemma(
    "Two diagonalisations of a matrix have the same eigenvalues, as often",
    given=[N >= 0, *orthogonal(V), *orthogonal(V2), Same(old, new)],
    claim=Eq(total(f(values(k)), k), total(f(values2(k)), k)),
    example=ONES,
)
def same_spectrum(p: Proof) -> Facts:
    rows = p.have(Orthonormal(X.T), "$X$ is orthogonal", composed(V=V2.T, U=V))
    columns = p.have(Orthonormal(X), "on both sides", composed(V=V.T, U=V2))
    p.have(Same(old - new, zero(N, N)), "the matrix is the same")
    apart = throughout(X, Eq((values(i) - values2(j)) * X(i, j), 0))
    apart = p.have(apart, "no coupling", coupling(E=zero(N, N)).at(i, j))
    one, other = f(values(i)), f(values2(j))
    equal = p.have(
        throughout(X, Eq(X(i, j) * other, one * X(i, j))),
        "only equal eigenvalues overlap",
        [apart.at(i, j), scalars.commutes],
    )
    return (
        p.calc(total(one, i))
        .eq(total(one * X(i, j) ** 2, j, i), "each row is a unit vector", rows.at(i, i))
        .eq(total(other * X(i, j) ** 2, j, i), "by the line above", equal.at(i, j))
        .eq(total(other * X(i, j) ** 2, i, j), "exchange the sums")
        .eq(total(other, j), "and each column", columns.at(j, j))
    )


def one_if(claim: Claim) -> Expr:
    return Piecewise((1, claim), (0, True))


def at_least(size: Expr) -> Function:
    return lambda x: one_if(Le(size, Abs(x, evaluate=False)))


def above(size: Expr) -> Function:
    return lambda x: one_if(Lt(size, Abs(x, evaluate=False)))


@lemma(
    "If $d$ moduli are at least $a$, and only $d$ exceed $c$, the gap is at $d$",
    given=[
        *(d >= 1, d < N, Descending(values, N)),
        *(Eq(total(test(values(k)), k), d) for test in (at_least(a), above(c))),
    ],
    claim=All(*EDGES),
    example={"d": 1, "N": 2, "a": 1, "c": 0, "lam": lambda k: 1 - k},
)
def gap_by_counting(p: Proof) -> None:
    order = p.hypothesis(Descending(values, N))
    for edge, test, count, relation, pair in (
        (EDGES[0], at_least(a), d - 1, Le, (d - 1, k)),
        (EDGES[1], above(c), d + 1, Ge, (k, d)),
    ):
        first = total(one_if(k < count), k)
        with p.show(Not(edge, evaluate=False) >> edge, "otherwise the count would differ"):
            each = relation(test(values(k)), first.function)
            each = p.have(ForAll(k, within(k), each), "the moduli descend", order.at(*pair))
            more = p.have(relation(total(test(values(k)), k), first), "add up", each.at(k))
            counted = p.have(Eq(first, count), "count", telescope(first, Min(k, count)))
            p.have(edge, "which is not $d$", [more, counted])
