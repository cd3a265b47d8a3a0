"""LaTeX for the very objects that the core checked."""

import re
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter

from theory.core.language import Converges


class _Printer(LatexPrinter):
    def _print_Function(self, expr: Any, exp: str | None = None) -> str:
        if not isinstance(expr, AppliedUndef):
            return super()._print_Function(expr, exp)
        args = [self._print(arg) for arg in expr.args]
        if template := getattr(expr, "template", ""):
            text = re.sub(r"#(\d)", lambda match: args[int(match[1]) - 1], template)
        else:
            text = self._deal_with_super_sub(expr.name)
            text += rf"\left({', '.join(args)}\right)" if args else ""
        if exp is None:
            return text
        return f"{{{text}}}^{{{exp}}}" if " " not in text else rf"\left({text}\right)^{{{exp}}}"

    def _print_ForAll(self, expr: Any) -> str:
        return self._quantified(r"\forall", expr)

    def _print_Exists(self, expr: Any) -> str:
        return self._quantified(r"\exists", expr)

    def _quantified(self, symbol: str, expr: Any) -> str:
        variables, conditions, body = expr.args
        names, where = (r",\ ".join(map(self._print, part)) for part in (variables, conditions))
        where = rf"\ \left({where}\right)" if where else ""
        return rf"{symbol} {names}{where}\colon\ {self._print(body)}"

    def _print_Converges(self, expr: Any) -> str:
        return rf"{self._print(expr.args[0])} \text{{ exists}}"

    def _print_And(self, expr: Any) -> str:
        valued = [arg.lhs for arg in expr.args if isinstance(arg, sp.Eq)]
        parts = [a for a in expr.args if not (isinstance(a, Converges) and a.args[0] in valued)]
        return self._print(parts[0]) if len(parts) == 1 else self._print_LogOp(parts, r"\wedge")


def latex(expr: Any) -> str:
    return str(_Printer({"ln_notation": False}).doprint(expr))
