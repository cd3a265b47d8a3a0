"""Definite integrals: by an antiderivative, after splitting the range at any kinks."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy as sp

from theory.core import rules
from theory.core.calculus import defined
from theory.core.rules import Theorem
from theory.core.terms import ZERO, Term, bind, call, make, minus, number
from theory.lemmas.analysis.reflection import mirror_integral
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import finders, laws, samples
from theory.tactics.search.building import (
    add,
    as_term,
    eq,
    inverse,
    is_elementary,
    le,
    lt,
    mul,
    neg,
    ordered,
    relation_of,
    replace,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import Value, axiom, rewrite, right
from theory.tactics.search.limits import closed_form
from theory.tactics.search.roots import zeros
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface


def integral(scope: Scope, term: Term) -> Value:
    function, a, b = term.args
    if scope.quick(le(a, b)):
        return _forwards(scope, term)
    if scope.quick(le(b, a)):
        value = _forwards(scope, make("integral", function, b, a))
        flipped = Value.of(
            scope.use(axiom("reversed_integral", f=function, a=a, b=b), *value.facts)
        )
        return flipped.then(rewrite(flipped.term, [value.equation]))
    values = [integral(scope.assuming(case), term) for case in (le(a, b), le(b, a))]
    if not (same := scope.assuming(le(b, a)).attempt(eq(values[1].term, values[0].term))):
        scope.doubts.append(le(a, b))
        raise Unproved(le(a, b))
    values[1] = values[1].then(same)
    both = [rules.conjoin(*value.facts) for value in values]
    return Value.of(infer(both[0].conclusion, *map(rules.discharge, (le(a, b), le(b, a)), both)))


def _forwards(scope: Scope, term: Term) -> Value:
    function, a, b = term.args
    opened, x, body = scope.opening(function)
    inner = opened.assuming(lt(a, x), lt(x, b))
    with suppress(Unproved):
        if mirrored := _by_symmetry(scope, inner, term, x):
            return mirrored
    plain = right(closed_form(inner, body, rewriting=False))
    kinked = any(t.op in ("abs", "if", "floor") and x in t.free for t in surface(plain))
    simple = right(closed_form(inner, body)) if kinked else plain
    simple = _without_square_roots(inner, simple, x)
    for c in kinks(simple, x, a, b, scope):
        if (
            ZERO not in (rewritten(minus(c, a)), rewritten(minus(c, b)))
            and scope.quick(le(a, c))
            and scope.quick(le(c, b))
        ):
            halves = [
                scope.evaluate(make("integral", function, *ends)) for ends in ((a, c), (c, b))
            ]
            law = axiom("adjacent_integrals", f=function, a=a, b=b, c=c)
            value = Value.of(scope.use(law, *(fact for half in halves for fact in half.facts)))
            value = value.then(rewrite(value.term, [half.equation for half in halves]))
            return value.then(scope.tidy(value.term)).noted("split the range at a kink")
    simple = _on_one_branch(inner, simple, x)
    if simple == body:
        return _by_antiderivative(scope, inner, term, x)
    other = bind(x, simple)
    value = _by_antiderivative(scope, inner, make("integral", other, a, b), x)
    law = axiom("same_integrand", f=function, g=other, a=a, b=b)
    agreement = inner.attempt(eq(body, simple)) or inner.prove(eq(body, simple), 2)
    for bound in inner.assumed[:-3:-1]:
        agreement = rules.discharge(bound, agreement)
    everywhere = rules.generalise(
        x, infer(call(law.conclusion.args[0].args[2].args[0], x), agreement)
    )
    same = Value.of(scope.use(law, everywhere, *value.facts))
    return same.then(value.equation).noted("simplify the integrand on its range")


def _by_symmetry(scope: Scope, inner: Scope, term: Term, x: Term) -> Value | None:
    """Adding the integrand's mirror image may leave a constant, or take away a factor x."""
    function, a, b = term.args
    body, middle = call(function, x), mul(number(Fraction(1, 2)), add(a, b))
    below = (t.args[0] for t in surface(body) if t.op == "pow" and to_sympy(t.args[1]).is_negative)
    if a.free or b.free or not is_elementary(body) or not any(x in u.free for u in below):
        return None
    both = add(body, call(function, minus(add(a, b), x)))
    for guess in (call(function, middle), mul(middle, body, inverse(x))):
        g = rewritten(mul(number(2), guess))
        gaps = [samples.estimate(minus(both, g), point) for point in inner.points]
        if sum(gap is not None and abs(gap) < 1e-30 for gap in gaps) > len(gaps) / 2 and (
            x not in g.free or to_sympy(x) in sp.Mul.make_args(to_sympy(body))
        ):
            exists, whole = (
                integrable(scope, term),
                scope.evaluate(make("integral", bind(x, g), a, b)),
            )
            law = laws.law(mirror_integral, f=function, g=bind(x, g), a=a, b=b, v=whole.term)
            value = Value(scope.use(law, exists, *whole.facts), exists)
            return value.then(scope.tidy(value.term)).noted("add the integrand's mirror image")
    return None


def _without_square_roots(inner: Scope, body: Term, x: Term) -> Term:
    """A guess at the integrand, with each square under a root taken out as a modulus."""

    def unsquared(root: Any) -> Any:
        forms = [u := root.base]
        if u.has(sp.sin, sp.cos):
            halved = u.replace(sp.cos, lambda v: 2 * sp.cos(v / 2) ** 2 - 1)
            forms = [sp.trigsimp(u), sp.trigsimp(sp.expand(halved))]
        for form in forms:
            powers = sp.factor(sp.together(form)).as_powers_dict().items()
            squared = {g: k // 2 for g, k in powers if g.has(to_sympy(x)) and k > 1}
            if squared:
                inside = sp.Mul(*(g ** (k - 2 * squared.get(g, 0)) for g, k in powers))
                outside = sp.Mul(*(sp.Abs(g) ** k for g, k in squared.items()))
                return (outside * sp.sqrt(inside)) ** (2 * root.exp)
        return root

    for t in surface(body):
        if (
            t.op == "pow"
            and x in t.free
            and t.args[1].op == "number"
            and t.args[1].data.denominator == 2
        ):
            guess = rewritten(t, unsquared)
            body = replace(body, t, guess) if any(s.op == "abs" for s in surface(guess)) else body
    return body


def _on_one_branch(inner: Scope, body: Term, x: Term) -> Term:
    """Between two kinks, the sign inside a modulus may take some work to prove."""
    for t in (t for t in surface(body) if t.op == "abs" and x in t.free):
        u = t.args[0] if inner.plausible(le(ZERO, t.args[0])) else neg(t.args[0])
        inner.learn(inner.prove(le(ZERO, u), 2))
        body = replace(body, t, u)
    return body


def kinks(body: Term, x: Term, a: Term, b: Term, scope: Scope) -> Iterator[Term]:
    """Where, between a and b, a modulus, floor or maximum seems to change branch."""
    for t in surface(body):
        if t.op not in ("abs", "if", "floor") or x not in t.free:
            continue
        relation = relation_of(t.args[0])
        gap = to_sympy(relation[1] if relation else t.args[0])
        for c in zeros(sp.sin(sp.pi * gap) if t.op == "floor" else gap, to_sympy(x)):
            doubtful = [le(a, c), le(c, b)]
            if all(map(scope.plausible, doubtful)):
                yield c
            elif c.free or a.free or b.free:
                scope.doubts += [d for d in doubtful if not scope.plausible(d)]


def _by_antiderivative(scope: Scope, inner: Scope, term: Term, x: Term) -> Value:
    function, a, b = term.args
    body = call(function, x)
    signs = {to_sympy(v): _with_sign(inner, v) for v in ordered(body.free)}
    back = {dummy: symbol for symbol, dummy in signs.items()}
    tried = set()
    for guess in finders.antiderivatives(
        to_sympy(body).xreplace(signs), signs.get(to_sympy(x), to_sympy(x))
    ):
        if not (g := as_term(guess.xreplace(back))) or g in tried:
            continue
        tried.add(g)
        for t in surface(g):
            if t.op == "log" and not inner.plausible(lt(ZERO, t.args[0])):
                g = replace(g, t, make("log", neg(t.args[0])))
        conditions = [c for c in defined(g) if is_elementary(c) and x not in c.free]
        for nonzero in (c for c in conditions if c.op == "not" and not scope.plausible(c)):
            scope.need(nonzero)  # every other guess would divide by it too, so take cases
        with suppress(Unproved):
            for condition in conditions:
                scope.need(condition)
            value = Value.of(scope.use(axiom("antiderivative", f=function, g=bind(x, g), a=a, b=b)))
            return value.then(closed_form(scope, value.term)).noted(
                "the fundamental theorem of calculus"
            )
    raise Unproved(eq(term, term))


def _with_sign(scope: Scope, v: Term) -> Any:
    """SymPy's integrators do better when they know signs."""
    facts = {1: {"positive": True}, -1: {"negative": True}, 0: {"real": True}}[scope.sign(v)]
    return sp.Dummy(v.hint, **facts)


def integrable(scope: Scope, term: Term) -> Theorem:
    """The integral exists, in whichever order its bounds lie, as the integrand is continuous."""
    f, a, b = term.args

    def continuous(inner: Scope, case: Term) -> Theorem:
        low, high = case.args
        forwards = inner.use(axiom("continuous_is_integrable", f=f, a=low, b=high))
        backwards = axiom("reversed_integral", f=f, a=high, b=low)
        return infer(make("has_integral", f, a, b), forwards, backwards)

    if scope.quick(le(a, b)):
        return continuous(scope, le(a, b))
    return scope.by_cases(make("has_integral", f, a, b), [le(a, b), le(b, a)], continuous)
