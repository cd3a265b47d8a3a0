"""What centring does to any symmetric matrix whose eigenvectors are known."""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Lambda,
    Ne,
    Proof,
    Sum,
    define,
    function,
    integers,
    lemma,
    reals,
    total,
    within,
)
from theory.lemmas.matrices.centring import PHP, H, centred_eigenvector
from theory.lemmas.sums.finite import exchange_sums, last_term, parts

i, j, a, t, N, R = integers("i j a t N R")
c, root, above = reals("c mu nu")
pole, g = function("lambda", a, latex="h_{#1}"), function("g", a, latex="g_{#1}")
e, y = function("e", a, j, latex="e^{(#1)}_{#2}"), function("y", j, latex="y_{#1}")

MODES = within(a, size=R)
secular = define(
    "secular", root, value=total(g(a) ** 2 / (pole(a) - root), a, size=R), latex="F(#1)"
)
mixture = define("z", j, value=total(g(a) * e(a, j) / (pole(a) - root), a, size=R), latex="z_{#1}")
NO_POLE = ForAll(a, MODES, Ne(pole(a) - root, 0))


def stretches(H: Function, v: Function, factor: Expr, size: Expr = N, shift: Expr = 0) -> Claim:
    """Hv = factor·v + shift."""
    image = total(H(i, j) * v(j), j, size=size)
    return ForAll(i, within(i, size=size), Eq(image, factor * v(i) + shift))


def constant_expanded(H: Function, size: Expr = N) -> list[Claim]:
    """The e_a are eigenvectors, with sums g_a, and Σ g_a e_a is the constant vector."""
    return [
        R >= 1,
        ForAll(a, MODES, stretches(H, lambda j: e(a, j), pole(a), size)),
        ForAll(a, MODES, Eq(total(e(a, j), j, size=size), g(a))),
        ForAll(j, within(j, size=size), Eq(total(g(a) * e(a, j), a, size=R), 1)),
    ]


EXPANDED = constant_expanded(H)
SYMMETRIC = ForAll([i, j], within(i, j), Eq(H(i, j), H(j, i)))
# One word, whose matrix is 1.
SINGLE = {"N": 1, "R": 1, "mu": 2, "nu": 3, "c": 0, "y": lambda j: 0}
SINGLE |= dict.fromkeys("He", lambda i, j: 1) | dict.fromkeys(["g", "lambda"], lambda a: 1)


def _exchange(summand: Function, rows: Expr, columns: Expr) -> Facts:
    return exchange_sums(w=summand, m=0, n=rows - 1)


@lemma(
    "The secular function is the sum of a mixture of eigenvectors",
    given=[N >= 1, EXPANDED[0], EXPANDED[2], NO_POLE],
    claim=Eq(total(mixture(j), j), secular(root)),
    example=SINGLE,
)
def mixture_sum(p: Proof) -> None:
    weight, sums = g(a) / (pole(a) - root), p.hypothesis(EXPANDED[2])
    (
        p.calc(total(mixture(j), j))
        .eq(
            total(weight * total(e(a, j), j), a, size=R),
            "exchange the sums",
        )
        .eq(secular(root), "each eigenvector has the sum $g_a$", by=sums.at(a))
    )


@lemma(
    "Each root of the secular equation is an eigenvalue of the centred matrix",
    given=[N >= 1, *EXPANDED, NO_POLE],
    claim=Eq(secular(root), 0) >> stretches(PHP, mixture, root),
    example=SINGLE,
)
def roots_are_modes(p: Proof) -> None:
    _, modes, _, constant = map(p.hypothesis, EXPANDED)
    weight = g(a) / (pole(a) - root)
    mean = p.have(mixture_sum.claim, "add up its entries", by=mixture_sum)
    image = total(H(t, j) * mixture(j), j)
    with p.show(ForAll(t, within(t), Eq(image, root * mixture(t) + 1)), "apply $H$"):
        split = root * weight * e(a, t) + g(a) * e(a, t)
        (
            p.calc(image)
            .eq(
                total(weight * total(H(t, j) * e(a, j), j), a, size=R),
                "exchange the sums",
                by=_exchange(Lambda((j, a), H(t, j) * weight * e(a, j)), N, R),
            )
            .eq(total(weight * pole(a) * e(a, t), a, size=R), "stretch each", by=modes.at(a, t))
            .eq(total(split, a, size=R), "partial fractions")
            .eq(root * mixture(t) + 1, "the second part is the constant", by=constant.at(t))
        )
    with p.show(roots_are_modes.claim, "take a root"):
        p.have(Eq(total(mixture(j), j), 0), "the mixture has mean zero", by=mean)
        p.have(
            Eq(total(PHP(i, j) * mixture(j), j), root * mixture(i)),
            "$P$ removes the constant",
            by=centred_eigenvector,
        )


def centred_mode(H: Function, size: Expr = N) -> Claim:
    """y has mean zero, and H stretches it up to the constant c."""
    return All(Eq(total(y(j), j, size=size), 0), stretches(H, y, root, size, c))


@lemma(
    "A centred mode is an eigenvector of $H$ itself, or its eigenvalue is a root",
    given=[N >= 1, SYMMETRIC, *EXPANDED, NO_POLE, centred_mode(H)],
    claim=Eq(c, 0) | Eq(secular(root), 0),
    example=SINGLE,
)
def modes_are_roots(p: Proof) -> Facts:
    _, modes, sums, constant = map(p.hypothesis, EXPANDED)
    mean, stretched = map(p.hypothesis, centred_mode(H).args)
    overlap, rows = total(e(a, t) * y(t), t), [total(h * e(a, j), j) for h in (H(t, j), H(j, t))]
    symmetric = p.have(ForAll([a, t], within(t), Eq(*rows)), "a row is a column")
    with p.show(
        ForAll(a, MODES, Eq(g(a) * overlap, c * g(a) ** 2 / (pole(a) - root))), "project on $e_a$"
    ) as each:
        moved = (
            p.calc(pole(a) * overlap)
            .eq(total(pole(a) * e(a, t) * y(t), t), "one sum")
            .eq(total(total(H(t, j) * e(a, j), j) * y(t), t), "an eigenvector", modes.at(a, t))
            .eq(total(rows[1] * y(t), t), "$H$ is symmetric", by=symmetric.at(a, t))
            .eq(
                total(e(a, j) * total(H(j, t) * y(t), t), j),
                "exchange the sums",
                by=_exchange(Lambda((t, j), H(j, t) * e(a, j) * y(t)), N, N),
            )
            .eq(total(e(a, j) * (root * y(j) + c), j), "$y$ is a mode", by=stretched.at(j))
            .eq(root * overlap + c * g(a), "the sum of $e_a$", by=sums.at(a))
        )
        p.have(Ne(pole(a) - root, 0), "it is no pole")
        p.have(
            Eq(g(a) * overlap, c * g(a) ** 2 / (pole(a) - root)),
            "divide",
            by=moved * (g(a) / (pole(a) - root)),
        )
    return (
        p.calc(c * secular(root))
        .eq(total(c * g(a) ** 2 / (pole(a) - root), a, size=R), "one sum")
        .eq(total(g(a) * overlap, a, size=R), "by the line above", by=each)
        .eq(
            total(total(g(a) * e(a, t), a, size=R) * y(t), t),
            "exchange the sums",
            by=_exchange(Lambda((a, t), g(a) * e(a, t) * y(t)), R, N),
        )
        .eq(total(y(t), t), "that is the constant", by=constant.at(t))
        .eq(0, "$y$ has mean zero", by=mean)
    )


_ONE_GAP = ForAll(a, MODES, (pole(a) < root) | (above < pole(a)))


@lemma(
    "The secular function rises between its poles, so each gap holds one root at most",
    given=[R >= 1, root < above, _ONE_GAP, ForAll(a, MODES, Ne(g(a), 0))],
    claim=secular(root) < secular(above),
    example=SINGLE,
)
def rises(p: Proof) -> Facts:
    low, high = (g(a) ** 2 / (pole(a) - at) for at in (root, above))
    p.have(ForAll(a, MODES, Ne(pole(a) - root, 0) & Ne(pole(a) - above, 0)), "neither is a pole")
    with p.show(ForAll(a, MODES, low < high), "term by term") as each:
        p.have(((pole(a) - root) * (pole(a) - above) > 0) & (g(a) ** 2 > 0), "the signs")
        rise = g(a) ** 2 * (above - root) / ((pole(a) - root) * (pole(a) - above))
        p.calc(high - low).eq(rise, "a common denominator").gt(0, "every factor is positive")
    sums = [Sum(term, (a, 0, R - 1)) for term in (low, high)]
    p.have(Sum(low, (a, 0, R - 2)) <= Sum(high, (a, 0, R - 2)), "all but the last", by=each)
    return [each.at(R - 1), *(last_term(**parts(whole)) for whole in sums)]
