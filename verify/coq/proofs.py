"""The core's logical rules as Coq proof terms.

Variables are called x1, x2, ... and hypotheses h1, h2, ... throughout. A long term becomes a
definition t1, and a long or shared proof a definition p1, of the variables and hypotheses in it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from theory.core.terms import INT, FunctionVariable, Term, substitute
from verify.coq.inferences import Graph, Inference
from verify.coq.steps import Lemma
from verify.coq.syntax import (
    Bound,
    Parameter,
    Printer,
    Step,
    applied,
    declared,
    guard,
    integrality,
)

_WORTH_A_NAME, _LONGEST_PROOF = 48, 4000  # characters
_LOCAL_NAME = re.compile(r"\b(?:i?x|h)\d+\b")


@dataclass(frozen=True)
class _Definition:
    name: str
    variables: list[Parameter]
    guards: list[Parameter]
    hypotheses: list[Term]


class Proofs(Printer):
    """Translates a graph into `definitions`, each after those that it uses, and their `lemmas`."""

    def __init__(self, graph: Graph) -> None:
        self.definitions: dict[str, str] = {}
        self._lemmas: dict[tuple[str, str], Lemma] = {}
        self._counts = Counter[str]()
        self._names: dict[tuple[str, Parameter], str] = {}
        self._meanings: dict[str, Any] = {}
        self._abbreviations: dict[Term, str | None] = {}
        self._defined: dict[Inference, _Definition] = {}
        self._texts: dict[Inference, str] = {}
        for inference in graph.ordered:
            text = self._texts[inference] = self._proof(inference)
            if len(text) > (_WORTH_A_NAME if graph.uses[inference] > 1 else _LONGEST_PROOF):
                self._texts[inference] = self._instance(inference, {})
        for root in graph.roots:
            self._definition(root)

    @property
    def lemmas(self) -> list[Lemma]:
        return list(self._lemmas.values())

    def cited(self, root: Inference, printer: Printer) -> str:
        """The proof of a root's conclusion, at the variables as another printer calls them."""
        proof = self._defined[root]
        return applied(
            proof.name, [*map(printer.name, proof.variables), *map(printer.guard, proof.guards)]
        )

    def _fresh(self, prefix: str) -> str:
        self._counts[prefix] += 1
        return f"{prefix}{self._counts[prefix]}"

    def _called(self, prefix: str, thing: Parameter) -> str:
        if (name := self._names.get((prefix, thing))) is None:
            name = self._names[prefix, thing] = self._fresh(prefix)
            self._meanings[name] = thing
        return name

    def name(self, x: Parameter) -> str:
        return self._called("x", x)

    def _sorted(self, variables: Iterable[Parameter]) -> list[Parameter]:
        return sorted(variables, key=self.name)

    def show(self, term: Term, bound: Bound = ()) -> str:
        if not term.args:
            return super().show(term, bound)
        loose = sorted(index for index, _ in term.loose)
        if term not in self._abbreviations:
            self._abbreviations[term] = self._abbreviated(term, loose)
        if (head := self._abbreviations[term]) is None:
            return super().show(term, bound)
        return applied(head, [*sorted(map(self.name, term.free)), *(bound[i] for i in loose)])

    def _abbreviated(self, term: Term, loose: list[int]) -> str | None:
        text = super().show(term, tuple(f"c{i}" for i in range(max(loose, default=-1) + 1)))
        if len(text) < _WORTH_A_NAME + sum(len(self.name(x)) + 1 for x in term.free):
            return None
        binders = [declared(x, self.name(x)) for x in self._sorted(term.free)]
        name = self._fresh("t")
        self._define(name, binders + [f"(c{i} : R)" for i in loose], f":= {text}")
        return name

    def _define(self, name: str, binders: list[str], rest: str) -> None:
        self.definitions[name] = " ".join(["Definition", name, *binders, rest + "."])

    def _proof(self, inference: Inference) -> str:
        theorem, formula = inference.theorem, inference.theorem.conclusion
        given = [self._texts[premise] for premise in inference.premises]
        if inference.step:
            return self._by_lemma(theorem.rule, inference.step, given)
        match theorem.rule:
            case "assume":
                return self._called("h", formula)
            case "discharge":
                condition = formula.args[0]
                return (
                    f"(fun {self._called('h', condition)} : {self.show(condition)} => {given[0]})"
                )
            case "detach":
                return applied(given[0], given[1:])
            case "conjoin":
                *others, last = given or ["I"]
                return "".join(f"(conj {part} " for part in others) + last + ")" * len(others)
            case "conjuncts":
                parts = inference.premises[0].theorem.conclusion.args
                place = parts.index(formula)
                rest = "(proj2 " * place + given[0] + ")" * place
                return rest if place == len(parts) - 1 else f"(proj1 {rest})"
            case "generalise":
                x = self.name(theorem.note)
                integer = f" ({guard(x)} : integer {x})" * (theorem.note.sort == INT)
                return f"(fun ({x} : R){integer} => {given[0]})"
            case "specialise":
                over_integers = inference.premises[0].theorem.conclusion.args[0].data == INT
                integer_proof = [self.whole(theorem.note)] if over_integers else []
                return applied(given[0], [self.show(theorem.note), *integer_proof])
            case "instantiate":
                return self._instance(inference.premises[0], theorem.note)
        raise NotImplementedError(f"the rule {theorem.rule} has no method")

    def _by_lemma(self, rule: str, step: Step, premises: list[str]) -> str:
        if (key := (step.schema.binders(), step.statement)) not in self._lemmas:
            self._lemmas[key] = Lemma(self._fresh(rule + "_"), step)
        values = [self._value(x, {}) for x in step.schema.parameters]
        guards = [self._integrality(x, {}) for x in step.schema.guards]
        return applied(self._lemmas[key].name, values + guards + premises)

    def _instance(self, inference: Inference, values: Mapping[Any, Any]) -> str:
        proof = self._definition(inference)
        return applied(
            proof.name,
            [self._value(x, values) for x in proof.variables]
            + [self._integrality(x, values) for x in proof.guards]
            + [self._called("h", substitute(h, values)) for h in proof.hypotheses],
        )

    def _value(self, x: Parameter, values: Mapping[Any, Any]) -> str:
        if not isinstance(x, FunctionVariable):
            return self.show(values.get(x, x))
        if x not in values:
            return self.name(x)
        parameters, body = values[x]
        return _function([f"({self.name(p)} : R)" for p in parameters], self.show(body))

    def _integrality(self, x: Parameter, values: Mapping[Any, Any]) -> str:
        if not isinstance(x, FunctionVariable):
            return self.whole(values.get(x, x))
        if x not in values:
            return self.guard(x)
        parameters, body = values[x]
        integers = [p for p, sort in zip(parameters, x.takes, strict=True) if sort == INT]
        binders = [f"({self.name(p)} : R)" for p in parameters]
        binders += [f"({self.guard(p)} : integer {self.name(p)})" for p in integers]
        return _function(binders, self.whole(body))

    def _definition(self, inference: Inference) -> _Definition:
        if inference in self._defined:
            return self._defined[inference]
        theorem, text = inference.theorem, self._texts[inference]
        mentioned = sorted(set(_LOCAL_NAME.findall(text)))
        hypotheses = [self._meanings[name] for name in mentioned if name[0] == "h"]
        hypotheses = [h for h in hypotheses if h in theorem.hypotheses]
        free = theorem.conclusion.free.union(*(h.free for h in hypotheses))
        variables = self._sorted(free)
        guards = [x for x in variables if self.guard(x) in mentioned]
        others = {self._meanings[name.lstrip("i")] for name in mentioned if name[0] != "h"} - free
        binders = [declared(x, self.name(x)) for x in variables]
        binders += [f"({self.guard(x)} : {integrality(x, self.name(x))})" for x in guards]
        binders += [f"({self._called('h', h)} : {self.show(h)})" for h in hypotheses]
        zeros = "".join(self._as_zero(x, self.guard(x) in mentioned) for x in self._sorted(others))
        name = self._fresh("p")
        self._define(name, binders, f": {self.show(theorem.conclusion)} :=\n  {zeros}{text}")
        self._defined[inference] = _Definition(name, variables, guards, hypotheses)
        return self._defined[inference]

    def _as_zero(self, x: Parameter, guarded: bool) -> str:
        """A variable that occurs in a proof but not in its theorem can have any value."""
        sorts = x.takes if isinstance(x, FunctionVariable) else ""
        name, ignored = self.name(x), ["_"] * (len(sorts) + sorts.count(INT))
        text = f"let {name} := {_function(['(_ : R)'] * len(sorts), '0')} in "
        proof = _function(ignored, "(integer_number 0)")
        return text + f"let {guard(name)} : {integrality(x, name)} := {proof} in " * guarded


def _function(binders: list[str], body: str) -> str:
    return f"(fun {' '.join(binders)} => {body})" if binders else body
