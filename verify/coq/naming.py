"""A statement's own names in Coq: for its variables, and for the definitions that the core unfolds.

A definition is found again by matching its body, so that unfolding it gives the core's term.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import sympy as sp

from theory.core.language import Definition, ForAll, quote
from theory.core.terms import INT, FunctionVariable, Term, unbind
from theory.notation import nodes
from verify.coq.layout import AND, Node, joined
from verify.coq.rewording import numeral
from verify.coq.syntax import INFIX, Parameter, operation

_KEYWORDS = """as at by cofix else end exists exists2 fix for forall fun if IF in is isn't let match
    mod of return then using where with Axiom CoFixpoint Definition Eval Fixpoint Hypothesis Inline
    Parameter Prop SProp Set Theorem Type Variable Sum Product Integral from to"""
_VOCABULARY = """R True False PI exp ln sin cos atan Rabs sqrt integer floor if_then_else power
    arcsin range sum product the limit tail_limit sequence_limit derivative integral has_limit
    has_tail_limit has_sequence_limit has_derivative has_integral hypotheses claim
    hypotheses_defined claim_defined implication statement b0 b1 b2 b3 b4 b5 b6 b7 b8"""
RESERVED = frozenset(f"{_KEYWORDS} {_VOCABULARY}".split())
_SPOKEN = {r"\^\{?\\top\}?": "t", r"\^\{?\*": " star", r"\+": " plus ", "-": " minus "}


def identifier(text: str, default: str = "x") -> str:
    """The nearest name that Coq allows. It starts with a letter."""
    text = re.sub(r"[{}]", "", text.replace(r"\|", " "))
    text = re.sub(r"\|([^|]*)\|", r" abs \1 ", text)
    for symbol, word in _SPOKEN.items():
        text = re.sub(symbol, word, text)
    spelt = (c if c.isascii() else unicodedata.name(c, " _").split()[-1].lower() for c in text)
    name = "_".join(re.findall(r"[A-Za-z0-9']+", "".join(spelt)))
    return name if name[:1].isalpha() else default + name


def unused(name: str, taken: Collection[str]) -> str:
    name += "_" * (name in RESERVED)
    choices = (name if i == 1 else f"{name}_{i}" for i in count(1))
    return next(choice for choice in choices if choice not in taken)


@dataclass(frozen=True, eq=False)
class Named:
    """A definition. Its other variables are those of the whole theorem."""

    spelling: str
    latex: str
    definition: Definition
    parameters: tuple[Term, ...]
    body: Term

    def arguments(self, term: Term) -> list[Term] | None:
        """The values at which the body is this term."""
        values: dict[Term, Term] = {}

        def fits(pattern: Term, part: Term) -> bool:
            if pattern.free.isdisjoint(self.parameters):
                return pattern == part
            if pattern.op == "variable":
                return not part.loose and values.setdefault(pattern, part) == part
            shapes = {(t.op, t.data, len(t.args)) for t in (pattern, part)}
            return len(shapes) == 1 and all(map(fits, pattern.args, part.args))

        return [values[x] for x in self.parameters] if fits(self.body, term) else None


class Names:
    """Translates the terms of one statement, and collects the definitions that they use."""

    def __init__(self, formulas: Sequence[sp.Basic], variables: Collection[Parameter]) -> None:
        self.variables: dict[Parameter, str] = {}
        for x in sorted(variables, key=_order):
            self.variables[x] = unused(identifier(_hint(x)), self.variables.values())
        self.latex = {
            x.variable: x.template
            for x in nodes(formulas)
            if hasattr(x, "variable") and x.is_Function
        }
        self._named = _definitions(formulas, variables)
        self.names: dict[Named, str] = {}
        for named in dict.fromkeys(self._named.values()):
            self.names[named] = unused(named.spelling, self._taken())
        # The parameters and body of each that is used, after those that it uses.
        self.definitions: dict[Named, tuple[list[str], Node]] = {}
        self.parts: list[Named] = []

    def translate(self, term: Term, sources: Iterable[sp.Basic]) -> Node:
        """The term, with those definitions folded that the sources mention."""
        return self._node(term, [*self.parts, *self._candidates(sources)], {})

    def name_parts(self, claim: sp.Basic) -> None:
        """From now on each conjunct has a name. Definedness repeats them, as conditions."""
        term = quote(claim)
        for i, part in enumerate(term.args if _is_conjunction(term) else (), 1):
            named = Named(f"claim_{i}", "", Definition((), claim), (), part)
            self.names[named] = unused(named.spelling, self._taken())
            self._define(named)
            self.parts.append(named)

    def _taken(self) -> set[str]:
        return {*self.variables.values(), *self.names.values(), *RESERVED}

    def _candidates(self, sources: Iterable[sp.Basic]) -> list[Named]:
        """Where two fit, the one that is mentioned directly is meant, or else the larger."""
        sources = list(sources)
        direct = {getattr(x, "definition", 0) for s in sources for x in sp.preorder_traversal(s)}
        found = [d for d in _mentioned(sources) if d in self._named]
        found.sort(key=lambda d: (d not in direct, -_size(self._named[d].body)))
        return [self._named[d] for d in found]

    def _bound(self, x: Term, scope: dict[Term, str]) -> dict[Term, str]:
        name, taken = identifier(x.hint, "r"), self._taken() | {*scope.values()}
        while name in taken:
            name += "'"
        return scope | {x: name}

    def _define(self, named: Named) -> str:
        if named not in self.definitions:
            scope: dict[Term, str] = {}
            for x in named.parameters:
                scope = self._bound(x, scope)
            body = self._node(named.body, self._candidates([named.definition.body]), scope)
            self.definitions[named] = list(scope.values()), body
        return self.names[named]

    def _node(self, term: Term, candidates: list[Named], scope: dict[Term, str]) -> Node:
        def below(*terms: Term) -> tuple[Node, ...]:
            return tuple(self._node(t, candidates, scope) for t in terms)

        op, args = term.op, term.args
        for named in candidates:
            if named.body.op == op and (values := named.arguments(term)) is not None:
                return Node(self._define(named), below(*values), term=term)
        if op == "number":
            return replace(numeral(term.data), term=term)
        if op == "variable":
            return Node(scope.get(term) or self.variables[term], term=term)
        if op in ("lambda", "all"):
            x, body = unbind(term if op == "lambda" else args[0])
            scope = self._bound(x, scope)
            (inside,) = below(body)
            if op == "all" and x.sort == INT:
                inside = Node("->", (Node("integer", (Node(scope[x]),)), inside))
            return Node("fun" if op == "lambda" else "forall", (inside,), (scope[x],), term)
        if _is_equivalence(term):
            return Node("<->", below(*args[0].args), term=term)
        if op in INFIX:
            node = joined(INFIX[op], below(*args), "True" if INFIX[op] == AND else "False")
            return replace(node, term=term) if len(args) > 1 else node
        head = self.variables[term.data] if op == "apply" else operation(term)
        return Node("PI" if op == "pi" else head, below(*args), term=term)


def _is_equivalence(term: Term) -> bool:
    if term.op != "and" or [a.op for a in term.args] != ["implies", "implies"]:
        return False
    return term.args[0].args == term.args[1].args[::-1]


def _is_conjunction(term: Term) -> bool:
    return term.op == "and" and len(term.args) > 1 and not _is_equivalence(term)


def _spelling(name: str, latex: str) -> str:
    """The matrix operations give all products one name, and all norms another."""
    if name not in ("product", "norm", "inner") or not latex:
        return identifier(name)
    operands = re.sub(r"_\{#1,#2\}$|_F(\^2)?$|\\[lr]angle", "", latex)
    kind = "" if name == "product" else "squared " * latex.endswith("^2") + name
    return identifier(f"{kind} {operands}")


def _hint(x: Parameter) -> str:
    return x.name if isinstance(x, FunctionVariable) else x.hint or str(x.data[0])


def _order(x: Parameter) -> tuple[int, str, str]:
    if isinstance(x, FunctionVariable):
        return len(x.takes), x.name, x.takes + x.gives
    return 0, _hint(x), x.sort


def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def _mentioned(formulas: Iterable[sp.Basic]) -> dict[Definition, Any]:
    return {x.definition: x for x in nodes(formulas) if hasattr(x, "definition")}


def _definitions(
    formulas: Sequence[sp.Basic], variables: Collection[Parameter]
) -> dict[Definition, Named]:
    """A variable that something binds around a definition becomes a parameter of it."""
    rebound = defaultdict[Definition, set[Term]](set)
    for node in nodes(formulas):
        if binds := _binds(node):
            for inner in _mentioned(
                [node.definition.body] if hasattr(node, "definition") else [node]
            ):
                rebound[inner].update(map(quote, binds))
    found, distinct = {}, dict[Any, Named]()
    for definition, source in _mentioned(formulas).items():
        own, body = [*map(quote, definition.parameters)], quote(definition.body)
        captured = (x for x in body.free if isinstance(x, Term) and x not in own)
        added = [x for x in captured if x in rebound[definition] or x not in variables]
        if body.args:  # a name for a bare variable or number would be seen everywhere
            parameters = (*sorted(added, key=_order), *(x for x in own if x in body.free))
            latex = getattr(source, "template", "")
            spelling = _spelling(source.name, latex)
            named = Named(spelling, latex, definition, parameters, body)
            found[definition] = distinct.setdefault((spelling, parameters, definition.body), named)
    return found


def _binds(node: Any) -> Sequence[sp.Symbol]:
    if isinstance(node, ForAll):
        return node.args[0]
    if isinstance(node, sp.Limit):
        return [node.args[1]]
    return (
        node.definition.parameters
        if hasattr(node, "definition")
        else getattr(node, "variables", ())
    )
