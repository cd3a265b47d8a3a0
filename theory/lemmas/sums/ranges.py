"""The range of a finite sum: adding a relation over it, folding it, and narrowing it."""

from theory import (
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Proof,
    Sum,
    function,
    induction,
    integers,
    lemma,
)
from theory.core import rules
from theory.core.terms import bind, unbind
from theory.lemmas.sums.finite import first_term, last_term, shift_sum, split_sum
from theory.tactics.logic import instance
from theory.tactics.prover import termwise_law

j, k, m, n, a, b = integers("j k m n a b")
s = function("s", j)


def summed(line: Fact) -> Fact:
    """Add up a line of the form ForAll(j, [m <= j, j <= n], left = right), or with ≤."""

    def theorem() -> rules.Theorem:
        terms = line.theorem()
        index, body = unbind(terms.conclusion.args[0])
        (above, below), relation = body.args[0].args, body.args[1]
        left, right = (bind(index, side) for side in relation.args)
        law = instance(termwise_law(relation.op), s=left, t=right, m=above.args[0], n=below.args[1])
        return rules.detach(law, terms)

    return Fact(theorem)


@lemma(
    "Folding a sum at 0",
    given=[n >= 0],
    claim=Eq(Sum(s(j), (j, -n, n)), s(0) + Sum(s(j) + s(-j), (j, 1, n))),
    example={"n": 2},
)
def fold_sum(p: Proof) -> Facts:
    def folded(k: Expr) -> Claim:
        return Eq(Sum(s(j), (j, -k, k)), s(0) + Sum(s(j) + s(-j), (j, 1, k)))

    p.have(folded(0), "one term")
    with p.show(ForAll(k, [k >= 0, folded(k)], folded(k + 1)), "add a term at each end"):
        p.have(Eq(Sum(s(j), (j, -k - 1, -k - 1)), s(-k - 1)), "the first term", last_term)
        (
            p.calc(Sum(s(j), (j, -k - 1, k + 1)))
            .eq(
                s(-k - 1) + Sum(s(j), (j, -k, k)) + s(k + 1),
                "take off both ends",
                by=[last_term, split_sum(m=-k - 1, k=-k - 1)],
            )
            .eq(
                s(0) + Sum(s(j) + s(-j), (j, 1, k + 1)),
                "by induction",
                by=[p.hypothesis(folded(k)), last_term],
            )
        )
    return induction(k, 0, folded(k)).at(n)


@lemma(
    "An even function sums to its middle term plus twice one side",
    given=[n >= 0, ForAll(j, [j >= 1, j <= n], Eq(s(-j), s(j)))],
    claim=Eq(Sum(s(j), (j, -n, n)), s(0) + 2 * Sum(s(j), (j, 1, n))),
    example={"n": 1, "s": lambda j: 1},
)
def even_sum(p: Proof) -> Facts:
    p.have(Eq(Sum(s(j) + s(-j), (j, 1, n)), Sum(2 * s(j), (j, 1, n))), "the function is even")
    return fold_sum


@lemma(
    "Terms that vanish can be left out",
    given=[m <= a, a <= b + 1, b <= n, ForAll(j, [m <= j, j <= n, (j < a) | (j > b)], Eq(s(j), 0))],
    claim=Eq(Sum(s(j), (j, m, n)), Sum(s(j), (j, a, b))),
    example={"m": 0, "a": 0, "b": 2, "n": 2, "s": lambda j: 1},
)
def vanishing_terms_drop_out(p: Proof) -> Facts:
    p.have(Eq(Sum(s(j), (j, m, a - 1)), 0), "the terms before $a$ vanish")
    p.have(Eq(Sum(s(j), (j, b + 1, n)), 0), "so do those after $b$")
    return [split_sum(k=b), split_sum]


@lemma(
    "Shifting a periodic summand keeps its sum over one period, as in the rows of a circulant",
    given=[n >= 1, ForAll(j, [], Eq(s(j + n), s(j)))],
    claim=Eq(Sum(s(j + k), (j, 0, n - 1)), Sum(s(j), (j, 0, n - 1))),
    example={"n": 1, "s": lambda j: 1},
)
def periodic_shift(p: Proof) -> Facts:
    def window(start: Expr) -> Expr:
        return Sum(s(j), (j, start, start + n - 1))

    with p.show(ForAll(a, [], Eq(window(a + 1), window(a))), "slide the window") as slide:
        ends = [first_term, last_term]
        p.have(Eq(s(a + n), s(a)), "the term that enters is the one that leaves")
        p.have(Eq(s(a) + window(a + 1), window(a) + s(a + n)), "both make one longer sum", ends)
    level = Eq(window(m), window(0)) & Eq(window(-m), window(0))
    step = ForAll(m, [m >= 0, level], level.subs(m, m + 1))
    p.have(step, "one step further each way", [slide.at(m), slide.at(-m - 1)])
    either_way = induction(m, 0, level)
    p.have(Eq(window(k), window(0)), "by induction", [either_way.at(k), either_way.at(-k)])
    return shift_sum(m=0, n=n - 1)


@lemma(
    "A sum round a ring may start at any site",
    given=[k >= 0, k <= n, ForAll(j, [j >= 0, j < k], Eq(s(j + n), s(j)))],
    claim=Eq(Sum(s(j), (j, 0, n - 1)), Sum(s(j + k), (j, 0, n - 1))),
    example={"k": 0, "n": 1},
)
def rotated_sum(p: Proof) -> None:
    head, rest = Sum(s(j), (j, 0, k - 1)), Sum(s(j), (j, k, n - 1))
    (
        p.calc(Sum(s(j), (j, 0, n - 1)))
        .eq(head + rest, "split the range", split_sum)
        .eq(rest + Sum(s(j + n), (j, 0, k - 1)), "the first terms come round again")
        .eq(rest + Sum(s(j), (j, n, n + k - 1)), "shift", shift_sum)
        .eq(Sum(s(j), (j, k, n + k - 1)), "join", split_sum)
        .eq(Sum(s(j + k), (j, 0, n - 1)), "shift back", shift_sum)
    )
