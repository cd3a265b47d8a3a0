"""Goals about an arbitrary function, of which only the hypotheses say anything."""

from collections.abc import Iterator
from contextlib import suppress

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import ONE, ZERO, Term, bind, call, implies, make, minus, rebuild, unbind
from theory.lemmas.analysis.composition import chain_rule
from theory.lemmas.analysis.derivatives import differentiable_is_continuous
from theory.lemmas.cited.analysis import linear_integral
from theory.lemmas.cited.periodic import composition_is_continuous
from theory.lemmas.sums.bounds import positive_terms
from theory.lemmas.sums.finite import constant_sum
from theory.tactics import algebra, effort, inequalities
from theory.tactics.expansion import normal, real_part
from theory.tactics.logic import Unproved, infer
from theory.tactics.prover import WIDE, Context
from theory.tactics.search import laws
from theory.tactics.search.building import (
    add,
    analytic_parts,
    eq,
    join,
    le,
    lt,
    mul,
    relation_of,
    replace,
)
from theory.tactics.search.equations import Value, chain, noted, reflexive, rewrite, transport
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import functions_of, is_quantified, surfaces
from theory.tactics.universals import likely_instances

INSTANCE_ROUNDS, MAX_SPLITS = 4, 12


def by_instances(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """What is assumed of an arbitrary function, at the arguments that turn up and next to them."""
    functions = functions_of(goal)
    if not (universals := [u for u in scope.universals if functions_of(u.conclusion) & functions]):
        return None
    found = {fact.conclusion: fact for fact in scope.premises}
    for _ in range(INSTANCE_ROUNDS):
        ground = surfaces([goal, *found])
        for instance in likely_instances(universals, ground, scope.variables, False, WIDE):
            found.setdefault(instance.conclusion, instance)
        facts = [fact for formula, fact in found.items() if not is_quantified(formula)]
        if theorem := inequalities.settle(goal, [], facts, scope.quick, effort.current().meter):
            return noted(theorem, "the hypotheses, at these arguments")
    return None


def by_the_prover(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """The library's own prover compares sums and integrals term by term."""
    context = Context()
    context.assumed += scope.assumed
    context.indices += scope.variables
    context.meter = effort.current().meter
    for fact in (*scope.premises, *scope.universals):
        context.add(fact)
    return context.attempt(goal)


def by_linearity(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Take sums and integrals apart, and work out the pieces that have no arbitrary function."""
    links, plain = list[Theorem](), goal
    while len(links) < MAX_SPLITS and (steps := [*_next_steps(scope, plain)]):
        plain, link = transport(plain, steps)
        links.append(link)
    theorem = links and (by_the_prover(scope, plain, depth) or scope.quick(plain))
    return noted(infer(goal, theorem, *links), "linearity") if theorem else None


def _next_steps(scope: Scope, goal: Term) -> Iterator[Theorem]:
    for part in analytic_parts(goal):
        with suppress(Unproved):
            if not functions_of(part):
                yield scope.evaluate(part).equation
            elif part.op == "integral":
                yield from _integral_apart(scope, part)
            elif part.op == "sum":
                expansion = real_part(normal(part)[0])
                if not all(map(functions_of, analytic_parts(expansion))):
                    yield scope.require_identity(part, expansion)


def _integral_apart(scope: Scope, integral: Term) -> Iterator[Theorem]:
    _, x, body = scope.opening(integral.args[0])
    first, rest, factor = body, ZERO, ONE
    if body.op == "add" and body.args[1:]:
        first, rest = body.args[0], join("add", [*body.args[1:]])
    elif body.op == "mul" and (constants := [a for a in body.args if x not in a.free]):
        first, factor = join("mul", [a for a in body.args if x in a.free]), join("mul", constants)
    else:
        return
    _, a, b = integral.args
    law = linear_integral(f=bind(x, first), g=bind(x, rest), c=factor, d=ONE, a=a, b=b)
    apart = Value.of(scope.use(law.theorem())).equation
    yield chain(scope.require_identity(integral, apart.conclusion.args[0]), apart)


def by_terms(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """Share out what stands beside the sums among their terms, as in Σ f ≤ nc."""
    relation, sums = relation_of(goal), analytic_parts(goal)
    if not relation or relation[0] not in ("lt", "le") or {t.op for t in sums} != {"sum"}:
        return None
    (op, gap), (function, low, high) = relation, sums[0].args
    count, j = add(minus(high, low), ONE), scope.opening(function)[1]
    share = gap
    for total in sums:
        share = replace(share, total, mul(count, call(total.args[0], j)))
    values = {"s": bind(j, share), "m": low, "n": high}
    law = laws.law(positive_terms, **values)
    whole = law.conclusion.args[1].args[1]
    scope = scope.knowing(scope.need(le(low, high)))
    ones = scope.use(laws.law(constant_sum, c=ONE, m=low, n=high))
    if not (same := algebra.equate(eq(whole, mul(count, gap)), [ones], scope.quick)):
        return None
    if op == "lt":
        terms = by_the_prover(scope, law.conclusion.args[0], depth)
        sign = terms and rules.detach(law, terms)
    else:
        sign = by_the_prover(scope, le(ZERO, whole), depth)
    counted = scope.need(lt(ZERO, count))
    return sign and noted(infer(goal, sign, same, counted, mode="real"), "compare each term")


def composed(scope: Scope, op: str, function: Term, point: Term) -> Value | None:
    """The limit or the derivative of f(u(x)), if f is continuous or differentiable everywhere."""
    x, part = unbind(function)
    f, inner = bind(x, rebuild(part, (x,))), part.args[0]
    if op == "limit":
        law = composition_is_continuous(f=f, g=bind(x, inner)).theorem()
        if not (continuous := _continuous(scope, f, law.conclusion.args[0].args[0])):
            return None
        return Value.of(_at(continuous if inner == x else scope.use(law, continuous), point))
    if not (slopes := _differentiable(scope, f)):
        return None
    if inner == x:
        return Value(reflexive(make(op, function, point)), _at(slopes, point))
    value = Value.of(scope.use(chain_rule(f=f, g=bind(x, inner), a=point).theorem(), slopes))
    rate = scope.evaluate(make(op, bind(x, inner), point))
    return value.then(rewrite(value.term, [rate.equation]))


def _differentiable(scope: Scope, f: Term) -> Theorem | None:
    x, _ = unbind(f)
    return by_the_prover(scope, make("all", bind(x, implies([], make("has_derivative", f, x)))), 1)


def _continuous(scope: Scope, f: Term, claim: Term) -> Theorem | None:
    if (assumed := by_the_prover(scope, claim, 1)) or not _differentiable(scope, f):
        return assumed
    x, _ = unbind(f)
    law = differentiable_is_continuous(f=f, g=bind(x, make("derivative", f, x))).theorem()
    slopes = by_the_prover(scope, law.conclusion.args[0], 1)
    return slopes and rules.conjuncts(rules.detach(law, slopes))[-1]


def _at(everywhere: Theorem, point: Term) -> Theorem:
    return rules.detach(rules.specialise(everywhere, point), rules.conjoin())
