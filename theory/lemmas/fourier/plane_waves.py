"""Real plane waves on a torus: a sine and a cosine for each ±k, and the Nyquist modes."""

from theory import (
    Eq,
    Expr,
    Fact,
    ForAll,
    Function,
    Lambda,
    Mod,
    Ne,
    Piecewise,
    Proof,
    Sum,
    cos,
    define,
    floor,
    integers,
    lemma,
    pi,
    sin,
    total,
)
from theory.lemmas.fourier import modes
from theory.lemmas.fourier.characters import GROUP
from theory.lemmas.fourier.modes import MODES, n, only_opposites, opposite, opposites_cancel
from theory.lemmas.fourier.torus import angle, axes, c, plane_wave_cancels
from theory.lemmas.matrices.pca import components
from theory.lemmas.sums.finite import constant_sum

i, j, a, b, l, r, L, D, N = integers("i j a b l r L D N")


def wave(mode: Expr) -> Function:
    return lambda l: n(mode, l)


x = define("x", i, l, value=(2 * c(i, l) + 1 - L) / L, latex="x_{#1,#2}")
kx = define("kx", a, i, value=Sum(pi * n(a, l) * x(i, l), (l, 1, D)), latex=r"k_{#1} \cdot x_{#2}")
kD = define("kD", a, j, value=angle(wave(a), j), latex=r"k_{#1} \cdot \Delta_{#2}")
COUNT = constant_sum(c=1, m=0, n=N - 1)


def cancels(components: Function, phase: Expr) -> Fact:
    return plane_wave_cancels(alpha=phase)


NYQUIST, FIRST = Eq(opposite(a), a), a < opposite(a)


def by_kind(nyquist: Expr, sine: Expr, cosine: Expr) -> Expr:
    """Of two opposite modes, the first takes the sine and the second the cosine."""
    return Piecewise((nyquist, NYQUIST), (sine, FIRST), (cosine, True))


phase = define("phase", a, value=by_kind(kD(a, 0) - kx(a, 0), -pi / 2, 0), latex=r"\varphi_{#1}")
u = define("u", a, j, value=cos(kx(a, j) + phase(a)), latex="u_{#1,#2}")
length = define("length", a, value=by_kind(N, N / 2, N / 2), latex=r"\nu_{#1}")


@lemma(
    "The product of two waves, at the sum of their wavevectors",
    given=[*MODES, *components(a, b)],
    claim=Eq(
        total(cos(kx(a, j) + kx(b, j) + phase(a) + phase(b)), j),
        Piecewise((N, Eq(a, b) & NYQUIST), (0, True)),
    ),
    example={**modes.EXAMPLE, "b": 1},
)
def at_the_sum(p: Proof) -> None:
    both, phases = Lambda(l, n(a, l) + n(b, l)), phase(a) + phase(b)
    waves = total(cos(kx(a, j) + kx(b, j) + phases), j)
    start = kx(a, 0) - kD(a, 0) + kx(b, 0) - kD(b, 0)
    with p.show(Ne(b, opposite(a)) >> Eq(waves, 0), "if the modes are not opposite"):
        p.obtain(r, axes(r), Ne(Mod(both(r), L), 0), "this wave turns", by=only_opposites)
        p.have(Eq(waves, 0), "so it cancels", by=cancels(both, start + phases))
    with p.show(Eq(b, opposite(a)) >> at_the_sum.claim, "if they are"):
        turns = Lambda(l, floor(both(l) / L))
        whole = p.have(
            ForAll(l, axes(l), Eq(both(l), L * turns(l))),
            "$L$ divides each component of the sum",
            by=[opposites_cancel, p.hypothesis(Eq(b, opposite(a)))],
        )
        p.have(Eq(opposite(b), a), "each is the other's opposite", p.hypothesis(GROUP[2]).at(0, a))

        def half_turns(place: Expr) -> Fact:
            """The phase of the wave, measured to this place on each axis."""
            sums = (Sum(z * place, (l, 1, D)) for z in (both(l), L * turns(l)))
            return p.have(Eq(*sums), "axis by axis", by=whole.at(l))

        with p.show(Ne(a, b) >> Eq(waves, 0), "a sine and a cosine"):
            quarter = p.have(Eq(phase(a), -pi / 2 - phase(b)), "are a quarter turn apart")
            with p.show(ForAll(j, [], Eq(waves.function, 0)), "at each site") as zero:
                odd = 2 * c(j, l) + 1 - L
                multiple = p.have(
                    Eq(kx(a, j) + kx(b, j), pi * Sum(turns(l) * odd, (l, 1, D))),
                    r"the phase is a multiple of $\pi$",
                    by=half_turns(odd),
                )
                p.calc(waves.function).eq(
                    sin(kx(a, j) + kx(b, j)), "a quarter turn", by=quarter
                ).eq(0, "so its sine vanishes", by=multiple)
            p.have(Eq(waves, 0), "add", by=zero.at(j))
        with p.show(Eq(a, b) >> Eq(waves, N), "a Nyquist mode"):
            origin = p.have(Eq(phases, -start), "has no phase at the origin")
            with p.show(ForAll(j, [], Eq(waves.function, 1)), "at each site") as one:
                multiple = p.have(
                    Eq(kD(a, j) + kD(b, j), 2 * pi * Sum(turns(l) * c(j, l), (l, 1, D))),
                    "the phase is a whole number of turns",
                    by=half_turns(c(j, l)),
                )
                (
                    p.calc(waves.function)
                    .eq(cos(kD(a, j) + kD(b, j)), "measure from the origin", by=origin)
                    .eq(1, "drop whole turns", by=multiple)
                )
            p.calc(waves).eq(total(1, j), "add", by=one.at(j)).eq(N, "count", by=COUNT)
