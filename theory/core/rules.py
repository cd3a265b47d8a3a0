"""The rules of inference. Nothing else can make a Theorem.

A Theorem says: at every value of the variables and function variables at which all its
hypotheses hold, so does its conclusion. A rule with side conditions returns an implication, so
they cannot be forgotten: they stay in the theorem until they are proved.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import arb, ctx

from theory.core import arithmetic, balls, calculus, citations, normal_form, terms
from theory.core.axioms import AXIOMS
from theory.core.language import quote
from theory.core.terms import BOOL, ONE, Refused, Term, bind, call, implies, make, number

_SEAL = object()


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Theorem:
    seal: InitVar[object]
    hypotheses: frozenset[Term]
    conclusion: Term
    rule: str
    premises: tuple["Theorem", ...]
    note: Any  # what the rule was given besides its premises, for whoever replays it

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise Refused("only a rule can make a theorem")


def _theorem(
    rule: str,
    conclusion: Term,
    premises: Sequence[Theorem] = (),
    hypotheses: Iterable[Term] | None = None,
    note: Any = None,
) -> Theorem:
    premises = tuple(premises)  # an iterator, read twice, would lose its hypotheses
    inherited: frozenset[Term] = frozenset()
    for premise in premises:
        if type(premise) is not Theorem:
            raise Refused("a premise must be a theorem")
        if not premise.hypotheses <= inherited:  # theorems share a set where they can
            inherited = inherited | premise.hypotheses if inherited else premise.hypotheses
    if type(conclusion) is not Term or conclusion.sort != BOOL or conclusion.loose:
        raise Refused("a theorem states a formula")
    hypotheses = inherited if hypotheses is None else frozenset(hypotheses)
    return Theorem(_SEAL, hypotheses, conclusion, rule, premises, note)


def assume(formula: Term) -> Theorem:
    return _theorem("assume", formula, hypotheses=[formula])


def discharge(formula: Term, theorem: Theorem) -> Theorem:
    """From A ⊢ B, infer ⊢ A → B."""
    conclusion = make("implies", formula, theorem.conclusion)
    return _theorem("discharge", conclusion, [theorem], theorem.hypotheses - {formula})


def detach(implication: Theorem, condition: Theorem) -> Theorem:
    """From A → B and A, infer B."""
    formula = implication.conclusion
    if formula.op != "implies" or formula.args[0] != condition.conclusion:
        raise Refused("that is not the implication's condition")
    return _theorem("detach", formula.args[1], [implication, condition])


def conjoin(*parts: Theorem) -> Theorem:
    return _theorem("conjoin", make("and", *(part.conclusion for part in parts)), parts)


def conjuncts(theorem: Theorem) -> list[Theorem]:
    if theorem.conclusion.op != "and":
        raise Refused("that is not a conjunction")
    return [_theorem("conjuncts", part, [theorem]) for part in theorem.conclusion.args]


def generalise(x: Term, theorem: Theorem) -> Theorem:
    if any(x in hypothesis.free for hypothesis in theorem.hypotheses):
        raise Refused(f"{x.hint} is not arbitrary: a hypothesis mentions it")
    return _theorem("generalise", make("all", bind(x, theorem.conclusion)), [theorem], note=x)


def specialise(theorem: Theorem, value: Term) -> Theorem:
    if theorem.conclusion.op != "all":
        raise Refused("that is not a universal statement")
    return _theorem("specialise", call(theorem.conclusion.args[0], value), [theorem], note=value)


def instantiate(theorem: Theorem, values: Mapping[Any, Any]) -> Theorem:
    """Substitute for variables and function variables, in the hypotheses too."""
    hypotheses = [terms.substitute(h, values) for h in theorem.hypotheses]
    conclusion = terms.substitute(theorem.conclusion, values)
    return _theorem("instantiate", conclusion, [theorem], hypotheses, dict(values))


def induction(claim: Term, start: Term) -> Theorem:
    """The principle of induction from `start`, for a property of integers."""
    n, body = terms.unbind(claim)
    if n.sort != terms.INT or start.sort != terms.INT:
        raise Refused("induction runs over the integers")
    beyond = make("le", start, n)
    step = make("all", bind(n, implies([beyond, body], call(claim, make("add", n, ONE)))))
    always = make("all", bind(n, implies([beyond], body)))
    return _theorem("induction", implies([call(claim, start), step], always))


def decide(
    goal: Term,
    premises: Sequence[Theorem],
    mode: str,
    effort: int,
    spare: Collection[Term] = (),
    foreseen: bool = False,
) -> Theorem:
    """Whatever follows from the premises by propositional logic and polynomial arithmetic.

    It must follow without the `spare` ones, which Z3 is not troubled with.
    """
    theorem = _theorem("decide", goal, premises)
    shown = [p.conclusion for p in theorem.premises if p.conclusion not in spare]
    arithmetic.require(goal, shown, mode, effort, foreseen)
    return theorem


def identity(left: Term, right: Term, withheld: Collection[Term] = ()) -> Theorem:
    """Terms with the same normal form are equal, and such formulas imply each other."""
    claim = make("implies" if left.sort == BOOL else "eq", left, right)
    (p, first), (q, second) = (normal_form.normalise(t, frozenset(withheld)) for t in (left, right))
    if not normal_form.is_zero(normal_form.add(p, normal_form.scale(q, -1))):
        raise Refused("the normal forms differ")
    return _theorem("identity", implies(list(dict.fromkeys(first + second)), claim))


def derivative(term: Term) -> Theorem:
    """A derivative exists, and is what the chain rule says."""
    if term.op != "derivative":
        raise Refused("that is not a derivative")
    return _exists("derivative", term, *calculus.differentiate(*term.args))


def limit(term: Term, parts: Collection[Term] = ()) -> Theorem:
    """A limit exists, and passes through continuous operations."""
    if term.op not in ("limit", "tail_limit"):
        raise Refused("that is not a limit")
    return _exists("limit", term, *calculus.pass_to_limit(term, parts))


def _exists(rule: str, term: Term, conditions: list[Term], value: Term) -> Theorem:
    claim = make("and", make("has_" + term.op, *term.args), make("eq", term, value))
    return _theorem(rule, implies(conditions, claim))


def compute(formula: Term, box: Mapping[Term, tuple[Fraction, Fraction]], bits: int) -> Theorem:
    """What exact or ball arithmetic shows, for the variables anywhere in the box."""
    point, inside = {}, []
    with ctx.workprec(bits):
        for x, (low, high) in box.items():
            ends = number(low), number(high)
            point[x] = arb(balls.value(ends[0], {})).union(arb(balls.value(ends[1], {})))
            inside += [make("le", ends[0], x), make("le", x, ends[1])]
        if not balls.holds(formula, point):
            raise Refused("it is false")
    return _theorem("compute", implies(inside, formula))


def axiom(name: str) -> Theorem:
    conditions, conclusion = AXIOMS[name]
    return _theorem("axiom", implies([quote(c) for c in conditions], quote(conclusion)), note=name)


def cite(formula: Term, source: Any) -> Theorem:
    """Take a textbook theorem on trust. One that is not on the list counts as argued."""
    theorem = argue(formula, [], source)
    listed = citations.LISTED.get(citations.digest(formula), _SEAL) == getattr(source, "name", "")
    return _theorem("cite", formula, note=source) if listed else theorem


def argue(formula: Term, premises: Sequence[Theorem], prose: Any) -> Theorem:
    """Take an inference on trust. Whatever uses it is only partly proved."""
    return _theorem("argue", formula, premises, note=prose)


def label(theorem: Theorem, note: Any) -> Theorem:
    """The same theorem, marked as a line or a lemma for the reader."""
    return _theorem("label", theorem.conclusion, [theorem], note=note)


def with_domain(formulas: Iterable[Term]) -> list[Term]:
    """Each formula, after the conditions under which it is defined."""
    return list(dict.fromkeys(c for f in formulas for c in (*calculus.defined(f), f)))


def somewhere(variables: Sequence[Term], formula: Term) -> Term:
    """That the formula holds at some values of the variables."""
    for x in reversed(variables):
        formula = make("not", make("all", bind(x, implies([], make("not", formula)))))
    return formula


def no_case_lost(hypotheses: Sequence[Term]) -> Term:
    """That taking the hypotheses to be defined excludes none of the cases that they allow."""
    doubtful = {h: needs for h in hypotheses if (needs := calculus.presupposed(h))}
    known, claims = [h for h in hypotheses if h not in doubtful], []
    for hypothesis, needs in doubtful.items():
        claims.append(implies(with_domain(known), make("and", *needs)))
        known.append(hypothesis)
    return make("and", *claims)


@dataclass(frozen=True, eq=False, repr=False)
class Certificate:
    """The claim is defined and true wherever the hypotheses are, and they are at `point`."""

    hypotheses: tuple[Term, ...]
    claim: Term
    proof: Theorem
    point: Mapping[Any, Any]
    witness: Theorem
    cases: Theorem = conjoin()  # of `no_case_lost`, which is mostly empty
    unnamed: tuple[Term, ...] = ()  # coordinates of the point that are only shown to exist

    def __post_init__(self) -> None:
        given = make("and", *with_domain(self.hypotheses))
        needed = (
            (self.proof, make("implies", given, make("and", *with_domain([self.claim])))),
            (self.witness, somewhere(self.unnamed, terms.substitute(given, self.point))),
            (self.cases, no_case_lost(self.hypotheses)),
        )
        for theorem, formula in needed:
            if type(theorem) is not Theorem or theorem.hypotheses or theorem.conclusion != formula:
                raise Refused("the theorem is not the one that the statement needs")

    def inferences(self) -> list[Theorem]:
        """Every theorem below this one, through lemmas too."""
        return [*self._inferences]

    @cached_property
    def _inferences(self) -> list[Theorem]:
        found = [self.proof, self.witness, self.cases]
        seen = set(found)
        for theorem in found:
            for premise in theorem.premises:
                if premise not in seen:
                    seen.add(premise)
                    found.append(premise)
        return found

    @cached_property
    def status(self) -> str:
        return "partly-proved" if any(t.rule == "argue" for t in self._inferences) else "proved"
