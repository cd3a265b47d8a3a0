"""Refusing a name that the writer is unlikely to have meant as one real number."""

import unicodedata

import sympy as sp

from theory.check.grammar import Node
from theory.check.parser import Question
from theory.latex.spelling import SPELT_OUT, letter, run_together, shows_index

INFINITE = ("oo", "inf", "infty", "infinity", "infinite")
CONSTANTS = {"pi": sp.pi, "Pi": sp.pi, "PI": sp.pi, "E": sp.E, "e": sp.E}


class Names:
    """Those of one question. The `symbols`, which are declared or bound, are beyond doubt."""

    def __init__(self, question: Question) -> None:
        self.symbols: dict[str, sp.Basic] = {}
        self.described = {name for node in question.conditions for name in _subjects(node)}
        self.names = question.claim.names.union(*(node.names for node in question.conditions))
        self.equations = [node for node in question.conditions if node.value == "="]

    def require_no_doubt_about_e(self, node: Node) -> None:
        """'E > 0' and 'e = c/a' are surely about a variable, and 'x > E' about Euler's number."""
        constants = node.names & (CONSTANTS.keys() - self.symbols.keys())
        for name in constants & {"E", "e"}:
            first = node.args[0].kind == "name" and node.args[0].value == name
            subject = first and (name == "E" or node.value == "=")
            energy = node.value == "=" and _has_an_energy(node)
            if subject or energy or node.names <= constants | {*INFINITE}:
                node.place.refuse(
                    f"{name} is ambiguous: assume '{name} real' for a variable, "
                    "or write exp(1) for Euler's number"
                )

    def require_a_real_i(self, value: sp.Basic, node: Node) -> None:
        """In a power, a function or an assumed equation, an unexplained i is the imaginary unit."""
        for name in sorted(filter(_has_an_i, node.names - {*self.symbols, *self.described})):
            if sp.Symbol(name) in value.free_symbols and not value.is_Derivative:
                refuse_as_complex(name, node)

    def require_a_real_j(self, value: sp.Basic, node: Node) -> None:
        """An unexplained j is imaginary in exp(j*w*t), |1 + j*w| or (a + j*b)*(a - j*b)."""
        if value.is_Mul:
            imaginary = sum(f.is_Add and self._has_a_j(f) for f in value.args) > 1
        else:
            imaginary = isinstance(value, sp.exp | sp.Abs) and self._has_a_j(value)
        if imaginary:
            name = min(x.name for x in value.free_symbols if x.name.startswith("j"))
            refuse_as_complex(name, node)

    def _has_a_j(self, value: sp.Basic) -> bool:
        """As a factor of another letter or of π, unlike the index in exp(-2*j/L)."""
        unexplained = {x.name for x in value.free_symbols} - {*self.symbols, *self.described}
        if any(p[0] == "j" for p in map(run_together, unexplained) if len(p) in (2, 3)):  # as jwt
            return True
        if "j" not in unexplained:
            return False
        for part in sp.preorder_traversal(value):
            factors = [f for f in _factors(part) if not f.is_number or f is sp.pi]
            above = [f for f in factors if not (f.is_Pow and f.exp.is_negative)]
            if sp.Symbol("j") in above and len({*above}) > 1:
                return True
        return False

    def require_constants(self, x: sp.Symbol, body: Node) -> None:
        """a_j is one variable, but under a sum over j it would read as a sequence."""
        varying = {x.name}.union(*(node.names for node in self.equations if x.name in node.names))
        for node in (body, *self.equations):  # F = -kx is about x too
            for name in sorted(node.names - {x.name}):
                term = (name, x.name) == ("xi", "i") and name not in self.symbols
                if shows_index(name, x.name) or term or _look(name) == _look(x.name):
                    node.place.refuse(
                        f"{name} is one number, and does not vary with {x.name}: rename it"
                    )
            for variable in sorted(varying):
                self.require_signs(variable, node)

    def require_signs(self, variable: str, body: Node) -> None:
        """Where x varies, sinx and kx are likelier to be slips than constants."""
        for name in sorted(body.names):
            if _look(variable) in map(_look, run_together(name)):
                self.require_one_name(name, body, strangers=2)

    def require_one_base(self, name: str, power: Node) -> None:
        """In ab^2 or a_1xy^2 the power is likelier to be the last letter's."""
        pieces = run_together(name)
        if len(pieces) == 2 or any("_" in piece for piece in pieces[:-1]):
            self.require_one_name(name, power, strangers=len(pieces))

    def require_one_name(self, name: str, node: Node, strangers: int) -> None:
        """Refuse a name of which at most so many letters are not variables of the question."""
        pieces = run_together(name)
        known = self.names | {"e"} if len(pieces) == 2 else self.names  # as in xe, but not rate
        unknown = [p for p in pieces if p not in known and p not in SPELT_OUT]
        if pieces[1:] and len(unknown) <= strangers and name not in (*self.symbols, *INFINITE):
            node.place.refuse(
                f"{name} would be one number: write * to multiply and f(x) to apply, "
                f"or assume '{name} real'"
            )


def require_no_doubt_about_pi(assumption: Node) -> None:
    """Nobody assumes Pi > 0, or pi = p*q - c, of the number."""
    for name in _subjects(assumption):
        alone = name != "pi" and assumption.names == {name}
        if name in ("pi", "Pi", "PI") and (assumption.value == "=" or alone):
            assumption.place.refuse(f"{name} is the number π: give a variable another name")


def _subjects(assumption: Node) -> list[str]:
    """What it is about: i in 1 <= i or in i = 2, but not in z = i."""
    ordered = assumption.kind == "relation" and assumption.value[0] in "<>"
    return [side.value for side in assumption.args[: 1 + ordered] if side.kind == "name"]


def refuse_as_complex(name: str, node: Node) -> None:
    node.place.refuse(f"only real numbers are supported; for a variable, assume '{name} real'")


def _has_an_energy(node: Node) -> bool:
    """An E, as in H = E + V or E^2 = p^2 + m^2, that is not the base of an exponential."""
    exponential = node.kind == "power" and node.args[0].kind == "name" and node.args[1].names
    parts = node.args[1:] if exponential else node.args
    return (node.kind, node.value) == ("name", "E") or any(map(_has_an_energy, parts))


def _factors(value: sp.Basic) -> list[sp.Basic]:
    return [f for part in value.args for f in _factors(part)] if value.is_Mul else [value]


def _has_an_i(name: str) -> bool:
    """As iθ, ikx and bi may. A longer run of letters is a word."""
    pieces = run_together(name)
    leading = pieces[:1] == ["i"] and len(pieces) <= 3
    return name == "i" or leading or (len(pieces) == 2 and pieces[1] == "i")


def _look(name: str) -> str:
    """The same for mu, μ and the micro sign, and for both forms of phi."""
    return letter(unicodedata.normalize("NFKC", name)).replace("\\var", "\\")
