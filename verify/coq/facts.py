"""The rules that take a fact as given: `axiom`, `cite` and `induction`.

Stated.v is generated from the core's own terms and model/ proves each statement in it, so a false
axiom or citation breaks the build.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from textwrap import fill

from theory.core import citations, rules, terms
from theory.core.axioms import AXIOMS
from theory.core.rules import Theorem
from theory.core.terms import INT, FunctionVariable, Term
from theory.lemmas import cited
from theory.result import Citation
from verify.coq.syntax import (
    Bound,
    Parameter,
    Printer,
    Schema,
    Step,
    applied,
    declared,
    integrality,
    is_integer,
)

_HEADER = """\
(** * The core's axioms and cited theorems. Generated from the core's own terms. *)

From Eigenproof Require Import Logic.
"""
_PROVED = re.compile(r"^Lemma (\w+) : Stated\.(\w+)\.", re.MULTILINE)


def stated() -> str:
    """The text of Stated.v."""
    formulas = {name: rules.axiom(name).conclusion for name in AXIOMS}
    formulas |= {name: citation.formula for name, citation in listed().items()}
    # The axiom `atan` hides the function of that name from whatever follows it.
    names = sorted(formulas, key=lambda name: name in terms.SIGNATURES)
    return "\n".join([_HEADER, *(_definition(name, formulas[name]) for name in names)])


def axiom(theorem: Theorem) -> Step:
    return _fact(theorem.note, theorem.conclusion)


def cite(theorem: Theorem) -> Step:
    names = {citation.name: name for name, citation in listed().items()}
    return _fact(names.get(theorem.note.name, ""), theorem.conclusion)


def induction(theorem: Theorem) -> Step:
    n, always = terms.unbind(theorem.conclusion.args[1].args[0])
    conditions, claim = always.args
    start = conditions.args[0].args[0]
    schema = Schema()
    statement = schema.show(theorem.conclusion)
    proof = applied("integer_induction", [schema.show(terms.bind(n, claim)), schema.whole(start)])
    return Step(schema, statement, f"exact {proof}", "Recursion")


def _fact(name: str, formula: Term) -> Step:
    schema = Schema()
    statement = schema.show(formula)
    if name not in _proofs():
        return Step(schema, statement, None)
    lemma, library = _proofs()[name]
    parameters = _parameters(formula)
    guards = [schema.guard(x) for x in parameters if is_integer(x)]
    proof = applied(lemma, [*map(schema.name, parameters), *guards])
    return Step(schema, statement, f"exact {proof}", library)


@cache
def _proofs() -> dict[str, tuple[str, str]]:
    """For each statement that the model proves, its lemma and that lemma's file."""
    files = sorted((Path(__file__).parent / "model").glob("*.v"))
    return {
        name: (lemma, file.stem)
        for file in files
        for lemma, name in _PROVED.findall(file.read_text(encoding="utf-8"))
    }


@cache
def listed() -> dict[str, Citation]:
    """The citations that the core accepts, by their names in Python."""
    modules = (import_module(f"{cited.__name__}.{m.name}") for m in iter_modules(cited.__path__))
    return {
        name: value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, Citation) and citations.digest(value.formula) in citations.LISTED
    }


class _OwnNames(Printer):
    def name(self, x: Parameter) -> str:
        return x.name if isinstance(x, FunctionVariable) else str(x.data[0])

    def show(self, term: Term, bound: Bound = ()) -> str:
        if term.op not in ("lambda", "all"):
            return super().show(term, bound)
        function = term if term.op == "lambda" else term.args[0]
        taken = {*map(self.name, function.free), *(bound[index] for index, _ in function.loose)}
        x = function.hint if re.fullmatch("[a-zA-Z]|delta", function.hint) else "x"
        while x in taken:
            x += "'"
        body = self.show(function.args[0], (x, *bound))
        if term.op == "lambda":
            return f"(fun {x} : R => {body})"
        return f"(forall {x} : R, {f'integer {x} -> ' * (function.data == INT)}{body})"


def _parameters(formula: Term) -> list[Parameter]:
    """Functions and then numbers, each in alphabetical order."""
    return sorted(formula.free, key=lambda x: (isinstance(x, Term), _OwnNames().name(x)))


def _definition(name: str, formula: Term) -> str:
    printer = _OwnNames()
    names = {x: printer.name(x) for x in _parameters(formula)}
    binders = " ".join(declared(x, names[x]) for x in names)
    guards = [f"({integrality(x, names[x])}) ->" for x in names if is_integer(x)]
    conditions, claim = formula.args
    given = [f"{printer.show(c)} /\\" for c in conditions.args[:-1]]
    given.append(f"{printer.show(conditions.args[-1]) if conditions.args else 'True'} ->")
    lines = [
        f"forall {binders}," * bool(names),
        " ".join(guards),
        *given,
        printer.show(claim) + ".",
    ]
    wrapped = (
        fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in lines
        if line
    )
    return "\n".join([f"Definition {name} : Prop :=", *wrapped, ""])
