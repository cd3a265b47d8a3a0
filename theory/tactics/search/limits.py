"""Limits and derivatives, and the neighbourhoods in which their formulas must be defined."""

from collections.abc import Iterator
from contextlib import suppress

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    PI,
    REAL,
    TRUE,
    ZERO,
    FunctionVariable,
    Term,
    bind,
    call,
    literal,
    make,
    minus,
    unbind,
)
from theory.lemmas.analysis import whole_powers
from theory.lemmas.cited import checking
from theory.tactics.logic import Unproved, infer, split
from theory.tactics.search import arbitrary, laws
from theory.tactics.search.asymptotics import Tail
from theory.tactics.search.building import (
    add,
    analytic_parts,
    eq,
    inverse,
    is_elementary,
    lt,
    mul,
    ne,
    neg,
    replace,
    rewritten,
)
from theory.tactics.search.canonical import canonical
from theory.tactics.search.equations import (
    Value,
    axiom,
    chain,
    noted,
    restated,
    rewrite,
    right,
    symmetric,
    transport,
)
from theory.tactics.search.germs import Germ
from theory.tactics.search.scope import Scope
from theory.tactics.search.tendencies import Tendency, same_limit
from theory.tactics.syntax import flatten, functions_of, surface, surfaces
from theory.tactics.unification import opened


def closed_form(scope: Scope, term: Term, rewriting: bool = True) -> Theorem:
    """term = an elementary formula."""
    result = rewrite(term, [scope.evaluate(part).equation for part in analytic_parts(term)])
    empty = (
        t
        for t in surface(right(result))
        if t.op == "integral" and rewritten(minus(*t.args[1:])) == ZERO
    )
    result = chain(result, rewrite(right(result), [_empty_integral(scope, t) for t in empty]))
    if rewriting:
        result = chain(result, canonical(scope, right(result), gently=True))
    return (
        chain(result, scope.tidy(right(result))) if rewriting or right(result) != term else result
    )


class Neighbourhood(Germ):
    def settle(self, goal: Term, op: str, gap: Term) -> Theorem:
        assert self.point
        with suppress(Unproved):
            limit = by_continuity(self.outer, make("limit", bind(self.x, gap), self.point))
            wanted = ne(limit.term, ZERO) if op == "ne" else lt(ZERO, limit.term)
            if sign := self.outer.quick(wanted) or self.outer.attempt(wanted):
                law = checking.limit_keeps_sign(f=bind(self.x, gap), a=self.point, v=limit.term)
                near = self.outer.use(
                    law.theorem(), *limit.facts, infer(ne(limit.term, ZERO), sign)
                )
                centre = rewrite(gap, [rules.assume(eq(self.x, self.point))])
                return self.adopt(goal, near, sign, rules.discharge(eq(self.x, self.point), centre))
        return self._from_both_sides(goal)

    def _from_both_sides(self, goal: Term) -> Theorem:
        assert self.point
        facts = []
        if not self.punctured:
            plain, link = transport(goal, [rules.assume(eq(self.x, self.point))])
            facts.append(
                rules.discharge(eq(self.x, self.point), infer(goal, self.outer.need(plain), link))
            )
        halves = []
        for side in (1, -1):
            tail = Tail(self.outer.having(self.x))
            approach = approaching(self.point, tail.x, side)
            edge, positive, inside = tail.bounded(tail.scope.need(replace(goal, self.x, approach)))
            self.choices += tail.choices
            distance = minus(self.x, self.point) if side > 0 else minus(self.point, self.x)
            half = make("and", lt(ZERO, distance), lt(distance, inverse(edge)))
            there = rules.specialise(rules.generalise(tail.x, inside), inverse(distance))
            premises = rules.assume(half), positive
            holds = rules.detach(there, infer(there.conclusion.args[0], *premises, mode="real"))
            back = infer(
                eq(replace(approach, tail.x, inverse(distance)), self.x), *premises, mode="real"
            )
            implication = rules.discharge(half, infer(goal, restated(holds, back)))
            small = infer(lt(ZERO, inverse(edge)), positive, mode="real")
            case = make("implies", lt(ZERO, distance), goal)
            halves.append(self.within(inverse(edge), case, implication, positive=small))
        return infer(goal, *halves, *facts, *self.scope.facts)


class Sequence(Germ):
    def settle(self, goal: Term, op: str, gap: Term) -> Theorem:
        tail = Tail(self.outer.having(self.x))
        edge, positive, inside = tail.bounded(tail.scope.need(replace(goal, self.x, tail.x)))
        self.choices += tail.choices
        here = rules.specialise(rules.generalise(tail.x, inside), self.x)
        return self.within(edge, goal, here, positive=positive)


def approaching(point: Term, t: Term, side: int) -> Term:
    return add(point, inverse(t) if side > 0 else neg(inverse(t)))


def is_eventual(existential: Term) -> bool:
    """Whether it has the shape that the core gives to being defined near a point, or on a tail."""
    function = existential.args[0].args[0]
    body = function.args[0]
    if function.hint or body.op != "implies" or body.args[1].op != "not":
        return False
    return body.args[1].args[0].op == "all"


def prove_eventually(scope: Scope, goal: Term, depth: int) -> Theorem:
    """The core's statement that something holds on a neighbourhood or a tail."""
    _, body = unbind(goal.args[0].args[0])
    function = body.args[1].args[0].args[0]
    region = unbind(function)[1].args[0].args
    germ: Germ
    if region[0].op == "le":
        germ = (
            Sequence(scope, "N", INT) if function.data == INT else Tail(scope, function.hint or "t")
        )
    else:
        point = region[0].args[0].args[0].args[1].args[1]
        germ = Neighbourhood(scope, function.hint, REAL, point, punctured=len(region) > 1)
    inside = call(call(goal.args[0].args[0], ZERO).args[1].args[0].args[0], germ.x).args[1]
    return germ.exhibit(
        goal, rules.conjoin(*(germ.scope.prove(part, depth) for part in inside.args))
    )


def by_continuity(scope: Scope, term: Term) -> Value:
    """Also a derivative by the chain rule. Parts that the rule cannot pass are done apart."""
    function, point = term.args
    x, body = unbind(function)
    parts: dict[FunctionVariable, Term] = {}
    facts: list[Theorem] = []
    for t in surface(body):
        if (
            x in t.free
            and t in surface(body)
            and (value := _special_part(scope, term.op, bind(x, t), point))
        ):
            name = FunctionVariable(f"part{len(parts)}", REAL, REAL)
            body, parts[name] = replace(body, t, Term("apply", (x,), name)), t
            facts += value.facts
    rule = rules.limit if term.op == "limit" else rules.derivative
    law = rule(make(term.op, bind(x, body), point))
    if parts:
        law = rules.instantiate(law, {name: ((x,), t) for name, t in parts.items()})
    offered = {fact.conclusion for fact in facts}
    for condition in law.conclusion.args[0].args:
        if condition not in offered and condition.op.startswith("has_"):
            raise Unproved(condition)
    result = Value.of(scope.use(law, *facts))
    return result.then(rewrite(result.term, [f for f in facts if f.conclusion.op == "eq"]))


def _special_part(scope: Scope, op: str, function: Term, point: Term) -> Value | None:
    """An arbitrary function, a power with a variable whole exponent, or a running integral."""
    x, part = unbind(function)
    if part.op == "apply" and part.data.takes == part.data.gives == REAL:
        return arbitrary.composed(scope, op, function, point)
    if (
        part.op == "pow"
        and part.args[1].sort == INT
        and part.args[1].free
        and x not in part.args[1].free
    ):
        inner = bind(x, part.args[0])
        if scope.quick(lt(ZERO, call(inner, point))):
            return None
        law = laws.law(
            whole_powers.limit_of_power if op == "limit" else whole_powers.derivative_of_power,
            f=inner,
            a=point,
            n=part.args[1],
        )
    elif part.op == "integral" and not any(x in arg.free for arg in part.args[:2]):
        inner = bind(x, part.args[2])
        if not is_elementary(call(part.args[0], ZERO)) or not scope.attempt(
            _continuity(part.args[0])
        ):
            return None
        citation = (
            checking.integral_is_continuous if op == "limit" else checking.leibniz_upper_bound
        )
        law = citation(f=part.args[0], g=inner, c=part.args[1], a=point).theorem()
    else:
        return None
    known = by_continuity(scope, make(op, inner, point))
    value = Value.of(scope.use(law, *known.facts))
    return value.then(rewrite(value.term, [known.equation]))


def _continuity(function: Term) -> Term:
    """That the function is continuous at every point, as the cited theorems put it."""
    law = checking.leibniz_upper_bound(f=function).theorem()
    return law.conclusion.args[0].args[0]


def limit(scope: Scope, term: Term) -> Value:
    function, point = term.args
    with suppress(Unproved):
        return by_continuity(scope, term)
    law = checking.limit_from_both_sides(f=function, a=point)
    sides = [p for c in law.theorem().conclusion.args[0].args for p in c.args if p.op != "eq"]
    above, below = (scope.evaluate(make("tail_limit", *side.args)) for side in sides)
    below = below.then(scope.need(eq(below.term, above.term)))
    value = Value.of(
        scope.use(
            checking.limit_from_both_sides(f=function, a=point, v=above.term).theorem(),
            *above.facts,
            *below.facts,
        )
    )
    return value.noted("the limits from the two sides agree")


def tail_limit(scope: Scope, term: Term) -> Value:
    (function,) = term.args
    if function.data == REAL:
        tail = Tail(scope, "t" if function.hint != "N" else "N")
        body = call(function, tail.x)
        simple = closed_form(tail.scope, body)
        value = tail.closed(tail.same(body, tail.limit(right(simple)), simple).limit)
        return value.noted("compare the leading terms")
    germ = Sequence(scope, "N", INT)
    simple = interpolated(germ, call(function, germ.x))
    t = scope.having(germ.x).fresh("t", REAL)
    real = bind(t, replace(right(simple), germ.x, t))
    value = scope.evaluate(make("tail_limit", real))
    along = Value.of(scope.use(axiom("limit_along_integers", f=real), *value.facts))
    known = Tendency(right(simple), along.then(value.equation))
    value = germ.closed(same_limit(germ, call(function, germ.x), known, simple).limit)
    return value.noted("pass to the limit along the integers")


def interpolated(germ: Germ, body: Term) -> Theorem:
    """A sequence's closed form, in a way that makes sense between the integers too."""
    simple = closed_form(germ.scope, body)
    signs = [t for t in surface(right(simple)) if t.op == "pow" and literal(t.args[0]) == -1]
    waves = (germ.scope.identity(t, make("cos", mul(PI, t.args[1]))) for t in signs)
    return chain(simple, rewrite(right(simple), filter(None, waves)))


def derivative(scope: Scope, term: Term) -> Value:
    function, point = term.args
    with suppress(Unproved):
        value = by_continuity(scope, term)
        return value.then(scope.tidy(value.term)).noted("the chain rule")
    with suppress(Unproved):
        germ = Neighbourhood(scope, function.hint, REAL, point, punctured=False)
        simple = closed_form(germ.scope, call(function, germ.x))
        other = bind(germ.x, right(simple))
        value = by_continuity(scope, make("derivative", other, point))
        law = axiom("derivative_is_local", f=function, g=other, a=point, delta=germ.placeholder)
        value = germ.closed(Value.of(germ.use(law, simple, *value.facts))).then(value.equation)
        return value.then(scope.tidy(value.term)).noted("the chain rule, on a neighbourhood")
    law = axiom("limit_is_derivative", f=function, a=point)
    (exists,) = flatten(law.conclusion.args[0])
    quotient = scope.evaluate(make("limit", *exists.args))
    value = Value.of(scope.use(law, *quotient.facts)).then(quotient.equation)
    return value.noted("the limit of the difference quotient")


def by_equal_slopes(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Differentiate both sides of the equations that are assumed of arbitrary functions."""
    universals = [u for u in scope.universals if u.conclusion.args[0].data == REAL]
    if not (universals and functions_of(goal)) or scope.recall("slopes"):
        return None
    subject = [t for f in (goal, *(u.conclusion for u in universals)) for t in opened(f, [])]
    if not any(t.op.endswith("derivative") for t in surfaces(subject)):
        return None
    places = (t for t in surface(goal) if t.op.endswith(("derivative", "apply")))
    points = dict.fromkeys(t.args[-1] for t in places)
    inner, x, _ = scope.opening(universals[0].conclusion.args[0])
    inner.known["slopes"] = True
    for universal in universals:
        for fact in _differentiated(inner, universal, x):  # as the chain rule wants it
            inner.learn(rules.generalise(x, rules.discharge(TRUE, fact)))
        for point in points:
            inner.learn(*_differentiated(inner, universal, point))
    return noted(inner.prove(goal, depth), "differentiate both sides") if inner.facts else None


def _differentiated(scope: Scope, universal: Theorem, point: Term) -> Iterator[Theorem]:
    """If its sides agree near the point, and one has a derivative there, both have the same."""
    germ = Neighbourhood(scope, "x", REAL, point, punctured=False)
    instance = rules.specialise(universal, germ.x)
    with suppress(Unproved):
        parts = split(germ.scope.use(instance) if instance.conclusion.op == "implies" else instance)
        for equation in (part for part in parts if part.conclusion.op == "eq"):
            for same in (equation, symmetric(equation)):
                f, g = (bind(germ.x, side) for side in same.conclusion.args)
                if not (exists := scope.attempt(make("has_derivative", g, point))):
                    continue
                law = axiom("derivative_is_local", f=f, g=g, a=point, delta=germ.placeholder)
                yield from (germ.close(germ.use(law, same, exists)), exists)
                for side in (f, g):
                    with suppress(Unproved):
                        yield by_continuity(scope, make("derivative", side, point)).equation
                break


def _empty_integral(scope: Scope, term: Term) -> Theorem:
    f, a, b = term.args
    law = axiom("antiderivative", f=f, g=bind(unbind(f)[0], ZERO), a=a, b=b)
    value = Value.of(scope.use(law))
    return value.then(scope.tidy(value.term)).equation
