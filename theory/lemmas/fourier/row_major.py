"""The torus exists for every L and D: its sites are the numbers with D digits in base L."""

from theory import (
    And,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Not,
    Proof,
    Sum,
    at,
    define,
    floor,
    induction,
    integers,
    lemma,
    total,
    within,
)
from theory.lemmas.fourier.characters import GROUP, remainder_range, small_remainder, sub
from theory.lemmas.fourier.torus import DISTINCT, SUBTRACTION, UNIT_STEPS, axes, c, e
from theory.lemmas.sums.blocks import row_sum
from theory.lemmas.sums.digits import (
    PLACES,
    digit,
    digits_of_numeral,
    leading_digit,
    multiple_of_divisor_carries,
    numeral,
    numeral_of_digits,
    place,
    whole_power,
)
from theory.lemmas.sums.finite import empty_sum, last_term, parts, single_term

i, j, k, l, r, t, w, L, D, N = integers("i j k l r t w L D N")

difference = define(
    "difference",
    *(i, j),
    value=numeral(Mod(digit(i, l) - digit(j, l), L)),
    latex=r"\mathrm{diff}(#1, #2)",
)
EXAMPLE = {"L": 3, "D": 2, "i": 5, "j": 7, "r": 2, "w": 1}


def sites(*indices: Expr) -> list[Claim]:
    return within(*indices, size=place(D))


@lemma(
    "Subtracting place by place gives a site, with those digits",
    given=[L >= 1, D >= 1, *axes(w)],
    claim=And(*sites(difference(i, j)))
    & Eq(digit(difference(i, j), w), Mod(digit(i, w) - digit(j, w), L)),
    example=EXAMPLE,
)
def subtraction_by_digits(p: Proof) -> Facts:
    gap = Lambda(l, Mod(digit(i, l) - digit(j, l), L))
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    p.have(
        ForAll(l, axes(l), (gap(l) >= 0) & (gap(l) < L)),
        "a remainder is a digit",
        by=[remainder_range, sizes.at(l - 1)],
    )
    return [digits_of_numeral, sizes]


@lemma(
    "Subtracting a difference gives back the site",
    given=[L >= 1, D >= 1, *sites(j)],
    claim=Eq(difference(i, difference(i, j)), j),
    example=EXAMPLE,
)
def subtraction_is_involution(p: Proof) -> Facts:
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    back = Mod(digit(i, l) - digit(difference(i, j), l), L)
    with p.show(ForAll(l, axes(l), Eq(back, digit(j, l))), "place by place") as same:
        p.have(place(l - 1) >= 1, "the place is not empty", by=sizes.at(l - 1))
        gap, quotient = digit(i, l) - digit(j, l), floor(j / place(l - 1))
        inner = p.have(
            Eq(digit(difference(i, j), l), Mod(gap, L)), "its digit", subtraction_by_digits
        )
        (
            p.calc(back)
            .eq(Mod(digit(j, l) + floor(gap / L) * L, L, evaluate=False), "substitute", by=inner)
            .eq(
                Mod(digit(j, l), L, evaluate=False),
                "drop a multiple of $L$",
                by=multiple_of_divisor_carries,
            )
            .eq(digit(j, l), "a digit", by=[remainder_range(n=quotient), small_remainder])
        )
    (
        p.calc(difference(i, difference(i, j)))
        .eq(numeral(digit(j, l)), "by the line above", by=same)
        .eq(j, "they are the digits of $j$", by=numeral_of_digits(i=j))
    )
    return sizes


@lemma(
    "A power of $L$ has a single digit 1",
    given=[L >= 2, *axes(r, w)],
    claim=And(*sites(place(r - 1))) & Eq(digit(place(r - 1), w), KroneckerDelta(w, r)),
    example=EXAMPLE,
)
def unit_step(p: Proof) -> Facts:
    unit = numeral(KroneckerDelta(l, r))
    value = p.have(Eq(unit, place(r - 1)), "one term is left")
    p.have(place(w - 1) >= 1, "the place is not empty", by=whole_power)
    spelled = p.have(
        And(*sites(unit)) & Eq(digit(unit, w), KroneckerDelta(w, r)),
        "0 and 1 are digits",
        by=digits_of_numeral,
    )
    p.have(Eq(digit(place(r - 1), w), digit(unit, w)), "substitute", by=value)
    return spelled


@lemma(
    "Sites with the same digits are the same",
    given=[
        L >= 1,
        D >= 1,
        *sites(i, j),
        ForAll(l, axes(l), Eq(Mod(digit(i, l) - digit(j, l), L), 0)),
    ],
    claim=Eq(i, j),
    example={**EXAMPLE, "j": 5},
)
def same_digits(p: Proof) -> None:
    p.have(PLACES, "places are not empty", by=whole_power)
    zero = p.have(Eq(difference(i, j), 0), "every term vanishes")
    also = p.have(Eq(difference(i, i), 0), "likewise")
    (
        p.calc(i)
        .eq(difference(i, difference(i, i)), "subtract twice", by=subtraction_is_involution(j=i))
        .eq(difference(i, difference(i, j)), "both differences are 0", by=[zero, also])
        .eq(j, "subtract twice", by=subtraction_is_involution)
    )


_COORDINATES = ForAll([i, l], l >= 1, Eq(c(i, l), digit(i, l)))
_SUB = ForAll([i, j], [], Eq(sub(i, j), difference(i, j)))
_STEPS = ForAll(r, r >= 1, Eq(e(r), place(r - 1)))
NUMBERING = [L >= 2, D >= 1, Eq(N, place(D)), _COORDINATES, _SUB, _STEPS]
IS_TORUS = And(*GROUP, SUBTRACTION, UNIT_STEPS, DISTINCT)


def numbered(side: Expr, dimension: Expr) -> dict[str, Function]:
    """The coordinates, subtraction and unit steps of one torus."""
    return {
        "c": lambda i, l: at(digit(i, l), L, side),
        "sub": lambda i, j: at(difference(i, j), (L, D), (side, dimension)),
        "e": lambda r: at(place(r - 1), L, side),
    }


SQUARE = {"L": 3, "D": 2, "N": 9, **numbered(3, 2)}


@lemma("Numbers in base $L$ form a torus", given=NUMBERING, claim=IS_TORUS, example=SQUARE)
def numbers_form_torus(p: Proof) -> Facts:
    coordinate, minus, step = map(p.hypothesis, (_COORDINATES, _SUB, _STEPS))
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    p.have(GROUP[0], "there is a site", by=sizes.at(D))
    p.calc(sub(0, 0)).eq(difference(0, 0), "by definition", minus.at(0, 0)).eq(0, "digit by digit")
    with p.show(GROUP[2], "subtraction is closed, and undoes itself"):
        first = p.have(Eq(sub(i, j), difference(i, j)), "by definition", by=minus.at(i, j))
        p.have(And(*within(sub(i, j))), "it has $D$ digits", by=[first, subtraction_by_digits(w=1)])
        (
            p.calc(sub(i, sub(i, j)))
            .eq(
                difference(i, difference(i, j)),
                "by definition",
                [first, minus.at(i, difference(i, j))],
            )
            .eq(j, "subtract twice", by=subtraction_is_involution)
        )
    with p.show(SUBTRACTION, "it acts axis by axis"):
        (
            p.calc(c(sub(i, j), l))
            .eq(
                digit(difference(i, j), l),
                "by definition",
                [minus.at(i, j), coordinate.at(difference(i, j), l)],
            )
            .eq(Mod(digit(i, l) - digit(j, l), L), "its digit", by=subtraction_by_digits)
            .eq(
                Mod(c(i, l) - c(j, l), L),
                "by definition",
                [coordinate.at(i, l), coordinate.at(j, l)],
            )
        )
    with p.show(UNIT_STEPS, "the unit steps are the powers of $L$"):
        p.have(And(*within(e(r))), "each is a site", by=[step.at(r), unit_step(w=1)])
        with p.show(ForAll(l, axes(l), Eq(c(e(r), l), KroneckerDelta(l, r))), "with one digit 1"):
            (
                p.calc(c(e(r), l))
                .eq(
                    digit(place(r - 1), l),
                    "by definition",
                    [step.at(r), coordinate.at(place(r - 1), l)],
                )
                .eq(KroneckerDelta(l, r), "its digit", by=unit_step)
            )
    with p.show(DISTINCT, "distinct sites differ on some axis"):
        never = ForAll(r, axes(r), Not(Ne(Mod(c(i, r) - c(j, r), L), 0), evaluate=False))
        with p.show(never >> Eq(i, j), "if they differ on none"):
            p.have(
                ForAll(l, axes(l), Eq(Mod(digit(i, l) - digit(j, l), L), 0)),
                "then their digits agree",
                by=[coordinate.at(i, l), coordinate.at(j, l)],
            )
            p.have(Eq(i, j), "so they are the same", by=same_digits)
    return sizes


def _off_by(site: Expr, top: Expr) -> Expr:
    return Sum(Mod(2 * digit(site, l), L), (l, 1, top))


def own_negative(site: Expr, top: Expr = D) -> Expr:
    """1 if twice each digit is a multiple of L, and otherwise 0."""
    return KroneckerDelta(_off_by(site, top), 0, evaluate=False)


HALVES = 2 - Mod(L, 2)


@lemma(
    "The digits that are their own negatives are 0 and, for even $L$, $L/2$",
    given=[L >= 1],
    claim=Eq(total(KroneckerDelta(Mod(2 * t, L), 0), t, size=L), HALVES),
    example=EXAMPLE,
)
def digits_own_negative(p: Proof) -> None:
    zero, half = (total(KroneckerDelta(2 * t - end, 0), t, size=L) for end in (0, L))
    either = Eq(KroneckerDelta(Mod(2 * t, L), 0), zero.function + half.function)
    with p.show(ForAll(t, within(t, size=L), either), "as $0 \\le 2t < 2L$") as cases:
        turned = Mod(2 * t - L, L, evaluate=False)
        p.have(Eq(Mod(2 * t, L), turned), "drop a turn", by=multiple_of_divisor_carries)
        p.have(either, "the remainder", by=small_remainder)
    (
        p.calc(total(either.lhs, t, size=L))
        .eq(total(either.rhs, t, size=L), "by the line above", by=cases)
        .eq(
            HALVES,
            "each has one term at most",
            by=[single_term(k=0, **parts(zero)), single_term(k=floor(L / 2), **parts(half))],
        )
    )


@lemma(
    "A site is its own negative if its leading digit and the rest are",
    given=[L >= 1, k >= 0, *within(i, size=place(k)), *within(t, size=L)],
    claim=Eq(
        own_negative(i + t * place(k), k + 1), KroneckerDelta(Mod(2 * t, L), 0) * own_negative(i, k)
    ),
    example={**EXAMPLE, "k": 2, "t": 1},
)
def axis_by_axis(p: Proof) -> Facts:
    site = i + t * place(k)
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    top = p.have(Eq(digit(site, k + 1), t), "the leading digit", by=leading_digit)
    rest = p.have(Eq(_off_by(site, k), _off_by(i, k)), "the others", by=leading_digit.at(l))
    p.have(
        Eq(_off_by(site, k + 1), _off_by(i, k) + Mod(2 * t, L)),
        "the last term",
        by=[last_term(**parts(_off_by(site, k + 1))), top, rest],
    )
    p.have(_off_by(i, k) >= 0, "no remainder is negative", by=remainder_range)
    p.have(Mod(2 * t, L) >= 0, "nor is the last", by=remainder_range)
    return sizes


@lemma(
    "The sites that are their own negatives",
    given=[L >= 1, D >= 0],
    claim=Eq(total(own_negative(i), i, size=place(D)), HALVES**D),
    example=EXAMPLE,
)
def count_own_negatives(p: Proof) -> Facts:
    def count(top: Expr) -> Expr:
        return total(own_negative(i, top), i, size=place(top))

    def holds(top: Expr) -> Claim:
        return Eq(count(top), HALVES**top)

    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    p.have(HALVES > 0, "it is 1 or 2")
    nothing = _off_by(i, 0)
    origin = p.have(ForAll(i, [], Eq(nothing, 0)), "no axes", by=empty_sum)
    p.have(Eq(place(0), 1), "and one site")
    (
        p.calc(count(0))
        .eq(total(1, i, size=place(0)), "nothing is asked of it", by=origin)
        .eq(1, "count")
    )
    with p.show(ForAll(k, [k >= 0, holds(k)], holds(k + 1)), "one more axis"):
        p.have(
            Eq(place(k + 1), place(k) * L) & (place(k) >= 1),
            "powers multiply",
            by=[whole_power(k=k + 1), whole_power],
        )
        row = total(own_negative(i + t * place(k), k + 1), i, size=place(k))
        flat = KroneckerDelta(Mod(2 * t, L), 0)
        rows = p.have(
            ForAll(
                t, within(t, size=L), Eq(row, total(flat * own_negative(i, k), i, size=place(k)))
            ),
            "for each leading digit",
            by=axis_by_axis,
        )
        (
            p.calc(count(k + 1))
            .eq(total(row, t, size=L), "row by row", by=row_sum)
            .eq(total(flat * count(k), t, size=L), "by the line above", by=rows)
            .eq(HALVES ** (k + 1), "count", by=[digits_own_negative, p.hypothesis(holds(k))])
        )
    p.have(holds(D), "by induction", by=induction(k, 0, holds(k)).at(D))
    return sizes
