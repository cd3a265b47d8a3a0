"""Sums of a wave over L sites, with its phase measured from the middle."""

from theory import Eq, Expr, Facts, Ne, Proof, Sum, cos, integers, lemma, reals, sin, total, within
from theory.lemmas.analysis.trigonometry import sum_of_cosines
from theory.lemmas.matrices.centring import v
from theory.lemmas.sums.finite import constant_sum, last_term, parts, split_sum

j, k, L = integers("j k L")
c, alpha, theta = reals("c alpha theta")


def over_sites(body: Expr) -> Expr:
    return total(body, j, size=L)


def wave(j: Expr) -> Expr:
    return cos(theta * (j - (L - 1) / 2) + alpha)


@lemma(
    "The sum of a wave",
    given=[L >= 0, Ne(sin(theta / 2), 0)],
    claim=Eq(over_sites(wave(j)), cos(alpha) * sin(L * theta / 2) / sin(theta / 2)),
    example={"L": 2, "theta": 1},
)
def wave_sum(p: Proof) -> Facts:
    steps = sum_of_cosines(alpha=alpha - theta * (L - 1) / 2)
    return steps * (1 / (2 * sin(theta / 2)))


@lemma(
    "The sum of its squares",
    given=[L >= 0, Ne(sin(theta), 0)],
    claim=Eq(over_sites(wave(j) ** 2), (L + cos(2 * alpha) * sin(L * theta) / sin(theta)) / 2),
    example={"L": 2, "theta": 1},
)
def square_sum(p: Proof) -> Facts:
    return [constant_sum(c=1), wave_sum(theta=2 * theta, alpha=2 * alpha)]


@lemma(
    "One square is at most the sum of all",
    given=within(k, size=L),
    claim=v(k) ** 2 <= over_sites(v(j) ** 2),
    example={"L": 2, "k": 0},
)
def one_square(p: Proof) -> Facts:
    squares = parts(over_sites(v(j) ** 2))
    p.have(Sum(v(j) ** 2, (j, 0, k - 1)) >= 0, "the squares before it")
    p.have(Sum(v(j) ** 2, (j, k + 1, L - 1)) >= 0, "and after it")
    return [split_sum(**squares), last_term(**{**squares, "n": k})]


@lemma(
    "A wave is not constant on three sites",
    given=[L >= 3, sin(theta) > 0],
    claim=over_sites((wave(j) - c) ** 2) > 0,
    example={"L": 3, "theta": 1},
)
def not_constant(p: Proof) -> None:
    u, squares = [wave(site) - c for site in range(3)], over_sites((wave(j) - c) ** 2)
    circle = p.have(Eq(sin(theta) ** 2 + cos(theta) ** 2, 1), "Pythagoras")
    p.have(cos(theta) < 1, "as the sine is not zero", by=circle)
    p.have(squares >= 0, "it is a sum of squares")
    with p.show(Ne(squares, 0), "suppose that it is zero"):
        zeros = [
            p.have(Eq(u[site], 0), "it vanishes", by=one_square(v=lambda j: wave(j) - c, k=site))
            for site in range(3)
        ]
        second = u[0] - 2 * cos(theta) * u[1] + u[2]
        level = p.calc(2 * c * (cos(theta) - 1)).eq(second, "the recurrence").eq(0, "so", by=zeros)
        flat = p.have(Eq(c, 0), "divide", by=level)
        waves = [
            p.have(Eq(wave(site), 0), "so the wave vanishes", [zeros[site], flat])
            for site in (0, 1)
        ]
        invariant = wave(0) ** 2 - 2 * cos(theta) * wave(0) * wave(1) + wave(1) ** 2
        p.calc(sin(theta) ** 2).eq(invariant, "the law of cosines").eq(0, "absurd", by=waves)
