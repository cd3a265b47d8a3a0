"""Rewriting that the core's normal form does not do: logarithms, roots, moduli, inverse functions.

Logarithms and powers are split over positive irreducible factors, so equal terms come out alike.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

import sympy as sp

from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    ONE,
    REAL,
    RELATIONS,
    ZERO,
    Refused,
    Term,
    literal,
    make,
    minus,
    number,
    variable,
)
from theory.lemmas.analysis import inverse_trigonometry as arcs
from theory.lemmas.analysis import whole_powers
from theory.notation import Expr
from theory.tactics.effort import suggest
from theory.tactics.expansion import fingerprint
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import hints, laws, samples
from theory.tactics.search.building import (
    absolute,
    add,
    as_term,
    eq,
    exp,
    factored,
    join,
    le,
    log,
    lt,
    mul,
    neg,
    negation,
    power,
    replace,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import axiom, chain, reflexive, rewrite, right, symmetric
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import subterms, surface, unknowns

MAX_REWRITES = 80
_KINKS = ("abs", "if", "floor")
_ANGLE = variable("an angle", REAL)
_SURDS = {
    p: scale * sp.cos(sp.pi / n, evaluate=False) - shift
    for p, scale, n, shift in [(2, 2, 4, 0), (3, 2, 6, 0), (5, 4, 5, 1)]
}
_CIRCULAR = {
    ("sin", "atan"): arcs.sin_of_atan,
    ("cos", "atan"): arcs.cos_of_atan,
    ("sin", "asin"): arcs.sin_of_asin,
    ("cos", "asin"): arcs.cos_of_asin,
}
Factors = list[tuple[Term, Term]]  # positive bases and their exponents


def canonical(scope: Scope, term: Term, gently: bool = False) -> Theorem:
    """With `gently`, only choose between the branches of moduli, floors, signs and the like."""
    result = reflexive(term)
    for _ in range(MAX_REWRITES):
        kinks = (t for t in subterms(right(result)) if t.op in _KINKS)  # inside a sum too
        parts = (*dict.fromkeys([*surface(right(result)), *kinks]),)
        steps = (
            _step(scope, t)
            for t in sorted(parts, key=lambda t: len(surface(t)))
            if not gently or _branches(scope, t)
        )
        if not (step := next(filter(None, steps), None) or _shared_power(scope, parts)):
            break
        change = rewrite(right(result), [step])
        if right(change) == right(result):
            break
        result = chain(result, change)
    return result


def premises(scope: Scope, goal: Term) -> list[Theorem]:
    """What is known of the goal's logarithms, rewritten as the goal is."""
    if scope.eventually or not any(t.op == "log" for t in surface(goal)):
        return []
    found = []
    for fact in scope.premises:
        formula = fact.conclusion
        logs = (t for t in surface(formula) if t.op == "log" and t.free & goal.free)
        if formula.op in RELATIONS and any(logs):
            sides = [canonical(scope, side) for side in formula.args]
            if not scope.recall(simple := make(formula.op, *map(right, sides))):
                found.append(infer(simple, fact, *sides))
    return found


def _branches(scope: Scope, term: Term) -> bool:
    if term.op == "pow":
        return (
            term.args[1].sort == INT and not scope.quick(lt(ZERO, term.args[0]))
            if term.args[1].free
            else False
        )
    return term.op in _KINKS


def equal(scope: Scope, left: Term, right_side: Term) -> Theorem | None:
    """An equation that needs only rewriting."""
    if not scope.plausible(eq(left, right_side)) and not scope.eventually:
        return None
    if theorem := scope.identity(left, right_side):
        return theorem
    sides = [canonical(scope, left), canonical(scope, right_side)]
    for _ in range(2):
        if middle := scope.identity(*map(right, sides)):
            return chain(sides[0], middle, symmetric(sides[1]))
        sides = [chain(side, _without_surds(scope, right(side))) for side in sides]
    return None


def _is_root(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and term.args[1].data.denominator == 2


def _without_surds(scope: Scope, term: Term) -> Theorem:
    """The normal form knows cos(π/4) as a sum of roots of unity, so write √2 as one too."""
    steps = []
    for t in surface(term):
        if _is_root(t) and (p := literal(t.args[0])) in _SURDS:
            root, wave = power(t.args[0], Fraction(1, 2)), quote(_SURDS[p or 0])
            square = scope.identity(power(wave, 2), t.args[0])
            split = scope.identity(t, mul(power(t.args[0], t.args[1].data // 1), root))
            if square and split:
                value = infer(eq(root, wave), square, scope.need(lt(ZERO, wave)), mode="real")
                steps.append(chain(split, rewrite(right(split), [value])))
    return rewrite(
        term, sorted(steps, key=lambda step: step.conclusion.args[0].args[1].data != 0.5)
    )


def _step(scope: Scope, term: Term) -> Theorem | None:
    key = "canonical", term
    if term.op not in _STEPS or key in scope.failed:
        return None
    if key not in scope.known:
        scope.failed.add(key)
        doubts = len(scope.doubts)
        with suppress(Unproved, Refused):
            if step := _STEPS[term.op](scope, term):
                scope.known[key] = step
                scope.failed.discard(key)
        del scope.doubts[doubts:]
    return scope.known.get(key)


def _modulus(scope: Scope, term: Term) -> Theorem | None:
    (u,) = term.args
    for condition, value in ((le(ZERO, u), u), (le(u, ZERO), neg(u))):
        if sign := scope.quick(condition):
            return infer(eq(term, value), sign)
    return None


def _branch(scope: Scope, term: Term) -> Theorem | None:
    test, yes, no = term.args
    for condition, value in ((test, yes), (negation(test), no)):
        if known := scope.quick(condition):
            return infer(eq(term, value), known)
    return None


def _floor(scope: Scope, term: Term) -> Theorem | None:
    (u,) = term.args
    constant, rest = to_sympy(rewritten(u, sp.expand)).as_coeff_Add()
    if (
        (whole := as_term(rest))
        and whole.sort == INT
        and (same := scope.identity(u, add(whole, quote(constant))))
    ):
        return infer(eq(term, add(whole, quote(sp.floor(constant)))), same)
    wholes = (s for s in sp.Add.make_args(rest) if (t := as_term(s)) and t.sort == INT)
    if (turns := sp.Add(*wholes)) and (fraction := as_term(rest + constant - turns)):
        same = scope.require_identity(u, add(quote(turns), fraction))
        return infer(eq(term, add(quote(turns), make("floor", fraction))), same)
    values = {samples.estimate(term, point) for point in scope.points} - {None}
    if len(values) != 1 or not abs(value := values.pop() or 0) < 2**53:
        return None
    guess = number(int(value))
    return infer(eq(term, guess), scope.need(le(guess, u)), scope.need(lt(u, add(guess, ONE))))


def _factors(scope: Scope, u: Term) -> tuple[Factors, Theorem] | None:
    """u as a product of powers of simpler positive terms, if it is one."""
    factors: Factors = []
    for factor in sp.Mul.make_args(to_sympy(rewritten(u, factored))):
        base, exponent = factor.as_base_exp()
        if factor.is_Rational or base.is_Rational:
            base, exponent = (abs(factor), sp.S.One) if factor.is_Rational else (base, exponent)
            if base <= 0 or max(base.p, base.q) > 10**24:
                return None
            pairs = [(sp.Integer(p), k * exponent) for p, k in sp.factorrat(base).items()]
        else:
            pairs = [(base, exponent)]
        for g, k in ((as_term(g), as_term(k)) for g, k in pairs):
            if not g or not k:
                return None
            sign = scope.sign(g)
            if not sign and (literal(k) or 1) % 2:
                return None
            factors.append((g if sign > 0 else rewritten(neg(g)) if sign else absolute(g), k))
    if len(factors) == 1 and factors[0][1] == ONE and fingerprint(factors[0][0]) == fingerprint(u):
        return None
    product = _product(factors)
    unsigned = any(g.op == "abs" for g, _ in factors)
    same = (scope.identity if u.free else scope.equal)(u, product)
    same = same or (scope.quick(eq(u, product)) if unsigned else None)
    return (factors, same) if same else None


def _product(factors: Factors) -> Term:
    return join("mul", (make("pow", g, k) for g, k in factors))


def _exponent(factors: Factors) -> Term:
    return join("add", (mul(k, log(g)) for g, k in factors))


def _as_exponential(scope: Scope, factors: Factors) -> Theorem:
    """∏ g^k = exp(Σ k log g)."""
    steps = [scope.use(axiom("real_power", x=g, y=k)) for g, k in factors]
    middle = join("mul", map(right, steps))
    product = infer(eq(_product(factors), middle), *steps, mode="real")
    return chain(product, scope.require_identity(middle, exp(_exponent(factors))))


def _logarithm(scope: Scope, term: Term) -> Theorem | None:
    (u,) = term.args
    if u.op == "exp":
        return scope.identity(term, u.args[0])
    if not (found := _factors(scope, u)):
        return None
    inner = rewrite(term, [chain(found[1], _as_exponential(scope, found[0]))])
    return chain(inner, scope.require_identity(right(inner), _exponent(found[0])))


def _power(scope: Scope, term: Term) -> Theorem | None:
    u, y = term.args
    if literal(y) is not None:
        return None
    if y.op != "number" and (simple := rewritten(y)).op == "number":
        return rewrite(term, [scope.require_identity(y, simple)])
    if u.op == "exp":
        return scope.identity(term, exp(mul(u.args[0], y)))
    if not scope.quick(lt(ZERO, u)):
        if y.sort == INT and literal(u) != -1 and scope.quick(lt(u, ZERO)):
            return _negative_base(scope, term)
        zero = scope.identity(u, ZERO) or scope.quick(eq(u, ZERO))
        if zero and (positive := scope.quick(lt(ZERO, y))):
            return scope.use(axiom("power_of_zero", x=u, y=y), zero, positive)
        return None
    if not (found := _factors(scope, u)):
        return None
    factors = [(g, rewritten(mul(k, y), sp.expand)) for g, k in found[0]]
    start, logarithm = scope.use(axiom("real_power", x=u, y=y)), _logarithm(scope, log(u))
    assert logarithm
    opened, end = rewrite(right(start), [logarithm]), symmetric(_as_exponential(scope, factors))
    return chain(start, opened, scope.require_identity(right(opened), end.conclusion.args[0]), end)


def _negative_base(scope: Scope, term: Term) -> Theorem:
    law = scope.use(laws.law(whole_powers.negative_base, x=term.args[0], n=term.args[1]))
    opposite = neg(term.args[0])
    return chain(law, rewrite(right(law), [scope.require_identity(opposite, rewritten(opposite))]))


def _shared_power(scope: Scope, parts: tuple[Term, ...]) -> Theorem | None:
    """x^(n + 1) = x·x^n, where x may be 0 and both powers occur."""
    powers = [t for t in parts if t.op == "pow" and t.args[1].sort == INT and t.args[1].free]
    for high in powers:
        x, n = high.args
        gaps = (rewritten(minus(n, low.args[1])) for low in powers if low.args[0] == x)
        if any(0 < (literal(gap) or 0) < 9 for gap in gaps) and not scope.sign(x):
            lower = rewritten(minus(n, ONE))
            if scope.quick(le(ZERO, lower)):
                step = scope.use(laws.law(whole_powers.power_step, x=x, n=lower))
                exponent = step.conclusion.args[0].args[1]
                return chain(rewrite(high, [scope.require_identity(n, exponent)]), step)
    return None


def _exponential(scope: Scope, term: Term) -> Theorem | None:
    if not any(t.op == "log" for t in surface(term)):
        return None
    factors: Factors = []
    rest = []
    for summand in sp.Add.make_args(to_sympy(rewritten(term.args[0], sp.expand_mul))):
        logs = [f for f in sp.Mul.make_args(summand) if isinstance(f, sp.log)]
        g, k = (
            (as_term(logs[0].args[0]), as_term(summand / logs[0]))
            if len(logs) == 1
            else (None, None)
        )
        if g and k:
            factors.append((g, k))
        else:
            rest.append(summand)
    if not factors or not (other := as_term(sp.Add(*rest))):
        return None
    powers = symmetric(_as_exponential(scope, factors))
    split = scope.require_identity(term, mul(powers.conclusion.args[0], exp(other)))
    return chain(split, rewrite(right(split), [powers]))


def _divided_out(angle: Expr) -> Expr:
    """π(2n + 1)/(n + 1) as 2π - π/(n + 1), which shows its whole turns."""
    above, below = sp.fraction(sp.together(angle))
    if not sp.expand(below).is_Add or not below.free_symbols:
        return angle
    letters = sorted(below.free_symbols, key=str)
    (quotient,), remainder = sp.reduced(above, [below], *letters)
    content, primitive = sp.expand(below).as_content_primitive()
    return quotient + remainder / content / primitive if quotient else angle


def _wave(scope: Scope, term: Term) -> Theorem | None:
    (u,) = term.args
    if u.op in ("atan", "asin"):
        return scope.use(laws.law(_CIRCULAR[term.op, u.op], x=u.args[0]))
    if (divided := rewritten(u, _divided_out)) != u and fingerprint(divided) != fingerprint(u):
        return (same := scope.identity(u, divided)) and rewrite(term, [same])
    multiples, rest = [], u
    for angle in (t for t in unknowns(u) if t.op in ("atan", "asin")):
        k = to_sympy(replace(rest, angle, _ANGLE)).diff(to_sympy(_ANGLE))
        if not k.is_Integer or abs(k) > hints.MAX_MULTIPLE * (1 if u.free else 4):
            return None
        multiples.append((angle, int(k)))
        rest = replace(rest, angle, ZERO)
    if not multiples:
        return None
    return scope.identity(term, hints.expanded_wave(term.op, [*multiples, (rewritten(rest), 1)]))


def _principal(scope: Scope, arcsine: Term, angle: Expr) -> Expr:
    """Of the angles with the same sine, the one that the samples agree with."""
    for k in (0, 1, -1, 2, -2):
        guess = (-1) ** abs(k) * (angle - k * sp.pi)
        if (y := as_term(guess)) and scope.plausible(le(absolute(y), quote(sp.pi / 2))):
            return guess
    return to_sympy(arcsine)


def _inverse(scope: Scope, term: Term) -> Theorem | None:
    (u,) = term.args
    forward = sp.tan if term.op == "atan" else sp.sin
    simple = (
        suggest(lambda: sp.simplify(to_sympy(u)))
        if any(t.op in ("sin", "cos") for t in surface(u)) or not u.free
        else None
    )
    simple = to_sympy(rewritten(u, factored)) if simple is None else simple
    guess = simple.args[0] if isinstance(simple, forward) else getattr(sp, term.op)(simple)
    if term.op == "asin" and isinstance(simple, sp.sin | sp.cos):
        lead = sp.pi / 2 if isinstance(simple, sp.cos) else 0
        guess = _principal(scope, term, simple.args[0] + lead)
    if not (y := as_term(guess)) or fingerprint(y) == fingerprint(term):
        return None
    if y.op == term.op:
        return (same := scope.identity(u, y.args[0])) and rewrite(term, [same])
    return scope.use(laws.law(arcs.atan_value if term.op == "atan" else arcs.asin_value, x=u, y=y))


_STEPS: dict[str, Callable[[Scope, Term], Theorem | None]] = {
    "abs": _modulus,
    "if": _branch,
    "floor": _floor,
    "log": _logarithm,
    "pow": _power,
    "exp": _exponential,
    "sin": _wave,
    "cos": _wave,
    "atan": _inverse,
    "asin": _inverse,
}
