"""Limits at infinity, by leading terms: f(t) = (c + o(1))·exp(L(t)), with a proof at each step.

Where leading terms cancel, L'Hôpital's rule finds the next one.
"""

from contextlib import suppress
from typing import Any

import sympy as sp
from flint import fmpq

from theory.core.rules import Theorem
from theory.core.terms import ONE, REAL, ZERO, Term, bind, call, literal, make, minus, number
from theory.lemmas.analysis import exponential
from theory.lemmas.analysis import inverse_trigonometry as arcs
from theory.lemmas.cited import checking
from theory.notation import Expr
from theory.tactics import elementary
from theory.tactics.effort import suggest
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import laws, samples
from theory.tactics.search.building import (
    BELL,
    add,
    as_term,
    eq,
    exp,
    factored,
    inverse,
    log,
    lt,
    mul,
    ne,
    replace,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import Value, axiom, chain, given, rewrite, right
from theory.tactics.search.scales import Leading, Scale, Scales, combined, scaled, written
from theory.tactics.search.scope import Scope
from theory.tactics.search.tendencies import Tendency, simplest
from theory.tactics.syntax import is_algebraic, surface

MAX_DEPTH = 9


class Tail(Scales):
    def __init__(self, outer: Scope, name: str = "t") -> None:
        super().__init__(outer, name)
        self._leading: dict[tuple[Term, bool], Leading | Unproved] = {}
        self._depth = 0

    def settle(self, goal: Term, op: str, gap: Term) -> Theorem:
        lead = self.leading(gap, sharp=True)
        c, body = lead.coefficient, lead.tendency.body
        if c == ZERO or (op != "ne" and self.outer.sign(c) < 0):
            raise Unproved(goal)
        sign = self.outer.need(ne(c, ZERO) if op == "ne" else lt(ZERO, c))
        facts = [sign]
        if lead.scale:
            facts += [
                *elementary.sign_facts([body]),
                axiom("exp_positive", x=body.args[1].args[0]),
            ]
        return self.adopt(goal, self.keeps_sign(lead.tendency, sign), *facts)

    def limit(self, f: Term) -> Tendency:
        lead = self.decisive(f)
        if not lead.scale:
            return lead.tendency
        if self.growth(lead.scale) > 0:
            raise Unproved(make("has_tail_limit", bind(self.x, f)))
        return self._shrunk(f, lead, {})

    def decisive(self, f: Term) -> Leading:
        """A leading term that is as sharp as it must be to show whether f has a limit."""
        lead = self.leading(f)
        if lead.coefficient == ZERO and self.growth(lead.scale) > 0:
            return self.leading(f, sharp=True)
        return lead

    def _shrunk(self, f: Term, lead: Leading, scale: Scale) -> Tendency:
        """f·exp(-scale) tends to 0, as the scale is above f's own."""
        small = self.vanishing(combined((1, lead.scale), (-1, scale)))
        return self.same(scaled(f, scale), self.compose("mul", lead.tendency, small))

    def leading(self, f: Term, sharp: bool = False) -> Leading:
        """If `sharp`, work to make the coefficient nonzero."""
        if (f, sharp) not in self._leading:
            self._leading[f, sharp] = Unproved(make("has_tail_limit", bind(self.x, f)))
            try:
                rough = self.leading(f) if sharp else None
                found = rough if rough and rough.coefficient != ZERO else self._lead(f, sharp)
                self._leading[f, sharp] = self._leading[f, False] = found
            except Unproved as error:
                self._leading[f, sharp] = error
        if isinstance(result := self._leading[f, sharp], Unproved):
            raise result
        return result

    def _best(self, f: Term, sharp: bool) -> Leading:
        with suppress(Unproved):
            return self.leading(f, sharp)
        return self.leading(f)

    def _lead(self, f: Term, sharp: bool) -> Leading:
        if self.x not in f.free:
            plain = self.constant(f)
            return Leading({}, Tendency(f, plain.limit.then(self.outer.tidy(f, simplest))))
        if self.level(f) is not None:
            self.reciprocal(f)
            scale = {log(f): sp.S.One}
            body, opened = scaled(f, scale), mul(f, inverse(exp(log(f))))
            steps = self.identity(body, opened), rewrite(opened, [self.exp_of_log(f)])
            one = chain(*steps, self.identity(right(steps[1]), ONE))
            return Leading(scale, self.same(body, self.constant(ONE), one))
        with suppress(Unproved):
            if lead := self._regular(f, sharp):
                return lead
        if f.op == "mul":
            leads = [self._best(factor, sharp) for factor in f.args]
            scale = combined(*((1, lead.scale) for lead in leads))
            product = self.compose("mul", *(lead.tendency for lead in leads))
            return Leading(scale, self.same(scaled(f, scale), product))
        methods = {"add": self._sum, "pow": self._power, "exp": self._exp, "log": self._log}
        return methods.get(f.op, self._function)(f, sharp)

    def _regular(self, f: Term, sharp: bool) -> Leading | None:
        """A short cut for a power of t times a function of 1/t that is continuous at 0."""
        if any(map(self._runs_away, surface(f))):
            return None
        h = self.scope.fresh("h", REAL)
        split = suggest(lambda: _split_power(to_sympy(f), to_sympy(self.x), to_sympy(h), sharp))
        if not split or not (rest := as_term(split[1])):
            return None
        scale = combined((split[0], {log(self.x): 1}))
        small = self.reciprocal(self.x)
        doubts = len(self.outer.doubts)
        try:
            tendency = self.built(replace(rest, h, small.body), small)
        finally:
            del self.outer.doubts[doubts:]
        return Leading(scale, self.same(scaled(f, scale), tendency))

    def _runs_away(self, term: Term) -> bool:
        """Whether it is a transcendental function of something that seems to have no limit."""
        if is_algebraic(term) or not term.args or self.x not in term.free:
            return False
        u = {"log": term, "pow": term.args[-1]}.get(term.op, term.args[0])
        points = self.outer.points[:1]
        values = [samples.estimate(u, {**p, self.x: fmpq(10**k)}) for p in points for k in (8, 16)]
        return len(known := [v for v in values if v is not None]) == 2 and (
            not abs(known[1] - known[0]) < 1e-2
        )

    def _through(self, equation: Theorem, sharp: bool) -> Leading:
        """The leading term of the equation's left side, from that of its right."""
        f, g = equation.conclusion.args
        lead = self.leading(g, sharp)
        body = scaled(f, lead.scale)
        link = equation
        if lead.scale:
            link = infer(eq(body, lead.tendency.body), equation)
        return Leading(lead.scale, self.same(body, lead.tendency, link))

    def _growing(self, f: Term) -> Scale:
        """The scale of a product's growing factors. Unless they are divided out, each derivative
        of t·sin(1/t) - 1 is as hard as the last."""
        scales = [self.leading(g).scale for g in (f.args if f.op == "mul" else [f])]
        return combined(*((1, scale) for scale in scales if self.growth(scale) > 0))

    def _sum(self, f: Term, sharp: bool) -> Leading:
        leads = [self._best(part, sharp) for part in f.args]
        sized = [lead for lead in leads if lead.tendency.body != ZERO] or leads
        scale = self.highest([lead.scale for lead in sized])
        parts = [
            lead.tendency if lead.scale == scale else self._shrunk(part, lead, scale)
            for part, lead in zip(f.args, leads, strict=True)
            if part != ZERO or not scale
        ]
        total = Leading(scale, self.same(scaled(f, scale), self.compose("add", *parts)))
        cancelled = total.coefficient == ZERO and any(part.value != ZERO for part in parts)
        if not (sharp and cancelled):
            return total
        with suppress(Unproved):
            if opened := self._opened_logarithms(f):
                return self._through(opened, sharp)
        return self._refined(f, total)

    def _opened_logarithms(self, f: Term) -> Theorem | None:
        """Take the growth out of each logarithm, so that what cancels does so exactly."""
        steps = []
        for t in surface(f):
            if t.op == "log" and self.x in t.free and self.level(t) is None:
                scale = self.leading(t.args[0], sharp=True).scale
                law = laws.law(exponential.log_scaled, x=t.args[0], z=written(scale))
                steps += [self.scope.use(law)] if scale else []
        opened = rewrite(f, steps)
        tidied = self.scope.tidy(right(opened), _multiplied_out) if steps else opened
        return chain(opened, tidied) if steps and right(tidied) != right(opened) else None

    def _power(self, f: Term, sharp: bool) -> Leading:
        u, y = f.args
        if self.x in y.free:
            return self._through(self.scope.use(axiom("real_power", x=u, y=y)), sharp)
        whole = literal(y) is not None
        lead = self.leading(u, sharp or not whole or y.data < 0)
        scale = combined((to_sympy(y), lead.scale))
        raised = self.compose("pow", lead.tendency, self.constant(y))
        if whole or not lead.scale:
            return Leading(scale, self.same(scaled(f, scale), raised))
        law = self.scope.use(laws.law(exponential.power_scaled, x=u, y=y, z=written(lead.scale)))
        link = chain(self.identity(scaled(f, scale), law.conclusion.args[0]), law)
        return Leading(scale, self.same(scaled(f, scale), raised, link))

    def _exp(self, f: Term, sharp: bool) -> Leading:
        rest: Term = f.args[0]
        scale: Scale = {}
        for _ in range(MAX_DEPTH):
            lead = self.decisive(rest)
            if self.growth(lead.scale) <= 0:
                bounded = self.compose("exp", self.limit(rest))
                return Leading(scale, self.same(scaled(f, scale), bounded))
            if lead.coefficient == ZERO:
                break
            basis = rewritten(exp(written(lead.scale)), _as_powers)
            scale = combined((1, scale), (to_sympy(lead.coefficient), {basis: 1}))
            rest = right(self.scope.tidy(minus(f.args[0], written(scale)), sp.expand_mul))
        raise Unproved(make("has_tail_limit", bind(self.x, f)))

    def _log(self, f: Term, sharp: bool) -> Leading:
        lead = self.leading(f.args[0], sharp=True)
        if not lead.scale:
            return self._continuous(f, lead.tendency, sharp)
        self._leading[lead.tendency.body, False] = Leading({}, lead.tendency)
        law = laws.law(exponential.log_scaled, x=f.args[0], z=written(lead.scale))
        return self._through(self.scope.use(law), sharp)

    def _continuous(self, f: Term, inner: Tendency, sharp: bool) -> Leading:
        lead = Leading({}, self.compose(f.op, inner))
        return self._refined(f, lead) if sharp and lead.coefficient == ZERO else lead

    def _function(self, f: Term, sharp: bool) -> Leading:
        u = f.args[0]
        if f.op == "abs":
            lead = self._best(u, sharp)
            modulus = given(laws.law(exponential.modulus_scaled, x=u, z=written(lead.scale)))
            return Leading(
                lead.scale,
                self.same(scaled(f, lead.scale), self.compose("abs", lead.tendency), modulus),
            )
        if f.op == "integral" and f.args[:2] == BELL.args[:2]:
            return self._bell(f)
        if f.op == "floor":
            rest = minus(f, u)
            self._leading[rest, False] = self._leading[rest, True] = self._bounded(rest)
            return self._through(self.identity(f, add(u, rest)), sharp)
        if f.op not in ("sin", "cos", "atan", "asin"):
            raise Unproved(make("has_tail_limit", bind(self.x, f)))
        with suppress(Unproved):
            if self.growth(self.decisive(u).scale) <= 0:
                return self._continuous(f, self.limit(u), sharp)
        if f.op in ("sin", "cos"):
            return self._bounded(f)
        if f.op == "asin":
            return self._through(self.scope.use(laws.law(arcs.asin_as_atan, x=u)), sharp)
        self.outer.need(ne(self.decisive(u).coefficient, ZERO))
        large = arcs.atan_of_positive if self.scope.quick(lt(ZERO, u)) else arcs.atan_of_negative
        return self._through(self.scope.use(laws.law(large, x=u)), sharp)

    def _bell(self, f: Term) -> Leading:
        """The area under exp(-x²) from 0 to a bound that tends to ±∞."""
        u = f.args[2]
        small = self.limit(inverse(u))
        side = number(1 if self.scope.quick(lt(ZERO, u)) else -1)
        law = checking.gaussian_integral(g=bind(self.x, u), c=side, a=self.placeholder).theorem()
        value = Value.of(self.use(law, *small.limit.facts)).noted("the Gaussian integral")
        return Leading({}, Tendency(f, value))

    def _bounded(self, f: Term) -> Leading:
        """What stays between -1 and 1 is small beside log t."""
        scale = {log(log(self.x)): sp.S.One}
        small = self.vanishing(combined((-1, scale)))
        law = laws.law(exponential.bounded_scaled, x=f, z=written(scale))
        inequality = self.scope.use(law)
        bound = self.same(inequality.conclusion.args[1], small)
        return Leading(scale, self.squeezed(scaled(f, scale), bound, inequality))

    def _refined(self, f: Term, bound: Leading) -> Leading:
        """The leading term of something that tends to 0, from that of its derivative."""
        simpler = self.scope.tidy(f, factored)
        if (
            right(simpler).op in ("mul", "pow", "number")
            and f.op == "add"
            and _is_split(right(simpler))
        ):
            with suppress(Unproved):
                return self._through(simpler, True)
        outside = self.highest(
            [{}, bound.scale, *map(self._growing, f.args if f.op == "add" else ())]
        )
        top = bound.tendency if outside == bound.scale else self._shrunk(f, bound, outside)
        if self._depth >= MAX_DEPTH:
            raise Unproved(ne(f, ZERO))
        self._depth += 1
        try:
            slope = self.slope(top.body)
            rate = self.leading(slope.term, sharp=True)
            if rate.coefficient == ZERO or not rate.scale:
                raise Unproved(ne(f, ZERO))
            scale = combined(
                (1, rate.scale),
                (-1, self.leading(self.slope(written(rate.scale)).term, True).scale),
            )
        finally:
            self._depth -= 1
        if self.growth(scale) >= 0:
            raise Unproved(ne(f, ZERO))
        bottom = self.vanishing(scale)
        lower = self.slope(bottom.body)
        ratio = self.limit(mul(slope.term, inverse(lower.term)))
        bodies = {"f": top.body, "g": bottom.body, "p": slope.term, "q": lower.term}
        law = checking.lhopital(
            v=ratio.value, a=self.placeholder, **{k: bind(self.x, b) for k, b in bodies.items()}
        ).theorem()
        ratio = self.same(_limit_body(law.conclusion.args[0].args[2], self.x), ratio)
        facts = [
            fact for v in (top.limit, bottom.limit, ratio.limit, slope, lower) for fact in v.facts
        ]
        result = self.use(law, *facts)
        quotient = Tendency(
            _limit_body(result.conclusion, self.x), Value.of(result).noted("L'Hôpital's rule")
        )
        scale = combined((1, scale), (1, outside))
        return Leading(scale, self.same(scaled(f, scale), quotient))


def _multiplied_out(expr: Expr) -> Expr:
    logs = {t: sp.Dummy() for t in expr.atoms(sp.log)}
    return sp.expand_mul(expr.xreplace(logs)).xreplace({hole: t for t, hole in logs.items()})


def _is_split(simple: Term) -> bool:
    """Whether factoring has done more than pull out a number."""
    return simple.op != "mul" or sum(bool(factor.free) for factor in simple.args) > 1


def _limit_body(statement: Term, x: Term) -> Term:
    return call(next(p for p in statement.args if p.op.startswith("has_")).args[0], x)


def _as_powers(expr: Expr) -> Expr:
    """exp(a·log t) as t^a."""
    factors = []
    for part in sp.Add.make_args(sp.expand_log(sp.log(expr), force=True).expand()):
        logs = [f for f in sp.Mul.make_args(part) if isinstance(f, sp.log) and f.free_symbols]
        factors.append(logs[0].args[0] ** (part / logs[0]) if len(logs) == 1 else sp.exp(part))
    return sp.Mul(*factors)


def _split_power(f: Any, t: Any, h: Any, sharp: bool) -> tuple[Any, Any] | None:
    """p and g, with f(t) = t^p·g(1/t) and g(0) finite."""
    small = sp.Dummy(positive=True)
    body = f.subs(t, 1 / small).replace(
        lambda e: e.is_Pow and e.base.is_Add, lambda e: sp.factor(e.base) ** e.exp
    )
    degree, rest = sp.S.Zero, sp.S.One
    for factor in sp.Mul.make_args(sp.factor_terms(sp.together(body))):
        base, exponent = factor.as_base_exp()
        if base == small and not exponent.has(small):
            degree -= exponent
        else:
            rest *= factor
    poles = (e.subs(small, 0) for e in sp.preorder_traversal(rest) if e.has(small))
    if any(e.has(sp.zoo, sp.nan, sp.oo) for e in poles) or (sharp and rest.subs(small, 0) == 0):
        return None
    return degree, rest.subs(small, h)
