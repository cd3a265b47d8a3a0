"""Distinct integer points in a ball: from a disc to higher dimensions, and exact small counts."""

from theory import (
    Claim,
    Eq,
    Fact,
    Facts,
    ForAll,
    Function,
    Max,
    Piecewise,
    Proof,
    Rational,
    Sum,
    define,
    floor,
    function,
    integers,
    lemma,
    pi,
    reals,
    sqrt,
)
from theory.lemmas.counting.disc import any_disc, disc, empty_row, inside, row, row_bound
from theory.lemmas.counting.slicing import POINTS, THREE_POINTS, bounds_slices, slicing
from theory.lemmas.sums.ranges import summed

i, j, d, r, D, S, rho = integers("i j d r D S rho")
s, w = reals("s w")
C = function("C", d, S, latex="C_{#1}(#2)")
OFFSETS = [-rho <= j, j <= rho]
FACTOR = 1 + 2 / (5 * rho)
PLANE = {**THREE_POINTS, "D": 2, "n": lambda a, l: (a - 1) * (2 - l), "C": lambda d, S: 9}


def slices(count: Function) -> Sum:
    """The sum over the slices j of a count that is given as a function of the squared radius."""
    return Sum(count(S - j**2), (j, -rho, rho))


def add_slices(p: Proof, relation: Claim, reason: str, by: Facts = ()) -> Fact:
    return summed(p.have(ForAll(j, OFFSETS, relation), reason, by))


@lemma(
    "A tangent to the square root",
    given=[rho >= 1, S >= 0, Eq(s**2, S + Rational(1, 100))],
    claim=pi * s**2 + 9 * s / 4 + Rational(7, 4) <= FACTOR * pi * (S + rho / 3 + Rational(1, 2)),
    example={"rho": 1, "S": 0, "s": Rational(1, 10)},
)
def root_tangent(p: Proof) -> None:
    extra = 2 * S / (5 * rho) + rho / 3 + Rational(187, 300) + 1 / (5 * rho)
    square = p.hypothesis(root_tangent.given[-1])
    p.have(extra >= 0, "every term is positive")
    (
        p.calc(pi * s**2 + 9 * s / 4 + Rational(7, 4))
        .le(pi * s**2 + Rational(157, 50) * extra, "the inequality of the means")
        .le(
            pi * s**2 + pi * extra,
            r"$\pi > 3.14$",
            by=p.have(pi > Rational(157, 50), "a digit or two") * extra,
        )
        .eq(FACTOR * pi * (S + rho / 3 + Rational(1, 2)), "collect", by=square)
    )


@lemma(
    "A disc's count is at most linear in the squared radius",
    given=[rho >= 1, rho**2 >= S],
    claim=disc(S) <= FACTOR * pi * Max(S + rho / 3 + Rational(1, 2), 0),
    example={"rho": 1, "S": 1},
)
def linear_disc(p: Proof) -> None:
    shifted, radius = S + rho / 3 + Rational(1, 2), sqrt(S + Rational(1, 100))
    p.have(FACTOR * pi * Max(shifted, 0) >= 0, "the bound is not negative")
    with p.show((S < 0) >> Eq(disc(S), 0), "an empty disc"):
        rows = add_slices(p, Eq(row(S - j**2), 0), "has empty rows", by=empty_row)
        p.have(Eq(disc(S), 0), "add", by=rows)
    with p.show((S >= 0) >> linear_disc.claim, "any other"):
        circle = p.have(
            (radius > 0) & (radius < rho + 1) & Eq(radius**2, S + Rational(1, 100)),
            "a slightly larger circle",
        )
        plain = p.have(Eq(Max(shifted, 0), shifted), "no part is cut off")
        (
            p.calc(disc(S))
            .le(pi * radius**2 + 9 * radius / 4 + Rational(7, 4), "count it", any_disc)
            .le(FACTOR * pi * shifted, "a tangent to the root", by=[circle, root_tangent])
            .eq(FACTOR * pi * Max(shifted, 0), "by the line above", by=plain)
        )


@lemma(
    "Counts are not negative",
    given=[rho >= 0],
    claim=(row(S) >= 0) & (disc(S) >= 0),
    example={"rho": 1},
)
def ball_count_not_negative(p: Proof) -> Facts:
    rows = p.have(ForAll(S, [], row(S) >= 0), "every term is 0 or 1")
    p.have(
        disc(S) >= 0, "add", by=add_slices(p, row(S - j**2) >= 0, "row by row", rows.at(S - j**2))
    )
    return rows.at(S)


def from_disc(C: Function) -> list[Claim]:
    """C is at least the count of a disc, and at least the sum of its slices after that."""
    return [
        ForAll([d, S], [d >= 2, d <= D], C(d, S) >= 0),
        ForAll(S, [D >= 2, rho**2 >= S], disc(S) <= C(2, S)),
        ForAll([d, S], [d >= 3, d <= D], slices(lambda S: C(d - 1, S)) <= C(d, S)),
    ]


B = define(
    "B",
    d,
    S,
    value=Piecewise((inside(S), d <= 0), (row(S), d <= 1), (C(d, S), True)),
    latex="B_{#1}(#2)",
)


@lemma(
    "Slicing down to discs",
    given=[*POINTS, *from_disc(C)],
    claim=r + 1 <= Piecewise((row(rho**2), D <= 1), (C(D, rho**2), True)),
    example={**THREE_POINTS, "C": lambda d, S: 0},
)
def down_to_discs(p: Proof) -> None:
    signs, first, later = map(p.hypothesis, from_disc(C))
    positive, start, step = bounds_slices(B)
    p.have(positive, "no count is negative", by=[ball_count_not_negative, signs.at(d, S)])
    p.have(start, "a point")
    with p.show(step, "each dimension adds up the slices of the last"):
        for case, lower, by in (
            (Eq(d, 1), inside, []),
            (Eq(d, 2), row, [first.at(S)]),
            (d >= 3, lambda S: C(d - 1, S), [later.at(d, S)]),
        ):
            with p.show(case >> (slices(lambda S: B(d - 1, S)) <= B(d, S)), "in this case"):
                same = add_slices(p, Eq(B(d - 1, S - j**2), lower(S - j**2)), "the slices")
                p.have(slices(lambda S: B(d - 1, S)) <= B(d, S), "add them", by=[same, *by])
    p.have(r + 1 <= B(D, rho**2), "slice the points", by=slicing)


_COUNTS = {2: disc}
for _d in 3, 4, 5:
    _COUNTS[_d] = define(f"N{_d}", S, value=slices(_COUNTS[_d - 1]), latex=f"N_{_d}(#1)")
count = define(
    "N",
    *(d, S),
    value=Piecewise(*((_COUNTS[k](S), d <= k) for k in (2, 3, 4)), (_COUNTS[5](S), True)),
    latex="N_{#1}(#2)",
)


@lemma(
    "Nor are the counts of small balls",
    given=[rho >= 0],
    claim=count(d, S) >= 0,
    example={"rho": 1},
)
def counts_not_negative(p: Proof) -> Facts:
    known = [p.have(ForAll(S, [], disc(S) >= 0), "a disc", by=ball_count_not_negative)]
    for k in 3, 4, 5:
        with p.show(ForAll(S, [], _COUNTS[k](S) >= 0), "one more dimension") as more:
            each = add_slices(
                p, _COUNTS[k - 1](S - j**2) >= 0, "each slice", known[-1].at(S - j**2)
            )
            p.have(_COUNTS[k](S) >= 0, "add", by=each)
        known.append(more)
    return [fact.at(S) for fact in known]


@lemma(
    "Up to five dimensions, the points can be counted",
    given=[*POINTS, D >= 2, D <= 5],
    claim=r + 1 <= count(D, rho**2),
    example=PLANE,
)
def small_balls_counted(p: Proof) -> None:
    signs, first, later = from_disc(count)
    p.have(signs, "no count is negative", by=counts_not_negative)
    p.have(first, "a disc")
    with p.show(later, "each dimension adds up the slices of the last"):
        for k in 3, 4, 5:
            with p.show(
                Eq(d, k) >> (slices(lambda S: count(d - 1, S)) <= count(d, S)), "in this case"
            ):
                same = add_slices(
                    p, Eq(count(d - 1, S - j**2), _COUNTS[k - 1](S - j**2)), "the slices"
                )
                p.have(slices(lambda S: count(d - 1, S)) <= count(d, S), "add them", by=same)
    p.have(small_balls_counted.claim, "slice the points", by=down_to_discs)


rows = define(
    "rows", rho, value=Sum(2 * floor(sqrt(rho**2 - j**2)) + 1, (j, -rho, rho)), latex="R(#1)"
)


@lemma(
    "A disc, by the lengths of its rows",
    given=[rho >= 0],
    claim=disc(rho**2) <= rows(rho),
    example={"rho": 1},
)
def by_rows(p: Proof) -> Facts:
    width = sqrt(rho**2 - j**2)
    p.have(ForAll(j, OFFSETS, rho**2 - j**2 >= 0), "every row meets the disc")
    return add_slices(p, row(rho**2 - j**2) <= 2 * floor(width) + 1, "count each", by=row_bound)
