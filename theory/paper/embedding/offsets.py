"""What centring does to a constant added to every entry, or to the diagonal."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Proof,
    define,
    lemma,
    total,
    within,
)
from theory.lemmas.matrices.centring import (
    PHP,
    H,
    N,
    P,
    a,
    b,
    c,
    centred_eigenvector,
    centring_associates,
    eigenvalue,
    i,
    j,
    subtracts_mean,
    v,
)
from theory.lemmas.sums.finite import constant_sum, parts, single_term


def _centred(gram: Function, tex: str) -> Function:
    entry = total(P(i, a) * total(gram(a, b) * P(b, j), b), a)
    return define("centred", i, j, value=entry, latex=f"(P({tex})P)_{{#1,#2}}")


def loaded(i: Expr, j: Expr) -> Expr:
    return H(i, j) + c * KroneckerDelta(i, j)


centred_raised = _centred(lambda i, j: H(i, j) + c, "H + cJ")
centred_loaded = _centred(loaded, "H + cI")
CENTRED = Eq(total(v(j), j), 0)
EIGENVECTOR = ForAll(a, within(a), Eq(total(PHP(a, j) * v(j), j), eigenvalue * v(a)))
PAIR = {"i": 0, "j": 1, "N": 2, "v": lambda i: 2 * i - 1, "H": lambda i, j: 1, "lambda": 0}


@lemma(
    "A constant in every entry vanishes, as each row of $P$ sums to zero",
    given=within(i),
    claim=Eq(centred_raised(i, j), PHP(i, j)),
    example=PAIR,
)
def constant_vanishes(p: Proof) -> Facts:
    return p.have(Eq(total(P(i, j), j), 0), "a row of $P$", [subtracts_mean, constant_sum])


@lemma(
    "An eigenvector of $PHP$ is one of $H$, up to a constant",
    given=[CENTRED, EIGENVECTOR, *within(i)],
    claim=Eq(total(H(i, b) * v(b), b), eigenvalue * v(i) + total(total(H(a, b) * v(b), b), a) / N),
    example=PAIR,
)
def uncentred(p: Proof) -> Facts:
    image = p.have(
        ForAll(a, [], Eq(total(H(a, b) * total(P(b, j) * v(j), j), b), total(H(a, b) * v(b), b))),
        "$P$ fixes a centred vector",
        by=subtracts_mean,
    )
    (
        p.calc(eigenvalue * v(i))
        .eq(total(PHP(i, j) * v(j), j), "by hypothesis")
        .eq(
            total(P(i, a) * total(H(a, b) * total(P(b, j) * v(j), j), b), a),
            "regroup",
            centring_associates,
        )
        .eq(total(P(i, a) * total(H(a, b) * v(b), b), a), "by the line above", by=image)
    )
    return subtracts_mean(v=lambda a: total(H(a, b) * v(b), b))


@lemma(
    "A constant on the diagonal is added to the eigenvalue",
    given=[CENTRED, EIGENVECTOR, *within(i)],
    claim=Eq(total(centred_loaded(i, j) * v(j), j), (eigenvalue + c) * v(i)),
    example=PAIR,
)
def diagonal_shift(p: Proof) -> Facts:
    mean = total(total(H(j, b) * v(b), b), j) / N
    p.have(
        ForAll(a, within(a), Eq(total(loaded(a, b) * v(b), b), (eigenvalue + c) * v(a) + mean)),
        "before centring",
        by=[uncentred, single_term(k=a, **parts(total(KroneckerDelta(a, b) * v(b), b)))],
    )
    return centred_eigenvector(H=Lambda((a, b), loaded(a, b)), lambda_=eigenvalue + c, c=mean)
