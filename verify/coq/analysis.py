"""The methods for the rules `derivative`, `limit` and `compute`."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from theory.core import rules
from theory.core.balls import Undecided
from theory.core.rules import Theorem
from theory.core.terms import BOOL, INT, Refused, Term, literal
from verify.coq.syntax import Schema, Step, applied

Box = dict[Term, tuple[Fraction, Fraction]]

PRECISIONS = [32 << doublings for doublings in range(11)]
SPARE_BITS = 32  # Arb and Interval round differently
MAX_EXACT_EXPONENT = 64
_CONSTRUCTORS = {
    **{op: f"Unary {op.title()}" for op in ("exp", "log", "sin", "cos", "atan", "asin", "abs")},
    **{op: f"Binary {op.title()}" for op in ("add", "mul", "pow")},
    "eq": "Compare Equal",
    "lt": "Compare Less",
    "le": "Compare AtMost",
    **{op: op.title() for op in ("pi", "floor", "if", "sum", "product")},
    **{op: op.title() for op in ("not", "and", "or", "implies")},
}
_INEXACT = ("pi", "exp", "log", "sin", "cos", "atan", "asin", "variable")


def derivative(theorem: Theorem) -> Step:
    schema = Schema()
    return Step(schema, schema.show(theorem.conclusion), "chain_rule", "Calculus")


def limit(theorem: Theorem) -> Step:
    schema = Schema()
    return Step(schema, schema.show(theorem.conclusion), "pass_to_limit", "Calculus")


def compute(theorem: Theorem) -> Step:
    """Hand the formula, as data, to the evaluator of model/Numbers.v."""
    inside, formula = theorem.conclusion.args
    ends = zip(inside.args[::2], inside.args[1::2], strict=True)
    box = {low.args[1]: (low.args[0].data, high.args[1].data) for low, high in ends}
    schema = Schema()
    statement = schema.show(theorem.conclusion)
    spans = [f"({_fraction(low)}, {_fraction(high)})" for low, high in box.values()]
    names = [schema.name(x) for x in box]
    problem = f"{_list(spans)} {_list(names)} {_as_data(formula, schema, list(box))}"
    if _is_exact(formula):
        return Step(schema, statement, f"evaluate (evaluation exactly {problem})", "Numbers")
    balls = f"(intervals {_bits_needed(formula, box) + SPARE_BITS}%positive)"
    return Step(schema, statement, f"evaluate (evaluation {balls} {problem})", "Intervals")


def _is_exact(term: Term) -> bool:
    if term.op == "pow" and ((n := literal(term.args[1])) is None or abs(n) > MAX_EXACT_EXPONENT):
        return False
    return term.op not in _INEXACT and all(map(_is_exact, term.args))


def _bits_needed(formula: Term, box: Box) -> int:
    """The theorem does not record its precision, so the core is asked again."""
    for bits in PRECISIONS:
        try:
            rules.compute(formula, box, bits)
        except Undecided:
            continue
        except Refused:
            break
        return bits
    return PRECISIONS[0]


def _as_data(term: Term, schema: Schema, variables: Sequence[Term], depth: int = 0) -> str:
    """The term in the syntax of Numbers.v, under `depth` binders."""
    op = term.op
    if op == "number":
        top, bottom = term.data.as_integer_ratio()
        return f"(Whole ({top}))" if bottom == 1 else f"(Ratio ({top}) {bottom})"
    if op == "bound" or term in variables:
        return f"(Var {term.data[0] if op == 'bound' else depth + variables.index(term)})"
    if op == "lambda":
        return _as_data(term.args[0], schema, variables, depth + 1)
    if op != "all" and op not in _CONSTRUCTORS:  # the core did not look at it either
        text = schema.show(term, tuple(f"(variable xs {i})" for i in range(depth)))
        return f"(Other{'Formula' if term.sort == BOOL else 'Term'} (fun xs => {text}))"
    parts = [_as_data(a, schema, variables, depth) for a in term.args]
    if op == "all":
        return applied("AllIntegers" if term.args[0].data == INT else "AllReals", parts)
    head = _CONSTRUCTORS[op]
    if op in ("add", "mul"):
        return reduce(lambda left, right: applied(head, [left, right]), parts)
    if op in ("and", "or"):
        parts = parts or ["Yes" if op == "and" else "No"]
        return reduce(lambda right, left: applied(head, [left, right]), reversed(parts))
    return applied(head, parts)


def _fraction(value: Fraction) -> str:
    return f"QArith_base.Qmake ({value.numerator}) {value.denominator}"


def _list(items: Sequence[str]) -> str:
    return "(" + " :: ".join([*items, "nil"]) + ")%list"
