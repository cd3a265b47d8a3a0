"""A counterexample to a line of a `Proof`, under what is assumed at that place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from sympy import Symbol, true

from theory.check.printing import text
from theory.check.refuting import points
from theory.check.refuting.points import Exact
from theory.check.refuting.tables import counterexample
from theory.check.refuting.values import formally
from theory.check.refuting.witnesses import Trials
from theory.check.translation import Problem, Written
from theory.core.calculus import defined
from theory.core.terms import (
    CONNECTIVES,
    INT,
    REAL,
    ZERO,
    FunctionVariable,
    Refused,
    Term,
    literal,
    make,
    number,
    substitute,
    unbind,
    variable,
)
from theory.latex import readable
from theory.tactics import effort
from theory.tactics.effort import Effort, Exhausted, Meter
from theory.tactics.logic import name_of
from theory.tactics.prover import Context
from theory.tactics.search.building import eq, is_elementary, join, le, mul, ordered, rewritten
from theory.tactics.syntax import flatten, functions_of, is_existential, subterms
from theory.tactics.unification import opened

REFUTING_STEPS, REFUTING_CALLS, SAMPLE_STEPS = 600, 1_000_000, 40
MAX_TERMS = 3000  # of nested sums, at a point that is tried as a counterexample


def _is_evaluable(formula: Term) -> bool:
    """Whether exact or ball arithmetic can test it, once its variables have values."""
    over_integers = formula.op in ("sum", "product", "all") and formula.args[0].data == INT
    binds = any(arg.op == "lambda" for arg in formula.args)
    return (over_integers or not binds) and all(map(_is_evaluable, formula.args))


def _is_bounded(formula: Term) -> bool:
    """A claim about every integer in a range, unlike one about them all, can be gone through."""
    if formula.op != "all":
        return True
    while formula.op == "all":
        _, formula = unbind(formula.args[0])
    return formula.op == "implies" and len([*flatten(formula.args[0])]) > 1


def _is_about_slopes(formula: Term) -> bool:
    binders = (t for t in subterms(formula) if t.args and t.args[0].op == "lambda")
    return all(t.op.endswith("derivative") for t in binders)


def _as_relation(formula: Term, through: Sequence[str] = CONNECTIVES) -> Term:
    """A value equals itself, unless it does not exist."""
    if formula.op in through:
        return make(formula.op, *(_as_relation(part, through) for part in formula.args))
    op = formula.op.removeprefix("has_")
    return formula if op == formula.op else eq(*[make(op, *formula.args)] * 2)


def _always(formula: Term) -> bool:
    """Whether a hypothesis that cannot be tested is quickly proved of a sample function."""
    context = Context()
    context.meter.allowed = SAMPLE_STEPS
    with suppress(Exhausted):
        return bool(context.attempt(formula))
    return False


def is_plain(formula: Term) -> bool:
    return not functions_of(formula) and _is_evaluable(formula)


def related(goal: Term, formulas: Sequence[Term]) -> list[Term]:
    """Those that share a variable with the goal, directly or through one another."""
    reached, found = set(goal.free), list[Term]()
    while more := [f for f in formulas if f not in found and not reached.isdisjoint(f.free)]:
        found += dict.fromkeys(more)
        reached.update(*(f.free for f in more))
    return found


def as_problem(claim: Term, hypotheses: Sequence[Term], goal: Term) -> Problem:
    everything = (le(x, x) for x in ordered(goal.free))
    return Problem(claim, (*hypotheses, *everything), False, Written(true, ()))  # never shown


def _refuting() -> Effort:
    return Effort(meter=Meter(allowed=REFUTING_STEPS), calls=REFUTING_CALLS)


def examples_of(problem: Problem) -> list[Exact]:
    trials = Trials(problem)
    with suppress(Exhausted), effort.spending(_refuting()):
        trials.run(points.simple(problem, 1000), thorough=False, enough=30)
        if not trials.examples:
            trials.run(points.solved(problem, problem.hypotheses), thorough=False)
            trials.run(points.scattered(problem, 200), thorough=False, enough=10)
    return trials.examples


def refutation(context: Context, goal: Term, quickly: bool = False) -> str:
    """With `quickly`, only one at which every hypothesis holds and both sides have values."""
    if is_existential(goal):
        return ""
    goal = _as_relation(goal, ["and"])  # a missing value refutes only a goal that asserts it
    shapes = {
        f: context.shapes[f.name]
        for f in functions_of(goal).union(*map(functions_of, context.assumed))
        if f.takes == 2 * INT and f.name in context.shapes
    }
    sized = make("and", goal, *(le(ZERO, size) for shape in shapes.values() for size in shape))
    # What is assumed on the way may be impossible, so it counts even if the goal has no part in it.
    local = [part for f in context.assumed if f != context.given for part in flatten(f)]
    stated = related(make("and", sized, *local), [*flatten(context.given)])
    assumed = [*dict.fromkeys([*stated, *local])]
    testable = [formula for formula in assumed if _is_evaluable(formula) and _is_bounded(formula)]
    others = [formula for formula in assumed if formula not in testable]
    tabulable = _is_evaluable(goal) and not any(map(functions_of, others))

    def is_allowed(values: Mapping[Any, Any], formulas: Sequence[Term] = others) -> bool:
        return all(_always(substitute(formula, values)) for formula in formulas)

    if tabulable and (found := counterexample(goal, testable, shapes, is_allowed, quickly)):
        return f"it is false{found}"
    if not (others and quickly):
        slopes = [f for f in others if _is_about_slopes(f)]  # these can be tested, given formulas
        testable += map(_as_relation, slopes)
        for sample in _sample_functions(make("and", goal, *assumed)):
            bodies = _as_assumed(sample, others)
            if not is_allowed(bodies, [f for f in others if f not in slopes]):
                continue
            claim, *hypotheses = (substitute(formula, bodies) for formula in (goal, *testable))
            if found := _refuted(as_problem(claim, hypotheses, claim), bodies, quickly):
                return f"it is false{found}"
    if quickly or functions_of(goal) or (tabulable and all(map(_is_evaluable, assumed))):
        return ""
    plain = related(goal, [f.conclusion for f in context.facts if is_plain(f.conclusion)])
    found = _refuted(as_problem(goal, plain, goal), {})
    return found and f"unless a hypothesis that cannot be evaluated forbids it, it is false{found}"


Bodies = dict[FunctionVariable, tuple[tuple[Term, ...], Term]]


def _sample_functions(formula: Term) -> Iterator[Bodies]:
    """Simple ones, no two alike: constant, symmetric in their arguments, not so, and negative."""
    functions, taken = functions_of(formula), set(map(name_of, formula.free))
    kinds = [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 0, -1)]
    for slope, skew, sign in kinds if functions else kinds[:1]:
        bodies: Bodies = {}
        for k, f in enumerate(sorted(functions, key=lambda f: f.name), 1):
            letters = "ijklmn" if f.gives == INT else "xyzuvw"
            names = (x + "'" * primes for primes in count() for x in letters)
            xs = tuple(map(variable, (x for x in names if x not in taken), f.takes))
            usable = [x for x in xs if slope and (x.sort == INT or f.gives == REAL)]
            squares = (mul(x, x) if i * skew else x for i, x in enumerate(usable, len(usable) == 1))
            bodies[f] = xs, join("add", [*squares, number(sign * k)])
        yield bodies
    curves = [f for f in bodies if f.takes == f.gives == REAL]
    for op in ("exp", "sin") if curves else ():  # these meet the simplest differential equations
        yield bodies | {f: (bodies[f][0], make(op, *bodies[f][0])) for f in curves}


def _as_assumed(sample: Bodies, hypotheses: Sequence[Term]) -> Bodies:
    """Where g is assumed to equal a formula in other functions, such as f′, it is made to."""
    bodies, xs = sample.copy(), list[Term]()
    equations = [claim for h in hypotheses for claim in opened(h, xs) if claim.op == "eq"]
    for equation in 2 * equations:  # one may rest on a later one
        for g, value in (equation.args, equation.args[::-1]):
            if g.op != "apply" or g.data in value.free or g.free & set(xs) != set(g.args):
                continue
            names = dict(zip(g.args, parameters := sample[g.data][0], strict=True))
            with suppress(Refused):
                body = formally(substitute(substitute(value, bodies), names), [])
                is_total = is_elementary(body) and not defined(body)  # as arbitrary functions are
                if is_total and body.free.isdisjoint(xs) and body.sort in (INT, g.sort):
                    bodies[g.data] = parameters, rewritten(body)
                    break
    return bodies


def _nesting(term: Term) -> int:
    return max(map(_nesting, term.args), default=0) + (term.op in ("sum", "product", "all"))


def _is_affordable(point: Exact, depth: int) -> bool:
    """Each integer may be the length of every one of the nested sums."""
    sizes = (abs(literal(value) or 0) for x, value in point.items() if x.sort == INT)
    return depth < 2 or max(sizes, default=0) ** depth <= MAX_TERMS


def _refuted(problem: Problem, bodies: Bodies, quickly: bool = False) -> str:
    trials, depth = Trials(problem), max(map(_nesting, (problem.claim, *problem.hypotheses)))

    def run(candidates: Iterable[Exact], thorough: bool = False, **limit: int) -> None:
        trials.run((p for p in candidates if _is_affordable(p, depth)), thorough, **limit)

    stages = [
        lambda: run(points.simple(problem, 1000), enough=60),
        lambda: run(examples_of(problem), thorough=True, enough=4),
        lambda: run(points.special(problem, [problem.claim], trials.examples[:2])),
        lambda: run(points.scattered(problem, 200)),
    ]
    for stage in stages[: 1 if bodies or quickly else None]:
        with suppress(Exhausted), effort.spending(_refuting()):
            stage()
    if not (found := trials.refutation) or (quickly and found.undefined):
        return ""
    values = [f"{readable(Symbol(x.hint))} = {text(value)}" for x, value in found.point.items()]
    for f, (xs, body) in bodies.items():
        values.append(f"{readable(Symbol(f.name))}({', '.join(x.hint for x in xs)}) = {text(body)}")
    where = f" for {', '.join(values)}" if values else ""
    return where + (f": {found.brief}" if found.brief else "")
