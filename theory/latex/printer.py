"""LaTeX for the very objects that the core checked. Terms are reordered, never evaluated."""

import re
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from theory.core.language import All, Converges, Exists, ForAll, quote
from theory.core.terms import INT, Refused
from theory.latex import templates
from theory.latex.boxes import (
    WIDE,
    Binding,
    Box,
    affix,
    fence,
    fraction,
    infix,
    listed,
    row,
    text,
    tight,
)
from theory.latex.lettering import BINDERS, Lettering, bound_by, identity, nodes
from theory.latex.regrouping import factors, flattened
from theory.latex.spelling import FUNCTIONS, LIKE_OPERATORS, OF_AN_ANGLE, is_one_name
from theory.latex.text import plain
from theory.notation import Continuous, Ge, Lt

SIGNS = {"==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_RANGED = (sp.Sum, sp.Product, sp.Integral)
_OPERATORS = (*_RANGED, sp.Limit, sp.Derivative)
_TRIGONOMETRIC = (sp.sin, sp.cos, sp.tan, sp.cot, sp.sec, sp.csc, sp.sinh, sp.cosh, sp.tanh)
# What follows sin(n + 1) or a bar could be read as standing inside it, and Δx as one thing.
_OPEN_ENDED = re.compile(
    rf"^\\({'|'.join(OF_AN_ANGLE)})\b.*[-+]|\|$|^\\({'|'.join(LIKE_OPERATORS)})(\^|$)"
)
_OF_A_SUM = re.compile(r"\\(ln|log)\b.*[-+]")  # ln(x + 1)(x + 2) could be that of a product
_OPERATOR_FIRST = re.compile(r"\\(sum|prod|int|lim|frac\{\\mathrm\{d\})")
_ORDERS = (sp.Lt, sp.Le, sp.Gt, sp.Ge)
_FENCES = {
    sp.Abs: ("|", "|"),
    sp.floor: (r"\lfloor ", r"\rfloor "),
    sp.ceiling: (r"\lceil ", r"\rceil "),
}
_NAMES = {
    **{name: name for name in ("sin", "cos", "tan", "cot", "sec", "csc", "log", "exp")},
    **{name: name for name in ("sinh", "cosh", "tanh", "coth")},
    **{f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan")},
    **{name: name.lower() for name in ("Max", "Min")},
}


def latex(expr: sp.Basic) -> str:
    return layout(expr).tex


def layout(expr: sp.Basic) -> Box:
    """The same LaTeX, with the places where a line may end."""
    expr = sp.sympify(expr, strict=True)
    return Printer(Lettering([expr])).box(expr)


def readable(expr: sp.Basic) -> str:
    """The formula as Unicode text, for a terminal or an error message."""
    return plain(latex(expr))


def _holds_another(operator: sp.Basic) -> bool:
    """Then the two would seem to be multiplied or divided, without brackets."""
    body = operator.args[0]
    rivals = _RANGED if isinstance(operator, sp.Product) else (type(operator),)
    return body.is_Mul and body.has(*rivals)


def _binds_a_letter_of(term: sp.Basic, later: Sequence[sp.Basic]) -> bool:
    """Then its sum or limit would seem to reach over the later terms."""
    operators = (n for n in nodes([term]) if isinstance(n, sp.Sum | sp.Product | sp.Limit))
    bound = {quote(x) for operator in operators for x in bound_by(operator)}
    try:
        return any(bound & quote(other).free for other in later)
    except Refused:
        return True


def _negative(term: sp.Basic) -> bool:
    return sum(bool(f.is_Rational and f.p < 0) for f in flattened(term)) % 2 == 1


@dataclass(frozen=True)
class Printer:
    lettering: Lettering
    positive: Set[Hashable] = frozenset()  # variables that the hypotheses make positive
    values: Mapping[Hashable, tuple[Box, Box]] = field(default_factory=dict)  # in both sizes
    small: bool = False  # in a subscript or an exponent
    verbatim: bool = False  # terms and factors stay as they were written
    # A part may be tried in both sizes, at every level, so each is printed only once.
    printed: dict[tuple[int, bool, bool], tuple[sp.Basic, Box]] = field(default_factory=dict)

    @property
    def script(self) -> "Printer":
        return replace(self, small=True)

    def _template(self, named: sp.Basic) -> str:
        lettering = self.lettering if identity(named) in self.lettering.uses else Lettering([named])
        return lettering.templates.get(identity(named), "")

    def _with(self, variables: Sequence[sp.Basic], values: Sequence[sp.Basic]) -> "Printer":
        """A printer that writes these values in place of these variables."""
        sizes = replace(self, small=False), self.script
        boxes = {
            identity(x): (sizes[0].box(value), sizes[1].box(value))
            for x, value in zip(variables, values, strict=True)
        }
        return replace(self, values={**self.values, **boxes}, printed={})

    def _hides(self, expr: sp.Basic, variable: sp.Basic) -> bool:
        """Whether a named formula in it depends on the variable in a way that is not printed."""
        for call in expr.atoms(AppliedUndef):
            if definition := getattr(call, "definition", None):
                template, parameters = self._template(call), enumerate(definition.parameters, 1)
                shown = [quote(x) for k, x in parameters if f"#{k}" in template or not template]
                if quote(variable) in quote(definition.body).free.difference(shown):
                    return True
                if not template and self._hides(definition.body, variable):
                    return True
        return False

    def _rank(self, factor: sp.Basic) -> int:
        """Where a factor stands in a product: 2 π σ k (1 + q) f(x) cos(x) Σ."""
        base = factor.base if factor.is_Pow else factor
        if base.is_Rational:
            return 0 if base is factor else 1
        if base is sp.pi:
            return 2
        if base.is_Symbol:
            return 3 if self._template(base).startswith("\\") else 4
        if isinstance(base, AppliedUndef):
            return 5 if re.match(r"\\(lambda|mu)|[^(]*$", self._template(base)) else 7
        return 9 if isinstance(factor, _OPERATORS) else 6 if base.is_Add or factor.is_Pow else 8

    def box(self, expr: sp.Basic) -> Box:
        expr = sp.sympify(expr, strict=True)
        if (key := (id(expr), self.small, self.verbatim)) not in self.printed:
            self.printed[key] = expr, self._dispatched(expr)
        return self.printed[key][1]

    def _dispatched(self, expr: sp.Basic) -> Box:
        if isinstance(expr, AppliedUndef):  # its class has the user's name, which may be "exp"
            return self._AppliedUndef(expr)
        for kind in type(expr).__mro__:
            if method := getattr(self, f"_{kind.__name__}", None):
                return method(expr)
        return text(sp.latex(expr), Binding.SUM if expr.args or expr == -sp.oo else Binding.ATOM)

    def _Symbol(self, expr: sp.Basic) -> Box:
        if identity(expr) in self.values:
            return self.values[identity(expr)][self.small]
        return templates.fill(self._template(expr), (), ())

    def _Exp1(self, expr: sp.Basic) -> Box:
        return text("e") if self.lettering.euler else text(r"\exp(1)", Binding.POWER)

    def _Rational(self, expr: sp.Basic) -> Box:
        return text(str(expr)) if expr.is_Integer and expr.p >= 0 else self._Mul(expr)

    def _Add(self, expr: sp.Basic) -> Box:
        counting = all(x.is_integer for x in expr.atoms(sp.Symbol)) and not expr.atoms(sp.Function)
        phases = not any(term.is_Rational for term in expr.args)

        def place(pair: tuple[Any, Box]) -> tuple[Any, ...]:
            term, box = pair
            late = counting or _negative(term)  # n + 1 and x - 1, but 1 + x
            stage = (3 if late else 0) if term.is_Rational else 2 if term.has(*_OPERATORS) else 1
            stage += phases and term.is_Symbol and box.tex.startswith("\\")  # as in kx + α
            letters = re.sub(r"^[\d ]+|\\frac|\\left|[{}]", "", box.tex)
            return _negative(term), stage, letters, box.tex

        parts: list[Box] = []
        terms = [(term, self._unsigned(term)) for term in expr.args]
        terms = terms if self.verbatim else sorted(terms, key=place)
        for k, (term, box) in enumerate(terms, 1):
            later = [other for other, _ in terms[k:]]
            if box.binding == Binding.OPERATOR and later and _binds_a_letter_of(term, later):
                box = fence(box)
            sign = ("- " if _negative(term) else "+ ") if parts else "-" * _negative(term)
            parts.append(affix(sign, tight(box, Binding.QUOTIENT)))
        return row(parts, Binding.SUM)

    def _Mul(self, expr: sp.Basic) -> Box:
        box = self._unsigned(expr)
        return affix("-", tight(box, Binding.QUOTIENT), "", Binding.SUM) if _negative(expr) else box

    def _unsigned(self, expr: sp.Basic) -> Box:
        above, below, operators = (list[tuple[int, Box]]() for _ in range(3))
        for factor in flattened(expr) if self.verbatim else factors(expr, self.positive):
            if factor.is_Rational:
                above += [(0, text(str(abs(factor.p))))] * (abs(factor.p) != 1)
                below += [(0, text(str(factor.q)))] * (factor.q != 1)
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
                below.append((self._rank(factor), self._power(factor.base, -factor.exp)))
            else:
                side = operators if isinstance(factor, _OPERATORS) else above
                side.append((self._rank(factor), self.box(factor)))
        if not below:
            return self._multiplied(above + operators)
        top, bottom = self._multiplied(above), self._multiplied(below)
        if top.width > WIDE >= bottom.width and not self.small:  # too long to stand over a bar
            return self._multiplied([(-1, fraction(text("1"), bottom)), *above, *operators])
        return self._multiplied([(0, fraction(top, bottom, slash=self.small)), *operators])

    def _multiplied(self, factors: list[tuple[int, Box]]) -> Box:
        """Only the last factor may be an operator without brackets, as it reaches rightwards."""
        if not self.verbatim:
            factors = sorted(factors, key=lambda pair: (pair[0], pair[1].tex))
        boxes = [box for _, box in factors]
        if len(boxes) < 2:
            return boxes[0] if boxes else text("1")
        parts = [tight(box, Binding.PRODUCT) for box in boxes[:-1]]
        parts.append(tight(boxes[-1], Binding.OPERATOR))
        binding = min(Binding.PRODUCT, parts[-1].binding)
        spelt = "".join(part.tex if len(part.tex) == 1 else " " for part in parts)  # as l·n·x does
        for k in range(1, len(parts)):
            before, tex = parts[k - 1].tex, parts[k].tex
            if (
                self.lettering.dotted
                and not before.isdigit()
                or tex[0].isdigit()
                or (self.verbatim and _OPEN_ENDED.search(before))
                or (_OF_A_SUM.match(before) and re.match(r"(\\left)?\(", tex))
                or (len(before) == len(tex) == 1 and any(name in spelt for name in FUNCTIONS))
                or (before[-1].isdigit() and re.match(r"\\frac\{\d", tex))
            ):
                parts[k] = affix(r"\cdot ", parts[k])
            elif re.match(r"(\\left)?[(\[]", tex) and not re.search(r"(\)|^\d+)$", before):
                apart = r"\cdot " if self.lettering.takes_arguments(before) else r"\,"
                parts[k] = affix(apart, parts[k])  # so that it is not read as an argument
        return row(parts, binding)

    def _Pow(self, expr: sp.Basic) -> Box:
        if expr.exp.is_Rational and expr.exp.p < 0:
            return self._unsigned(expr)
        return self._power(*expr.args)

    def _power(self, base: sp.Basic, exponent: sp.Basic) -> Box:
        box, raised = self.box(base), f"^{{{self.script.box(exponent).tex}}}"
        if exponent == 1:
            return box
        if exponent == sp.S.Half and box.width <= WIDE:
            return Box(rf"\sqrt{{{box.tex}}}", box.width + 2, Binding.POWER, box.height)
        if exponent.is_Integer and isinstance(base, _TRIGONOMETRIC):
            return replace(self._Function(base, raised), binding=Binding.POWER)
        if re.fullmatch(r"\\mathit\{[^\[]+\}", box.tex):  # the square of ab is not a times b²
            box = fence(box)
        return affix("", tight(box, Binding.ATOM), raised, Binding.POWER)

    def _exp(self, expr: sp.Basic) -> Box:
        exponent = self.script.box(expr.args[0])
        if exponent.width > 20 or exponent.height or not self.lettering.euler:
            return self._Function(expr)
        return text(f"e^{{{exponent.tex}}}", Binding.POWER)

    def _Function(self, expr: sp.Basic, raised: str = "") -> Box:
        inside, name = listed([self.box(arg) for arg in expr.args]), type(expr).__name__
        if isinstance(expr, sp.Abs) and "|" in inside.tex:  # only their size pairs up the bars
            return fence(replace(inside, height=max(inside.height, 1)), "|", "|")
        if type(expr) in _FENCES:
            return fence(inside, *_FENCES[type(expr)])
        head = f"\\{_NAMES[name]}" if name in _NAMES else rf"\operatorname{{{name}}}"
        return affix(head + raised, fence(inside), "", Binding.POWER)

    _MinMaxBase = _Function

    def _AppliedUndef(self, expr: sp.Basic, template: str = "") -> Box:
        template = template or self._template(expr)
        if not template and hasattr(expr, "definition"):
            definition = expr.definition
            same = expr.args == definition.parameters
            inner = self if same else self._with(definition.parameters, expr.args)
            return inner.box(definition.body)
        args, scripts = ([p.box(arg) for arg in expr.args] for p in (self, self.script))
        return templates.fill(template, args, scripts)

    def _KroneckerDelta(self, expr: sp.Basic) -> Box:
        return text(rf"\delta_{{{','.join(self.script.box(arg).tex for arg in expr.args)}}}")

    def _Mod(self, expr: sp.Basic) -> Box:
        sides = [tight(self.box(arg), Binding.POWER) for arg in expr.args]
        return infix(r"\bmod", sides, Binding.MODULO)

    def _Piecewise(self, expr: sp.Basic) -> Box:
        cases = [(self.box(value), None if c is sp.true else self.box(c)) for value, c in expr.args]
        if [case.expr for case in expr.args] == [1, 0] and cases[0][1] and not cases[1][1]:
            return affix(r"\mathbf{1}", fence(cases[0][1], "[", "]"), "", Binding.POWER)
        width = max(v.width for v, _ in cases) + max(c.width + 5 if c else 10 for _, c in cases)
        if width > WIDE or self.small:
            parts = [
                row([v, affix(r"\text{ if }", c)], Binding.RELATION) if c else v for v, c in cases
            ]
            return fence(listed(parts, r"\text{, else }"))
        rows = r" \\ ".join(
            rf"{v.tex} & \text{{if }} {c.tex}" if c else rf"{v.tex} & \text{{otherwise}}"
            for v, c in cases
        )
        return Box(rf"\begin{{cases}} {rows} \end{{cases}}", width, Binding.MODULO, 3)

    def _operator(self, head: str, width: float, body: Box, tail: str = "") -> Box:
        body = tight(body, Binding.OPERATOR)
        box = affix(f"{head} ", body, tail, Binding.OPERATOR)
        return replace(box, width=body.width + width, height=3)

    def _Product(self, expr: sp.Basic) -> Box:
        return self._Sum(expr, r"\prod")

    def _Sum(self, expr: sp.Basic, sign: str = r"\sum") -> Box:
        box = self.box(expr.function)
        if isinstance(expr, sp.Product) and _holds_another(expr):
            box = fence(box)
        for limits in expr.limits:
            x, low, high = map(self.script.box, limits)
            head = rf"{sign}_{{{x.tex}={low.tex}}}^{{{high.tex}}}"
            box = self._operator(head, max(4, low.width + 2, high.width * 0.7), box)
        return box

    def _Integral(self, expr: sp.Basic) -> Box:
        box = self.box(expr.function)
        for limits in expr.limits:
            x, *ends = map(self.script.box, limits)
            head = r"\int" + "".join(f"{s}{{{e.tex}}}" for s, e in zip("_^", ends, strict=False))
            width = 6 + max((end.width for end in ends), default=0)
            box = self._operator(head, width, box, rf"\,\mathrm{{d}}{x.tex}")
        return box

    def _Limit(self, expr: sp.Basic) -> Box:
        body, x, point, side = expr.args
        goal = self.script.box(point)
        if str(side) != "+-" and point not in (sp.oo, -sp.oo):
            goal = affix("", tight(goal, Binding.ATOM), f"^{{{side}}}")
        whole = r"\mathbb{Z} \ni " if x.is_integer else ""
        head = rf"\lim_{{{whole}{self.box(x).tex} \to {goal.tex}}}"
        return self._operator(head, 4 + goal.width + 2 * bool(whole), self.box(body))

    def _Derivative(self, expr: sp.Basic) -> Box:
        if template := self._primed(expr):
            return self._AppliedUndef(expr.expr, template)
        box = self.box(expr.expr)
        reaches = box.binding == Binding.OPERATOR and not _OPERATOR_FIRST.match(box.tex)
        several = reaches or (box.binding == Binding.PRODUCT and box.parts)
        if several or _holds_another(expr):  # or only its first factor seems meant
            box = fence(box)
        for x, count in expr.variable_count:
            order = "" if count == 1 else f"^{{{count}}}"
            head = rf"\frac{{\mathrm{{d}}{order}}}{{\mathrm{{d}}{self.box(x).tex}{order}}}"
            box = self._operator(head, 4, box)
        return box

    def _primed(self, derivative: sp.Basic) -> str:
        """The template of f'(x), if x is f's last argument and f depends on it in no other way."""
        call, (x, *others) = derivative.expr, derivative.variables
        if not (self.lettering.primes and isinstance(call, AppliedUndef) and set(others) <= {x}):
            return ""
        shape = re.fullmatch(r"([^()^|]+)\(#(\d)\)", self._template(call))
        if not shape or not is_one_name(shape[1]):
            return ""
        if self._hides(call, x) or f"#{shape[2]}" in shape[1]:
            return ""
        rest = list(call.args)
        if rest.pop(int(shape[2]) - 1) != x or any(quote(x) in quote(arg).free for arg in rest):
            return ""
        return shape[1] + "'" * (1 + len(others)) + f"(#{shape[2]})"

    def _Subs(self, expr: sp.Basic) -> Box:
        body, pairs = expr.expr, list(zip(expr.variables, expr.point, strict=True))
        if isinstance(body, sp.Derivative):
            direct = self._primed(body) and set(expr.variables) == set(body.variables)
        else:
            direct = not any(isinstance(node, BINDERS) for node in self._shown(body))
        if direct and not any(self._hides(body, x) for x in expr.variables):
            return self._with(expr.variables, expr.point).box(body)
        place = ", ".join(f"{self.box(x).tex}={self.script.box(value).tex}" for x, value in pairs)
        return affix("", fence(self.box(body), "[", "]"), f"_{{{place}}}", Binding.POWER)

    def _shown(self, expr: sp.Basic) -> list[sp.Basic]:
        """Its subexpressions, with those of the definitions that are written out in place."""
        parts = list(sp.preorder_traversal(expr))
        written = (p for p in parts if hasattr(p, "definition") and not self._template(p))
        return [*parts, *nodes(written)]

    def _Relational(self, expr: sp.Basic) -> Box:
        sides = [tight(self.box(side), Binding.MODULO) for side in expr.args]
        remainder = sides[1].binding == Binding.MODULO and not sides[1].tex.startswith(r"\begin")
        if remainder and expr.rel_op in ("==", "!="):  # not a congruence
            sides[1] = fence(sides[1])
        if sides[0].tex == sides[1].tex and not self.verbatim:  # it may be about the regrouping
            return replace(self, verbatim=True).box(expr)
        return infix(SIGNS[expr.rel_op], sides, Binding.RELATION)

    def conjuncts(self, formulas: Sequence[sp.Basic]) -> list[Box]:
        """That a limit exists goes without saying beside an equation for it."""
        valued = [formula.lhs for formula in formulas if isinstance(formula, sp.Eq)]
        groups = [[f] for f in formulas if not (isinstance(f, Converges) and f.args[0] in valued)]
        for group in groups:
            while group and (later := next((g for g in groups if _continues(group, g)), None)):
                group += later
                later.clear()
        return [self._chain(group) for group in groups if group]

    def _chain(self, group: list[sp.Basic]) -> Box:
        if len(group) == 1:
            return self.box(group[0])
        parts = [self.box(group[0].lts)]
        for link in group:
            sign = r"\le " if "=" in link.rel_op else "< "
            parts.append(affix(sign, self.box(link.gts)))
        return row(parts, Binding.RELATION)

    def _And(self, expr: sp.Basic) -> Box:
        return _connected(r"\wedge", self.conjuncts(self.in_reading_order(expr)))

    _All = _And

    def _Or(self, expr: sp.Basic) -> Box:
        return _connected(r"\vee", [*map(self.box, self.in_reading_order(expr))])

    def in_reading_order(self, formula: sp.Basic) -> list[sp.Basic]:
        """The parts of a conjunction or a disjunction. Only those of `All` have an order."""
        if isinstance(formula, All):
            return list(formula.args)
        return sorted(
            formula.args,
            key=lambda f: (isinstance(f, ForAll), not isinstance(f, sp.Rel), self.box(f).tex),
        )

    def _Holds(self, expr: sp.Basic) -> Box:
        box = self.box(expr.args[0])
        return replace(box, binding=Binding.RELATION) if self._template(expr.args[0]) else box

    def _Not(self, expr: sp.Basic) -> Box:
        return affix(r"\neg ", fence(self.box(expr.args[0])), "", Binding.RELATION)

    def _Implies(self, expr: sp.Basic, sign: str = r"\;\Rightarrow\;") -> Box:
        sides = [tight(self.box(arg), Binding.CONNECTIVE) for arg in expr.args]
        return infix(sign, sides, Binding.IMPLICATION)

    def _Equivalent(self, expr: sp.Basic) -> Box:
        return self._Implies(expr, r"\;\Leftrightarrow\;")

    def _Converges(self, expr: sp.Basic) -> Box:
        return affix("", self.box(expr.args[0]), r"\text{ exists}", Binding.RELATION)

    def _ForAll(self, expr: sp.Basic) -> Box:
        variables, where, body = expr.args
        if not variables:
            if not where:
                return self.box(body)
            sign = r"\;\wedge\;" if isinstance(expr, Exists) else r"\;\Rightarrow\;"
            sides = [tight(self.box(side), Binding.RELATION) for side in (All(*where), body)]
            return infix(sign, sides, Binding.IMPLICATION)
        if special := self._continuity(expr) or self._matrix_equation(expr):
            return special
        where, domains = list(where), [self._domain(x, variables, where) for x in variables]
        where = [c for c in where if not any(c in absorbed for _, absorbed in domains)]
        ranges = [
            ", ".join(self.box(x).tex for x, _ in group) + rf" \in {domain}"
            for domain, group in groupby(zip(variables, domains, strict=True), lambda p: p[1][0])
        ]
        sign = r"\exists " if isinstance(expr, Exists) else r"\forall "
        head = affix(sign, listed([text(part) for part in ranges], r",\;"))
        if where:
            clauses = [tight(box, Binding.RELATION) for box in self.conjuncts(where)]
            head = row([head, affix(r"\ ", fence(listed(clauses, r",\;")))], Binding.RELATION)
        return row([affix("", head, r"\colon\;"), self.box(body)], Binding.QUANTIFIER)

    def _domain(
        self, x: sp.Basic, variables: Sequence[sp.Basic], where: Sequence[sp.Basic]
    ) -> tuple[str, list[sp.Basic]]:
        """The set that a quantified variable ranges over, and the conditions that it expresses."""
        bounds = [c for c in where if isinstance(c, _ORDERS)]
        lower, upper = [c for c in bounds if c.gts == x], [c for c in bounds if c.lts == x]
        if len(lower) == len(upper) == 1:
            low, high = lower[0].lts, upper[0].gts
            ends, strict = [quote(low), quote(high)], ["=" not in c.rel_op for c in lower + upper]
            fixed = not any(quote(y) in end.free for y in variables for end in ends)
            if fixed and not _may_seem_to_descend(low, high, x, sum(strict)):
                if not x.is_integer:
                    span = listed([self.script.box(low), self.script.box(high)])
                    return fence(span, "[("[strict[0]], "])"[strict[1]]).tex, lower + upper
                if all(end.sort == INT for end in ends):
                    first, last = map(
                        self.script.box, (low + int(strict[0]), high - int(strict[1]))
                    )
                    return rf"\{{{first.tex}, \ldots, {last.tex}\}}", lower + upper
        return r"\mathbb{Z}" if x.is_integer else r"\mathbb{R}", []

    def _matrix_equation(self, expr: ForAll) -> Box | None:
        """A = B (m × n), for an equation between the entries at every place."""
        indices, where, body = expr.args
        if isinstance(expr, Exists) or not isinstance(body, sp.Eq) or len(set(indices)) != 2:
            return None
        sizes = [c.rhs for c in where if isinstance(c, sp.Lt)]
        if len(indices) != 2 or len(sizes) != 2 or not all(x.is_integer for x in indices):
            return None
        ranges = [
            c for x, size in zip(indices, sizes, strict=True) for c in (Ge(x, 0), Lt(x, size))
        ]
        if list(where) != ranges or any(quote(size).sort != INT for size in sizes):
            return None
        if any(quote(x) in quote(size).free for x in indices for size in sizes):
            return None
        sides = [self._matrix(side, indices.args, sizes) for side in body.args]
        if not all(sides) or sides[0] == "0":
            return None
        shape = infix(r"\times", [tight(self.box(s), Binding.POWER) for s in sizes], Binding.SUM)
        return infix("=", [text(sides[0]), text(rf"{sides[1]} \ ({shape.tex})")], Binding.RELATION)

    def _matrix(self, entry: sp.Expr, indices: tuple[sp.Symbol, ...], sizes: list[sp.Expr]) -> str:
        """The name of the matrix of this shape that has this entry at these indices, if any."""
        if not isinstance(entry, AppliedUndef) or entry.args != indices:
            return "0" * (entry == 0)
        name = re.fullmatch(r"([^#]+)_\{#1,#2\}", self._template(entry))
        if not name or any(self._hides(entry, x) for x in indices):
            return ""
        size = tuple(sizes)
        if getattr(entry, "printed_size", size) != size or not self.lettering.fits(name[1], size):
            return ""
        inside = re.fullmatch(r"\(([^()]*)\)", name[1])
        return inside[1] if inside else name[1]

    def _continuity(self, expr: sp.Basic) -> Box | None:
        """What `Continuous` writes, in words."""
        (point, *_), where, body = expr.args
        limits = [part.args[0] for part in body.args if isinstance(part, Converges)]
        if len(limits) != 1 or not isinstance(limits[0], sp.Limit) or len(where) not in (0, 2):
            return None
        function, x = limits[0].args[:2]
        ends = (where[0].args[0], where[1].args[-1]) if where else ()
        try:
            parts = map(quote, (function, *ends))
            if any(quote(point) in part.free for part in parts) or quote(expr) != quote(
                Continuous(function, x, ends)
            ):
                return None
        except Refused:
            return None
        span = fence(listed([*map(self.box, ends)]), "[", "]") if ends else text(r"\mathbb{R}")
        words = affix(rf"\text{{ is continuous at each }} {self.box(x).tex} \in ", span)
        return row([self.box(function), words], Binding.RELATION)


def _continues(chain: list[sp.Basic], other: list[sp.Basic]) -> bool:
    """Whether the first chain of inequalities ends at the variable with which the other starts."""
    if other is chain or not other:
        return False
    ordered = all(isinstance(link, _ORDERS) for link in (*chain, *other))
    return ordered and chain[-1].gts == other[0].lts and not chain[-1].gts.is_Rational


def _connected(sign: str, parts: list[Box]) -> Box:
    if len(parts) < 2:
        return parts[0] if parts else text(r"\text{True}")
    clauses = [tight(part, Binding.RELATION) for part in parts]
    return infix(rf"\;{sign}\;", clauses, Binding.CONNECTIVE)


def _may_seem_to_descend(low: sp.Expr, high: sp.Expr, x: sp.Basic, strict: int) -> bool:
    """{5, …, 1} and {n, …, 1} would be read downwards, where the range is in fact empty."""
    if not x.is_integer and not (high - low).is_Number:
        return False
    length = high - low - (strict if x.is_integer else 0)
    if length.is_Number:
        return bool(length < 0)
    return high.is_Number and not low.as_coeff_Add()[1].could_extract_minus_sign()
