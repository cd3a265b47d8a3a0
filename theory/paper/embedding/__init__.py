"""From co-occurrence to word vectors: the matrix M*, and what gradient descent makes of it."""

from theory import (
    Abs,
    All,
    Claim,
    Derivative,
    Eq,
    Facts,
    ForAll,
    Ge,
    Gt,
    Implies,
    Is,
    Lambda,
    Le,
    Limit,
    Lt,
    Ne,
    Orthonormal,
    Proof,
    Rational,
    Result,
    Same,
    at,
    axiom,
    condition,
    exp,
    function,
    integers,
    log,
    matrix,
    reals,
    tanh,
    total,
    within,
)
from theory.lemmas.fourier.characters import sub
from theory.lemmas.matrices.centring import PHP, v
from theory.matrices import i, j, zero
from theory.paper.embedding import factorisation, full_rank, offsets, tanh_series
from theory.paper.embedding.conservation import conserved_sum
from theory.paper.embedding.factorisation import M_d, V, d, kept, values
from theory.paper.embedding.frequencies import (
    DEPENDENT,
    PAIRS,
    TWO_WORDS,
    WORDS,
    P,
    deficit,
    positive_total,
    ratio,
    unigram,
)
from theory.tactics.proof import Value

result = Result(
    "embedding",
    "From co-occurrence to word vectors",
    r"$M^*_{ij} = f(y_{ij})$, where $y_{ij} = p_{ij}/(p_i p_j)$ and $\log y_{ij}$ is the PMI. "
    r"Word vectors $W$ and context vectors $W'$ descend the loss $\|WW'^\top - M\|_F^2$, for "
    r"$M = V \Lambda V^\top$, and $\chi$ keeps the first $d$ modes. If they start balanced and "
    r"end at $M_d$, then $WW^\top = |M|_d$. That the flow does end there is assumed, not proved.",
    paper_name="Equation (2) and Appendix B",
)

l, r, s, N = integers("l r s N")
x, y, c, t, T, epsilon, eigenvalue = reals("x y c t T epsilon lambda")
w, w2 = function("W", t, i, r, latex="W_{#2,#3}"), function("W2", t, i, r, latex="W'_{#2,#3}")
W, W2 = (
    matrix("W", N, d, value=w(t, i, j)),
    matrix("W2", N, d, "W'", w2(t, i, j)),
)
M, H = matrix("M", N, N), matrix("H", N, d)
E = (W @ W2.T - M).named("E")

mstar = result.formula(
    "mstar",
    y,
    value=2 * (y - 1) / (y + 1),
    latex="f(#1)",
    meaning="An entry of $M^*$, from the ratio $y = p_{ij}/(p_i p_j)$",
    headline=True,
)
mstar_of_pmi = result.formula(
    "mstar_of_pmi",
    x,
    value=2 * tanh(x / 2),
    latex=r"f_{\mathrm{PMI}}(#1)",
    meaning="The same entry, from the PMI $x$",
    headline=True,
)
series = result.formula(
    "series", x, value=x - x**3 / 12, latex=r"f_3(#1)", meaning="Its expansion for a small PMI"
)
unigram_form = result.formula(
    "unigram_form",
    value=-total(unigram(i) * unigram(j) * (ratio(i, j) - 1) ** 2 / (ratio(i, j) + 1), j, i),
    latex="Q",
    meaning=r"The quadratic form of $M^*$ at the vector of word frequencies",
)
gradient = result.formula(
    "gradient",
    *(i, r),
    value=2 * total(E(i, j) * W2(j, r), j),
    latex=r"\nabla_{#1,#2}",
    meaning="The gradient of the loss in $W$",
)
context_gradient = result.formula(
    "context_gradient",
    *(j, r),
    value=2 * total(E(i, j) * W(i, r), i),
    latex=r"\nabla'_{#1,#2}",
    meaning="The gradient of the loss in $W'$",
)
gram = result.formula(
    "gram",
    *(i, j),
    value=total(kept(l) * Abs(values(l)) * V(i, l) * V(j, l), l),
    latex=r"(|M|_d)_{#1,#2}",
    meaning="The Gram matrix of the word vectors",
)
shifted = result.formula(
    "shifted",
    *(eigenvalue, c),
    value=eigenvalue + c,
    latex=r"\lambda'(#1, #2)",
    meaning="A centred eigenvalue, after $c$ is added to the diagonal",
)


@result.theorem(
    "$M^*$ depends on the ratio alone",
    given=[Ge(P(i, j), 0), Gt(unigram(i), 0), Gt(unigram(j), 0)],
    claim=Eq(
        (P(i, j) - unigram(i) * unigram(j)) / ((P(i, j) + unigram(i) * unigram(j)) / 2),
        mstar(ratio(i, j)),
    ),
    example=TWO_WORDS,
)
def entries(p: Proof) -> None:
    pass


@result.theorem(
    "Its entries lie in $[-2, 2)$",
    given=[y >= 0],
    claim=Ge(mstar(y), -2) & Lt(mstar(y), 2),
    example={"y": 0},
)
def bounded(p: Proof) -> None:
    pass


@result.theorem(
    "It is a squashed PMI",
    given=[y > 0],
    claim=Eq(mstar(y), mstar_of_pmi(log(y))),
    example={"y": 1},
)
def squashed(p: Proof) -> None:
    power = exp(log(y), evaluate=False)
    (
        p.calc(mstar_of_pmi(log(y)))
        .eq(mstar(power), "clear the denominators")
        .eq(mstar(y), "the exponential undoes the logarithm", by=axiom("exp_of_log"))
    )


@result.theorem(
    "Two terms of the series are right to fifth order",
    claim=Le(Abs(mstar_of_pmi(x) - series(x)), Abs(x) ** 5 / 120),
)
def remainder(p: Proof) -> Facts:
    equal = p.have(Eq(mstar_of_pmi(x), tanh_series.h(x)), "clear the denominators")
    return [equal, tanh_series.remainder]


@result.theorem(
    r"So $M^* = \mathrm{PMI} - \mathrm{PMI}^3/12 + \dots$",
    claim=Is(Limit((mstar_of_pmi(x) - x) / x**3, x, 0), -Rational(1, 12)),
)
def cubic_term(p: Proof) -> Facts:
    quotient = (mstar_of_pmi(x) - x) / x**3
    p.have(
        ForAll(x, Ne(x, 0), Le(Abs(quotient + Rational(1, 12)), x**2 / 120)),
        "divide the remainder by $x^3$",
        by=[remainder, tanh_series.over_cube],
    )
    squeeze = axiom("squeeze")(f=Lambda(x, quotient), g=Lambda(x, x**2 / 120))
    return squeeze(a=0, v=-Rational(1, 12), delta=1)


@result.theorem(
    "That is, the two terms leave nothing of third order",
    claim=Is(Limit((mstar_of_pmi(x) - series(x)) / x**3, x, 0), 0),
)
def third_order(p: Proof) -> Facts:
    rest = (mstar_of_pmi(x) - series(x)) / x**3
    p.have(
        ForAll(x, Ne(x, 0), Le(Abs(rest), x**2 / 120)),
        "divide the remainder by $x^3$",
        by=[remainder, tanh_series.over_cube],
    )
    return axiom("squeeze")(f=Lambda(x, rest), g=Lambda(x, x**2 / 120), a=0, v=0, delta=1)


@result.theorem(
    "The quadratic form of $M^*$ at the word frequencies",
    given=[WORDS, PAIRS, Eq(total(unigram(i), i), 1), Eq(total(P(i, j), j, i), 1)],
    claim=Eq(total(unigram(i) * unigram(j) * mstar(ratio(i, j)), j, i), unigram_form),
    example=TWO_WORDS,
)
def quadratic_form(p: Proof) -> None:
    totals = [p.hypothesis(Eq(total(unigram(i), i), 1)), p.hypothesis(Eq(total(P(i, j), j, i), 1))]
    (
        p.calc(total(unigram(i) * unigram(j) * mstar(ratio(i, j)), j, i))
        .eq(
            total(P(i, j) - unigram(i) * unigram(j) - deficit(i, j), j, i),
            "$f(y) = (y - 1) - (y - 1)^2/(y + 1)$",
        )
        .eq(unigram_form, "both distributions sum to 1", by=totals)
    )


@result.theorem(
    "It is negative unless all words are independent, so $M^*$ is not positive semidefinite",
    given=[WORDS, PAIRS, *DEPENDENT],
    claim=Lt(unigram_form, 0),
    example=TWO_WORDS,
)
def indefinite(p: Proof) -> Facts:
    return positive_total


ONE_WORD: dict[str, Value] = {"N": 1, "d": 1, "r": 0, "s": 0, "T": 1, "lam": lambda k: -1}
ONE_WORD |= {"V": lambda i, j: 1, "M": lambda i, j: -1}
ONE_WORD |= {"W": lambda t, i, r: 1, "W2": lambda t, i, r: -1}
step = epsilon * H
SLOPES = [
    Is(
        Derivative(error.squared_norm, epsilon, 0),
        total(total(slope(i, r) * H(i, r), r, size=d), i),
    )
    for error, slope in (
        ((W + step) @ W2.T - M, gradient),
        (W @ (W2 + step).T - M, context_gradient),
    )
]


@result.theorem(
    "The gradients give the loss's derivative in every direction $H$",
    given=[N >= 0, d >= 0],
    claim=SLOPES[0] & SLOPES[1],
    example=ONE_WORD,
)
def gradients(p: Proof) -> None:
    for slope, D in zip(SLOPES, (H @ W2.T, W @ H.T), strict=True):
        p.have(
            slope,
            "the loss is quadratic",
            by=[factorisation.slope_of_norm(E=E, D=D), factorisation.across],
        )


imbalance = (W.T @ W - W2.T @ W2)(r, s)
DURING = [t >= 0, t <= T]
FLOW = [
    ForAll(
        [t, i, l],
        [*DURING, *within(i), *within(l, size=d)],
        Is(Derivative(X(i, l), t), -slope(i, l)),
    )
    for X, slope in ((W, gradient), (W2, context_gradient))
]


@result.theorem(
    r"Gradient flow conserves $W^\top W - W'^\top W'$",
    given=[N >= 0, T >= 0, *within(r, s, size=d), *FLOW],
    claim=Eq(at(imbalance, t, T), at(imbalance, t, 0)),
    example=ONE_WORD,
)
def conservation(p: Proof) -> None:
    term = W(i, r) * W(i, s) - W2(i, r) * W2(i, s)
    rate = sum(
        context_gradient(i, m) * W2(i, n) - gradient(i, m) * W(i, n) for m, n in ((r, s), (s, r))
    )
    p.have(
        ForAll([t, i], [*DURING, *within(i)], Is(Derivative(term, t), rate)),
        "the product rule",
        [p.hypothesis(flow).at(t, i, column) for flow in FLOW for column in (r, s)],
    )
    p.have(
        ForAll(t, DURING, Eq(total(rate, i), 0)),
        r"$W^\top \nabla$ and $\nabla'^\top W'$ are both $2W^\top E W'$",
    )
    conserved = conserved_sum(u=Lambda((t, i), term), w=Lambda((t, i), rate))
    p.have(Eq(at(imbalance, t, T), at(imbalance, t, 0)), "its derivative vanishes", conserved)


MODULUS = matrix("gram", N, N, "|M|_d", gram(i, j))


@result.theorem(
    r"Balanced factors of $M_d$ have $(WW^\top)^2 = M_d^2$, and so $WW^\top = |M|_d$",
    given=[N >= 0, d >= 0, Orthonormal(V), Same(W.T @ W, W2.T @ W2), Same(W @ W2.T, M_d)],
    claim=Same((W @ W.T) @ (W @ W.T), M_d @ M_d) & Same(W @ W.T, MODULUS),
    example=ONE_WORD,
)
def balanced(p: Proof) -> None:
    square, root = factorisation.equal_squares(W=W, W2=W2), factorisation.balanced_gram
    p.have(Same((W @ W.T) @ (W @ W.T), M_d @ M_d), "exchange the balanced factors", square)
    p.have(Same(W @ W.T, MODULUS), "take the positive square root", root)


@result.theorem(
    "Centring removes a constant added to the kernel",
    given=within(i),
    claim=Eq(offsets.centred_raised(i, j), PHP(i, j)),
    example=offsets.PAIR,
)
def constant_offset(p: Proof) -> Facts:
    return offsets.constant_vanishes


@result.theorem(
    "A constant added to the diagonal shifts every centred eigenvalue, and moves no eigenvector",
    given=[offsets.CENTRED, offsets.EIGENVECTOR, *within(i)],
    claim=Eq(total(offsets.centred_loaded(i, j) * v(j), j), shifted(eigenvalue, c) * v(i)),
    example=offsets.PAIR,
)
def diagonal_offset(p: Proof) -> Facts:
    return offsets.diagonal_shift


n = integers("n")
ratios = function("y", i, j, latex="y_{#1,#2}")
M_star = matrix("M", N, N, "M^*", mstar(ratios(i, j)))
plus, minus = function("m_plus", l, latex="m^+(#1)"), function("m_minus", l, latex="m^-(#1)")
kernel = function("C", l, latex=r"\tilde C(#1)")
APART, GRAM = sub(i, j), full_rank.W @ full_rank.W.T


def _on_S(claim: Claim) -> Claim:
    return ForAll([i, j], within(i, j, size=n), claim)


INVARIANT_PARTS = _on_S(
    Eq(full_rank.PLUS(i, j), plus(APART)) & Eq(full_rank.MINUS(i, j), minus(APART))
)
INVARIANT_RATIO = _on_S(Eq(ratios(i, j), kernel(APART)))
NO_MINUS = Same(full_rank.MINUS, zero(N, N))
B_1 = condition("B_1", value=INVARIANT_PARTS, says="Assumption B.1 holds")
A_3_1 = condition("A_3_1", value=[INVARIANT_RATIO, NO_MINUS], says="Assumption 3.1 holds")


@result.main(
    "At full rank, symmetry in the statistics is symmetry in the Gram matrix",
    given=[
        *(n >= 1, n <= N, d >= 0),
        ForAll([i, j], within(i, j), ratios(i, j) >= 0),
        *full_rank.setting(M_star),
    ],
    claim=All(
        Same(GRAM, full_rank.PLUS + full_rank.MINUS),
        Implies(B_1, _on_S(Eq(GRAM(i, j), plus(APART) + minus(APART)))),
        Implies(A_3_1, _on_S(Eq(GRAM(i, j), mstar(kernel(APART))))),
    ),
    example={**full_rank.ONE_WORD, "n": 1, "y": lambda i, j: Rational(1, 3)},
    worded=r"Word and context vectors that start balanced, and reach the best factorisation of "
    r"$M^*$, have $WW^\top = |M^*|$ when $d \ge \operatorname{rank} M^*$. Assumption 3.1 says that "
    r"the co-occurrence of two words of a set $S$ depends only on their separation, and that $M^*$ "
    r"is positive semidefinite. Assumption B.1 says instead that $M^+$ and $M^-$ are each "
    r"translation invariant on $S$. Under either, so is the Gram matrix of $S$.",
    symbols={
        "N, n": "the number of words in the vocabulary, and in the set $S$, which comes first",
        "y_{i,j}": "the ratio $p_{ij}/(p_i p_j)$, whose logarithm is the PMI",
        "M^+, M^-": r"the positive and negative parts of $M^*$. Written as $AA^\top$ and "
        r"$BB^\top$, they are positive semidefinite",
        "X, X'": r"any exact factors of $M^*$ with $d$ columns. They exist just when "
        r"$d \ge \operatorname{rank} M^*$",
        "W, W'": "the word and context vectors, in $d$ dimensions. The $S$-block of "
        r"$WW^\top$ is the $H$ of the other results",
        r"i \ominus j": "the separation of two words, on any lattice",
        r"\tilde C, m^+, m^-": "any functions of the separation",
    },
    differences=[
        "That training ends at a best factorisation is a hypothesis, as it is in the paper. Only "
        "one consequence is used: the loss is no more than that of $X$ and $X'$.",
        r"Balance, $W^\top W = W'^\top W'$, is asked of the final vectors. One of the steps shows "
        "that gradient flow keeps it from the start.",
        "The parts $M^+$ and $M^-$ are given by their defining properties. That every symmetric "
        "matrix has them is the spectral theorem, which is not stated.",
        r"Assumption 3.1 is kept as the paper has it, though no corpus with dependent words has "
        r"$M^- = 0$.",
    ],
)
def main(p: Proof) -> None:
    modulus, under_B_1, under_3_1 = main.claim.args
    gram = p.have(modulus, r"both sides are square roots of $M^{*2}$", full_rank.modulus)
    parts = p.hypothesis(full_rank.setting(M_star)[0])
    with p.show(under_B_1, "under Assumption B.1"):
        p.have(
            under_B_1.args[1].args[2],
            "add the parts",
            [gram.at(i, j), p.hypothesis(INVARIANT_PARTS).at(i, j)],
        )
    with p.show(under_3_1, "under Assumption 3.1"):
        (
            p.calc(GRAM(i, j))
            .eq(
                M_star(i, j),
                "there is no negative part",
                by=[gram.at(i, j), parts.at(i, j), p.hypothesis(NO_MINUS).at(i, j)],
            )
            .eq(
                mstar(kernel(APART)),
                "the ratio is invariant",
                p.hypothesis(INVARIANT_RATIO).at(i, j),
            )
        )
    with p.show(A_3_1 >> _on_S(kernel(APART) >= 0), "the kernel is a ratio"):
        p.have(Eq(ratios(i, j), kernel(APART)), "on $S$", p.hypothesis(INVARIANT_RATIO).at(i, j))
