"""Proposition 4: how well the top r components give back the coordinates on a torus."""

from theory import (
    Abs,
    All,
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Le,
    Min,
    Mod,
    Ne,
    Not,
    Proof,
    Rational,
    Result,
    Sum,
    ceiling,
    csc,
    define,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
    sqrt,
    total,
    within,
)
from theory.lemmas.analysis.powers import root_bound
from theory.lemmas.counting.listing import count_not_negative
from theory.lemmas.counting.slicing import length, listed
from theory.lemmas.counting.volume_bound import (
    count_bound,
    lattice_count,
    positive,
    volume,
    volumes,
)
from theory.lemmas.fourier.characters import EVEN, small_remainder
from theory.lemmas.fourier.modes import in_base_L
from theory.lemmas.fourier.torus import axes
from theory.lemmas.matrices import read_out
from theory.lemmas.matrices.least_squares import is_kept, orthogonal, projection_is_best
from theory.lemmas.matrices.read_out import kept, same_count
from theory.lemmas.sums.finite import constant_sum, parts
from theory.lemmas.sums.ranges import summed, vanishing_terms_drop_out
from theory.paper.proposition_1 import (
    BASIS,
    PHP,
    TORUS_SYMBOLS,
    centring,
    eigenbasis,
    eigenvalue,
    n,
    x,
)
from theory.paper.proposition_4 import any_size, sawtooth
from theory.paper.proposition_4.coordinates import (
    dropped,
    off_axis,
    on_axis,
    one_coordinate,
    overlap,
)
from theory.paper.proposition_4.gap import CONSTANT, FALLING, SPECTRUM, distinct, shorter
from theory.paper.proposition_4.threshold import (
    COUNT,
    KERNEL,
    MONOTONE,
    NUMBERED,
    ODD_BASE,
    ODD_SIZES,
    PCA,
    SILENT,
    TAIL,
    TRIANGLE,
    few_kept,
    first_kept,
    fitted,
    numbered_waves,
    one_axis,
    triangle,
)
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
    paper_name="Proposition 4",
)

i, a, b, j, k, l, s, t, m, r, L, D, N = integers("i a b j k l s t m r L D N")
tau = reals("tau")
HALF = Rational(1, 2)
W = function("W", a, l, latex="W_{#1,#2}")


def squared_norm(entry: Expr) -> Expr:
    return Sum(total(entry**2, i), (l, 1, D))


def residual(weights: Function) -> Expr:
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
    headline=True,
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
    headline=True,
)


TOP = [r >= 0, r < N]
STEPS = [t >= 1, t <= h]
FIRST = ForAll([l, t], [*axes(l), *STEPS, t <= m], is_kept(axis(l, t)) & is_kept(axis(l, -t)))
ONLY = ForAll([l, t], [*axes(l), *STEPS, t > m], ~is_kept(axis(l, t)) & ~is_kept(axis(l, -t)))


def finite(p: Proof) -> None:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(ForAll(t, STEPS, sin(pi * t / L) > 0), "no term is infinite", sawtooth.half_step)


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
        by=[p.hypothesis(FIRST_ZONE).at(a, l), small_remainder],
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
        .eq(D * each, "there are $D$ axes", by=constant_sum)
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
    each = p.have(
        ForAll(l, axes(l), total(residual(best) ** 2, i) <= total(residual(W) ** 2, i)),
        "least squares, for one coordinate",
        by=[features, projection_is_best],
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
    p.have(sin(pi * t / L) > 0, "the denominator", by=sawtooth.half_step)
    return [sawtooth.overlap_sum, on_axis]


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


def against_tail(p: Proof, relation: Function, kept_modes: list[Claim]) -> None:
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
                by=[none, vanishing_terms_drop_out(a=m + 1, b=h, **parts(terms))],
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
    chain.eq(exact_error(m), "there are $D$ axes", by=constant_sum)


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
    return sawtooth.tail_bound * (6 / (L**2 - 1))


@lemma(
    "A ball that holds $r$ lattice points reaches beyond the bracket",
    given=[D >= 1, r >= 0, m >= 1, r <= count_bound(D, m)],
    claim=bracket(r) <= m - HALF,
    example=RING,
)
def radius_bound(p: Proof) -> Facts:
    radius, count = m + (sqrt(D) - 1) / 2, p.hypothesis(r <= count_bound(D, m))
    p.have((volume(D) > 0) & (radius > 0), "its volume and radius", by=positive)
    p.have(
        (r / volume(D) >= 0) & (r / volume(D) <= radius**D), "divide", by=count * (1 / volume(D))
    )
    return root_bound(x=r / volume(D), b=radius, n=D)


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
    inside = p.have(
        ForAll(a, listed(a), length(a) <= Abs(t) ** 2),
        "the modes $0, \\dots, r$ lie in a ball",
        by=shorter.at(a),
    )
    count = p.have(
        r <= count_bound(D, Abs(t)),
        "count its lattice points",
        by=[distinct, inside, lattice_count],
    )
    p.have(volume(D) > 0, "the ball has a volume", by=positive)
    p.have(bracket(r) <= Abs(t) - HALF, "take the root", by=[count, radius_bound])


_REACH = [m >= 0, m <= h, m < bracket(r) + HALF]


@lemma(
    "Rounding the bracket gives an $m$ whose error is within the paper's bound",
    given=[*ODD, D >= 1, r >= 0, bracket(r) > 0],
    claim=Exists(m, _REACH, exact_error(m) <= paper_bound(r)),
    example=RING,
)
def rounded(p: Proof) -> None:
    finite(p)
    nearest = _REACH, Eq(m, h) | (bracket(r) <= m + HALF)
    p.have(Exists(m, *nearest), "round the bracket", witness=[Min(h, ceiling(bracket(r) - HALF))])
    p.obtain(m, *nearest, "call it $m$")
    scale = 6 / pi**2 * L**2 / (L**2 - 1)
    p.have(paper_bound(r) > 0, "the bound is positive")
    p.have(Eq(m, h) >> Eq(exact_error(m), 0), "if $m = h$ there is no error")
    with p.show((bracket(r) <= m + HALF) >> (exact_error(m) <= paper_bound(r)), "and otherwise"):
        smaller = p.hypothesis(bracket(r) <= m + HALF) * (scale / (bracket(r) * (m + HALF)))
        p.calc(exact_error(m)).le(sharper_bound(m), "the sharper bound", by=sharper).le(
            paper_bound(r), "the bracket is smaller", by=smaller
        )
    p.have(rounded.claim, "in both cases", witness=[m])


@result.theorem(
    "The paper's bound, in every dimension, where the bracket is positive",
    given=[*WAVES, *SPECTRUM, *TOP, bracket(r) > 0],
    claim=error <= paper_bound(r),
    example=FALLING,
)
def bound(p: Proof) -> None:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(norm > 0, "the coordinates are not zero", by=size)
    p.obtain(m, _REACH, exact_error(m) <= paper_bound(r), "round the bracket", by=rounded)
    with p.show(FIRST, "the first $m$ axis modes are above the gap") as first:
        for signed in t, -t:
            below = ~is_kept(axis(l, signed)) >> (bracket(r) <= t - HALF)
            p.have(below, "or the bracket would be smaller", by=below_the_gap(t=signed))
    p.have(error <= exact_error(m), "so the error is at most $E_m$", by=[first, split_shell])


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


A = function("A", a, l, latex="A_{#1,#2}")


def _missed(weight: Expr) -> Expr:
    return squared_norm(x(i, l) - read_out.fit(weight))


least = define("least", value=_missed(fitted(a, l)) / norm, latex=r"\varepsilon^2(\hat A)")
other = define("other", value=_missed(kept(a) * A(a, l)) / norm, latex=r"\varepsilon^2(A)")
SPECTRAL = [MONOTONE, tau >= 0, COUNT, bracket(r) > 0]


@result.theorem(
    r"From the components above $\tau$, in any basis, no read-out $A$ beats the projection",
    given=[*WAVES, tau >= 0, PCA[1]],
    claim=least <= other,
    example=SILENT,
)
def best_read_out(p: Proof) -> None:
    p.have(norm > 0, "the coordinates are not zero", by=size)
    misses = [total((x(i, l) - read_out.fit(w)) ** 2, i) for w in (fitted(a, l), kept(a) * A(a, l))]
    each = p.have(
        ForAll(l, axes(l), Le(*misses)),
        "least squares, for one coordinate",
        by=read_out.projection_is_least,
    )
    every = p.have(_missed(fitted(a, l)) <= _missed(kept(a) * A(a, l)), "add", by=summed(each))
    p.have(least <= other, "divide", by=every * (1 / norm))


@result.theorem(
    r"If the axis modes with $|t| \le s$ are above $\tau$, its error is at most $E_s$",
    given=[*NUMBERED, *KERNEL, tau >= 0, *PCA, s >= 0, s <= h, first_kept(s)],
    claim=least <= exact_error(s),
    example=SILENT,
)
def any_basis(p: Proof) -> None:
    finite(p)
    p.have(norm > 0, "the coordinates are not zero", by=size)
    each = p.have(ForAll(l, axes(l), one_axis.claim), "only the faster waves are missed", one_axis)
    every = (
        p.calc(_missed(fitted(a, l)))
        .le(Sum(TAIL, (l, 1, D)), "axis by axis", by=summed(each))
        .eq(D * TAIL, "there are $D$ axes", by=constant_sum)
    )
    (
        p.calc(least)
        .le(D * TAIL / norm, "divide", by=every * (1 / norm))
        .eq(exact_error(s), "the size of the coordinates", by=size)
    )


@result.theorem(
    r"If $r$ modes are above $\tau$, every axis mode with $|t| < b_r + 1/2$ is among them",
    given=[L >= 1, DISTINCT, AXIS_MODES, CONSTANT, MONOTONE, COUNT, s <= h, s < bracket(r) + HALF],
    claim=first_kept(s),
    example={**SILENT, "s": -1},
)
def slow_modes_kept(p: Proof) -> None:
    p.have(COUNT.rhs >= 0, "a count is not negative", by=count_not_negative)
    stays = Not(eigenvalue(axis(l, t)) <= tau, evaluate=False)
    with p.show(first_kept(s), "take an axis mode"), p.show(stays, "if it were dropped"):
        p.have(r <= count_bound(D, Abs(t)), "the kept modes would lie in a ball", by=few_kept)
        p.have(bracket(r) <= Abs(t) - HALF, "that is too small", by=radius_bound)


@lemma(
    "The bound holds however the torus is numbered",
    given=[*NUMBERED, *KERNEL, *SPECTRAL, *PCA],
    claim=All(Eq(Sum(kept(a), (a, 1, N - 1)), r), least <= other, least <= paper_bound(r)),
    example=TRIANGLE,
    example_script=triangle,
)
def any_numbering(p: Proof) -> None:
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(norm > 0, "the coordinates are not zero", by=size)
    p.have(COUNT.rhs >= 0, "a count is not negative", by=count_not_negative)
    p.have(least <= other, "least squares", by=best_read_out)
    reach = [s >= 0, s <= h, s < bracket(r) + HALF]
    p.obtain(s, reach, exact_error(s) <= paper_bound(r), "round the bracket", by=rounded)
    p.have(first_kept(s), "the first $s$ axis modes are kept", by=slow_modes_kept)
    p.have(least <= exact_error(s), "so the error is at most $E_s$", by=any_basis)
    p.have(eigenbasis.claim, "Proposition 1", by=eigenbasis)
    p.have(any_numbering.claim.args[0], "$r$ components are kept", by=same_count(**BASIS))


result.publish_formula(
    any_size.ring_error, "The squared error from $m$ pairs on one ring, of even or odd size"
)
result.publish(any_size.any_size)


def _defined(p: Proof) -> None:
    p.have(numbered_waves.claim, "number the sites and the modes in base $L$", by=numbered_waves)
    p.have(ForAll(l, axes(l), L ** (l - 1) > 0), "no place is empty")
    p.have(L**2 - 1 > 0, "there are three sites or more")
    p.have(in_base_L(norm > 0), "the coordinates are not zero", by=size(**ODD_BASE))


@lemma(
    "So it holds in base $L$",
    given=[*ODD_SIZES, *map(in_base_L, [*KERNEL, *SPECTRAL, *PCA])],
    claim=in_base_L(any_numbering.claim),
    example=TRIANGLE,
    example_script=triangle,
)
def in_base(p: Proof) -> None:
    _defined(p)
    p.have(in_base.claim, "this is one numbering", by=any_numbering(**ODD_BASE))


@result.main(
    "The error of the best linear read-out of the coordinates",
    given=in_base.given,
    claim=in_base.claim,
    example=in_base,
    worded=r"Let the words fill a periodic lattice of odd side $L$, with eigenvalues that do not "
    r"rise with $|k|$, and cut the PCA at a gap in the spectrum, after $r$ components. The best "
    r"linear read-out of the coordinates from them has a relative squared error of at most "
    r"$(6/\pi^2)(L^2/(L^2 - 1))((r/\mathrm{Vol}_D)^{1/D} - \sqrt D/2)^{-1}$, which falls like "
    r"$r^{-1/D}$.",
    symbols={
        **TORUS_SYMBOLS,
        r"Y, \mu": "any PCA coordinates of the words, and their variances",
        r"\tau": "the variance above which a component is kept",
        "r": r"the number of modes, other than the constant, whose eigenvalue is above $\tau$",
        r"\kappa_a": "1 if component $a$ is kept, and otherwise 0",
        "V_D": "the volume of the unit ball",
        r"A, \hat A": "the weights of any linear read-out, and those of least squares",
        r"\varepsilon^2": "a read-out's squared error, relative to the size of the coordinates",
    },
    differences=[
        "The bracket $b_r$ must be positive. The paper does not ask for that, and its bound is "
        "false without it.",
        r"The cut is at a threshold $\tau \ge 0$, so it lies at a gap, and keeps no component that "
        "is zero.",
        "Modes of the same length may have different eigenvalues, and the cut may part them.",
        "The hypothesis is that the Gram matrix $H$ is translation invariant. The embedding "
        "theorem derives that from Assumption 3.1 or B.1, and the rank.",
    ],
)
def main(p: Proof) -> None:
    p.have(main.claim, "the slowest axis modes are kept, and the rest are small", by=in_base)
    _defined(p)
