"""Centring a Gram matrix: $H \\mapsto PHP$, with $P = I - J/N$ on the indices $0, \\dots, N-1$."""

from sympy import Dummy

from theory import (
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Proof,
    define,
    function,
    integers,
    lemma,
    reals,
    total,
    within,
)
from theory.lemmas.sums.finite import constant_sum, exchange_sums, parts, single_term
from theory.notation import fresh

i, j, a, b, N = integers("i j a b N")
eigenvalue, c = reals("lambda c")
H, v = function("H", i, j, latex="H_{#1,#2}"), function("v", i, latex="v_{#1}")


def projector(size: Expr) -> Function:
    i, j = (fresh(x, size, integer=True) for x in "ij")
    return define("P", i, j, value=KroneckerDelta(i, j) - 1 / size, latex="P_{#1,#2}")


def centred(gram: Function, size: Expr) -> Function:
    """The entries of PHP, for a matrix given as a function of two indices."""
    P, anywhere = projector(size), gram(Dummy(integer=True), Dummy(integer=True))
    i, j, a, b = (fresh(x, anywhere, size, integer=True) for x in "ijab")
    entry = total(P(i, a) * total(gram(a, b) * P(b, j), b, size=size), a, size=size)
    return define("PHP", i, j, value=entry, latex="(PHP)_{#1,#2}")


P, PHP = projector(N), centred(H, N)


@lemma(
    "$P$ subtracts the mean",
    given=within(i),
    claim=Eq(total(P(i, j) * v(j), j), v(i) - total(v(j), j) / N),
    example={"i": 0, "N": 2},
)
def subtracts_mean(p: Proof) -> Facts:
    return single_term(k=i, **parts(total(KroneckerDelta(i, j) * v(j), j)))


@lemma(
    "$PHP$ acts as $P$, then $H$, then $P$",
    given=[N >= 1],
    claim=Eq(
        total(PHP(i, j) * v(j), j), total(P(i, a) * total(H(a, b) * total(P(b, j) * v(j), j), b), a)
    ),
    example={"N": 2},
)
def centring_associates(p: Proof) -> None:
    def exchange(summand: Expr) -> Fact:
        return exchange_sums(w=summand, m=0, n=N - 1)

    (
        p.calc(total(PHP(i, j) * v(j), j))
        .eq(
            total(P(i, a) * total(H(a, b) * P(b, j) * v(j), b, j), a),
            "exchange the sums over $j$ and $a$",
            by=exchange(lambda j, a: P(i, a) * total(H(a, b) * P(b, j), b) * v(j)),
        )
        .eq(
            total(P(i, a) * total(H(a, b) * total(P(b, j) * v(j), j), b), a),
            "and those over $j$ and $b$",
            by=exchange(lambda j, b: H(a, b) * P(b, j) * v(j)),
        )
    )


@lemma(
    "A centred vector that $H$ stretches, up to a constant, is an eigenvector of $PHP$",
    given=[
        Eq(total(v(j), j), 0),
        ForAll(a, within(a), Eq(total(H(a, b) * v(b), b), eigenvalue * v(a) + c)),
        *within(i),
    ],
    claim=Eq(total(PHP(i, j) * v(j), j), eigenvalue * v(i)),
    example={"i": 0, "N": 2, "v": lambda i: 2 * i - 1, "H": lambda i, j: 1, "lambda": 0, "c": 0},
)
def centred_eigenvector(p: Proof) -> None:
    with p.show(
        ForAll(
            a, within(a), Eq(total(H(a, b) * total(P(b, j) * v(j), j), b), eigenvalue * v(a) + c)
        ),
        "apply $P$, then $H$",
    ) as image:
        p.have(
            Eq(total(H(a, b) * total(P(b, j) * v(j), j), b), total(H(a, b) * v(b), b)),
            "$P$ fixes a centred vector",
            by=subtracts_mean,
        )
    (
        p.calc(total(PHP(i, j) * v(j), j))
        .eq(
            total(P(i, a) * total(H(a, b) * total(P(b, j) * v(j), j), b), a),
            "regroup",
            centring_associates,
        )
        .eq(total(P(i, a) * (eigenvalue * v(a) + c), a), "by the line above", by=image)
        .eq(
            eigenvalue * v(i),
            "$P$ removes the constant",
            by=[
                subtracts_mean,
                constant_sum,
            ],
        )
    )


@lemma(
    "$PHP$ sends the constant vector to zero",
    given=[N >= 1],
    claim=Eq(total(PHP(i, j), j), 0),
    example={"N": 2},
)
def constant_removed(p: Proof) -> None:
    count = constant_sum(c=1, m=0, n=N - 1)
    rows = p.have(
        ForAll(b, within(b), Eq(total(P(b, j), j), 0)),
        "each row of $P$ sums to zero",
        by=[subtracts_mean, count],
    )
    image = p.have(
        ForAll(a, [], Eq(total(H(a, b) * total(P(b, j), j), b), 0)), "so $HP$ does", rows
    )
    (
        p.calc(total(PHP(i, j), j))
        .eq(
            total(P(i, a) * total(H(a, b) * total(P(b, j), j), b), a),
            "regroup",
            centring_associates,
        )
        .eq(0, "every term vanishes", by=image)
    )


@lemma(
    "Centring keeps a matrix symmetric",
    given=[N >= 1, ForAll([a, b], within(a, b), Eq(H(a, b), H(b, a)))],
    claim=Eq(PHP(i, j), PHP(j, i)),
    example={"N": 2, "H": lambda i, j: 1},
)
def centred_symmetric(p: Proof) -> None:
    term = P(i, a) * H(a, b) * P(b, j)
    with p.show(
        ForAll([a, b], within(a, b), Eq(term, P(j, b) * H(b, a) * P(a, i))), "transpose"
    ) as each:
        flipped = Eq(P(i, a), P(a, i)) & Eq(P(b, j), P(j, b)) & Eq(H(a, b), H(b, a))
        p.have(
            Eq(term, P(j, b) * H(b, a) * P(a, i)), "each factor", p.have(flipped, "is symmetric")
        )
    (
        p.calc(PHP(i, j))
        .eq(total(term, a, b), "exchange the sums", by=exchange_sums)
        .eq(total(P(j, b) * H(b, a) * P(a, i), a, b), "term by term", by=each.at(a, b))
        .eq(PHP(j, i), "regroup")
    )
