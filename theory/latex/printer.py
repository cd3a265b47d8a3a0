"""LaTeX for the very objects that the core checked. Terms are reordered, never evaluated."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from theory.core.language import Converges, Exists, ForAll, quote
from theory.core.terms import INT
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
from theory.notation import Continuous

SIGNS = {"==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_OPERATORS = (sp.Sum, sp.Product, sp.Integral, sp.Limit, sp.Derivative)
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


def latex(expr: Any) -> str:
    return layout(expr).tex


def layout(expr: Any) -> Box:
    """The same LaTeX, with the places where a line may end."""
    expr = sp.sympify(expr, strict=True)
    return _printer(expr).box(expr)


def conditions(formulas: Sequence[Any]) -> list[Box]:
    """Formulas that all hold, with inequalities joined into chains such as 0 ≤ j < N."""
    return _printer(sp.Tuple(*formulas)).conjuncts(formulas)


def signature(call: Any) -> str:
    """A function, with dots for those of its arguments that are not just subscripts."""
    dots = [text(r"{\cdot}")] * len(call.args)
    return templates.fill(re.sub(r"_\{#\d(,#\d)*\}", "", _template(call)), dots, dots).tex


def _printer(expr: Any) -> "_Printer":
    """Distinct variables get distinct letters, which do not depend on a Dummy's serial number."""
    names: dict[Any, Box] = {}
    for symbol in sorted(
        expr.atoms(sp.Symbol),
        key=lambda x: (getattr(x, "dummy_index", -1), x.name, not x.is_integer),
    ):
        tex = _name("xi" if re.fullmatch(r"Dummy_\d+", symbol.name) else symbol.name)
        while any(tex == taken.tex for taken in names.values()):
            tex = rf"\check{{{tex}}}"
        names[symbol] = text(tex, Binding.POWER if re.search(r"['^]", tex) else Binding.ATOM)
    primed = any("'" in _template(call) for call in expr.atoms(AppliedUndef))
    return _Printer(names, primes=not primed)


def _name(name: str) -> str:
    tex = str(sp.latex(sp.Symbol(name)))
    return re.sub(r"^[A-Za-z]{2,}", lambda word: rf"\mathit{{{word[0]}}}", tex)


def _template(call: Any) -> str:
    holes = ", ".join(f"#{k}" for k in range(1, len(call.args) + 1))
    return getattr(call, "template", "") or _name(call.name) + (f"({holes})" if holes else "")


def _hides(expr: Any, variable: Any) -> bool:
    """Whether a named formula in it depends on the variable other than through its arguments."""
    return any(
        variable not in call.definition.parameters
        and quote(variable) in quote(call.definition.body).free
        for call in expr.atoms(AppliedUndef)
        if hasattr(call, "definition")
    )


def _negative(term: Any) -> bool:
    return sum(bool(f.is_Rational and f.p < 0) for f in sp.Mul.make_args(term)) % 2 == 1


def _rank(factor: Any) -> int:
    """Where a factor stands in a product: 2 π σ k (1 + q) f(x) cos(x) Σ."""
    base = factor.base if factor.is_Pow else factor
    if base.is_Rational:
        return 0 if base is factor else 1
    if base is sp.pi:
        return 2
    if base.is_Symbol:
        return 3 if _name(base.name).startswith("\\") else 4
    if isinstance(base, AppliedUndef):
        return 5 if re.match(r"\\(lambda|mu)|[^(]*$", _template(base)) else 7
    return 9 if isinstance(factor, _OPERATORS) else 6 if base.is_Add or factor.is_Pow else 8


@dataclass(frozen=True)
class _Printer:
    names: Mapping[Any, Box] = field(default_factory=dict)
    primes: bool = True  # f'(x) may stand for a derivative, since no name here has a prime
    small: bool = False  # in a subscript or an exponent

    @property
    def script(self) -> "_Printer":
        return replace(self, small=True)

    def box(self, expr: Any) -> Box:
        expr = sp.sympify(expr, strict=True)
        for kind in type(expr).__mro__:
            if method := getattr(self, f"_{kind.__name__}", None):
                return method(expr)
        return text(sp.latex(expr), Binding.SUM if expr.args or expr == -sp.oo else Binding.ATOM)

    def _Symbol(self, expr: Any) -> Box:
        return self.names.get(expr) or text(_name(expr.name))

    def _Rational(self, expr: Any) -> Box:
        return text(str(expr)) if expr.is_Integer and expr.p >= 0 else self._Mul(expr)

    def _Add(self, expr: Any) -> Box:
        counting = all(x.is_integer for x in expr.atoms(sp.Symbol)) and not expr.atoms(sp.Function)

        def place(pair: tuple[Any, Box]) -> tuple[Any, ...]:
            term, box = pair
            late = counting or _negative(term)  # n + 1 and x - 1, but 1 + x
            stage = (3 if late else 0) if term.is_Rational else 2 if term.has(*_OPERATORS) else 1
            stage += term.is_Symbol and box.tex.startswith("\\")  # a phase, as in kx + α
            letters = re.sub(r"^[\d ]+|\\frac|\\left|[{}]", "", box.tex)
            return _negative(term), stage, letters, box.tex

        parts: list[Box] = []
        for term, box in sorted(((t, self._unsigned(t)) for t in expr.args), key=place):
            sign = ("- " if _negative(term) else "+ ") if parts else "-" * _negative(term)
            parts.append(affix(sign, tight(box, Binding.QUOTIENT)))
        return row(parts, Binding.SUM)

    def _Mul(self, expr: Any) -> Box:
        box = self._unsigned(expr)
        return affix("-", tight(box, Binding.QUOTIENT), "", Binding.SUM) if _negative(expr) else box

    def _unsigned(self, expr: Any) -> Box:
        above, below, operators = (list[tuple[int, Box]]() for _ in range(3))
        for factor in sp.Mul.make_args(expr):
            if factor.is_Rational:
                above += [(0, text(str(abs(factor.p))))] * (abs(factor.p) != 1)
                below += [(0, text(str(factor.q)))] * (factor.q != 1)
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
                below.append((_rank(factor), self._power(factor.base, -factor.exp)))
            else:
                side = operators if isinstance(factor, _OPERATORS) else above
                side.append((_rank(factor), self.box(factor)))
        if not below:
            return _product(above + operators)
        top, bottom = _product(above), _product(below)
        if top.width > WIDE >= bottom.width and not self.small:  # too long to stand over a bar
            return _product([(-1, fraction(text("1"), bottom)), *above, *operators])
        return _product([(0, fraction(top, bottom, slash=self.small)), *operators])

    def _Pow(self, expr: Any) -> Box:
        if expr.exp.is_Rational and expr.exp.p < 0:
            return self._unsigned(expr)
        return self._power(*expr.args)

    def _power(self, base: Any, exponent: Any) -> Box:
        box, raised = self.box(base), f"^{{{self.script.box(exponent).tex}}}"
        if exponent == 1:
            return box
        if exponent == sp.S.Half and box.width <= WIDE:
            return Box(rf"\sqrt{{{box.tex}}}", box.width + 2, Binding.POWER, box.height)
        if exponent.is_Integer and re.fullmatch("(sin|cos|tan|cot)h?", type(base).__name__):
            return replace(self._Function(base, raised), binding=Binding.POWER)
        return affix("", tight(box, Binding.ATOM), raised, Binding.POWER)

    def _exp(self, expr: Any) -> Box:
        exponent = self.script.box(expr.args[0])
        if exponent.width > 20 or exponent.height or text("e") in self.names.values():
            return self._Function(expr)
        return text(f"e^{{{exponent.tex}}}", Binding.POWER)

    def _Function(self, expr: Any, raised: str = "") -> Box:
        inside, name = listed([self.box(arg) for arg in expr.args]), type(expr).__name__
        if type(expr) in _FENCES:
            return fence(inside, *_FENCES[type(expr)])
        head = f"\\{_NAMES[name]}" if name in _NAMES else rf"\operatorname{{{name}}}"
        return affix(head + raised, fence(inside), "", Binding.POWER)

    _MinMaxBase = _Function

    def _AppliedUndef(self, expr: Any, template: str = "") -> Box:
        args, scripts = ([p.box(arg) for arg in expr.args] for p in (self, self.script))
        return templates.fill(template or _template(expr), args, scripts)

    def _KroneckerDelta(self, expr: Any) -> Box:
        return text(rf"\delta_{{{','.join(self.script.box(arg).tex for arg in expr.args)}}}")

    def _Mod(self, expr: Any) -> Box:
        sides = [tight(self.box(arg), Binding.POWER) for arg in expr.args]
        return infix(r"\bmod", sides, Binding.MODULO)

    def _Piecewise(self, expr: Any) -> Box:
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

    def _Product(self, expr: Any) -> Box:
        return self._Sum(expr, r"\prod")

    def _Sum(self, expr: Any, sign: str = r"\sum") -> Box:
        box = self.box(expr.function)
        for limits in expr.limits:
            x, low, high = map(self.script.box, limits)
            head = rf"{sign}_{{{x.tex}={low.tex}}}^{{{high.tex}}}"
            box = self._operator(head, max(4, low.width + 2, high.width * 0.7), box)
        return box

    def _Integral(self, expr: Any) -> Box:
        box = self.box(expr.function)
        for limits in expr.limits:
            x, *ends = map(self.script.box, limits)
            head = r"\int" + "".join(f"{s}{{{e.tex}}}" for s, e in zip("_^", ends, strict=False))
            width = 6 + max((end.width for end in ends), default=0)
            box = self._operator(head, width, box, rf"\,\mathrm{{d}}{x.tex}")
        return box

    def _Limit(self, expr: Any) -> Box:
        body, x, point, side = expr.args
        goal = self.script.box(point)
        if str(side) != "+-" and point not in (sp.oo, -sp.oo):
            goal = affix("", tight(goal, Binding.ATOM), f"^{{{side}}}")
        head = rf"\lim_{{{self.box(x).tex} \to {goal.tex}}}"
        return self._operator(head, 4 + goal.width, self.box(body))

    def _Derivative(self, expr: Any) -> Box:
        if template := self._primed(expr):
            return self._AppliedUndef(expr.expr, template)
        box = self.box(expr.expr)
        for x, count in expr.variable_count:
            order = "" if count == 1 else f"^{{{count}}}"
            head = rf"\frac{{\mathrm{{d}}{order}}}{{\mathrm{{d}}{self.box(x).tex}{order}}}"
            box = self._operator(head, 4, box)
        return box

    def _primed(self, derivative: Any) -> str:
        """The template of f'(x), if x is f's last argument and f depends on it in no other way."""
        call, (x, *others) = derivative.expr, derivative.variables
        if not (self.primes and isinstance(call, AppliedUndef) and set(others) <= {x}):
            return ""
        shape = re.fullmatch(r"([^()^|]+)\(#(\d)\)", _template(call))
        if not shape or _hides(call, x) or f"#{shape[2]}" in shape[1]:
            return ""
        rest = list(call.args)
        if rest.pop(int(shape[2]) - 1) != x or any(arg.has(x) for arg in rest):
            return ""
        return shape[1] + "'" * (1 + len(others)) + f"(#{shape[2]})"

    def _Subs(self, expr: Any) -> Box:
        body, pairs = expr.expr, list(zip(expr.variables, expr.point, strict=True))
        if isinstance(body, sp.Derivative):
            plain = self._primed(body) and set(expr.variables) == set(body.variables)
        else:
            plain = not body.has(*_OPERATORS, sp.Subs, ForAll)
        if plain and not any(_hides(body, x) for x in expr.variables):
            values = {x: self.box(value) for x, value in pairs}
            return replace(self, names={**self.names, **values}).box(body)
        place = ", ".join(f"{_name(x.name)}={self.script.box(value).tex}" for x, value in pairs)
        return affix("", fence(self.box(body), "[", "]"), f"_{{{place}}}", Binding.POWER)

    def _Relational(self, expr: Any) -> Box:
        sides = [tight(self.box(side), Binding.MODULO) for side in expr.args]
        return infix(SIGNS[expr.rel_op], sides, Binding.RELATION)

    def conjuncts(self, formulas: Sequence[Any]) -> list[Box]:
        """That a limit exists goes without saying beside an equation for it."""
        valued = [formula.lhs for formula in formulas if isinstance(formula, sp.Eq)]
        groups = [[f] for f in formulas if not (isinstance(f, Converges) and f.args[0] in valued)]
        for group in groups:
            while group and (later := next((g for g in groups if _continues(group, g)), None)):
                group += later
                later.clear()
        return [self._chain(group) for group in groups if group]

    def _chain(self, group: list[Any]) -> Box:
        if len(group) == 1:
            return self.box(group[0])
        parts = [self.box(group[0].lts)]
        for link in group:
            sign = r"\le " if "=" in link.rel_op else "< "
            parts.append(affix(sign, self.box(link.gts)))
        return row(parts, Binding.RELATION)

    def _And(self, expr: Any) -> Box:
        return _connected(r"\wedge", self.conjuncts(sorted(expr.args, key=self._reading_order)))

    def _All(self, expr: Any) -> Box:
        return _connected(r"\wedge", self.conjuncts(expr.args))

    def _Holds(self, expr: Any) -> Box:
        return replace(self.box(expr.args[0]), binding=Binding.RELATION)

    def _Or(self, expr: Any) -> Box:
        return _connected(r"\vee", [*map(self.box, sorted(expr.args, key=self._reading_order))])

    def _reading_order(self, formula: Any) -> tuple[bool, str]:
        return not isinstance(formula, sp.Rel), self.box(formula).tex

    def _Not(self, expr: Any) -> Box:
        return affix(r"\neg ", fence(self.box(expr.args[0])), "", Binding.RELATION)

    def _Implies(self, expr: Any, sign: str = r"\;\Rightarrow\;") -> Box:
        sides = [tight(self.box(arg), Binding.CONNECTIVE) for arg in expr.args]
        return infix(sign, sides, Binding.IMPLICATION)

    def _Equivalent(self, expr: Any) -> Box:
        return self._Implies(expr, r"\;\Leftrightarrow\;")

    def _Converges(self, expr: Any) -> Box:
        return affix("", self.box(expr.args[0]), r"\text{ exists}", Binding.RELATION)

    def _ForAll(self, expr: Any) -> Box:
        variables, where, body = expr.args
        if continuity := self._continuity(expr):
            return continuity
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

    def _domain(self, x: Any, variables: Any, where: Any) -> tuple[str, list[Any]]:
        """The set that a quantified variable ranges over, and the conditions that it expresses."""
        bounds = [c for c in where if isinstance(c, _ORDERS)]
        lower, upper = [c for c in bounds if c.gts == x], [c for c in bounds if c.lts == x]
        if len(lower) == len(upper) == 1:
            low, high = lower[0].lts, upper[0].gts
            ends, strict = [quote(low), quote(high)], ["=" not in c.rel_op for c in lower + upper]
            if not any(quote(y) in end.free for y in variables for end in ends):
                if not x.is_integer:
                    span = listed([self.script.box(low), self.script.box(high)])
                    return fence(span, "[("[strict[0]], "])"[strict[1]]).tex, lower + upper
                if all(end.sort == INT for end in ends):
                    first, last = map(
                        self.script.box, (low + int(strict[0]), high - int(strict[1]))
                    )
                    return rf"\{{{first.tex}, \ldots, {last.tex}\}}", lower + upper
        return r"\mathbb{Z}" if x.is_integer else r"\mathbb{R}", []

    def _continuity(self, expr: Any) -> Box | None:
        """What `Continuous` writes, in words."""
        (point, *_), where, body = expr.args
        limits = [part.args[0] for part in body.args if isinstance(part, Converges)]
        if len(limits) != 1 or not isinstance(limits[0], sp.Limit) or len(where) not in (0, 2):
            return None
        function, x = limits[0].args[:2]
        ends = (where[0].args[0], where[1].args[-1]) if where else ()
        if expr != Continuous(function, x, ends) or sp.Tuple(function, *ends).has(point):
            return None
        span = fence(listed([*map(self.box, ends)]), "[", "]") if ends else text(r"\mathbb{R}")
        words = affix(rf"\text{{ is continuous at each }} {self.box(x).tex} \in ", span)
        return row([self.box(function), words], Binding.RELATION)


def _continues(chain: list[Any], other: list[Any]) -> bool:
    """Whether the first chain of inequalities ends at the variable with which the other starts."""
    if other is chain or not other:
        return False
    ordered = all(isinstance(link, _ORDERS) for link in (*chain, *other))
    return ordered and chain[-1].gts == other[0].lts and not chain[-1].gts.is_Rational


def _connected(sign: str, parts: list[Box]) -> Box:
    if len(parts) == 1:
        return parts[0]
    clauses = [tight(part, Binding.RELATION) for part in parts]
    return infix(rf"\;{sign}\;", clauses, Binding.CONNECTIVE)


def _product(factors: list[tuple[int, Box]]) -> Box:
    """Only the last factor may be an operator without brackets, since it reaches to its right."""
    boxes = [box for _, box in sorted(factors, key=lambda pair: (pair[0], pair[1].tex))]
    if len(boxes) < 2:
        return boxes[0] if boxes else text("1")
    parts = [tight(box, Binding.PRODUCT) for box in boxes[:-1]]
    parts.append(tight(boxes[-1], Binding.OPERATOR))
    binding = min(Binding.PRODUCT, parts[-1].binding)
    for k in range(1, len(parts)):
        before, tex = parts[k - 1].tex, parts[k].tex
        if tex[0].isdigit() or (before[-1].isdigit() and re.match(r"\\frac\{\d", tex)):
            parts[k] = affix(r"\cdot ", parts[k])
        elif re.match(r"(\\left)?\(", tex) and not re.search(r"(\)|^\d+)$", before):
            parts[k] = affix(r"\,", parts[k])  # so that it is not read as an argument
    return row(parts, binding)
