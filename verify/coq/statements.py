"""The main theorems as Theorems.v states them, for a reader who audits that file alone."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from theory.core.language import quote
from theory.core.rules import Certificate, with_domain
from theory.core.terms import Term, implies, make
from theory.result import Result, Statement
from verify.coq.syntax import Printer, Schema, is_integer


@dataclass(frozen=True)
class MainTheorem:
    name: str  # of the Prop, qualified
    text: str  # its Module
    statement: Statement
    schema: Schema
    library: str = "Basics"  # the files of model/ that `proof` needs, between spaces

    @property
    def certificate(self) -> Certificate:
        return self.statement.derivation.certificate

    def proof(self, cited: Callable[[Printer], str]) -> str:
        """The script that proves the Prop. `cited` gives a proof of the certificate's formula."""
        names = " ".join([*self.schema.parameters.values(), *self.schema.guards.values()])
        return f"red. {f'intros {names}. ' * bool(names)}exact {cited(self.schema)}."


def checked_form(statement: Statement) -> Term:
    given = with_domain(map(quote, statement.given))
    return implies(given, make("and", *with_domain([quote(statement.claim)])))


def main_theorems(result: Result) -> list[MainTheorem]:
    """The result's main theorem or, if it has none, each of its statements."""
    module = re.sub(r"\W", "_", result.id, flags=re.ASCII).capitalize()
    if result.main_theorem:
        return [_stated(module, result.main_theorem.statement)]
    return [_stated(f"{module}_{i}", s) for i, s in enumerate(result.statements, 1)]


def _stated(module: str, statement: Statement) -> MainTheorem:
    schema = Schema()
    body = schema.show(checked_form(statement))
    for x in filter(is_integer, list(schema.parameters)):
        schema.guard(x)
    binders = f"forall {schema.binders()}, " * bool(schema.parameters)
    text = f"Module {module}.\nDefinition statement : Prop := {binders}{body}.\nEnd {module}.\n"
    return MainTheorem(f"{module}.statement", text, statement, schema)


def theorems_file(theorems: Iterable[MainTheorem]) -> str:
    return "\n".join(["From Eigenproof Require Import Logic.\n", *(t.text for t in theorems)])
