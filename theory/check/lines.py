"""A line of a `Proof` that the prover could not close: search further, or find a counterexample."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from sympy import Symbol, true

from theory.check import proofs
from theory.check.printing import text
from theory.check.refuting import points
from theory.check.refuting.points import Exact
from theory.check.refuting.tables import counterexample
from theory.check.refuting.witnesses import Trials
from theory.check.translation import Problem, Written
from theory.core import rules
from theory.core.arithmetic import TimedOut
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    REAL,
    TRUE,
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
from theory.tactics.applying import Hint
from theory.tactics.effort import Effort, Exhausted, Meter
from theory.tactics.logic import Unproved
from theory.tactics.prover import Context
from theory.tactics.search.building import eq, join, le, mul, ordered
from theory.tactics.search.cases import by_cases_if_needed
from theory.tactics.search.scope import Scope
from theory.tactics.search.strategy import Search
from theory.tactics.syntax import flatten, functions_of, is_existential

SEARCH_STEPS, SEARCH_CALLS, REFUTING_STEPS, SAMPLE_STEPS = 4000, 5_000_000, 600, 40
SEARCH_LAPSES = 30  # questions on which Z3 runs out of steps: these take most of a vain search
DEPTHS, MAX_OBSTACLES = (2, 5), 3
MAX_TERMS = 3000  # of nested sums, at a point that is tried as a counterexample


def close(context: Context, goal: Term, hints: Sequence[Hint], failure: Unproved) -> Theorem:
    """Raises `failure` if the search fails too, with a counterexample if there is one."""
    line = context.meter
    meter = Meter(allowed=min(SEARCH_STEPS, line.allowed - line.used))
    place = _Place(context, hints)
    limits = Effort(meter=meter, calls=SEARCH_CALLS, lapses=SEARCH_LAPSES, stalled=set())
    with effort.spending(limits):
        try:
            theorem = _by_search(place, goal, failure.obstacles)
        except _PlainlyFalse as falsity:
            failure.goal, failure.remark, failure.is_false = place.stuck[-1][1], str(falsity), True
            raise failure from None
        except (Unproved, Refused):
            pass
        except Exhausted:
            if meter.allowed < min(meter.used, SEARCH_STEPS):
                raise
            steps = min(meter.used, SEARCH_STEPS)
            failure.remark = f"the search was stopped after {steps} steps: split the line in two"
        except TimedOut:
            raise
        except Exception as error:  # the obligation is what the author needs to see
            failure.remark = f"the search failed with {type(error).__name__}"
        else:
            line.used += meter.used
            return theorem
    if failure.goal in place.settled:  # the search got further than the prover
        failure.goal, failure.obstacles = place.stuck[-1][1], ()
    read = line.allowed == Meter.allowed  # nobody reads why a mutant failed
    if read and (found := refutation(*place.stuck[-1])):
        failure.goal, failure.remark, failure.is_false = place.stuck[-1][1], found, True
    raise failure


def _by_search(place: "_Place", goal: Term, obstacles: Sequence[Term]) -> Theorem:
    """Of the goal, or else of the conditions that kept the prover from using a lemma."""
    try:
        return place.prove(goal)
    except Unproved:
        context = place.context.child()
        for condition in obstacles[:MAX_OBSTACLES]:
            with suppress(Unproved, _PlainlyFalse):
                context.add(_Place(context, ()).prove(condition))
        if obstacles and (theorem := context.attempt(goal, place.hints)):
            return theorem
        raise


class _PlainlyFalse(Exception):
    """The goal fails at one of the simplest points, so the search is not begun."""


class _Place:
    """What is known at one place in the line's goal."""

    def __init__(self, context: Context, hints: Sequence[Hint]) -> None:
        self.context, self.hints = context, hints
        self.stuck: list[tuple[Context, Term]] = []  # the last is the innermost part being tried
        self.settled: set[Term] = set()
        self._scopes: dict[frozenset[Term | FunctionVariable], Scope] = {}

    def prove(self, goal: Term) -> Theorem:
        self.stuck.append((self.context, goal))
        if goal.op == "and":
            inner, parts = self._inner(), []
            for part in goal.args:
                parts.append(inner.context.attempt(part, self.hints) or inner.prove(part))
                inner.context.add(parts[-1])
                self.settled.add(part)
            return rules.conjoin(*parts)
        if goal.op == "implies":
            (inner := self._inner()).context.assume(goal.args[0])
            return rules.discharge(goal.args[0], inner.prove(goal.args[1]))
        if goal.op == "all":
            x, body = (inner := self._inner()).context.fix(goal.args[0])
            return rules.generalise(x, inner.prove(body))
        if found := refutation(self.context, goal, quickly=True):
            raise _PlainlyFalse(found)
        scope = self._scope(goal)
        for depth in DEPTHS[:-1]:
            with suppress(Unproved):
                return by_cases_if_needed(scope, goal, depth)
        return by_cases_if_needed(scope, goal, DEPTHS[-1])

    def _inner(self) -> "_Place":
        inner = _Place(self.context.child(), self.hints)
        inner.stuck, inner.settled = self.stuck, self.settled
        return inner

    def _scope(self, goal: Term) -> Scope:
        """The parts of a conjunction share one, and so share what has been worked out."""
        if goal.free not in self._scopes:
            self._scopes[goal.free] = self._new_scope(goal)
        return self._scopes[goal.free]

    def _new_scope(self, goal: Term) -> Scope:
        known = self.context.facts
        mentioned = goal.free.union(*(f.free for f in self.context.assumed), self.context.indices)
        plain = _related(goal, [f.conclusion for f in known if _is_plain(f.conclusion)])
        problem = _problem(TRUE, plain, goal)
        scope = Search(
            proofs.sample_points(problem, _examples(problem)),
            ordered(mentioned),
        )
        scope.assumed = plain
        functions = functions_of(goal)
        scope.learn(
            *(f for f in known if f.conclusion in plain or _bears_on(f.conclusion, goal, functions))
        )
        scope.learn(*(u for u in self.context.universals if functions_of(u.conclusion) & functions))
        scope.learn(*(_applied(scope, hint.theorem) for hint in self.hints))
        return scope


def _applied(scope: Scope, theorem: Theorem) -> Theorem:
    formula = theorem.conclusion
    while formula.op == "implies" and (condition := scope.attempt(formula.args[0], DEPTHS[0])):
        theorem = rules.detach(theorem, condition)
        formula = theorem.conclusion
    return theorem


def _bears_on(fact: Term, goal: Term, functions: set[FunctionVariable]) -> bool:
    shared = not fact.free or not fact.free.isdisjoint(goal.free)
    return shared and functions_of(fact) <= functions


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


def _always(formula: Term) -> bool:
    """Whether a hypothesis that cannot be tested is quickly proved of a sample function."""
    context = Context()
    context.meter.allowed = SAMPLE_STEPS
    with suppress(Exhausted):
        return bool(context.attempt(formula))
    return False


def _is_plain(formula: Term) -> bool:
    return not functions_of(formula) and _is_evaluable(formula)


def _related(goal: Term, formulas: Sequence[Term]) -> list[Term]:
    """Those that share a variable with the goal, directly or through one another."""
    reached, found = set(goal.free), list[Term]()
    while more := [f for f in formulas if f not in found and not reached.isdisjoint(f.free)]:
        found += dict.fromkeys(more)
        reached.update(*(f.free for f in more))
    return found


def _problem(claim: Term, hypotheses: Sequence[Term], goal: Term) -> Problem:
    everything = (le(x, x) for x in ordered(goal.free))
    return Problem(claim, (*hypotheses, *everything), False, Written(true, ()))  # never shown


def _refuting() -> Effort:
    return Effort(meter=Meter(allowed=REFUTING_STEPS), calls=SEARCH_CALLS // 5)


def _examples(problem: Problem) -> list[Exact]:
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
    if goal.op.startswith("has_"):  # its value equals itself, unless it has none
        goal = eq(*[make(goal.op.removeprefix("has_"), *goal.args)] * 2)
    shapes = {
        f: context.shapes[f.name]
        for f in functions_of(goal).union(*map(functions_of, context.assumed))
        if f.takes == 2 * INT and f.name in context.shapes
    }
    sized = make("and", goal, *(le(ZERO, size) for shape in shapes.values() for size in shape))
    assumed = _related(sized, [part for formula in context.assumed for part in flatten(formula)])
    testable = [formula for formula in assumed if _is_evaluable(formula) and _is_bounded(formula)]
    others = [formula for formula in assumed if formula not in testable]
    tabulable = _is_evaluable(goal) and not any(map(functions_of, others))

    def is_allowed(values: Mapping[Any, Any]) -> bool:
        return all(_always(substitute(formula, values)) for formula in others)

    if tabulable and (found := counterexample(goal, testable, shapes, is_allowed)):
        return f"it is false{found}"
    if not (others and quickly):
        for bodies in _sample_functions(functions_of(make("and", goal, *assumed))):
            if not is_allowed(bodies):
                continue
            claim, *hypotheses = (substitute(formula, bodies) for formula in (goal, *testable))
            if found := _refuted(_problem(claim, hypotheses, claim), bodies, quickly):
                return f"it is false{found}"
    if quickly or functions_of(goal) or all(map(_is_evaluable, assumed)) and tabulable:
        return ""
    plain = _related(goal, [f.conclusion for f in context.facts if _is_plain(f.conclusion)])
    found = _refuted(_problem(goal, plain, goal), {})
    return found and f"unless a hypothesis that cannot be evaluated forbids it, it is false{found}"


Bodies = dict[FunctionVariable, tuple[tuple[Term, ...], Term]]


def _sample_functions(functions: set[FunctionVariable]) -> Iterator[Bodies]:
    """Simple ones, no two alike: constant, symmetric in their arguments, not so, and negative."""
    kinds = [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 0, -1)]
    for slope, skew, sign in kinds if functions else kinds[:1]:
        bodies: Bodies = {}
        for k, f in enumerate(sorted(functions, key=lambda f: f.name), 1):
            xs = tuple(map(variable, "ijklmn" if f.gives == INT else "xyzuvw", f.takes))
            usable = [x for x in xs if slope and (x.sort == INT or f.gives == REAL)]
            squares = (mul(x, x) if i * skew else x for i, x in enumerate(usable, len(usable) == 1))
            bodies[f] = xs, join("add", [*squares, number(sign * k)])
        yield bodies


def _nesting(term: Term) -> int:
    return max(map(_nesting, term.args), default=0) + (term.op in ("sum", "product", "all"))


def _is_affordable(point: Exact, depth: int) -> bool:
    """Each integer may be the length of every one of the nested sums."""
    sizes = (abs(literal(value) or 0) for x, value in point.items() if x.sort == INT)
    return depth < 2 or max(sizes, default=0) ** depth <= MAX_TERMS


def _refuted(problem: Problem, bodies: Bodies, quickly: bool = False) -> str:
    trials, depth = Trials(problem), _nesting(problem.claim)

    def run(candidates: Iterable[Exact], thorough: bool = False, **limit: int) -> None:
        trials.run((p for p in candidates if _is_affordable(p, depth)), thorough, **limit)

    stages = [
        lambda: run(points.simple(problem, 1000), enough=60),
        lambda: run(_examples(problem), thorough=True, enough=4),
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
        values.append(f"{f.name}({', '.join(x.hint for x in xs)}) = {text(body)}")
    where = f" for {', '.join(values)}" if values else ""
    return where + (f": {found.brief}" if found.brief else "")
