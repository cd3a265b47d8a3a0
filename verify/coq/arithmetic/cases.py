"""A tree of cases whose leaves are `lra`, which by itself multiplies out every disjunction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf, prod

from theory.core.terms import FALSE, RELATIONS, TRUE, Term, make
from verify.coq.arithmetic.solver import NoCertificate, Solver

MAX_CASES = 24  # that one call of `lra` is left to go through
MAX_SPLITS = 2_000
Hypotheses = dict[Term, str]  # their names in Coq


@dataclass
class Proof:
    tactic: str
    uses: set[str] = field(default_factory=set)  # the names of hypotheses
    opens: set[Term] = field(default_factory=set)  # the terms that may not be held opaque


def negated(formula: Term) -> Term:
    return make("not", formula)


def _halves(formula: Term) -> tuple[Term, Term]:
    first, *rest = formula.args
    return first, make(formula.op, *rest) if len(rest) > 1 else rest[0]


def _tails(formula: Term) -> set[Term]:
    """The formula and its second half, if that is not one of its arguments."""
    return {formula, _halves(formula)[1]} - set(formula.args)


def _shape(formula: Term) -> tuple[str, str, Sequence[Term], set[Term]]:
    """Whether `all` or `any` of some parts hold, the lemma that says so, and what it looks into."""
    op, args = formula.op, formula.args
    if op == "and" and args:
        return "all", "", args, {formula}
    if op == "or" and args:
        if len(args) == 1:
            return "all", "", args, {formula}
        return "any", "", _halves(formula), _tails(formula)
    if op == "implies":
        return "any", "imply_to_or _ _", (negated(args[0]), args[1]), {formula}
    if op != "not" or not (inner := args[0]).args:
        return "", "", (), set()
    opens = {inner}
    if inner.op == "not":
        return "all", "NNPP _", inner.args, opens
    if inner.op == "implies":
        return "all", "imply_to_and _ _", (inner.args[0], negated(inner.args[1])), opens
    if inner.op not in ("and", "or"):
        return "", "", (), set()
    if len(inner.args) == 1:
        return "all", "", (negated(inner.args[0]),), opens
    parts = [negated(half) for half in _halves(inner)]
    opens |= _tails(inner)
    if inner.op == "or":
        return "all", "not_or_and _ _", parts, opens
    return "any", "not_and_or _ _", parts, opens


def _cases(formula: Term, holds: bool = True) -> float:
    """How many conjunctions `lra` makes of a formula. It knows no other atoms than relations."""
    op, args = formula.op, formula.args
    if op in RELATIONS:
        return 2 if op == "eq" and not holds else 1
    if op == "not":
        return _cases(args[0], not holds)
    if op not in ("and", "or", "implies"):
        return inf
    counts = [_cases(a, holds != (op == "implies" and i == 0)) for i, a in enumerate(args)]
    return prod(counts) if (op == "and") == holds else sum(counts) or 1


class Unpacked:
    """Hypotheses, with all that follows from them by taking conjunctions apart and detaching."""

    def __init__(self, hypotheses: Hypotheses, names: Iterable[str]) -> None:
        self.known, self.rest = dict(hypotheses), dict(hypotheses)
        self._steps: list[tuple[Proof, list[str]]] = []  # with the names that each one brings in
        self._names = iter(names)
        while sum(self._unpack(formula, name) for formula, name in list(self.rest.items())):
            pass

    def _unpack(self, formula: Term, name: str) -> bool:
        kind, lemma, parts, opens = _shape(formula)
        source, uses = f"({lemma} {name})" if lemma else name, {name}
        if formula.op == "implies" and (given := {**self.known, TRUE: "I"}.get(formula.args[0])):
            source, parts, uses = f"({name} {given})", formula.args[1:], {name, given}
        elif kind != "all":
            return False
        del self.rest[formula]
        names = [next(self._names) for _ in parts]
        pattern = f"({' & '.join(names)})" if names[1:] else names[0]
        self._steps.append((Proof(f"pose proof {source} as {pattern}", uses, opens), names))
        for part, new in zip(parts, names, strict=True):
            if part not in self.known:
                self.known[part] = self.rest[part] = new
        return True

    def clash(self) -> Proof | None:
        """A proof of False from a formula and its negation."""
        for formula, name in self.known.items():
            if formula == FALSE:
                return Proof(f"exact {name}", {name})
            if formula.op == "not" and formula.args[0] == TRUE:
                return Proof(f"exact ({name} I)", {name})
            if formula.op == "not" and (other := self.known.get(formula.args[0])):
                return Proof(f"exact ({name} {other})", {name, other})
        return None

    def before(self, proof: Proof) -> Proof:
        """The proof, after those steps of the unpacking that it needs."""
        for step, names in reversed(self._steps):
            if not proof.uses.isdisjoint(names):
                tactic = f"{step.tactic}; {proof.tactic}"
                proof = Proof(tactic, step.uses | proof.uses, step.opens | proof.opens)
        return proof


class Cases:
    """Proves False from hypotheses that contradict each other in linear arithmetic."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.names = (f"h{i}" for i in count())
        self._splits = count()

    def refute(self, hypotheses: Hypotheses) -> Proof:
        unpacked = Unpacked(hypotheses, self.names)
        return unpacked.before(unpacked.clash() or self._refute(unpacked.rest))

    def _refute(self, hypotheses: Hypotheses) -> Proof:
        core = self.solver.core(list(hypotheses))
        if core is None or next(self._splits) > MAX_SPLITS:
            raise NoCertificate
        choices = [formula for formula in core if _shape(formula)[0]]
        if not choices or prod(map(_cases, core)) <= MAX_CASES:
            return self._linear({formula: hypotheses[formula] for formula in core})
        plain = {f: name for f, name in hypotheses.items() if not _shape(f)[0]}

        def is_forced(choice: Term) -> bool:
            return any(self.solver.refutes([*plain, part]) for part in _shape(choice)[2])

        choice = next(filter(is_forced, choices), choices[0])
        others = plain | {f: hypotheses[f] for f in choices if f is not choice}
        return self._split(choice, hypotheses[choice], others)

    def _linear(self, hypotheses: Hypotheses) -> Proof:
        reading = self.solver.reading
        closer = "polynomial" if reading.expanded else "lra"
        tactic = f"revert {' '.join(hypotheses.values())}; clear; {closer}"
        proof = Proof(tactic, set(hypotheses.values()))
        for formula in hypotheses:
            reading.open(formula, proof.opens)
        return proof

    def _split(self, choice: Term, name: str, others: Hypotheses) -> Proof:
        """The second case also knows that the first one fails."""
        _, lemma, (first, second), opens = _shape(choice)
        yes, no, other = (next(self.names) for _ in range(3))
        left = self.refute({first: yes} | others)
        right = self.refute({second: other, negated(first): no} | others)
        source = f"({lemma} {name})" if lemma else name
        cases = f"[intros {yes}; {left.tactic} | intros {no} {other}; {right.tactic}]"
        opens |= left.opens | right.opens
        return Proof(f"apply (either {source}); {cases}", {name} | left.uses | right.uses, opens)
