"""Words on a product of axes: a torus, a cylinder of months by years, or a rectangular map."""

from theory import (
    All,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    Lambda,
    Mod,
    Ne,
    Proof,
    Result,
    condition,
    cos,
    define,
    floor,
    function,
    integers,
    lemma,
    reals,
    sin,
    total,
    within,
)
from theory.beyond import open_lattice
from theory.beyond.open_lattice.standing_waves import square_sum, wave_sum
from theory.beyond.product_lattice.secular import (
    NO_POLE,
    SINGLE,
    c,
    centred_mode,
    constant_expanded,
    mixture,
    mixture_sum,
    modes_are_roots,
    rises,
    root,
    roots_are_modes,
    secular,
    stretches,
)
from theory.lemmas.matrices.centring import centred, centred_eigenvector
from theory.lemmas.sums.blocks import block_quotient, quotient_order, row_sum
from theory.lemmas.sums.damped import line_sum, resonance
from theory.paper.corollary_2.continuum import damping, q

result = Result(
    "product-lattice",
    "Products of axes: the torus, the cylinder and the rectangle",
    r"A word is a pair of sites, on axes of $L$ and $M$ words, and its Gram matrix is the product "
    r"$H = A \otimes B$. Products of eigenvectors are eigenvectors, and the eigenvalues multiply. "
    r"Centring keeps each product of mean zero. On a ring that is every wave but the constant, "
    r"which takes the other axis's centred modes. In general, centring mixes the modes that "
    r"overlap the constant, and their eigenvalues move to the roots of a secular equation.",
)

i, j, n, t, L, M = integers("i j n t L M")
alpha, beta, theta, sigma = reals("alpha beta theta sigma")
A, B = (function(name, i, j, latex=f"{name}_{{#1,#2}}") for name in "AB")
u, v = (function(name, j, latex=f"{name}_{{#1}}") for name in "uv")

first = define("first", j, value=floor(j / M), latex=r"\lfloor #1/M \rfloor")
second = define("second", j, value=Mod(j, M), latex=r"#1 \bmod M")
H = define("H", i, j, value=A(first(i), first(j)) * B(second(i), second(j)), latex="H_{#1,#2}")
w = define("w", j, value=u(first(j)) * v(second(j)), latex=r"(u \otimes v)_{#1}")
PHP = centred(H, L * M)

eigenvalue = result.formula(
    "eigenvalue",
    value=alpha * beta,
    latex=r"\lambda_{u \otimes v}",
    meaning="The eigenvalue of a product of modes",
    headline=True,
)
result.publish_formula(secular, "Its roots are the eigenvalues that centring moves", headline=True)
uncentred_condition = result.formula(
    "uncentred_condition",
    theta,
    value=cos(theta * (L + 1) / 2) - q * cos(theta * (L - 1) / 2),
    latex=r"F_{\mathrm{unc}}(#1)",
    meaning="It vanishes at the angle of an even mode of the open lattice, before centring",
)
weight = result.formula(
    "weight",
    theta,
    value=2 * sin(L * theta / 2) ** 2 / sin(theta / 2) ** 2 / (L + sin(L * theta) / sin(theta)),
    latex="g^2(#1)",
    meaning="The square of that mode's sum, when its length is 1",
)

SIZES = [L >= 1, M >= 1]
EXAMPLE = {**SINGLE, "L": 1, "M": 1, "alpha": 1, "beta": 1}
EXAMPLE |= dict.fromkeys("AB", lambda i, j: 1) | {"u": lambda j: 1, "v": lambda j: 0}


def over_words(body: Expr) -> Expr:
    return total(body, j, size=L * M)


def _sum(vector: Function, size: Expr) -> Expr:
    return total(vector(j), j, size=size)


@lemma(
    "A sum over pairs is a product of sums",
    given=SIZES,
    claim=Eq(over_words(w(j)), _sum(u, L) * _sum(v, M)),
    example=EXAMPLE,
)
def factorises(p: Proof) -> None:
    entry = Eq(w(j + n * M), u(n) * v(j))
    with p.show(ForAll([n, j], within(j, size=M), entry), "in row $n$") as rows:
        row = p.have(Eq(first(j + n * M), n), "the quotient", block_quotient)
        place = p.have(Eq(second(j + n * M), j), "and the remainder", by=row)
        p.have(entry, "so", by=[row, place])
    (
        p.calc(over_words(w(j)))
        .eq(total(total(w(j + n * M), j, size=M), n, size=L), "row by row", row_sum)
        .eq(total(total(u(n) * v(j), j, size=M), n, size=L), "entry by entry", by=rows.at(n, j))
        .eq(_sum(u, L) * _sum(v, M), "factorise")
    )


_ALONG, _ACROSS = stretches(A, u, alpha, L), stretches(B, v, beta, M, c)
_IMAGE = ForAll(
    i,
    within(i, size=L * M),
    Eq(over_words(H(i, j) * w(j)), eigenvalue * w(i) + alpha * c * u(first(i))),
)


@result.theorem(
    "Products of eigenvectors are eigenvectors, and the eigenvalues multiply",
    given=[*SIZES, _ALONG, _ACROSS],
    claim=_IMAGE,
    example=EXAMPLE,
)
def products(p: Proof) -> None:
    row, place = first(i), second(i)
    with p.show(_IMAGE, "take a word"):
        p.have(
            (row >= 0) & (row < L), "its row", [quotient_order(j=i, Q=M, n=end) for end in (0, L)]
        )
        p.have(
            (place >= 0) & (place < M),
            "and its place",
            by=[quotient_order(j=i, Q=M, n=end) for end in (row, row + 1)],
        )
        along, across = Lambda(j, A(row, j) * u(j)), Lambda(j, B(place, j) * v(j))
        (
            p.calc(over_words(H(i, j) * w(j)))
            .eq(
                _sum(along, L) * _sum(across, M),
                "the sum factorises",
                factorises(u=along, v=across),
            )
            .eq(
                _IMAGE.args[2].rhs,
                "each factor is stretched",
                by=[p.hypothesis(_ALONG).at(row), p.hypothesis(_ACROSS).at(place)],
            )
        )


_MEAN_ZERO = Eq(_sum(u, L), 0) | Eq(_sum(v, M), 0)
_CONSTANT = ForAll(j, [], Eq(u(j), 1))
_KEPT = stretches(PHP, w, eigenvalue, L * M)


@result.theorem(
    "Centring keeps a product of mean zero; beside a constant, the other factor is a centred mode",
    given=[*SIZES, _ALONG, _ACROSS, _MEAN_ZERO, Eq(c, 0) | _CONSTANT],
    claim=_KEPT,
    example=EXAMPLE,
)
def centring(p: Proof) -> Facts:
    p.have(Eq(over_words(w(j)), 0), "the product has mean zero", by=factorises)
    image = Eq(over_words(H(t, j) * w(j)), eigenvalue * w(t) + alpha * c)
    with p.show(ForAll(t, within(t, size=L * M), image), "what $H$ adds is a constant"):
        p.have(_CONSTANT >> Eq(u(first(t)), 1), "if $u$ is")
        level = p.have(Eq(alpha * c * u(first(t)), alpha * c), "and if it is nothing")
        p.have(image, "so", by=[products.at(t), level])
    return centred_eigenvector(v=w)


result.publish(mixture_sum, roots_are_modes, modes_are_roots, rises)


def _even(j: Expr) -> Expr:
    return cos(theta * (j - (L - 1) / 2))


_ON_COSINE = total(q ** abs(i - j) * _even(j), j, size=L)
_ENDS = (q ** (i + 1) + q ** (L - i)) * uncentred_condition(theta)


@result.theorem(
    "Before centring, a cosine is a mode of the open lattice wherever its boundary term vanishes",
    given=[sigma > 0, *within(i, size=L)],
    claim=Eq(_ON_COSINE, open_lattice.eigenvalue(theta) * _even(i) - _ENDS / resonance(q, theta)),
    example={"sigma": 1, "L": 2, "i": 0},
)
def uncentred(p: Proof) -> Facts:
    p.have((q > 0) & (resonance(q, theta) > 0), "the signs", by=damping)
    action = p.have(
        Eq(resonance(q, theta) * _ON_COSINE, (1 - q**2) * _even(i) - _ENDS),
        "the sum telescopes",
        by=line_sum,
    )
    return action * (1 / resonance(q, theta))


_LENGTH = total(_even(j) ** 2, j, size=L)


@result.theorem(
    "The overlap of such a mode with the constant",
    given=[L >= 0, Ne(sin(theta), 0), Ne(L + sin(L * theta) / sin(theta), 0)],
    claim=Eq(_sum(_even, L) ** 2, weight(theta) * _LENGTH),
    example={"L": 2, "theta": 1},
)
def overlap(p: Proof) -> Facts:
    double = p.have(Eq(sin(theta), 2 * sin(theta / 2) * cos(theta / 2)), "double the angle")
    p.have(Ne(sin(theta / 2), 0), "so this sine is not zero either", by=double)
    return [wave_sum, square_sum]


_FACTORS = condition(
    "factors",
    value=[_ALONG, _ACROSS, _MEAN_ZERO, Eq(c, 0) | _CONSTANT],
    says=r"$u$ and $v$ are modes of the axes, and one has mean zero",
)
_EXPANDED = condition(
    "expanded",
    value=[*constant_expanded(H, L * M), NO_POLE],
    says=r"the constant is a sum of eigenvectors, and $\mu$ is none of their eigenvalues",
)
_SYMMETRIC = ForAll([i, j], within(i, j, size=L * M), Eq(H(i, j), H(j, i)))
_ROOT = Eq(secular(root), 0)
_MOVED = All(
    _ROOT >> stretches(PHP, mixture, root, L * M),
    Implies(All(_SYMMETRIC, centred_mode(H, L * M)), Eq(c, 0) | _ROOT),
)


@result.main(
    "The modes of a product of axes",
    given=SIZES,
    claim=All(Implies(_FACTORS, _KEPT), Implies(_EXPANDED, _MOVED)),
    example=EXAMPLE,
    symbols={
        "L, M": "the numbers of words on the two axes",
        "A, B": "their Gram matrices",
        "u, v": r"their modes, with the eigenvalues $\alpha$ and $\beta$",
        "c": "a constant that a matrix adds to a mode, and centring removes",
        "e^{(a)}": r"eigenvectors of $H$, with the eigenvalues $h_a$ and the sums $g_a$",
        "y": r"any centred mode, with the eigenvalue $\mu$",
    },
)
def main(p: Proof) -> None:
    p.have(L * M >= 1, "there are words")
    with p.show(Implies(_FACTORS, _KEPT), "the modes that centring keeps"):
        p.have(_KEPT, "are products", by=centring)
    with p.show(Implies(_EXPANDED, _MOVED), "the others"):
        p.have(_MOVED.args[0], "come from the roots", by=roots_are_modes)
        with p.show(_MOVED.args[1], "and from nowhere else"):
            p.have(Eq(c, 0) | _ROOT, "by projection", by=modes_are_roots)
