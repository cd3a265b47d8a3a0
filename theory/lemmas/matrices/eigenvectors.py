"""Eigenvectors of a matrix that is known entry by entry."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Mod,
    Ne,
    Piecewise,
    Proof,
    cos,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.cited.eigenvectors import eigenvectors_span
from theory.lemmas.fourier.characters import circulant_eigenvector, m, small_remainder
from theory.lemmas.matrices.centring import PHP, H, centred_eigenvector, v

i, j, a, b, n, L, N = integers("i j a b n L N")
alpha, c, eigenvalue = reals("alpha c lambda")
w = function("w", i, latex="w_{#1}")


def _wave(j: Expr) -> Expr:
    return cos(2 * pi * n * j / L + alpha)


@lemma(
    "Waves are eigenvectors of a matrix whose rows are shifts of a symmetric one",
    given=[
        *within(i, size=L),
        ForAll(j, within(j, size=L), Eq(H(i, j), m(Mod(i - j, L)))),
        ForAll(j, [], Eq(m(L - j), m(j))),
        Eq(total(m(j) * cos(2 * pi * n * j / L), j, size=L), eigenvalue),
    ],
    claim=Eq(total(H(i, j) * _wave(j), j, size=L), eigenvalue * _wave(i)),
    example={"L": 1, "i": 0, "n": 0, "H": lambda i, j: 1, "m": lambda j: 1, "lambda": 1},
)
def ring_eigenvector(p: Proof) -> None:
    p.have(
        ForAll(j, within(j, size=L), Eq(m(Mod(-j, L)), m(j))), "the row is even", by=small_remainder
    )
    cosines = total(m(j) * cos(2 * pi * n * j / L), j, size=L)
    (
        p.calc(total(H(i, j) * _wave(j), j, size=L))
        .eq(total(m(Mod(i - j, L)) * _wave(j), j, size=L), "entry by entry")
        .eq(cosines * _wave(i), "a circulant matrix", by=circulant_eigenvector)
        .eq(eigenvalue * _wave(i), "its transform")
    )


@lemma(
    "A multiple of an eigenvector is one",
    given=[ForAll(j, [], Eq(w(j), c * v(j))), Eq(total(H(i, j) * v(j), j), eigenvalue * v(i))],
    claim=Eq(total(H(i, j) * w(j), j), eigenvalue * w(i)),
    example={"N": 1, "i": 0, "H": lambda i, j: 1, "lambda": 1, "c": 1}
    | dict.fromkeys("vw", lambda j: 1),
)
def multiple_is_eigenvector(p: Proof) -> None:
    (
        p.calc(total(H(i, j) * w(j), j))
        .eq(total(H(i, j) * (c * v(j)), j), "entry by entry")
        .eq(eigenvalue * c * v(i), "$v$ is an eigenvector")
        .eq(eigenvalue * w(i), "and back")
    )


@lemma(
    "A centred vector that $H$ stretches, up to a constant, under another name",
    given=[
        ForAll(j, [], Eq(w(j), v(j))),
        Eq(total(v(j), j), 0),
        total(v(j) ** 2, j) > 0,
        ForAll(a, within(a), Eq(total(H(a, b) * v(b), b), eigenvalue * v(a) + c)),
        *within(i),
    ],
    claim=Eq(total(PHP(i, j) * w(j), j), eigenvalue * w(i))
    & Eq(total(w(j), j), 0)
    & (total(w(j) ** 2, j) > 0),
    example={"i": 0, "N": 2, "H": lambda i, j: 1, "lambda": 0, "c": 0}
    | dict.fromkeys("vw", lambda j: 2 * j - 1),
)
def stretched_is_eigenvector(p: Proof) -> None:
    p.have(Eq(total(w(j), j), total(v(j), j)), "entry by entry")
    p.have(Eq(total(w(j) ** 2, j), total(v(j) ** 2, j)), "likewise")
    p.have(
        Eq(total(PHP(i, j) * w(j), j), eigenvalue * w(i)),
        "$P$ removes the constant",
        by=[centred_eigenvector, multiple_is_eigenvector(H=PHP, c=1)],
    )


u, values = function("u", a, j, latex="u^{(#1)}_{#2}"), function("lambda", a, latex=r"\lambda_{#1}")
_OTHERS = [a >= 1, a < N]


def _is_eigenvector(vector: Function, value: Expr) -> Claim:
    return ForAll(n, within(n), Eq(total(H(n, j) * vector(j), j), value * vector(n)))


_CONSTANT = ForAll(n, within(n), Eq(total(H(n, j), j), 0))
_MODES = ForAll(
    a,
    _OTHERS,
    (values(a) > 0) & (total(u(a, j) ** 2, j) > 0) & _is_eigenvector(lambda j: u(a, j), values(a)),
)


@lemma(
    "The constant and $N - 1$ eigenvectors with distinct positive eigenvalues are a basis",
    given=[
        _CONSTANT,
        _MODES,
        ForAll([a, b], [a >= 1, a < b, b < N], values(b) < values(a)),
        Eq(total(v(j), j), 0),
        ForAll(a, _OTHERS, Eq(total(u(a, j) * v(j), j), 0)),
        *within(i),
    ],
    claim=Eq(v(i), 0),
    example={"N": 2, "i": 0, "H": lambda i, j: 2 * KroneckerDelta(i, j) - 1, "v": lambda j: 0}
    | {"u": lambda a, j: 2 * j - 1, "lambda": lambda a: 2},
)
def eigenvectors_and_constant_span(p: Proof) -> Facts:
    vector = define("V", a, j, value=Piecewise((1, Eq(a, 0)), (u(a, j), True)), latex="V_{#1,#2}")
    value = define("mu", a, value=Piecewise((0, Eq(a, 0)), (values(a), True)), latex=r"\mu_{#1}")
    p.have(Eq(total(1, j), N), "there are $N$ sites")
    cases = (
        (Eq(a, 0), lambda j: 1, 0, p.hypothesis(_CONSTANT).at(n)),
        (a >= 1, lambda j: u(a, j), values(a), p.hypothesis(_MODES).at(a, n)),
    )
    length, overlap = total(vector(a, j) ** 2, j), total(vector(a, j) * v(j), j)
    with p.show(ForAll(a, within(a), length > 0), "put the constant first; no vector is zero"):
        for case, entry, _, _ in cases:
            p.have(case >> Eq(length, total(entry(j) ** 2, j)), "entry by entry")
    with p.show(ForAll(a, within(a), Eq(overlap, 0)), "all are orthogonal to $v$"):
        for case, entry, _, _ in cases:
            p.have(case >> Eq(overlap, total(entry(j) * v(j), j)), "entry by entry")
    image, stretch = total(H(n, j) * vector(a, j), j), value(a) * vector(a, n)
    with p.show(
        ForAll(a, within(a), _is_eigenvector(lambda j: vector(a, j), value(a))),
        "all are eigenvectors",
    ):
        for case, entry, factor, known in cases:
            with p.show(case >> Eq(image, stretch), "one case"):
                (
                    p.calc(image)
                    .eq(total(H(n, j) * entry(j), j), "entry by entry")
                    .eq(factor * entry(n), "by hypothesis", by=known)
                    .eq(stretch, "and back")
                )
    p.have(ForAll([a, b], [a >= 0, a < b, b < N], Ne(value(a), value(b))), "distinct eigenvalues")
    return eigenvectors_span
