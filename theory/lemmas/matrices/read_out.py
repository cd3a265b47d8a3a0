"""Least squares on the PCA coordinates whose variance is above a threshold τ, in any basis."""

from theory import (
    All,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Ne,
    Piecewise,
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
from theory.lemmas.matrices.least_squares import inner_product_is_linear, w, y
from theory.lemmas.matrices.pca import (
    EIGENBASIS,
    EIGENVECTORS,
    PAIR,
    G,
    Y,
    components,
    holds_pca,
    nu,
    parseval,
    u,
    values,
)
from theory.lemmas.sums.finite import exchange_sums
from theory.lemmas.sums.ranges import summed

i, j, a, b, t, m, n, N = integers("i j a b t m n N")
tau, eigenvalue = reals("tau lambda")
variance = function("mu", a, latex=r"\mu_{#1}")

ROWS, COLUMNS = holds_pca(Y, G, variance)
EXAMPLE = {**PAIR, "mu": lambda a: 2, "tau": 0, "b": 1, "m": 1, "n": 1}
EXAMPLE |= {"w": lambda a: 1, "y": lambda i: 2 * i - 1}


def exceeds(values: Function, name: str) -> Function:
    """1 if the value is above τ, and otherwise 0."""
    indicator = Piecewise((1, values(a) > tau), (0, True))
    return define(name, a, value=indicator, latex=rf"\{name}_{{#1}}")


kept = exceeds(variance, "kappa")


def overlap(vector: Function, component: Expr = a) -> Expr:
    return total(vector(j) * Y(j, component), j)


def fit(weight: Expr, word: Expr = i) -> Expr:
    """The read-out with this weight for the component a."""
    return Sum(weight * Y(word, a), (a, 1, N - 1))


def miss(weight: Expr, vector: Function = y) -> Expr:
    return total((vector(i) - fit(weight)) ** 2, i)


def least_squares(vector: Function) -> Expr:
    """The weight that ordinary least squares gives to the component a."""
    return Piecewise((overlap(vector) / variance(a), variance(a) > tau), (0, True))


projection = define("projection", a, value=least_squares(y), latex=r"\hat w_{#1}")


def _against(weight: Expr, vector: Function) -> Facts:
    """The product of a read-out with a vector, taken component by component."""
    return inner_product_is_linear(u=lambda a, i: Y(i, a))


@lemma(
    "The overlap of a read-out with one component",
    given=[COLUMNS, *components(b)],
    claim=Eq(total(fit(w(a)) * Y(i, b), i), variance(b) * w(b)),
    example=EXAMPLE,
)
def one_component(p: Proof) -> None:
    picked = Sum(w(a) * variance(a) * KroneckerDelta(a, b), (a, 1, N - 1))
    (
        p.calc(one_component.claim.lhs)
        .eq(
            Sum(w(a) * total(Y(j, a) * Y(j, b), j), (a, 1, N - 1)),
            "exchange the sums",
            by=_against(w(a), lambda j: Y(j, b)),
        )
        .eq(picked, "the columns are orthogonal")
        .eq(variance(b) * w(b), "one term is left")
    )


def _cost(weight: Expr) -> Expr:
    return variance(a) * weight**2 - 2 * weight * overlap(y)


@lemma(
    "The squared error of a read-out, component by component",
    given=[N >= 1, COLUMNS],
    claim=Eq(miss(w(a)), total(y(i) ** 2, i) + Sum(_cost(w(a)), (a, 1, N - 1))),
    example=EXAMPLE,
)
def squared_error(p: Proof) -> Facts:
    square = (
        p.calc(total(fit(w(a)) ** 2, i))
        .eq(
            Sum(w(b) * total(fit(w(a)) * Y(i, b), i), (b, 1, N - 1)),
            "expand one factor",
            by=_against(w(a), Lambda(i, fit(w(a)))),
        )
        .eq(Sum(variance(b) * w(b) ** 2, (b, 1, N - 1)), "Pythagoras", by=one_component)
    )
    return [square, _against(w(a), y)]


_KEPT_ONLY = ForAll(a, [*components(a), variance(a) <= tau], Eq(w(a), 0))


@lemma(
    "No read-out from the kept components beats the projection on them",
    given=[N >= 1, tau >= 0, COLUMNS, _KEPT_ONLY],
    claim=miss(projection(a)) <= miss(w(a)),
    example=EXAMPLE,
)
def projection_is_least(p: Proof) -> Facts:
    better = _cost(projection(a)) <= _cost(w(a))
    with p.show(ForAll(a, components(a), better), "in each component") as each:
        with p.show((variance(a) > tau) >> better, "if it is kept"):
            best = p.have(Eq(projection(a), overlap(y) / variance(a)), "its weight")
            excess = variance(a) * (w(a) - overlap(y) / variance(a)) ** 2
            gap = p.have(Eq(better.rhs - better.lhs, excess), "complete the square", by=best)
            p.have(better, "which is not negative", by=[gap, p.have(excess >= 0, "a square")])
        with p.show((variance(a) <= tau) >> better, "and if not"):
            none = p.have(
                Eq(projection(a), 0) & Eq(w(a), 0),
                "it has no weight",
            )
            p.have(Eq(better.lhs, better.rhs), "in either", by=none)
    costs = [Sum(side, (a, 1, N - 1)) for side in better.args]
    added = p.have(costs[0] <= costs[1], "add", by=summed(each))
    return [added, squared_error, squared_error(w=Lambda(a, projection(a)))]


_EIGENVECTOR = ForAll(i, within(i), Eq(total(G(i, j) * y(j), j), eigenvalue * y(i)))


@lemma(
    "An eigenvector is made of the components whose variance is its eigenvalue",
    given=[N >= 1, ROWS, COLUMNS, _EIGENVECTOR],
    claim=All(
        ForAll(i, within(i), Eq(fit(overlap(y)), eigenvalue * y(i))),
        ForAll(b, [*components(b), Ne(variance(b), eigenvalue)], Eq(overlap(y, b), 0)),
    ),
    example={**EXAMPLE, "lambda": 2},
)
def eigenvector_components(p: Proof) -> None:
    expansion, others = eigenvector_components.claim.args
    with p.show(expansion, r"$G = YY^\top$") as expanded:
        (
            p.calc(fit(overlap(y)))
            .eq(total(fit(Y(i, a), j) * y(j), j), "exchange the sums", by=_against(Y(i, a), y))
            .eq(total(G(i, j) * y(j), j), "entry by entry")
            .eq(eigenvalue * y(i), "it is an eigenvector")
        )
    with p.show(others, "take the overlap with another component"):
        both = (
            p.calc(variance(b) * overlap(y, b))
            .eq(total(fit(overlap(y)) * Y(i, b), i), "the columns are orthogonal", by=one_component)
            .eq(total(eigenvalue * y(i) * Y(i, b), i), "by the line above", by=expanded.at(i))
        )
        p.have(Eq((variance(b) - eigenvalue) * overlap(y, b), 0), "subtract", by=both)


_MIXTURE = Sum(w(t) * u(t, i), (t, m, n))
_HIGH = ForAll(
    t,
    [m <= t, t <= n, Ne(w(t), 0)],
    (values(t) > tau) & ForAll(i, within(i), Eq(total(G(i, j) * u(t, j), j), values(t) * u(t, i))),
)


@lemma(
    "Nor does any mixture of eigenvectors with eigenvalues above the threshold",
    given=[N >= 1, tau >= 0, m <= n + 1, ROWS, COLUMNS, _HIGH],
    claim=miss(projection(a)) <= total((y(i) - _MIXTURE) ** 2, i),
    example=EXAMPLE,
)
def mixture_is_no_better(p: Proof) -> None:
    vector = Lambda(j, u(t, j))
    part = Piecewise((0, Eq(w(t), 0)), (w(t) * overlap(vector) / values(t), True))
    share = define("share", a, value=part, latex="s_{t,#1}")
    weight, modes = Lambda(a, Sum(share(a), (t, m, n))), [m <= t, t <= n]
    made = ForAll(i, within(i), Eq(fit(share(a)), w(t) * u(t, i)))
    unused = ForAll(b, [*components(b), variance(b) <= tau], Eq(share(b), 0))
    spelled, others = (
        ForAll(i, within(i), Eq(fit(overlap(vector)), values(t) * u(t, i))),
        ForAll(b, [*components(b), Ne(variance(b), values(t))], Eq(overlap(vector, b), 0)),
    )
    with p.show(ForAll(t, modes, All(made, unused)), "each term is a read-out") as terms:
        with p.show(Eq(w(t), 0) >> All(made, unused), "if it is absent"):
            none = p.have(ForAll(a, [], Eq(share(a), 0)), "it has no weights")
            p.have(made, "and is zero", by=none)
        with p.show(Ne(w(t), 0) >> All(made, unused), "if it is present"):
            p.have(_HIGH.args[2], "its eigenvalue is high")
            whole = p.have(spelled, "it is made of components", by=eigenvector_components)
            same = p.have(others, "that have the same eigenvalue", by=eigenvector_components)
            with p.show(made, "divide by it"):
                (
                    p.calc(fit(share(a)))
                    .eq(fit(w(t) * overlap(vector) / values(t)), "its weights")
                    .eq(w(t) * u(t, i), "by the line above", by=whole.at(i))
                )
            with p.show(unused, "those are kept"):
                zero = p.have(Eq(overlap(vector, b), 0), "this one is not", by=same.at(b))
                p.have(Eq(w(t) * overlap(vector, b) / values(t), 0), "so it has no weight", zero)
    each = p.have(ForAll(t, modes, made), "the first half", by=terms.at(t))
    kept = p.have(ForAll(t, modes, unused), "and the second", by=terms.at(t))
    with p.show(ForAll(i, within(i), Eq(fit(weight(a)), _MIXTURE)), "so is their sum") as mixed:
        (
            p.calc(fit(weight(a)))
            .eq(Sum(fit(share(a)), (t, m, n)), "exchange the sums", by=exchange_sums)
            .eq(_MIXTURE, "term by term", by=each.at(t, i))
        )
    only = p.have(
        ForAll(b, [*components(b), variance(b) <= tau], Eq(weight(b), 0)),
        "it uses only the kept components",
        by=kept.at(t, b),
    )
    (
        p.calc(miss(projection(a)))
        .le(miss(weight(a)), "least squares", by=[only, projection_is_least(w=weight)])
        .eq(mixture_is_no_better.claim.rhs, "word by word", by=mixed.at(i))
    )


_high = exceeds(values, "chi")


@lemma(
    "As many components as eigenvectors lie above the threshold",
    given=[*EIGENBASIS, tau >= 0, ROWS, COLUMNS],
    claim=Eq(Sum(kept(a), (a, 1, N - 1)), Sum(_high(a), (a, 1, N - 1))),
    example=EXAMPLE,
)
def same_count(p: Proof) -> None:
    vector = Lambda(j, u(t, j))
    square, law = overlap(vector, b) ** 2, eigenvector_components(lambda_=values(t))
    part = Piecewise((square / (nu(t) * values(t)), values(t) > tau), (0, True))
    share = define("share", t, b, value=part, latex="s_{#1,#2}")
    image = p.hypothesis(EIGENVECTORS).at(t, i)

    def either_way(value: Expr, apart: Facts) -> None:
        """The share has this value, whether or not the variance is the eigenvalue."""
        same, goal = Eq(variance(b), values(t)), Eq(share(t, b), value)
        p.have(same >> goal, "if the two agree")
        with p.show(~same >> goal, "and if not"):
            none = p.have(Eq(overlap(vector, b), 0), "there is no overlap", by=apart)
            p.have(Eq(part.args[0].expr, 0) & Eq(value, 0), "so both sides vanish", by=none)

    by_mode, by_component = (Sum(share(t, b), (index, 1, N - 1)) for index in (b, t))
    with p.show(
        ForAll(t, components(t), Eq(by_mode, _high(t))), "share out an eigenvector"
    ) as rows:
        whole = ForAll(i, within(i), Eq(fit(overlap(vector)), values(t) * u(t, i)))
        spelled = p.have(whole, "it is made of components", by=[image, law])
        power = (
            p.calc(Sum(square, (b, 1, N - 1)))
            .eq(
                total(fit(overlap(vector)) * u(t, i), i),
                "exchange the sums",
                _against(overlap(vector), vector),
            )
            .eq(total(values(t) * u(t, i) ** 2, i), "by the line above", by=spelled.at(i))
            .eq(values(t) * nu(t), "its length")
        )
        with p.show((values(t) > tau) >> Eq(by_mode, 1), "if it is high"):
            p.have((nu(t) > 0) & (values(t) > 0), "nothing vanishes")
            p.calc(by_mode).eq(Sum(part.args[0].expr, (b, 1, N - 1)), "its shares").eq(
                1, "add up", power
            )
        p.have((values(t) <= tau) >> Eq(by_mode, 0), "and if not, it has none")
    with p.show(ForAll(b, components(b), Eq(by_component, kept(b))), "and a component") as columns:
        apart = p.have(
            ForAll(t, [*components(t), Ne(variance(b), values(t))], Eq(overlap(vector, b), 0)),
            "it overlaps only the eigenvectors with its own variance",
            by=law,
        )
        with p.show((variance(b) > tau) >> Eq(by_component, 1), "if it is kept"):
            p.have(
                Eq(total(Y(j, b), j), 0),
                "it has mean zero",
                eigenvector_components,
            )
            scaled = square / (nu(t) * variance(b))
            with p.show(ForAll(t, components(t), Eq(share(t, b), scaled)), "each share") as each:
                p.have((nu(t) > 0) & (variance(b) > 0), "nothing vanishes")
                either_way(scaled, apart.at(t))
            (
                p.calc(by_component)
                .eq(Sum(scaled, (t, 1, N - 1)), "term by term", by=each.at(t))
                .eq(total(Y(j, b) ** 2, j) / variance(b), "Parseval", parseval)
                .eq(1, "its variance")
            )
        with p.show((variance(b) <= tau) >> Eq(by_component, 0), "and if not"):
            with p.show(ForAll(t, components(t), Eq(share(t, b), 0)), "each share") as each:
                either_way(0, apart.at(t))
            p.have(Eq(by_component, 0), "add", by=each.at(t))
    (
        p.calc(Sum(kept(b), (b, 1, N - 1)))
        .eq(Sum(by_component, (b, 1, N - 1)), "component by component", by=columns.at(b))
        .eq(Sum(by_mode, (t, 1, N - 1)), "exchange the sums", by=exchange_sums)
        .eq(Sum(_high(t), (t, 1, N - 1)), "eigenvector by eigenvector", by=rows.at(t))
    )
