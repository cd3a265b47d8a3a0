"""The inferences that Coq has to see: each one once, and only with the premises that it uses."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from theory.core.rules import Theorem
from verify.coq import analysis, arithmetic, facts, identities
from verify.coq.syntax import Schema, Step, is_integer


def _on_trust(theorem: Theorem) -> Step:
    schema = Schema()
    formulas = [t.conclusion for t in (*theorem.premises, theorem)]
    statement = " -> ".join(map(schema.show, formulas))
    for x in filter(is_integer, schema.parameters):
        schema.guard(x)
    return Step(schema, statement, None, premises=theorem.premises)


# The rules that become lemmas. The others are plain logic, which proofs.py writes as terms.
METHODS: dict[str, Callable[[Theorem], Step]] = {
    "axiom": facts.axiom,
    "cite": facts.cite,
    "induction": facts.induction,
    "decide": arithmetic.decide,
    "identity": identities.identity,
    "derivative": analysis.derivative,
    "limit": analysis.limit,
    "compute": analysis.compute,
    "argue": _on_trust,
}


@dataclass(eq=False)
class Inference:
    theorem: Theorem
    premises: tuple["Inference", ...]
    step: Step | None


def _source(theorem: Theorem) -> Theorem:
    """Skip labels, and conjunctions that are made only to be taken apart."""
    while theorem.rule == "label":
        theorem = theorem.premises[0]
    if theorem.rule == "conjuncts" and (whole := _source(theorem.premises[0])).rule == "conjoin":
        return _source(whole.premises[whole.conclusion.args.index(theorem.conclusion)])
    return theorem


class Graph:
    def __init__(self, roots: Sequence[Theorem]) -> None:
        self._steps: dict[Hashable, Step] = {}
        self._distinct: dict[Hashable, Inference] = {}
        self._of: dict[Theorem, Inference] = {}
        self.roots = [self._added(_source(root)) for root in roots]
        self.uses = Counter(p for inference in self.ordered for p in inference.premises)

    @property
    def ordered(self) -> list[Inference]:
        """Each inference after its premises."""
        return list(self._distinct.values())

    def _step(self, theorem: Theorem) -> tuple[Step | None, list[Theorem]]:
        """The lemma for this inference if it needs one, and the premises that are used."""
        if theorem.rule not in METHODS:
            return None, [*map(_source, theorem.premises)]
        premises = {p.conclusion: p for p in theorem.premises}
        if (key := (theorem.rule, theorem.conclusion, *premises)) not in self._steps:
            self._steps[key] = METHODS[theorem.rule](theorem)
        step = self._steps[key]
        return step, [_source(premises[p.conclusion]) for p in step.premises]

    def _added(self, root: Theorem) -> Inference:
        waiting = [root]  # proofs are too deep for recursion
        while waiting:
            if (theorem := waiting[-1]) in self._of:
                waiting.pop()
                continue
            step, used = self._step(theorem)
            if missing := [p for p in used if p not in self._of]:
                waiting += reversed(missing)
                continue
            premises = tuple(self._of[p] for p in used)
            key = theorem.rule, theorem.conclusion, theorem.hypotheses, premises
            self._of[theorem] = self._distinct.setdefault(key, Inference(theorem, premises, step))
        return self._of[root]
