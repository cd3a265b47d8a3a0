"""Proposition 4: how well the top r components give back the coordinates on a torus."""

from typing import Any

from theory import (
    Abs,
    Eq,
    Exists,
    Facts,
    ForAll,
    Lambda,
    Le,
    Min,
    Mod,
    Ne,
    Proof,
    Rational,
    Result,
    Sum,
    ceiling,
    csc,
    define,
    function,
    integers,
    pi,
    sin,
    sqrt,
    total,
    within,
)
from theory.lemmas.analysis.powers import root_bound
from theory.lemmas.counting.slicing import length, listed
from theory.lemmas.counting.volume_bound import (
    count_bound,
    lattice_count,
    positive,
    volume,
    volumes,
)
from theory.lemmas.fourier.characters import EVEN, small_remainder
from theory.lemmas.fourier.torus import axes
from theory.lemmas.matrices.least_squares import is_kept, orthogonal, projection_is_best
from theory.lemmas.sums.finite import constant_sum, parts
from theory.lemmas.sums.ranges import summed, support
from theory.paper.proposition_1 import PHP, centring, eigenvalue, n, x
from theory.paper.proposition_4 import sawtooth
from theory.paper.proposition_4.coordinates import (
    dropped,
    off_axis,
    on_axis,
    one_coordinate,
    overlap,
)
from theory.paper.proposition_4.gap import FALLING, SPECTRUM, distinct, shorter
from theory.paper.proposition_4.waves import (
    AXIS_MODES,
    DISTINCT,
    FIRST_ZONE,
    LATTICE,
    ODD,
    PLANE,
    RING,
    WAVES,
    axis,
    h,
    u,
    waves_orthogonal,
)

result = Result(
    "proposition-4",
    "Decoding the coordinates from the top components",
    r"The torus of Proposition 1 has an odd side $L = 2h + 1$. Its modes are numbered "
    r"$a = 0, \dots, N - 1$, the constant first and then by falling eigenvalue $\lambda_a$, and "
    r"$\langle t\, e_l\rangle$ is the mode with $n = t$ along axis $l$. The eigenvectors "
    r"$u_a = \cos k_a \cdot x + \sin k_a \cdot x$ are Proposition 1's pairs, turned by $45^\circ$. "
    r"A linear read-out of the coordinates from $u_1, \dots, u_r$ has at best the relative squared "
    r"error $\varepsilon^2$, which depends only on the axis modes that it is given.",
    claims=("C3",),
)

i, a, b, j, k, l, t, m, r, L, D, N = integers("i a b j k l t m r L D N")
HALF = Rational(1, 2)
W = function("W", a, l, latex="W_{#1,#2}")


def squared_norm(entry: Any) -> Any:
    return Sum(total(entry**2, i), (l, 1, D))


def residual(weights: Any) -> Any:
    return x(i, l) - Sum(weights(a, l) * u(a, i), (a, 1, r))


best = define("best", a, l, value=overlap(a, l) / N, latex=r"\hat W_{#1,#2}")
norm = define("norm", value=squared_norm(x(i, l)), latex=r"\|X\|_F^2")
error = define("error", value=squared_norm(residual(best)) / norm, latex=r"\varepsilon^2")

overlap_sum = result.formula(
    "overlap_sum",
    t,
    value=(-1) ** (t + 1) * L / (2 * sin(pi * t / L)),
    latex="s_{#1}",
    meaning=r"The overlap of the site's offset $j$ with the sine of frequency $t$",
)
exact_error = result.formula(
    "exact_error",
    m,
    value=6 / (L**2 - 1) * Sum(csc(pi * t / L) ** 2, (t, m + 1, h)),
    latex=r"E_{#1}",
    meaning=r"The squared error when the axis modes that are kept are those with $|t| \le m$",
)
sharper_bound = result.formula(
    "sharper_bound",
    m,
    value=6 / pi**2 * L**2 / (L**2 - 1) / (m + HALF),
    latex=r"\bar E_{#1}",
    meaning="A bound on the squared error that is sharper than the paper's",
    bound=True,
)
bracket = result.formula(
    "bracket",
    r,
    value=(r / volume(D)) ** (1 / D) - sqrt(D) / 2,
    latex=r"b_{#1}",
    meaning="The radius of a ball of volume $r$, less half the diagonal of a cell",
    bound=True,
)
paper_bound = result.formula(
    "paper_bound",
    r,
    value=6 / pi**2 * L**2 / (L**2 - 1) / bracket(r),
    latex=r"B_{#1}",
    meaning="The paper's bound on the squared error, which holds where the bracket is positive",
    bound=True,
)


TOP = [r >= 0, r < N]
STEPS = [t >= 1, t <= h]
FIRST = ForAll([l, t], [*axes(l), *STEPS, t <= m], is_kept(axis(l, t)) & is_kept(axis(l, -t)))
ONLY = ForAll([l, t], [*axes(l), *STEPS, t > m], ~is_kept(axis(l, t)) & ~is_kept(axis(l, -t)))


def finite(p: Proof) -> None:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(ForAll(t, STEPS, sin(pi * t / L) > 0), "no term is infinite", sawtooth.half_step(h=h))


@result.theorem(
    "The $u_a$ are orthogonal eigenvectors of $PHP$",
    given=[*LATTICE, FIRST_ZONE, DISTINCT, EVEN, *within(a, i), *axes(l), Ne(n(a, l), 0)],
    claim=Eq(total(PHP(i, j) * u(a, j), j), eigenvalue(a) * u(a, i)) & orthogonal(u, 0, N - 1, N),
    example={**RING, "m": lambda j: 1},
)
def eigenvectors(p: Proof) -> None:
    p.have(
        Ne(Mod(n(a, l), L), 0),
        "the wave is not constant",
        by=[p.hypothesis(FIRST_ZONE).at(a, l), small_remainder(n=n(a, l))],
    )
    p.have(
        Eq(total(PHP(i, j) * u(a, j), j), eigenvalue(a) * u(a, i)),
        "Proposition 1",
        by=[centring(r=l, alpha=phase) for phase in (0, -pi / 2)],
    )
    p.have(orthogonal(u, 0, N - 1, N), "distinct waves cancel", by=waves_orthogonal)


@result.theorem(
    "The size of the coordinates",
    given=WAVES,
    claim=Eq(norm, D * N * (L**2 - 1) / (3 * L**2)) & (norm > 0),
    example=RING,
)
def size(p: Proof) -> None:
    each = N * (L**2 - 1) / (3 * L**2)
    p.have(L**2 - 1 > 0, "there are three sites or more")
    axis_by_axis = p.have(
        ForAll(l, axes(l), Eq(total(x(i, l) ** 2, i), each)),
        "Parseval's identity",
        one_coordinate(r=0),
    )
    value = (
        p.calc(norm)
        .eq(Sum(each, (l, 1, D)), "axis by axis", by=summed(axis_by_axis))
        .eq(D * each, "there are $D$ axes", by=constant_sum(c=1, m=1, n=D))
    )
    p.have(norm > 0, "every factor is positive", by=value)


@result.theorem(
    r"No read-out $W$ does better than the projection, whose error is $\varepsilon^2$",
    given=[*WAVES, *TOP],
    claim=error <= squared_norm(residual(W)) / norm,
    example=RING,
)
def least_squares(p: Proof) -> None:
    p.have(norm > 0, "the coordinates are not zero", by=size)
    features = p.have(
        orthogonal(u, 1, r, N), "the features are orthogonal", waves_orthogonal.at(a, b)
    )
    projection = projection_is_best(u=u, y=Lambda(i, x(i, l)), w=Lambda(a, W(a, l)), nu=N, m=1, n=r)
    each = p.have(
        ForAll(l, axes(l), total(residual(best) ** 2, i) <= total(residual(W) ** 2, i)),
        "least squares, for one coordinate",
        by=[features, projection],
    )
    every = p.have(squared_norm(residual(best)) <= squared_norm(residual(W)), "add", summed(each))
    p.have(error <= squared_norm(residual(W)) / norm, "divide", by=every * (1 / norm))


@result.theorem(
    "Only the modes along its own axis overlap a coordinate",
    given=[*WAVES, *axes(l, k), *within(a), Ne(k, l), Ne(n(a, k), 0)],
    claim=Eq(overlap(a, l), 0),
    example={**PLANE, "a": 4, "l": 1, "k": 2},
)
def only_axis_modes(p: Proof) -> Facts:
    return off_axis


@result.theorem(
    "The overlaps of the axis modes",
    given=[*WAVES, *axes(l), *STEPS],
    claim=Eq(Sum(j * sin(2 * pi * t * j / L), (j, -h, h)), overlap_sum(t))
    & Eq(overlap(axis(l, t), l), 2 * N * overlap_sum(t) / L**2)
    & Eq(overlap(axis(l, -t), l), -2 * N * overlap_sum(t) / L**2),
    example=RING,
)
def axis_overlaps(p: Proof) -> Facts:
    p.have(sin(pi * t / L) > 0, "the denominator", by=sawtooth.half_step(h=h))
    return [sawtooth.overlap_sum(h=h), on_axis]


missed = define(
    "missed", l, value=Sum(dropped(t) * csc(pi * t / L) ** 2, (t, 1, h)), latex="M_{#1}"
)


@result.theorem(
    "Whichever modes are kept, the error is the power of the axis modes that are not",
    given=[*WAVES, *TOP],
    claim=Eq(error, 3 / (D * (L**2 - 1)) * Sum(missed(l), (l, 1, D))),
    example=RING,
)
def missed_power(p: Proof) -> None:
    finite(p)
    p.have(norm > 0, "the coordinates are not zero", by=size)
    each = p.have(
        ForAll(l, axes(l), Eq(total(residual(best) ** 2, i), N / L**2 * missed(l))),
        "Parseval's identity",
        by=one_coordinate,
    )
    every = p.have(
        Eq(squared_norm(residual(best)), N / L**2 * Sum(missed(l), (l, 1, D))), "add", summed(each)
    )
    p.have(Eq(error, 3 / (D * (L**2 - 1)) * Sum(missed(l), (l, 1, D))), "divide", by=[every, size])


def against_tail(p: Proof, relation: Any, kept_modes: list[Any]) -> None:
    """Relate the error to the tail beyond m, given which modes are kept."""
    finite(p)
    p.have(norm > 0, "the coordinates are not zero", by=size)
    tail = Sum(2 * csc(pi * t / L) ** 2, (t, m + 1, h))
    with p.show(ForAll(l, axes(l), relation(missed(l), tail)), "on each axis") as each:
        first, *rest = (p.hypothesis(modes).at(l, t) for modes in kept_modes)
        terms = Sum(dropped(t) * csc(pi * t / L) ** 2, (t, 1, h))
        none = p.have(
            ForAll(t, [*STEPS, t <= m], Eq(terms.function, 0)), "the first $m$ are kept", first
        )
        two = p.have(ForAll(t, [t >= m + 1, t <= h], relation(dropped(t), 2)), "the others", rest)
        (
            p.calc(missed(l)).eq(
                Sum(terms.function, (t, m + 1, h)),
                "leave out the first $m$",
                by=[none, support(a=m + 1, b=h, **parts(terms))],
            )
        )
        weighted = p.have(
            ForAll(t, [t >= m + 1, t <= h], relation(terms.function, tail.function)),
            "weigh them",
            by=two.at(t) * csc(pi * t / L) ** 2,
        )
        p.have(relation(Sum(terms.function, (t, m + 1, h)), tail), "add", by=summed(weighted))
    every = p.have(
        relation(Sum(missed(l), (l, 1, D)), Sum(tail, (l, 1, D))), "add", by=summed(each)
    )
    scale = 3 / (D * (L**2 - 1))
    chain = p.calc(error).eq(
        scale * Sum(missed(l), (l, 1, D)), "the power that is missed", by=missed_power
    )
    (chain.eq if relation is Eq else chain.le)(
        scale * Sum(tail, (l, 1, D)), "by the line above", by=every * scale
    )
    chain.eq(exact_error(m), "there are $D$ axes", by=constant_sum(c=1, m=1, n=D))


@result.theorem(
    r"If just the axis modes with $|t| \le m$ are kept, the error is $E_m$; and $E_h = 0$",
    given=[*WAVES, *TOP, m >= 0, m <= h, FIRST, ONLY],
    claim=Eq(error, exact_error(m)) & Eq(exact_error(h), 0),
    example=RING,
)
def exact(p: Proof) -> None:
    against_tail(p, Eq, [FIRST, ONLY])


@result.theorem(
    r"If more are kept, as when the gap splits a shell, the error is at most $E_m$",
    given=[*WAVES, *TOP, m >= 0, m <= h, FIRST],
    claim=error <= exact_error(m),
    example=RING,
)
def split_shell(p: Proof) -> None:
    against_tail(p, Le, [FIRST])


@result.theorem(
    r"The sharper bound, with $m + 1/2$",
    given=[*ODD, m >= 0, m <= h],
    claim=exact_error(m) <= sharper_bound(m),
    example=RING,
)
def sharper(p: Proof) -> Facts:
    finite(p)
    return sawtooth.tail_bound(h=h) * (6 / (L**2 - 1))


@result.theorem(
    r"If an axis mode $t$ is below the gap, then $r \le \bar N_D(|t|)$, and so $b_r \le |t| - 1/2$",
    given=[
        DISTINCT,
        AXIS_MODES,
        *SPECTRUM,
        *TOP,
        *axes(l),
        Abs(t) >= 1,
        Abs(t) <= h,
        ~is_kept(axis(l, t)),
    ],
    claim=(r <= count_bound(D, Abs(t))) & (bracket(r) <= Abs(t) - HALF),
    example=FALLING,
)
def below_the_gap(p: Proof) -> None:
    radius = Abs(t) + (sqrt(D) - 1) / 2
    inside = p.have(
        ForAll(a, listed(a), length(a) <= Abs(t) ** 2),
        "the modes $0, \\dots, r$ lie in a ball",
        by=shorter.at(a),
    )
    count = p.have(
        r <= count_bound(D, Abs(t)),
        "count its lattice points",
        by=[distinct, inside, lattice_count(rho=Abs(t))],
    )
    p.have((volume(D) > 0) & (radius > 0), "its volume and radius", by=positive)
    p.have(
        (r / volume(D) >= 0) & (r / volume(D) <= radius**D), "divide", by=count * (1 / volume(D))
    )
    p.have(bracket(r) <= Abs(t) - HALF, "take the root", root_bound(x=r / volume(D), b=radius, n=D))


@result.theorem(
    "The paper's bound, in every dimension, where the bracket is positive",
    given=[*WAVES, *SPECTRUM, *TOP, bracket(r) > 0],
    claim=error <= paper_bound(r),
    example=FALLING,
)
def bound(p: Proof) -> None:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(norm > 0, "the coordinates are not zero", by=size)
    nearest = ([m >= 0, m <= h, m < bracket(r) + HALF], Eq(m, h) | (bracket(r) <= m + HALF))
    p.have(Exists(m, *nearest), "round the bracket", witness=[Min(h, ceiling(bracket(r) - HALF))])
    p.obtain(m, *nearest, "call it $m$")
    with p.show(FIRST, "the first $m$ axis modes are above the gap") as first:
        for signed in t, -t:
            below = ~is_kept(axis(l, signed)) >> (bracket(r) <= t - HALF)
            p.have(below, "or the bracket would be smaller", by=below_the_gap(t=signed))
    p.have(error <= exact_error(m), "so the error is at most $E_m$", by=[first, split_shell])
    scale = 6 / pi**2 * L**2 / (L**2 - 1)
    p.have(paper_bound(r) > 0, "the bound is positive")
    p.have(Eq(m, h) >> Eq(exact_error(m), 0), "if $m = h$ there is no error")
    with p.show((bracket(r) <= m + HALF) >> (exact_error(m) <= paper_bound(r)), "and otherwise"):
        smaller = p.hypothesis(bracket(r) <= m + HALF) * (scale / (bracket(r) * (m + HALF)))
        p.calc(exact_error(m)).le(sharper_bound(m), "the sharper bound", by=sharper).le(
            paper_bound(r), "the bracket is smaller", by=smaller
        )


@result.theorem(
    "On a ring the bracket is $(r - 1)/2$, so the bound holds from the first pair on",
    given=[*WAVES, *SPECTRUM, Eq(D, 1), r >= 2, r < N],
    claim=Eq(bracket(r), (r - 1) / 2) & (error <= paper_bound(r)),
    example=FALLING,
)
def ring(p: Proof) -> None:
    p.have((volume(D) > 0) & (norm > 0), "the denominators", by=[positive, size])
    p.have(Eq(bracket(r), (r - 1) / 2), "$V_1 = 2$", by=[p.hypothesis(Eq(D, 1)), volumes(D=2)])
    p.have(error <= paper_bound(r), "the bracket is positive", by=bound)
