"""A proof that was not found, explained in the notation of whoever wrote it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sympy as sp

from theory.core.language import quote
from theory.core.terms import Refused, Term
from theory.latex import definitions, plain_prose, readable
from theory.notation import nodes
from theory.tactics.syntax import functions_of, is_instance, subterms, unquote

_ABBREVIATED = (sp.tan, sp.cot, sp.sec, sp.csc, sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.ceiling)
_ABBREVIATED_PAIRS = (sp.Mod, sp.KroneckerDelta, sp.Max, sp.Min)
STALLED = "Z3 was stopped by the clock, so the line may be true: split it in two"


class Unproved(Exception):
    """No proof was found. `goal` is the obligation that is left."""

    def __init__(self, goal: Term, where: str = "", obstacles: Sequence[Term] = ()) -> None:
        super().__init__(goal, where)
        self.goal, self.where, self.obstacles = goal, where, obstacles
        self.formulas: list[sp.Basic] = []  # as the user wrote them, for their notation
        self.remark = ""  # such as a counterexample
        self.unmatched: list[str] = []  # variables of the lemmas that it was pointed at
        self.is_false = False
        self.is_domain = False
        self.line = goal  # of which the goal is a part
        self.known: list[Term] = []  # at that line
        self.closes_with: Callable[[Any], bool] | None = None  # retries the line with a lemma

    def __str__(self) -> str:
        rows = [f"{plain_prose(self.where)}could not prove", f"    {self._written(self.goal)}"]
        rows += ["  which the claim needs in order to be defined"] * self.is_domain
        rows += [f"  {self.remark}"] if self.remark else []
        if self.is_false:
            return "\n".join([*rows, *self._glosses()])
        if self.unmatched:
            names, first = ", ".join(self.unmatched), self.unmatched[0]
            rows += [f"  matching found no value for a lemma's {names}: write lemma({first}=...)"]
        if needs := list(dict.fromkeys(map(self._written, self.obstacles)))[:3]:
            rows += ["  these conditions stood in the way:", *(f"    {need}" for need in needs)]
        return "\n".join(rows)

    def _glosses(self) -> Iterator[str]:
        """A counterexample calls a function by its name, and the line may print another letter."""
        uses = {getattr(node, "variable", None): node for node in nodes(self.formulas)}
        for f in sorted(functions_of(self.goal) & uses.keys()):
            name = readable(sp.Symbol(f.name))
            if not (printed := readable(uses[f])).startswith(name):
                yield f"  where {name} is the {printed.partition('_')[0].partition('(')[0]} above"

    def _written(self, term: Term) -> str:
        formula = folded(term, self.formulas)
        with suppress(Refused):
            return readable(formula)
        return str(formula)


def folded(term: Term, formulas: Sequence[sp.Basic]) -> sp.Basic:
    """The term as SymPy, with the definitions and functions of these formulas put back."""
    x, y = sp.symbols("x y", cls=sp.Dummy)
    names = [*definitions(formulas)]
    functions = {
        type(f)
        for formula in (*formulas, *(n.definition.body for n in names))
        for f in formula.atoms(sp.Function, sp.Max, sp.Min)
    }
    names += [f(x) for f in _ABBREVIATED if f in functions]
    names += [f(x, y) for f in _ABBREVIATED_PAIRS if f in functions]
    patterns = sorted(((quote(n), n) for n in names), key=lambda pair: -len(subterms(pair[0])))
    arbitrary = {f.variable: f for f in functions if hasattr(f, "variable")}

    def name_for(part: Term) -> Any:
        for pattern, name in patterns:
            holes, values = dict.fromkeys(map(quote, name.args)), dict[Term, Term]()
            fits = pattern.args and is_instance(pattern, part, holes, values)
            if fits and len(values) == len(holes):
                args = [unquote(values[hole], names=name_for) for hole in holes]
                return (
                    name.func(*args)
                    if hasattr(name, "definition")
                    else name.func(*args, evaluate=False)
                )
        if part.op == "apply" and part.data in arbitrary:
            return arbitrary[part.data](*(unquote(arg, names=name_for) for arg in part.args))
        return None

    return unquote(term, names=lambda part: None if part.sort == "b" else name_for(part))
