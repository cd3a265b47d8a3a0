"""A whole statement in one choice of letters. Every view prints it from here."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp

from theory.core.language import All, ForAll, quote
from theory.core.terms import INT, FunctionVariable
from theory.latex import templates
from theory.latex.boxes import Binding, Box, infix, text
from theory.latex.constancy import held_constant
from theory.latex.lettering import Lettering, bound_by, bound_in, definitions, identity, nodes
from theory.latex.printer import Printer
from theory.latex.regrouping import positive_variables
from theory.latex.spelling import outline


@dataclass(frozen=True)
class Defined:
    named: sp.Expr  # the name, applied to its parameters
    name: Box
    box: Box  # the name, and what it stands for
    shape: str  # the name without its parameters: a later definition of this shape replaces it


class Stated:
    """What the reader must see of a statement: `variables`, `hypotheses`, `conclusions` and
    `notation`. The formulas `beside` it, such as its proof's lines, share its letters.
    """

    def __init__(
        self, given: Sequence[sp.Basic], claim: sp.Basic, beside: Iterable[sp.Basic] = ()
    ) -> None:
        self._given, self._claim = [sp.sympify(h, strict=True) for h in given], claim
        self._own = [*self._given, sp.sympify(claim, strict=True)]
        self._beside = [sp.sympify(formula, strict=True) for formula in beside]
        self._lettering = Lettering(self._own, self._beside)
        positive = positive_variables(self._given) - self._lettering.bound
        self._printer = Printer(self._lettering, positive)

    def layout(self, expr: sp.Basic, verbatim: bool = False) -> Box:
        """A part of it, or of a formula beside it. `verbatim` reorders and regroups nothing."""
        return replace(self._printer, verbatim=verbatim).box(expr)

    def defining(self, named: sp.Expr) -> Box:
        name, body = self.layout(named), self.layout(named.definition.body)
        if name.tex == body.tex:
            return body
        if isinstance(named.definition.body, sp.Expr):
            return infix("=", [name, body], Binding.RELATION)
        return infix(r"\text{ means: }", [name, body], Binding.QUANTIFIER)

    @cached_property
    def hypotheses(self) -> list[Box]:
        return self._printer.conjuncts([p for h in self._given for p in self._parts(h)])

    @cached_property
    def conclusions(self) -> list[Box]:
        return self._printer.conjuncts(list(self._parts(self._claim)))

    def _parts(self, formula: sp.Basic) -> Iterator[sp.Basic]:
        if not isinstance(formula, sp.And | All) or not formula.args:
            yield formula
            return
        for part in self._printer.in_reading_order(formula):
            yield from self._parts(part)

    @cached_property
    def notation(self) -> list[Defined]:
        """Each definition and named hypothesis that it uses, the basic ones first."""
        return self._notation(self._own)

    @cached_property
    def notation_beside(self) -> list[Defined]:
        known = {defined.name.tex for defined in self.notation}
        known |= {self.layout(named).tex for named in definitions(self._own)}
        return [d for d in self._notation(self._beside) if d.name.tex not in known]

    def _shape(self, named: sp.Expr) -> str:
        key = identity(named)
        return self._lettering.shape(key, self._lettering.templates.get(key, "")).strip()

    def _notation(self, formulas: Sequence[sp.Basic]) -> list[Defined]:
        named = [n for n in definitions(formulas) if identity(n) not in self._lettering.aliases]
        rows = [Defined(n, self.layout(n), self.defining(n), self._shape(n)) for n in named]
        return [row for row in rows if row.box.tex != row.name.tex]

    @cached_property
    def variables(self) -> str:
        """The sort of each variable and function, as prose with $math$."""
        return self.variables_beyond(None)

    @cached_property
    def free(self) -> dict[Hashable, str]:
        """How each variable and function that it holds for all of is written."""
        free = {x.data if hasattr(x, "op") else x for f in self._own for x in quote(f).free}
        outer = (x for x in self._names(self._own) if not x.is_Symbol or quote(x).data in free)
        return {identity(x): self._lettering.templates[identity(x)] for x in outer}

    def variables_beyond(self, other: "Stated | None") -> str:
        """The same as `variables`, without those whose sorts `other` has given."""
        boxes = [*self.hypotheses, *self.conclusions, *(defined.box for defined in self.notation)]
        seen = outline(" ".join(box.tex for box in boxes))
        names = self._names(self._own)
        outer = [x for x in names if identity(x) in self.free]
        inner = [x for x in names if x not in outer and _occurs(self.layout(x).tex, seen)]
        if other:
            shared = dict(self.free.items() & other.free.items())
            known = set(map(identity, other._names(other._own)))
            outer = [x for x in outer if identity(x) not in shared]
            inner = [x for x in inner if identity(x) not in known]
        sorts, bound = self._sorts(outer), self._sorts(_unquantified(inner, self._own))
        return "; ".join(filter(None, [sorts, bound and f"bound: {bound}", *self._held()]))

    def _showing_an_index(self) -> Iterator[tuple[sp.Basic, sp.Symbol]]:
        """Names such as a^{(j)} or u_j(x), in which a bound variable is only ink."""
        bound = bound_in(self._own)
        for named in self._names(self._own):
            seen = outline(self._lettering.templates[identity(named)])
            after_the_letter = re.sub(r"^[^_^(\[]*", "", seen)
            for x in bound:
                if x != named and outline(self.layout(x).tex) in after_the_letter:
                    yield named, x

    def _held(self) -> Iterator[str]:
        constants: dict[str, list[str]] = defaultdict(list)
        held = [*held_constant(self._own[:-1], self._own[-1]), *self._showing_an_index()]
        for y, x in dict.fromkeys(held):
            constants[self.layout(x).tex].append(self.layout(y).tex)
        for x, texs in constants.items():
            yield f"${_listed(texs)}$ held constant as ${x}$ varies"

    @cached_property
    def variables_beside(self) -> str:
        known = set(map(identity, self._names(self._own)))
        return self._sorts([x for x in self._names(self._beside) if identity(x) not in known])

    def _names(self, formulas: Sequence[sp.Basic]) -> list[sp.Basic]:
        """One use of each variable and of each arbitrary function."""
        found = (n for n in nodes(formulas) if n.is_Symbol or _is_arbitrary(n))
        return list({identity(named): named for named in found}.values())

    def _sorts(self, names: Sequence[sp.Basic]) -> str:
        numbers: dict[str, list[str]] = {"integer": [], "real": []}
        functions: dict[str, list[str]] = defaultdict(list)
        for named in names:
            if named.is_Symbol:
                numbers["integer" if named.is_integer else "real"].append(self.layout(named).tex)
            else:
                head, kind = self._signature(identity(named))
                functions[kind].append(head)
        rows = [f"{kind} ${_listed(texs)}$" for kind, texs in numbers.items() if texs]
        rows += [f"${_listed(functions[kind])}{kind}$" for kind in sorted(functions)]
        return "; ".join(rows)

    def _signature(self, function: Hashable) -> tuple[str, str]:
        """Its bare name, or if that is not its alone a form with dots, and its sorts in order."""
        assert isinstance(function, FunctionVariable)
        head = _head(template := self._lettering.templates[function])
        if "#" in head or self._lettering.has_rival(function, head):
            dots = [text(r"{\cdot}")] * len(function.takes)
            head = templates.fill(template, dots, dots).tex
        places = dict.fromkeys(re.findall(r"#(\d)", template))
        domain = r" \times ".join(_set(function.takes[int(k) - 1]) for k in places)
        values = _set(function.gives)
        return head, rf"\colon {domain} \to {values}" if domain else rf" \in {values}"


stated = Stated


def _occurs(tex: str, seen: str) -> bool:
    return bool(re.search(re.escape(outline(tex)) + "(?!_)", seen))


def _is_arbitrary(node: sp.Basic) -> bool:
    return isinstance(node, sp.core.function.AppliedUndef) and not hasattr(node, "definition")


def _unquantified(symbols: list[sp.Basic], formulas: Sequence[sp.Basic]) -> list[sp.Basic]:
    """Without those that only quantifiers bind, since a quantifier shows its own range."""
    binders: dict[Hashable, set[bool]] = defaultdict(set)
    for node in nodes(formulas):
        for x in bound_by(node):
            binders[identity(x)].add(isinstance(node, ForAll))
    return [x for x in symbols if binders[identity(x)] != {True}]


def _head(template: str) -> str:
    return re.sub(r"_\{#\d(, ?#\d)*\}|\(#\d(, ?#\d)*\)$", "", template)


def _set(sort: str) -> str:
    return r"\mathbb{Z}" if sort == INT else r"\mathbb{R}"


def _listed(texs: list[str]) -> str:
    return ", ".join(sorted(texs, key=lambda tex: (tex.startswith("\\"), tex.lower(), tex)))
