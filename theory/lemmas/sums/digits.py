"""Numbers written in base L. Place 1 holds the units."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Implies,
    Lambda,
    Mod,
    Proof,
    Sum,
    define,
    floor,
    function,
    induction,
    integers,
    lemma,
)
from theory.lemmas.fourier.characters import small_remainder
from theory.lemmas.sums import blocks
from theory.lemmas.sums.finite import empty_sum, last_term, telescope

i, k, l, t, w, L, D, Q = integers("i k l t w L D Q")
g = function("g", l, integer=True, latex="g_{#1}")

place = blocks.powers_of(L)
digit = define("digit", i, l, value=Mod(floor(i / place(l - 1)), L), latex=r"\mathrm{dig}_{#2}(#1)")
whole_power = blocks.whole_power(b=L)
PLACES = ForAll(k, k >= 0, place(k) >= 1)
EXAMPLE = {"L": 3, "D": 2, "k": 1, "l": 1, "i": 2, "t": 1, "w": 1, "Q": 2, "g": lambda l: 1}


def up_to(top: Expr) -> list[Claim]:
    return [l >= 1, l <= top]


def numeral(value: Expr, top: Expr = D) -> Expr:
    """The number whose l-th digit is `value`."""
    return Sum(value * place(l - 1), (l, 1, top))


@lemma(
    "Adding a multiple of the divisor",
    given=[Q >= 1],
    claim=Eq(floor((i + w * Q) / Q, evaluate=False), floor(i / Q) + w),
    example=EXAMPLE,
)
def multiple_of_divisor_carries(p: Proof) -> None:
    p.have(Eq((i + w * Q) / Q, i / Q + w), "divide by $Q$")


@lemma(
    "A new leading digit leaves the others alone",
    given=[L >= 1, k >= 0, i >= 0, i < place(k), t >= 0, t < L],
    claim=Eq(digit(i + t * place(k), k + 1), t)
    & ForAll(l, up_to(k), Eq(digit(i + t * place(k), l), digit(i, l))),
    example=EXAMPLE,
)
def leading_digit(p: Proof) -> Facts:
    longer = i + t * place(k)
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    p.have(place(k) >= 1, "nor is the new one", by=sizes.at(k))
    p.have(Eq(floor(i / place(k)), 0), "$i$ has $k$ digits", by=blocks.block_quotient)
    top = p.have(Eq(floor(longer / place(k)), t), "divide", by=multiple_of_divisor_carries)
    (
        p.calc(digit(longer, k + 1))
        .eq(Mod(t, L), "the quotient", top)
        .eq(t, "a digit", small_remainder)
    )
    with p.show(ForAll(l, up_to(k), Eq(digit(longer, l), digit(i, l))), "the lower places"):
        unit, above = place(l - 1), t * place(k - l)
        p.have(unit >= 1, "the place is not empty", by=sizes.at(l - 1))
        multiple = p.have(
            Eq(longer, i + above * L * unit),
            "powers multiply",
            by=[whole_power(k=exponent) for exponent in (k, k - l, l - 1)],
        )
        quotient = (
            p.calc(floor(longer / unit))
            .eq(floor((i + above * L * unit) / unit), "substitute", by=multiple)
            .eq(floor(i / unit) + above * L, "divide", by=multiple_of_divisor_carries)
        )
        shifted = floor(i / unit) + above * L
        (
            p.calc(digit(longer, l))
            .eq(Mod(shifted, L, evaluate=False), "by the line above", by=quotient)
            .eq(digit(i, l), "drop a multiple of $L$", multiple_of_divisor_carries)
        )
    return sizes


def _spelled(top: Expr) -> Claim:
    value = numeral(g(l), top)
    return (value >= 0) & (value < place(top)) & Implies(w <= top, Eq(digit(value, w), g(w)))


@lemma(
    "Any $D$ digits are those of a number below $L^D$",
    given=[L >= 1, D >= 0, w >= 1, ForAll(l, up_to(D), (g(l) >= 0) & (g(l) < L))],
    claim=_spelled(D),
    example=EXAMPLE,
)
def digits_of_numeral(p: Proof) -> Facts:
    def holds(top: Expr) -> Claim:
        return Implies(top <= D, _spelled(top))

    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    p.have(place(w - 1) >= 1, "nor is this one", by=sizes.at(w - 1))
    p.have(holds(0), "no digits", by=[empty_sum, sizes.at(0)])
    with p.show(ForAll(k, [k >= 0, holds(k)], holds(k + 1)), "one more digit"):
        low, new = numeral(g(l), k), g(k + 1)
        p.have(_spelled(k), "the first $k$ digits")
        p.have((new >= 0) & (new < L), "the next is a digit")
        longer = p.have(
            Eq(numeral(g(l), k + 1), low + new * place(k)),
            "the last term",
            by=last_term,
        )
        p.have(
            Eq(place(k + 1), L * place(k)) & (place(k) >= 1),
            "powers multiply",
            by=[whole_power(k=k + 1), whole_power],
        )
        p.have((new * place(k) >= 0) & ((new + 1) * place(k) <= L * place(k)), "so it fits")
        law = leading_digit(i=low, t=new)
        with p.show((w <= k + 1) >> Eq(digit(numeral(g(l), k + 1), w), g(w)), "each place"):
            goal = Eq(digit(low + new * place(k), w), g(w))
            with p.show(Eq(w, k + 1) >> goal, "the new one"):
                p.have(goal, "is the leading digit", by=[law, p.hypothesis(Eq(w, k + 1))])
            p.have((w <= k) >> goal, "the others stay", by=law.at(w))
            (
                p.calc(digit(numeral(g(l), k + 1), w))
                .eq(goal.lhs, "substitute", by=longer)
                .eq(g(w), "in both cases")
            )
    p.have(_spelled(D), "by induction", by=induction(k, 0, holds(k)).at(D))
    return sizes


@lemma(
    "A number below $L^D$ is given by its $D$ digits",
    given=[L >= 1, D >= 0, i >= 0, i < place(D)],
    claim=Eq(numeral(digit(i, l)), i),
    example=EXAMPLE,
)
def numeral_of_digits(p: Proof) -> Facts:
    rounded = Lambda(k, place(k) * floor(i / place(k)))
    sizes = p.have(PLACES, "places are not empty", by=whole_power)
    step = Eq(digit(i, l) * place(l - 1), rounded(l - 1) - rounded(l))
    with p.show(ForAll(l, up_to(D), step), "a digit is what rounding down removes") as steps:
        powers = p.have(
            Eq(place(l), place(l - 1) * L) & (place(l - 1) >= 1) & (place(l) >= 1),
            "powers multiply",
            by=[whole_power(k=l), whole_power],
        )
        p.have(step, "divide twice", by=[blocks.nested_quotient, powers])
    p.have(place(D) >= 1, "nor is the last", by=sizes.at(D))
    nothing = p.have(Eq(floor(i / place(D)), 0), "$i$ has $D$ digits", by=blocks.block_quotient)
    units = p.have(Eq(place(0), 1), "the units")
    (
        p.calc(numeral(digit(i, l)))
        .eq(
            rounded(0) - rounded(D),
            "the sum telescopes",
            by=[steps, telescope(numeral(digit(i, l)), -rounded(l - 1))],
        )
        .eq(i, "at its ends", by=[nothing, units])
    )
    return sizes
