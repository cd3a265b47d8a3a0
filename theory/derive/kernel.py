"""Reading a kernel: a formula in the separation x ≥ 0, whose other letters are parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sympy as sp

from theory.check.parser import Node, parse_formula
from theory.check.translation import translate_formula
from theory.core.language import quote
from theory.core.terms import Refused, substitute
from theory.errors import InputError
from theory.notation import Claim, Expr, Gt
from theory.tactics.conventions import require_one_meaning
from theory.tactics.syntax import unquote

MAX_PARAMETERS, MAX_EXPONENT = 8, 1000
x = sp.Symbol("x")
_SIGNS = ("real", "negative", "nonnegative", "nonpositive", "nonzero")


@dataclass(frozen=True)
class Kernel:
    formula: Expr  # in x, as SymPy tidies it
    parameters: tuple[sp.Symbol, ...]  # in alphabetical order
    assumptions: tuple[Claim, ...]  # all of them, the default a > 0 included
    written: Expr  # untidied, so that x/x is still undefined at 0

    def substituted(self, swap: Mapping[sp.Symbol, Expr]) -> "Kernel":
        """With other letters, or with numbers, for some of the parameters."""
        letters = (swap.get(a, a) for a in self.parameters)
        claims = (_relation(claim, swap) for claim in self.assumptions)
        written = substitute(quote(self.written), {quote(a): quote(b) for a, b in swap.items()})
        return Kernel(
            _real(_tidied(self.formula, swap)),
            tuple(a for a in letters if a.is_Symbol),
            tuple(claim for claim in claims if claim.free_symbols),
            unquote(written),
        )


def read_kernel(text: str, assume: str | Sequence[str] = ()) -> Kernel:
    """A parameter is positive unless an assumption speaks of its sign. Raises InputError."""
    question = parse_formula("the kernel", text, [assume] if isinstance(assume, str) else assume)
    written, conditions = translate_formula(question)
    if any(
        part.has(sp.Sum, sp.Product, sp.Integral, sp.Limit, sp.Derivative)
        for part in [written, *conditions]
    ):
        raise InputError("a kernel is a closed formula, with no sum, integral, limit or derivative")
    letters = {letter.name: letter for letter in written.atoms(sp.Symbol)}
    if "x" not in letters:
        raise InputError("the kernel must depend on the separation, which is written x")
    if len(letters) > MAX_PARAMETERS + 1:
        raise InputError(f"the kernel has more than {MAX_PARAMETERS} parameters")
    for name in sorted({name for node in question.conditions for name in node.names}):
        if name == "x":
            raise InputError("assumptions are about the parameters: x is any separation from 0 up")
        if name not in letters and any(c.has(sp.Symbol(name)) for c in conditions):
            raise InputError(f"an assumption mentions {name}, which is not in the kernel")
    distance = sp.Dummy(nonnegative=True)  # so that |x| is x
    formula = _real(_tidied(_tidied(written, {x: distance}), {distance: x}))
    parameters = tuple(letters[name] for name in sorted(letters) if name != "x")
    signed = {name for node in question.conditions for name in _signed(node)}
    stated = [_relation(condition, {}) for condition in conditions]
    positive = [Gt(a, 0) for a in parameters if a.name not in signed]
    try:
        require_one_meaning([*map(quote, positive + conditions)], strict=True)
    except Refused as error:
        raise InputError(str(error)) from None
    return Kernel(formula, parameters, tuple(dict.fromkeys(positive + stated)), written)


def _real(formula: Expr) -> Expr:
    if formula.has(sp.zoo, sp.nan, sp.oo, -sp.oo, sp.I):
        raise InputError("the kernel is undefined: it has no real value")
    return formula


def _tidied(expr: Expr, swap: Mapping[Expr, Expr]) -> Expr:
    if not expr.args:
        return swap.get(expr, expr)
    parts = [_tidied(part, swap) for part in expr.args]
    if expr.is_Pow and parts[1].is_Rational and abs(parts[1]) > MAX_EXPONENT:
        raise InputError(f"the kernel has a power above {MAX_EXPONENT}")
    rounds = isinstance(expr, sp.floor | sp.ceiling | sp.Mod)  # SymPy does so in floating point
    terms = (term for part in parts for term in sp.Add.make_args(part))
    if rounds and any(term.is_number and not term.is_Rational for term in terms):
        raise InputError("in a floor, ceiling or remainder, write each constant term as a number")
    try:
        return expr.func(*parts)
    except (ValueError, ZeroDivisionError):
        raise InputError("the kernel is undefined: it has no real value") from None


def _relation(claim: Claim, swap: Mapping[Expr, Expr]) -> Claim:
    return type(claim)(*(_tidied(side, swap) for side in claim.args), evaluate=False)


def _signed(node: Node) -> set[str]:
    """The parameters that `a real`, `a >= 0`, `a > -1` or `|a| < 1` frees from being positive."""
    if node.kind == "declaration":
        return node.names if node.value in _SIGNS else set()
    for side, other in (node.args, node.args[::-1]):
        if side.kind == "call" and side.value.lower() == "abs" and side.args[0].kind == "name":
            return side.names
        first = other.args[0] if other.kind == "product" else other
        at_most_zero = first.kind == "negation" or (first.kind == "number" and first.value == 0)
        if side.kind == "name" and at_most_zero:
            return side.names
    return set()
