"""Formulas as text that the parser reads back, or as LaTeX. Nothing is simplified."""

import re
from fractions import Fraction
from functools import cache

from sympy.printing.latex import greek_letters_set

from theory.check.translation import Problem, formula
from theory.core.terms import ONE, REAL, Term, literal, make, number, variable
from theory.tactics.search.building import replace
from theory.tactics.syntax import open_named

_RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(5)
_SIGNS = {
    "eq": ("=", "="),
    "lt": ("<", "<"),
    "le": ("<=", r"\le"),
    "ne": ("!=", r"\ne"),
    "and": ("and", r"\wedge"),
    "or": ("or", r"\vee"),
    "implies": ("implies", r"\Rightarrow"),
}
_DERIVED = ["tan", "cot", "sinh", "cosh", "tanh", "coth", "acos", "asinh", "acosh", "atanh", "sign"]
_LATEX_NAMES = {"atan": r"\arctan", "asin": r"\arcsin", "acos": r"\arccos"}
_HOLE = variable("x", REAL)


def text(term: Term) -> str:
    return _Printer(False).write(term)


def latex(term: Term) -> str:
    return _Printer(True).write(term)


def statement_latex(problem: Problem) -> str:
    """With the sides in the order in which they were typed."""
    if not problem.flipped:
        return latex(problem.claim)
    return (" > " if problem.claim.op == "lt" else r" \ge ").join(
        map(latex, problem.claim.args[::-1])
    )


@cache
def _template(name: str) -> Term:
    return formula(f"{name}(x) = 0").args[0]


def _argument(template: Term, term: Term) -> Term | None:
    """What stands in the term where the hole first stands in the template."""
    if template == _HOLE:
        return term
    if (template.op, len(template.args)) == (term.op, len(term.args)):
        for inner, arg in zip(template.args, term.args, strict=True):
            if inner.free:
                return _argument(inner, arg)
    return None


def _negated(term: Term) -> Term | None:
    """What follows the minus sign, if the term is written with one."""
    if term.op == "number":
        return number(-term.data) if term.data < 0 else None
    if term.op == "mul" and term.args[1:] and (first := _negated(term.args[0])):
        rest = term.args[1:] if first == ONE else (first, *term.args[1:])
        return make("mul", *rest) if rest[1:] else rest[0]
    return None


class _Printer:
    def __init__(self, tex: bool) -> None:
        self.tex = tex

    def write(self, term: Term, context: int = _RELATION) -> str:
        written, strength = self.form(term)
        if strength >= context:
            return written
        return rf"\left({written}\right)" if self.tex else f"({written})"

    def form(self, term: Term) -> tuple[str, int]:
        op, args = term.op, term.args
        for name in _DERIVED:
            u = _argument(_template(name), term)
            if u and replace(_template(name), _HOLE, u) == term:
                return self.applied(name, u), _ATOM
        if positive := _negated(term):
            return "-" + self.write(positive, _PRODUCT), _SUM
        if op == "number":
            top, bottom = term.data.as_integer_ratio()
            fraction = rf"\frac{{{top}}}{{{bottom}}}" if self.tex else f"{top}/{bottom}"
            return (str(top), _ATOM) if bottom == 1 else (fraction, _PRODUCT)
        if op == "exp" and args[0] == ONE:
            return "e" if self.tex else "E", _ATOM
        if op in ("pi", "variable"):
            return self.name(term.hint or op), _ATOM
        if op in ("add", "mul") and len(args) == 1:
            return self.form(args[0])
        if op == "add":
            rest = (
                f" - {self.write(positive, _PRODUCT)}"
                if (positive := _negated(arg))
                else f" + {self.write(arg, _SUM)}"
                for arg in args[1:]
            )
            return self.write(args[0], _SUM) + "".join(rest), _SUM
        if op == "mul" or (op == "pow" and literal(args[1]) == -1):
            return self.quotient(args if op == "mul" else (term,)), _PRODUCT
        if op == "pow" and args[1] == number(Fraction(1, 2)):
            return self.applied("sqrt", args[0]), _ATOM
        if op == "pow":
            exponent = f"{{{self.write(args[1])}}}" if self.tex else self.write(args[1], _ATOM)
            return f"{self.write(args[0], _ATOM)}^{exponent}", _POWER
        if op == "not" and args[0].op == "eq":
            op, args = "ne", args[0].args
        if op in _SIGNS:
            parts = [self.write(a, _SUM if a.op in ("or", "implies") else _RELATION) for a in args]
            empty = self.words("true" if op == "and" else "false")
            return f" {_SIGNS[op][self.tex]} ".join(parts) or empty, _RELATION
        if op == "not":
            return self.words("not ") + self.write(args[0], _ATOM), _RELATION
        if op == "if":
            test, yes, no = map(self.write, args)
            return yes + self.words(" if ") + test + self.words(", else ") + no, _RELATION
        if args[0].op == "lambda":
            return self.binder(term)
        return self.applied(op, args[0]), _POWER if self.tex and op == "exp" else _ATOM

    def words(self, words: str) -> str:
        return rf"\text{{{words}}}" if self.tex else words

    def name(self, name: str) -> str:
        if not self.tex:
            return name
        stem = name.rstrip("'")
        head, _, index = re.sub(r"^([^\W\d_]+)(\d+)$", r"\1_\2", stem).partition("_")
        if head in greek_letters_set - {"omicron"}:
            head = "\\" + head
        elif len(head) > 1:
            head = rf"\mathit{{{head}}}"
        index = index.replace("_", r"\_")
        return (f"{{{head}_{{{index}}}}}" if index else head) + name[len(stem) :]

    def applied(self, name: str, argument: Term) -> str:
        inside = self.write(argument)
        if not self.tex:
            return f"{name}({inside})"
        special = {
            "sqrt": rf"\sqrt{{{inside}}}",
            "exp": f"e^{{{inside}}}",
            "abs": rf"\left|{inside}\right|",
            "floor": rf"\left\lfloor {inside}\right\rfloor",
        }
        head = _LATEX_NAMES.get(
            name, rf"\operatorname{{{name}}}" if name in _DERIVED else "\\" + name
        )
        return special.get(name, rf"{head}\left({inside}\right)")

    def quotient(self, factors: tuple[Term, ...]) -> str:
        above, below = [], []
        for f in factors:
            if f.op == "number" and f.data.denominator > 1:
                above += [number(f.data.numerator)] if f.data.numerator != 1 else []
                below.append(number(f.data.denominator))
            elif f.op == "pow" and (n := literal(f.args[1]) or 0) < 0:
                below.append(f.args[0] if n == -1 else make("pow", f.args[0], number(-n)))
            else:
                above.append(f)
        above = above or [ONE]
        if not self.tex:
            top = "*".join(self.write(f, _PRODUCT) for f in above)
            return "/".join([top, *(self.write(f, _POWER) for f in below)])

        def row(parts: list[Term]) -> str:
            written = [self.write(f, _PRODUCT if parts[1:] or not below else _SUM) for f in parts]
            joints = (r" \cdot " if re.match(r"\d|\\frac", w) else r" \, " for w in written[1:])
            return written[0] + "".join(j + w for j, w in zip(joints, written[1:], strict=True))

        return rf"\frac{{{row(above)}}}{{{row(below)}}}" if below else row(above)

    def binder(self, term: Term) -> tuple[str, int]:
        function, *rest = term.args
        if term.op.startswith("has_"):
            return self.write(make(term.op[4:], *term.args)) + self.words(" exists"), _RELATION
        bound, body = open_named(function, () if term.op == "derivative" else term.free)
        x, ends = self.write(bound), [self.write(end) for end in rest]
        if term.op == "all":
            return self.words("for all ") + x + self.words(": ") + self.write(body), _RELATION
        op, infinity = term.op, r"\infty" if self.tex else "oo"
        if op == "tail_limit":
            op, ends = "limit", [infinity]
            if body.op in ("sum", "integral") and bound not in body.args[0].free:
                names = {bound: infinity, make("mul", number(-1), bound): "-" + infinity}
                if [end in names for end in body.args[1:] if bound in end.free] == [True]:
                    op, ends = body.op, [names.get(end) or self.write(end) for end in body.args[1:]]
                    bound, body = open_named(body.args[0], term.free)
                    x = self.write(bound)
        inside = self.write(body, _PRODUCT if self.tex else _RELATION)
        if op == "derivative":
            slope = rf"\frac{{d}}{{d{x}}} {inside}" if self.tex else f"Derivative({inside}, {x})"
            at = (
                rf"\left. {slope} \right|_{{{x} = {ends[0]}}}"
                if self.tex
                else f"{slope} at {x} = {ends[0]}"
            )
            return (slope, _SUM if self.tex else _ATOM) if rest[0] == bound else (at, _SUM)
        if not self.tex:
            where = f"{x}, {ends[0]}" if op == "limit" else f"({x}, {', '.join(ends)})"
            return f"{op.title()}({inside}, {where})", _ATOM
        if op == "limit":
            return rf"\lim_{{{x} \to {ends[0]}}} {inside}", _SUM
        if op == "sum":
            return rf"\sum_{{{x} = {ends[0]}}}^{{{ends[1]}}} {inside}", _SUM
        return rf"\int_{{{ends[0]}}}^{{{ends[1]}}} {inside} \, d{x}", _SUM
