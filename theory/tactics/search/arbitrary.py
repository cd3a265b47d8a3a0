"""Goals about an arbitrary function, of which only the hypotheses say anything."""

from collections.abc import Iterator
from contextlib import suppress

from theory.core.rules import Theorem
from theory.core.terms import ONE, ZERO, Term, bind
from theory.lemmas.cited.analysis import linear_integral
from theory.tactics import effort, inequalities
from theory.tactics.expansion import normal, real_part
from theory.tactics.logic import Unproved, infer
from theory.tactics.prover import WIDE, Context
from theory.tactics.search.building import analytic_parts, join
from theory.tactics.search.equations import Value, chain, noted, transport
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import functions_of, is_quantified, surface
from theory.tactics.universals import likely_instances

INSTANCE_ROUNDS, MAX_SPLITS = 4, 12


def by_instances(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    """What is assumed of an arbitrary function, at the arguments that turn up and next to them."""
    functions = functions_of(goal)
    if not (universals := [u for u in scope.universals if functions_of(u.conclusion) & functions]):
        return None
    found = {fact.conclusion: fact for fact in scope.premises}
    for _ in range(INSTANCE_ROUNDS):
        ground = list(dict.fromkeys(t for formula in (goal, *found) for t in surface(formula)))
        for universal in universals:
            for instance in likely_instances(universal, ground, scope.variables, False, WIDE):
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
