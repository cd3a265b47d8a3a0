"""Theorem 5: seasons and binary attributes occupy orthogonal subspaces of the PMI."""

from sympy import atanh

from theory import (
    Abs,
    All,
    And,
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Proof,
    Result,
    Sum,
    cos,
    define,
    floor,
    function,
    integers,
    lemma,
    log,
    pi,
    reals,
    sqrt,
    total,
    within,
)
from theory.lemmas.fourier.characters import circulant_eigenvector, remainder_range
from theory.lemmas.fourier.hartley import hartley_expansion, hartley_orthonormal, unit_wave
from theory.lemmas.fourier.ring import hartley, hartley_orthogonal, wave, wave_sum
from theory.lemmas.fourier.row_major import numbered, numbers_form_torus
from theory.lemmas.sums.blocks import powers_of, whole_power
from theory.lemmas.sums.finite import exchange_sums, parts, single_term
from theory.lemmas.sums.pairs import kronecker_sum
from theory.lemmas.sums.products import log_of_product
from theory.notation import replacing
from theory.paper.theorem_5.attributes import (
    EVEN,
    EXAMPLE,
    LOGARITHMS,
    MODEL,
    POSITIVE,
    WEAK,
    K,
    factor,
    log_of_factors,
    product,
    s,
)
from theory.paper.theorem_5.corner_count import corner_count
from theory.paper.theorem_5.hypercube import (
    BINARY,
    CUBE,
    GROUP,
    SINGLETONS,
    attribute_balanced,
    axes,
    bits,
    c,
    corners,
    e,
    low_walsh,
    over_corners,
    sign,
    singleton,
    singletons_differ,
    walsh,
    walsh_eigenvector,
    walsh_orthogonal,
)

result = Result(
    "theorem-5",
    "Seasons and binary attributes",
    r"A word is a pair $(i, u)$: one of $N$ seasons, and one of the $M$ corners of the cube "
    r"$\mathbb Z_2^d$, whose bits $c_{u,r}$ give the attributes $a_r(u) = 1 - 2c_{u,r}$. "
    r"A corner $S$ also names the set of its bits that are 1, so $0$ is $\emptyset$ and $e_r$ is "
    r"$\{r\}$. Two words co-occur $(1 + \tilde K_{i-j}) \prod_{r \le d} (1 + s_r a_r(u) a_r(w))$ "
    r"times as often as by chance. The PMI's eigenvectors are products of "
    r"waves $f_k(i) = \cos(2\pi k i/N + \alpha)$ and Walsh functions $W_S = \prod_{r \in S} a_r$. "
    r"Nothing is linearised.",
    paper_name="Theorem 5",
)

i, j, k, l, n, r, u, w, S, T, d, M, N = integers("i j k l n r u w S T d M N")
a, b = reals("a b")
x, y = function("x", i, latex="x_{#1}"), function("y", r, latex="y_{#1}")

PMI = define(
    "PMI",
    *(i, u, j, w),
    value=log((1 + K(Mod(i - j, N))) * product),
    latex=r"\mathrm{PMI}_{#1 #2, #3 #4}",
)
K_t = define("K_t", j, value=log(1 + K(j)), latex="K_t(#1)")

beta = result.formula(
    "beta", r, value=atanh(s(r)), latex=r"\beta_{#1}", meaning="An attribute's weight in the PMI"
)
A = result.formula(
    "A", value=Sum(log(1 - s(r) ** 2), (r, 1, d)) / 2, meaning="The constant in the PMI"
)
mu = result.formula(
    "mu",
    k,
    value=total(log(1 + K(j)) * cos(2 * pi * k * j / N), j),
    latex=r"\mu_{#1}",
    meaning="The eigenvalues of the seasonal factor",
)
seasonal_eigenvalue = result.formula(
    "seasonal_eigenvalue",
    k,
    value=2**d * mu(k),
    latex=r"\lambda^{\mathrm{season}}_{#1}",
    meaning=r"The eigenvalue at $k \ne 0$, $S = \emptyset$",
    headline=True,
)
attribute_eigenvalue = result.formula(
    "attribute_eigenvalue",
    r,
    value=N * 2**d * beta(r),
    latex=r"\lambda^{\mathrm{attr}}_{#1}",
    meaning=r"The eigenvalue at $k = 0$, $S = \{r\}$",
    headline=True,
)
constant_eigenvalue = result.formula(
    "constant_eigenvalue",
    value=2**d * (mu(0) + A * N),
    latex=r"\lambda^{\mathrm{const}}",
    meaning=r"The eigenvalue at $k = 0$, $S = \emptyset$",
)

K_attr = define(
    "K_attr",
    *(u, w),
    value=Sum(beta(r) * sign(u, r) * sign(w, r), (r, 1, d)),
    latex=r"K_{\mathrm{attr}}(#1, #2)",
)
pull = define("B", S, value=Sum(beta(r) * KroneckerDelta(S, e(r)), (r, 1, d)), latex="b_{#1}")
eigenvalue = result.formula(
    "eigenvalue",
    *(k, S),
    value=2**d
    * (
        KroneckerDelta(S, 0) * mu(k)
        + N * KroneckerDelta(k, 0) * (pull(S) + A * KroneckerDelta(S, 0))
    ),
    latex=r"\lambda_{#1,#2}",
    meaning=r"Every eigenvalue; $b_S$ is $\beta_r$ if $S = \{r\}$, and otherwise 0",
)


def over_words(body: Expr) -> Expr:
    return total(over_corners(body, w), j)


@result.theorem(
    "The logarithm of an attribute's factor is exactly linear in $ab$",
    given=[Abs(s(r)) < 1, Eq(a * b, 1) | Eq(a * b, -1)],
    claim=Eq(log(1 + s(r) * a * b), log(1 - s(r) ** 2) / 2 + beta(r) * a * b),
    example=EXAMPLE,
)
def one_attribute(p: Proof) -> None:
    p.have(1 - s(r) ** 2 > 0, "as $|s_r| < 1$")
    p.have(
        Eq(log(1 - s(r) ** 2), log(1 + s(r)) + log(1 - s(r))),
        "factorise",
        by=log_of_product(x=1 + s(r), y=1 - s(r)),
    )
    for ab in (1, -1):
        values = Eq(s(r) * a * b, ab * s(r)) & Eq(beta(r) * a * b, ab * beta(r))
        p.have(Eq(a * b, ab) >> values, f"if $ab = {ab}$")


@result.theorem(
    r"$\mathrm{PMI} = K_t \otimes J + J \otimes K_{\mathrm{attr}} + A\, J \otimes J$",
    given=[N >= 1, *GROUP, *MODEL, *corners(u, w)],
    claim=((1 + K(Mod(i - j, N))) * product > 0)
    & Eq(PMI(i, u, j, w), K_t(Mod(i - j, N)) + K_attr(u, w) + A),
    example=EXAMPLE,
)
def decomposition(p: Proof) -> None:
    season, logs = 1 + K(Mod(i - j, N)), Sum(log(factor(r)), (r, 1, d))
    ab = sign(u, r) * sign(w, r)
    linear = log(1 - s(r) ** 2) / 2 + beta(r) * ab
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    signs = p.have(
        ForAll(r, axes(r), Eq(ab, 1) | Eq(ab, -1)), "attributes are signs", by=[bits, bits(u=w)]
    )
    each = p.have(
        ForAll(r, axes(r), Eq(log(factor(r)), linear)),
        "each attribute",
        by=[signs.at(r), one_attribute],
    )
    p.have(
        season > 0,
        "the seasonal factor is positive",
        by=[remainder_range, p.hypothesis(POSITIVE).at(Mod(i - j, N))],
    )
    (
        p.calc(PMI(i, u, j, w))
        .eq(K_t(Mod(i - j, N)) + logs, "logarithms add", [log_of_factors, log_of_product])
        .eq(K_t(Mod(i - j, N)) + Sum(linear, (r, 1, d)), "attribute by attribute", by=each)
        .eq(K_t(Mod(i - j, N)) + K_attr(u, w) + A, "collect")
    )
    p.have(season * product > 0, "both factors are positive", log_of_factors)


@result.theorem(
    "A wave times a Walsh function is an eigenvector",
    given=[*CUBE, *MODEL, EVEN, *within(i, k), *corners(u, S)],
    claim=Eq(
        over_words(PMI(i, u, j, w) * wave(k, j) * walsh(S, w)),
        eigenvalue(k, S) * wave(k, i) * walsh(S, u),
    ),
    example=EXAMPLE,
)
def eigenvectors(p: Proof) -> Facts:
    split = K_t(Mod(i - j, N)) + K_attr(u, w) + A
    seasonal, waves = total(K_t(Mod(i - j, N)) * wave(k, j), j), total(wave(k, j), j)
    attributes, signs = (over_corners(z * walsh(S, w), w) for z in (K_attr(u, w), 1))
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    entries = p.have(
        ForAll(
            [j, w], corners(w), ((1 + K(Mod(i - j, N))) * product > 0) & Eq(PMI(i, u, j, w), split)
        ),
        "the decomposition",
        by=decomposition,
    )
    factors = {"a": Lambda(j, K_t(Mod(i - j, N))), "b": Lambda(w, K_attr(u, w) + A)}
    factors |= {"f": Lambda(j, wave(k, j)), "g": Lambda(w, walsh(S, w))}
    sums = [
        p.have(
            Eq(seasonal, mu(k) * wave(k, i)),
            "$K_t$ is circulant and even",
            by=circulant_eigenvector,
        ),
        p.have(
            Eq(waves, N * KroneckerDelta(k, 0) * wave(k, i)),
            "waves are eigenvectors of $J$",
            wave_sum,
        ),
        p.have(
            Eq(signs, M * KroneckerDelta(S, 0) * walsh(S, u))
            & Eq(attributes, M * pull(S) * walsh(S, u)),
            r"Walsh functions are eigenvectors of $J$ and $K_{\mathrm{attr}}$",
            by=walsh_eigenvector,
        ),
    ]
    (
        p.calc(over_words(PMI(i, u, j, w) * wave(k, j) * walsh(S, w)))
        .eq(
            seasonal * signs + waves * (attributes + A * signs),
            "each double sum factorises",
            by=[entries, kronecker_sum(X=Lambda((j, w), PMI(i, u, j, w)), **factors)],
        )
        .eq(
            eigenvalue(k, S) * wave(k, i) * walsh(S, u),
            "there are $2^d$ corners",
            [*sums, corner_count],
        )
    )
    return entries


@result.theorem(
    r"At $S = \emptyset$ the eigenvalue is $2^d \mu_k$, or $2^d(\mu_0 + AN)$ if $k = 0$",
    given=[*GROUP, SINGLETONS, N >= 1, WEAK, POSITIVE, Ne(k, 0)],
    claim=Eq(eigenvalue(k, 0), seasonal_eigenvalue(k)) & Eq(eigenvalue(0, 0), constant_eigenvalue),
    example=EXAMPLE,
)
def seasonal_eigenvalues(p: Proof) -> Facts:
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    return [
        p.have(Eq(pull(0), 0), "no attribute contributes", by=singletons_differ(k=r)),
        p.have(Eq(KroneckerDelta(k, 0), 0), r"$k \ne 0$"),
    ]


@result.theorem(
    r"At $k = 0$, $S = \{r\}$ the eigenvalue is $N 2^d \beta_r$",
    given=[*GROUP, SINGLETONS, N >= 1, WEAK, POSITIVE, *axes(r)],
    claim=Eq(eigenvalue(0, e(r)), attribute_eigenvalue(r)),
    example=EXAMPLE,
)
def attribute_eigenvalues(p: Proof) -> Facts:
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    terms = Sum(beta(l) * KroneckerDelta(l, r), (l, 1, d))
    apart = p.have(
        ForAll(l, axes(l), Eq(KroneckerDelta(e(r), e(l)), KroneckerDelta(l, r))),
        "singletons are distinct",
        by=singletons_differ,
    )
    picked = (
        p.calc(pull(e(r)))
        .eq(terms, "by the line above", by=apart)
        .eq(beta(r), "one term is left", by=single_term)
    )
    return [picked, singletons_differ(k=r)]


@result.theorem(
    "Every other eigenvalue is 0",
    given=[N >= 1, d >= 1, WEAK, POSITIVE, Ne(S, 0), Ne(k, 0) | ForAll(r, axes(r), Ne(S, e(r)))],
    claim=Eq(eigenvalue(k, S), 0),
    example=EXAMPLE,
)
def null_space(p: Proof) -> Facts:
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    with p.show(Eq(k, 0) >> Eq(pull(S), 0), "if $k = 0$, no attribute contributes"):
        p.have(ForAll(r, axes(r), Ne(S, e(r))), "$S$ is not a singleton")
    return [
        p.have(Eq(KroneckerDelta(S, 0), 0), r"$S \ne \emptyset$"),
        p.have(Eq(KroneckerDelta(k, 0) * pull(S), 0), "in either case"),
    ]


@result.theorem(
    "Any function of the season is orthogonal to any combination of the attributes",
    given=[N >= 1, *CUBE],
    claim=Eq(over_words(x(j) * Sum(y(r) * sign(w, r), (r, 1, d))), 0),
    example=EXAMPLE,
)
def orthogonal_subspaces(p: Proof) -> None:
    balanced = p.have(
        ForAll(r, axes(r), Eq(over_corners(sign(w, r), w), 0)),
        "each attribute is balanced",
        by=attribute_balanced,
    )
    (
        p.calc(over_words(x(j) * Sum(y(r) * sign(w, r), (r, 1, d))))
        .eq(
            total(x(j), j) * Sum(y(r) * over_corners(sign(w, r), w), (r, 1, d)),
            "factorise, and exchange the sums",
            by=exchange_sums(w=lambda w, r: y(r) * sign(w, r), m=0, n=M - 1),
        )
        .eq(0, "every term vanishes", by=balanced)
    )


mode = define("mode", k, S, i, u, value=hartley(k, i) * walsh(S, u), latex=r"\psi_{#1,#2}(#3, #4)")


@result.theorem(
    r"There are no other modes: at $\alpha = -\pi/4$ the $N 2^d$ products are orthogonal",
    given=[*CUBE, *within(k, n), *corners(S, T)],
    claim=Eq(M, 2**d)
    & Eq(
        over_words(mode(k, S, j, w) * mode(n, T, j, w)),
        N * 2 ** (d - 1) * KroneckerDelta(k - n, 0) * KroneckerDelta(S, T),
    ),
    example=EXAMPLE,
)
def completeness(p: Proof) -> None:
    count = p.have(Eq(M, 2**d), "count the corners", by=corner_count)
    (
        p.calc(over_words(mode(k, S, j, w) * mode(n, T, j, w)))
        .eq(
            total(hartley(k, j) * hartley(n, j), j) * over_corners(walsh(S, w) * walsh(T, w), w),
            "the sum factorises",
        )
        .eq(
            N * 2 ** (d - 1) * KroneckerDelta(k - n, 0) * KroneckerDelta(S, T),
            "waves are orthogonal, and so are Walsh functions",
            by=[hartley_orthogonal, walsh_orthogonal, count],
        )
    )


@result.theorem(
    "For every $d$, numbering the corners in binary meets the hypotheses on the cube",
    given=BINARY,
    claim=And(*CUBE[1:]),
    example={"d": 2, "M": 4, **numbered(2, 2)},
)
def cube_exists(p: Proof) -> Facts:
    return numbers_form_torus


unit_mode = define(
    "psi",
    k,
    S,
    i,
    u,
    value=unit_wave(k, i) * walsh(S, u) / sqrt(2) ** d,
    latex=r"\psi_{#1,#2}(#3, #4)",
)


@lemma(
    "The normalised products are orthonormal",
    given=completeness.given,
    claim=Eq(
        over_words(unit_mode(k, S, j, w) * unit_mode(n, T, j, w)),
        KroneckerDelta(k, n) * KroneckerDelta(S, T),
    ),
    example=EXAMPLE,
)
def orthonormal(p: Proof) -> Facts:
    return [hartley_orthonormal, walsh_orthogonal, corner_count]


@result.theorem(
    "The modes add up to the PMI",
    given=[*CUBE, *MODEL, EVEN, *within(i, j), *corners(u, w)],
    claim=Eq(
        PMI(i, u, j, w),
        total(over_corners(eigenvalue(k, S) * unit_mode(k, S, i, u) * unit_mode(k, S, j, w), S), k),
    ),
    example=EXAMPLE,
)
def expansion(p: Proof) -> Facts:
    waves, signs = unit_wave(k, i) * unit_wave(k, j), walsh(S, u) * walsh(S, w)
    seasons, flat = total(mu(k) * waves, k), total(KroneckerDelta(k, 0) * waves, k)
    empty, singles = (over_corners(z * signs, S) for z in (KroneckerDelta(S, 0), pull(S)))
    term = beta(r) * KroneckerDelta(S, e(r)) * signs
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    with p.show(
        ForAll(r, axes(r), Eq(over_corners(term, S), beta(r) * sign(u, r) * sign(w, r))),
        "one attribute",
    ) as each:
        one = [singleton(k=r), single_term]
        (
            p.calc(over_corners(term, S))
            .eq(beta(r) * walsh(e(r), u) * walsh(e(r), w), r"only $S = \{r\}$ is left", one)
            .eq(
                beta(r) * sign(u, r) * sign(w, r), r"$W_{\{r\}} = a_r$", [low_walsh, low_walsh(u=w)]
            )
        )
    factors: Facts = [
        p.have(Eq(seasons, K_t(Mod(i - j, N))), "the waves add up to $K_t$", hartley_expansion),
        p.have(Eq(flat, 1 / N), "the constant wave gives $J$", single_term(k=0, **parts(flat))),
        p.calc(empty)
        .eq(walsh(0, u) * walsh(0, w), "one term is left", single_term(k=0, **parts(empty)))
        .eq(1, r"$W_\emptyset = 1$", [low_walsh(r=1), low_walsh(r=1, u=w)]),
        p.calc(singles)
        .eq(Sum(over_corners(term, S), (r, 1, d)), "exchange the sums", exchange_sums)
        .eq(K_attr(u, w), "attribute by attribute", each.at(r)),
    ]
    (
        p.calc(expansion.claim.rhs)
        .eq(seasons * empty + N * flat * (singles + A * empty), "each double sum factorises")
        .eq(K_t(Mod(i - j, N)) + K_attr(u, w) + A, "by the lines above", factors)
        .eq(PMI(i, u, j, w), "the decomposition", decomposition)
    )
    return decomposition


# The main theorem numbers the corners in binary, so that nothing is assumed of the cube.
twos = powers_of(2)
bit = define("c", u, r, value=Mod(floor(u / twos(r - 1)), 2), latex="c_{#1,#2}")
_in_binary = replacing({c: bit, e: lambda r: twos(r - 1)})
_PMI, _psi, _lambda, _attribute = (
    _in_binary(x).func
    for x in (PMI(i, u, j, w), unit_mode(k, S, i, u), eigenvalue(k, S), sign(u, r))
)
_ratio = _PMI.definition.body.args[0]


def _subsets(*indices: Expr) -> list[Claim]:
    return within(*indices, size=twos(d))


def _over_words(body: Expr, season: Expr = j, corner: Expr = w) -> Expr:
    return total(total(body, corner, size=twos(d)), season)


_WORDS = [*within(i, j), *_subsets(u, w)]
_modes = _over_words(_lambda(k, S) * _psi(k, S, i, u) * _psi(k, S, j, w), k, S)
SPECTRUM = ForAll([i, u, j, w], _WORDS, Eq(_PMI(i, u, j, w), _modes))
ORTHONORMAL = ForAll(
    [k, S, n, T],
    [*within(k, n), *_subsets(S, T)],
    Eq(
        _over_words(_psi(k, S, j, w) * _psi(n, T, j, w)),
        KroneckerDelta(k, n) * KroneckerDelta(S, T),
    ),
)
_SINGLETON = Exists(r, axes(r), Eq(S, twos(r - 1)))
CONSTANT = Eq(_lambda(0, 0), constant_eigenvalue)
SEASONAL = ForAll(k, Ne(k, 0), Eq(_lambda(k, 0), seasonal_eigenvalue(k)))
ATTRIBUTES = ForAll(r, axes(r), Eq(_lambda(0, twos(r - 1)), attribute_eigenvalue(r)))
OTHERS = ForAll([k, S], [Ne(S, 0), Ne(_lambda(k, S), 0)], Eq(k, 0) & _SINGLETON)
APART = Eq(_over_words(x(j) * Sum(y(r) * _attribute(w, r), (r, 1, d))), 0)


@result.main(
    "The PMI of seasons and attributes is a sum of Fourier--Walsh modes",
    given=[N >= 1, d >= 1, WEAK, POSITIVE, EVEN],
    claim=All(SPECTRUM, ORTHONORMAL, CONSTANT, SEASONAL, ATTRIBUTES, OTHERS, APART),
    example=EXAMPLE,
    worded=r"Let each word have a season and $d$ binary attributes, which multiply its "
    r"co-occurrences. The PMI is then $K_t \otimes J + J \otimes K_{\mathrm{attr}} + "
    r"A\, J \otimes J$, and its eigenvectors are products of Fourier modes and Walsh "
    r"characters. Attribute $r$ has "
    r"the eigenvalue $N 2^d \beta_r$, and the seasonal and attribute subspaces are orthogonal.",
    symbols={
        "i, j": "seasons, of which there are $N$",
        "u, w": r"combinations of the $d$ attributes, read off the binary digits $c_{u,r}$",
        "a_r(u)": r"attribute $r$, which is $\pm 1$",
        "s_r": "its strength",
        r"\tilde K": "the seasonal kernel",
        "S": r"a set of attributes, in binary too: 0 is empty, and $2^{r-1}$ is $\{r\}$",
        r"\varphi_k": "the real Fourier (Hartley) mode of frequency $k$",
        "W_S": "the Walsh character: the product of the attributes in $S$",
        "x, y": "any function of the season, and any weights on the attributes",
    },
    differences=[
        r"The paper's decomposition holds up to a linearisation of the seasonal factor. Here that "
        r"factor is $\log(1 + \tilde K)$ itself, and the identity is exact.",
        "The Fourier modes are real: each is the sum of a cosine and a sine.",
    ],
)
def main(p: Proof) -> None:
    binary = {"c": bit, "e": lambda r: twos(r - 1), "M": twos(d)}
    group = {**binary, "sub": numbered(2, d)["sub"]}
    p.have(ForAll(k, k >= 0, twos(k) >= 1), "powers of 2 are not 0", whole_power)
    p.have(LOGARITHMS, "as $|s_r| < 1$")
    cube = cube_exists(**group)
    p.have(
        ForAll([i, u, j, w], _WORDS, _ratio > 0), "every factor is positive", [cube, decomposition]
    )
    p.have(SPECTRUM, "the modes add up to the PMI", [cube, expansion(**group)])
    p.have(ORTHONORMAL, "waves and Walsh functions are orthogonal", [cube, orthonormal])
    p.have(CONSTANT, "the constant mode", [cube, seasonal_eigenvalues(k=1, **group)])
    p.have(SEASONAL, "the seasonal modes", [cube, seasonal_eigenvalues])
    p.have(ATTRIBUTES, "the attributes", [cube, attribute_eigenvalues(**group)])
    with p.show(OTHERS, "every other eigenvalue is 0"):
        vanishes = Eq(_lambda(k, S), 0)
        p.have(Ne(k, 0) >> vanishes, "at any other frequency", null_space)
        p.have(~_SINGLETON >> vanishes, "and any other set", null_space)
    p.have(APART, "each attribute is balanced", [cube, orthogonal_subspaces(**group)])
