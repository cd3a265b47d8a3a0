"""The core's terms as Coq text, in the vocabulary of model/Logic.v.

A term prints alike whatever its sort, so substitution in the core is substitution in Coq.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from theory.core.rules import Theorem
from theory.core.terms import BOOL, INT, FunctionVariable, Term

Parameter = Term | FunctionVariable
Bound = tuple[str, ...]  # the names of the bound variables, innermost first

INFIX = {"add": "+", "mul": "*", "pow": "**", "eq": "=", "lt": "<", "le": "<="}
INFIX |= {"and": "/\\", "or": "\\/", "implies": "->"}
_NULLARY = {"and": "True", "or": "False", "pi": "PI"}
_RENAMED = {"log": "ln", "asin": "arcsin", "abs": "Rabs", "if": "if_then_else", "not": "~"}


def operation(term: Term) -> str:
    """The name in Coq of an operation that is written before its arguments."""
    if term.op.endswith("tail_limit") and term.args[0].data == INT:
        return term.op.replace("tail", "sequence")
    return _RENAMED.get(term.op, term.op)


def applied(head: str, args: Iterable[str]) -> str:
    text = " ".join([head, *args])
    return head if text == head else f"({text})"


def guard(name: str) -> str:
    """The name of the proof that a variable is an integer."""
    return "i" + name


def declared(x: Parameter, name: str) -> str:
    if isinstance(x, FunctionVariable):
        return f"({name} : {'R -> ' * len(x.takes)}R)"
    return f"({name} : {'Prop' if x.sort == BOOL else 'R -> R' if x.op == 'lambda' else 'R'})"


def is_integer(x: Parameter) -> bool:
    return (x.gives if isinstance(x, FunctionVariable) else x.sort) == INT


def integrality(x: Parameter, name: str) -> str:
    """That x is an integer, or that a function has integer values at arguments of its sorts."""
    sorts = x.takes if isinstance(x, FunctionVariable) else ""
    args = [f"b{i}" for i in range(len(sorts))]
    given = "".join(f"integer {a} -> " for a, sort in zip(args, sorts, strict=True) if sort == INT)
    return f"forall {' '.join(args)}, " * bool(args) + f"{given}integer {applied(name, args)}"


class Printer:
    """Subclasses say what variables are called, and which terms get a name of their own."""

    def name(self, x: Parameter) -> str:
        raise NotImplementedError

    def guard(self, x: Parameter) -> str:
        return guard(self.name(x))

    def is_atom(self, term: Term) -> bool:
        return term.op == "variable"

    def show(self, term: Term, bound: Bound = ()) -> str:
        """Text that needs no further brackets."""
        op, args = term.op, term.args
        if op == "number":
            return str(term.data) if term.sort == INT and term.data >= 0 else f"({term.data})"
        if op == "bound":
            return bound[term.data[0]]
        if self.is_atom(term):
            return self.name(term)
        if op in ("lambda", "all"):
            function, x = term if op == "lambda" else args[0], f"b{len(bound)}"
            body = self.show(function.args[0], (x, *bound))
            if op == "lambda":
                return f"(fun {x} : R => {body})"
            return f"(forall {x} : R, {f'integer {x} -> ' * (function.data == INT)}{body})"
        if op in _NULLARY and not args:
            return _NULLARY[op]
        head = self.name(term.data) if op == "apply" else operation(term)
        parts = [self.show(a, bound) for a in args]
        if op in INFIX:
            return parts[0] if len(parts) == 1 else "(" + f" {INFIX[op]} ".join(parts) + ")"
        return applied(head, parts)

    def whole(self, term: Term, bound: Bound = ()) -> str:
        """A proof that a term of the integer sort is an integer."""
        op, args = term.op, term.args
        if op == "number":
            return f"(integer_number {self.show(term)})"
        if op == "bound":
            return guard(bound[term.data[0]])
        if self.is_atom(term):
            return self.guard(term)
        if op in ("add", "mul", "abs"):
            proof, *others = (self.whole(a, bound) for a in args)
            for other in others:
                proof = f"(integer_{op} {proof} {other})"
            return f"(integer_abs {proof})" if op == "abs" else proof
        if op == "pow":
            return f"(integer_power {args[1].data} {self.whole(args[0], bound)})"
        if op == "if":
            cases = (self.whole(a, bound) for a in args[1:])
            return applied("integer_if", [self.show(args[0], bound), *cases])
        parts = [self.show(a, bound) for a in args]
        if op == "apply":
            needed = (a for a, sort in zip(args, term.data.takes, strict=True) if sort == INT)
            return applied(self.guard(term.data), parts + [self.whole(a, bound) for a in needed])
        if op in ("sum", "product"):
            x = f"b{len(bound)}"
            parts.append(f"(fun {x} {guard(x)} => {self.whole(args[0].args[0], (x, *bound))})")
        return applied(f"integer_{op}", parts)


class Schema(Printer):
    """Prints a lemma in which variables, and the closed terms that are `opaque`, are parameters.

    They are named in the order in which they are met, so that steps of one shape print alike.
    """

    def __init__(self, opaque: Callable[[Term], bool] = lambda _: False) -> None:
        self.opaque = opaque
        self.parameters: dict[Parameter, str] = {}
        self.guards: dict[Parameter, str] = {}  # only those that `whole` has used

    def name(self, x: Parameter) -> str:
        return self.parameters.setdefault(x, f"a{len(self.parameters)}")

    def guard(self, x: Parameter) -> str:
        return self.guards.setdefault(x, super().guard(x))

    def is_atom(self, term: Term) -> bool:
        return term.op == "variable" or (not term.loose and self.opaque(term))

    def binders(self) -> str:
        guards = (f"({g} : {integrality(x, self.name(x))})" for x, g in self.guards.items())
        return " ".join([*(declared(x, name) for x, name in self.parameters.items()), *guards])


@dataclass(frozen=True)
class Step:
    """One inference as a lemma: whatever the parameters, the premises give the conclusion."""

    schema: Schema
    statement: str  # "premise -> ... -> conclusion", as the schema prints them
    tactic: str | None  # one tactic that proves it, or None if there is none to try
    library: str = "Basics"  # the files of model/ that the tactic needs, between spaces
    premises: Sequence[Theorem] = ()  # those that the statement has, in its order
