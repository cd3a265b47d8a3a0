"""The instances that Z3 finds by itself, and that `lra` has to be told."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil, floor

from flint import fmpz_mat

from theory.core.terms import BOOL, ONE, ZERO, Term, make, number
from verify.coq.arithmetic.cases import Proof, negated
from verify.coq.arithmetic.polynomials import (
    Polynomial,
    Reading,
    Sign,
    collect,
    constant,
    monomial,
    small_exponent,
)
from verify.coq.arithmetic.solver import Solver


@dataclass(frozen=True)
class Fact:
    formula: Term
    proof: Proof
    whole: Term | None = None  # if the tactic leaves to be shown that this is an integer


def implication(conditions: Sequence[Term], conclusion: Term) -> Term:
    for condition in reversed(conditions):
        conclusion = make("implies", condition, conclusion)
    return conclusion


def definitions(atom: Term, expanded: bool) -> Iterator[Fact]:
    """All that the core says of a choice, absolute value, floor, reciprocal or root."""

    def fact(lemma: str, *cases: Sequence[Term]) -> Fact:
        formula = make("or", *(make("and", *case) for case in cases))
        return Fact(formula, Proof(f"apply {lemma}", opens={atom}))

    def equals(value: Term) -> Term:
        return make("eq", atom, value)

    x = atom.args[0] if atom.args else atom
    exponent = small_exponent(atom) if expanded else None
    if atom.op == "if":
        yield fact("if_cases", [x, equals(atom.args[1])], [negated(x), equals(atom.args[2])])
        yield from _sign_of_product(atom) if expanded else ()
    elif atom.op == "abs":
        yield fact("abs_cases", [_negative(x), equals(_minus(x))], [make("le", ZERO, x), equals(x)])
    elif atom.op == "floor":
        yield fact("floor_bounds", [make("le", atom, x), make("lt", x, make("add", atom, ONE))])
    elif exponent == -1:
        law = make("eq", make("mul", atom, x), ONE)
        yield fact("reciprocal_cases", [make("eq", x, ZERO), equals(ZERO)], [law])
    elif exponent:
        root = make("le", ZERO, atom), make("eq", make("pow", atom, number(1 / exponent)), x)
        yield fact("root_cases; discriminate", [_negative(x), equals(ZERO)], root)


def _negative(x: Term) -> Term:
    return make("lt", x, ZERO)


def _minus(x: Term) -> Term:
    return make("mul", number(-1), x)


def _sign_of_product(atom: Term) -> Iterator[Fact]:
    """The tactics write it as 1, negated once for each negative factor. Cases would take 2^n."""
    factors: list[Term] = []
    sign, opens = atom, set()
    while sign.op == "if" and sign.args[0].op == "lt":
        condition, flipped, inner = sign.args
        if (condition, flipped) != (_negative(condition.args[0]), _minus(inner)):
            return
        opens |= {sign, condition, flipped, inner}
        factors, sign = [condition.args[0], *factors], inner
    if len(factors) > 1 and sign in (ONE, make("mul", ONE)):
        value = make("mul", ONE, *factors)
        positive = make("and", make("lt", ZERO, atom), make("lt", ZERO, value))
        same = make("or", positive, make("and", _negative(atom), _negative(value)))
        formula = implication([negated(make("eq", x, ZERO)) for x in factors], same)
        yield Fact(formula, Proof("sign_of_product", opens=opens))


def _is_application(atom: Term) -> bool:
    """Whether congruence says more of an atom than its definition does."""
    plain = all(a.op != "lambda" and a.sort != BOOL for a in atom.args)
    return bool(atom.args) and plain and atom.op != "abs"


def congruences(model: Solver, atoms: Iterable[Term]) -> Iterator[Fact]:
    """Those that the model breaks."""
    read = model.reading.polynomial
    by_head: dict[object, list[Term]] = {}
    for atom in filter(_is_application, atoms):
        by_head.setdefault((atom.op, atom.data, len(atom.args)), []).append(atom)
    for alike in by_head.values():
        by_values: dict[object, list[Term]] = {}
        for atom in alike if len(alike) > 1 else ():
            by_values.setdefault(tuple(model.value(read(a)) for a in atom.args), []).append(atom)
        for s, t in (pair for equal in by_values.values() for pair in combinations(equal, 2)):
            if model.value(read(s)) != model.value(read(t)):
                same = [make("eq", a, b) for a, b in zip(s.args, t.args, strict=True) if a != b]
                yield Fact(implication(same, make("eq", s, t)), Proof("congruence", opens={s, t}))


def _gap(reading: Reading, form: Polynomial, below: int) -> Fact:
    """That a form with integer values is not strictly between an integer and the next."""
    if form.terms[0][1] < 0:
        form, below = -form, -below - 1
    x, k = reading.term(form), number(below)
    formula = make("or", make("le", x, k), make("le", make("add", k, ONE), x))
    return Fact(formula, Proof("apply integer_gap"), x)


def tightenings(model: Solver, signs: Iterable[Sign]) -> Iterator[Fact]:
    """Gaps next to the bounds on integers, where the model falls into them."""
    for _, p in signs:
        form = p - constant(p.constant)
        if form.terms and all(model.reading.is_whole(m) for m, _ in form.terms):
            bound, form = -p.constant / form.content, form.primitive()
            value = model.value(form)
            if value.denominator > 1 and floor(value) in (floor(bound), ceil(bound) - 1):
                yield _gap(model.reading, form, floor(value))


def branches(model: Solver, forms: Iterable[Polynomial]) -> Iterator[Fact]:
    """Gaps around the values of forms that should be integers."""
    for form in forms:
        if (value := model.value(form)).denominator > 1:
            yield _gap(model.reading, form, floor(value))


def whole_atoms(reading: Reading, signs: Iterable[Sign]) -> list[Polynomial]:
    atoms = sorted({x for _, p in signs for x in p.atoms})
    return [monomial(x) for x in atoms if reading.is_whole((x,))]


def bounded_forms(reading: Reading, signs: Sequence[Sign]) -> list[Polynomial]:
    """A basis of the forms with integer values that the signs' linear parts span.

    If the signs have no integer solution and none can be spared, they bound all of these forms.
    So branching on them ends, which branching on the atoms need not.
    """
    rows = [dict(p.primitive().terms) for _, p in signs]
    unknowns = sorted({m for row in rows for m in row if m})
    whole = [m for m in unknowns if reading.is_whole(m)]
    matrix = fmpz_mat([[int(row.get(m, 0)) for m in unknowns] for row in rows])
    directions = matrix.nullspace()[0].tolist()  # a row for each unknown
    if not whole:
        return []
    normal, change = fmpz_mat([directions[unknowns.index(m)] for m in whole]).hnf(True)
    basis = [b for b, image in zip(change.tolist(), normal.tolist(), strict=True) if not any(image)]
    reduced = fmpz_mat(basis).lll().tolist() if basis else []
    return [collect(zip(whole, (Fraction(int(c)) for c in b), strict=True)) for b in reduced]
