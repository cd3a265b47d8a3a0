"""Choosing how each name is written, so that within a statement no two things look alike."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import takewhile
from string import ascii_letters
from typing import NamedTuple

import sympy as sp
from sympy.core.function import AppliedUndef

from theory.core.language import Definition, ForAll, quote
from theory.core.terms import REAL, FunctionVariable, Refused, Term
from theory.latex.spelling import (
    FUNCTIONS,
    GREEK,
    letter,
    markings,
    outline,
    repaired,
    shows_index,
    word,
)
from theory.latex.text import plain

BINDERS = (sp.Sum, sp.Product, sp.Integral, sp.Limit, sp.Derivative, sp.Subs, ForAll)
_RESERVED = (r"\pi", r"\infty", r"\mathbb{R}", r"\mathbb{Z}", r"\mathbf{1}[#1]")
_ARITHMETIC = {
    *"0123456789#+-/()[]|{}^<>=.,e",
    *FUNCTIONS,
    *str.split(r"sign asinh acosh atanh \pi \frac \sqrt \cdot \times \bmod \infty \le \ge \ne"),
    *str.split(r"\lfloor \rfloor \lceil \rceil \wedge \vee \neg \Rightarrow \Leftrightarrow"),
}
_LETTERS = {*ascii_letters, *(f"\\{name}" for name in GREEK)}
_WORD = re.compile(r"\\mathit\{(?:[^{}]|\{[^{}]*\})+\}")
_ARGUMENTS = r"\( #(?: , #)* \) $"
_CONSTANTS = {type(sp.pi): r" \pi ", type(sp.E): " e ", sp.exp: " e "}
_OF_MATRICES = re.compile(  # what an outline has of a trace, a norm, a transpose or an entry
    r" (?:t ?r|\\det|\\top|\\[lr]angle|\\\|(?: _ \{ [F2] \})?|\^ \{ T \}|_ \{ # , # \})(?= )"
)


class Letter(NamedTuple):
    """One that stands for a whole matrix. A name such as tr(AB) has them as `printed_letters`."""

    tex: str
    entry: sp.Basic
    size: tuple[sp.Expr, ...] | None  # None for a diagonal until it takes one, and () for I
    unshown: tuple[int, ...] = ()  # the places of the entry's other arguments, as t in W_{i,j}(t)

    @property
    def head(self) -> str:
        return outline(repaired(self.tex, 0) or self.tex)


def nodes(formulas: Iterable[sp.Basic]) -> list[sp.Basic]:
    """Every subexpression, inside definitions too, each after its parts."""
    found: dict[int, sp.Basic] = {}  # by identity, since equal ones may bind different names

    def visit(parts: Iterable[sp.Basic]) -> None:
        for node in parts:
            if id(node) not in found:
                if definition := node.is_Function and getattr(node, "definition", None):
                    visit((*definition.parameters, definition.body))
                if args := node.args:
                    visit(args[:3] if isinstance(node, sp.Limit) else args)
                found[id(node)] = node

    visit(formulas)
    return [*found.values()]


def definitions(formulas: Iterable[sp.Basic]) -> list[sp.Expr]:
    """The named formulas that these use, each applied to its parameters, the basic ones first."""
    calls = {n.definition: n.func for n in nodes(formulas) if hasattr(n, "definition")}
    return [function(*definition.parameters) for definition, function in calls.items()]


def bound_by(node: sp.Basic) -> Sequence[sp.Symbol]:
    if isinstance(node, ForAll):
        return node.args[0].args
    if isinstance(node, sp.Limit):
        return node.args[1:2]
    if isinstance(node, BINDERS):
        return node.variables
    return node.definition.parameters if hasattr(node, "definition") else ()


def bound_in(formulas: Iterable[sp.Basic]) -> list[sp.Symbol]:
    """The variables that a sum, a quantifier or the like binds, but no definition's parameters."""
    binders = (node for node in nodes(formulas) if not node.is_Function)
    return list(dict.fromkeys(x for node in binders for x in bound_by(node)))


def identity(named: sp.Basic) -> Hashable:
    """What the core takes a variable, a function or a definition to be."""
    if isinstance(named, AppliedUndef):
        plain = FunctionVariable(named.name, REAL * len(named.args), REAL)
        return getattr(named, "definition", None) or getattr(named, "variable", plain)
    return (named.name, bool(named.is_integer)) if type(named) is sp.Symbol else named


class Lettering:
    """A template for each variable, function and definition. Earlier groups choose first."""

    def __init__(self, *groups: Sequence[sp.Basic]) -> None:
        self.templates: dict[Hashable, str] = {}  # a definition with none is written out in place
        self.uses: dict[Hashable, list[sp.Basic]] = defaultdict(list)
        self.bound: set[Hashable] = set()
        self.aliases: set[Hashable] = set()  # definitions of what already has the same name
        self._misleading: set[Hashable] = set()  # they spell a letter that went to another thing
        self._constants: set[str] = set()
        reserved = [*map(outline, _RESERVED)]
        order: dict[Hashable, None] = {}
        for group in groups:
            for node in nodes(group):
                self.bound.update(map(identity, bound_by(node)))
                if isinstance(node, sp.Symbol | AppliedUndef):
                    self.uses[identity(node)].append(node)
                elif isinstance(node, sp.KroneckerDelta):
                    reserved.append(outline(r"\delta_{#1,#2}"))
                elif type(node) in _CONSTANTS:
                    self._constants.add(_CONSTANTS[type(node)])
            order |= dict.fromkeys(sorted(self.uses, key=self._precedence))
        self._wanted = {key: self._preferred(self.uses[key]) for key in order}
        self._assign(reserved)
        while more := self._newly_misleading():
            self._misleading |= more
            self._assign(reserved)

    def takes_arguments(self, tex: str) -> bool:
        """Whether a bracket after this would read as the argument of one of the functions."""
        seen = outline(tex)
        ends = (seen[space.start() :] for space in re.finditer(" ", seen[:-1]))
        return any(overlap(head, end) for end in ends for head in self._heads)

    def has_rival(self, key: Hashable, head: str) -> bool:
        """Whether another name is this letter, bare or with arguments."""
        holes = ",".join(["#1"] * len(self.uses[key][0].args))
        tails = "", "_{#1}", f"_{{{holes}}}", f"({holes})", "_{#1}(#2)"
        forms = [outline(head + tail) for tail in tails]
        others = (outline(template) for other, template in self.templates.items() if other != key)
        return any(overlap(form, other) for other in others for form in forms)

    def fits(self, tex: str, size: tuple[sp.Expr, ...]) -> bool:
        """Whether a matrix of this size can be written so, beside those that the statement has."""
        sizes = {x.size for x in self._matrices if x.head == outline(tex)}
        return sizes <= {size, ()} and outline(tex) not in self._ambiguous

    def _assign(self, reserved: list[str]) -> None:
        self.templates, self.aliases = {}, set()
        self._taken: dict[str, sp.Basic | None] = dict.fromkeys(reserved)
        self._in_text: dict[str, sp.Basic | None] = dict.fromkeys(map(_as_text, _RESERVED))
        for key in self._wanted:
            if template := self._choose(key):
                self.templates[key] = template
                owner = self._taken.setdefault(self.shape(key, template), self.uses[key][0])
                self._in_text.setdefault(_as_text(template), owner)
                self.aliases |= {key} - {identity(owner)}
        outlines = [*self._taken]
        self._heads = {re.sub(_ARGUMENTS, "", o) for o in outlines if re.search(_ARGUMENTS, o)}
        initials = {"e", *(seen.split()[0] for seen in self._in_text if seen.strip())}
        words = (_WORD.match(tex) for tex in self.templates.values())
        self.dotted = any(w and set(plain(w[0])) <= initials for w in words)  # x·y, beside xy
        self.primes = not any("'" in o and "(" in o for o in outlines)  # free for derivatives
        self.euler = " e " not in outlines and not any(o.startswith(" e ^") for o in outlines)

    def _newly_misleading(self) -> set[Hashable]:
        changed = {k for k, tex in self._wanted.items() if self.templates.get(k) != tex}
        namesakes = {key for key, tex in self._wanted.items() if _head(tex) in self._ambiguous}
        heads = {key: _head(self._wanted[key]) for key in (changed - self._misleading) | namesakes}
        rest = self._wanted.keys() - self._misleading
        return {key for key in rest if self._spells(key, heads) or self._misprints(key, changed)}

    def _spells(self, key: Hashable, heads: dict[Hashable, str]) -> bool:
        """Whether it shows the letter of one of these that is a part of it, as tr(A) does."""
        if not (definition := getattr(self.uses[key][0], "definition", None)):
            return False
        shown = " " + outline(self._wanted[key]).split(maxsplit=1)[-1]
        spelled = {k for k, head in heads.items() if k != key and head in shown}
        return bool(spelled) and not spelled.isdisjoint(_parts(definition))

    def _misprints(self, key: Hashable, changed: set[Hashable]) -> bool:
        """A name such as tr(cA) was written before the statement chose its letters and style."""
        named = self.uses[key][0]
        if not (letters := [x for x in _letters(named) if identity(x.entry) != key]):
            return False
        restyled = (sp.exp, type(sp.E)) * (not self.euler) + (sp.Derivative,) * (not self.primes)
        if self.dotted or (restyled and any(isinstance(x, restyled) for x in nodes([named]))):
            return True
        return any(x.head in self._ambiguous or identity(x.entry) in changed for x in letters)

    @cached_property
    def _matrices(self) -> set[Letter]:
        return {x for uses in self.uses.values() for use in uses for x in _letters(use)}

    @cached_property
    def _ambiguous(self) -> set[str]:
        """The letters of matrices that stand for something else too, or for them in two sizes."""
        shown = {(x.head, identity(x.entry)) for x in self._matrices}
        others = [t for key, t in self._wanted.items() if (_head(t), key) not in shown]
        taken = self._constants.union(map(_head, others))
        sequences = [seen for seen in map(outline, self._wanted.values()) if " _ { # } " in seen]
        first = {x.head: x for x in self._matrices}
        return {
            x.head
            for x in self._matrices
            if x.head in taken
            or not _same(x, first[x.head])
            or any(
                use.args[place] != x.entry.args[place]
                for place in x.unshown
                for use in self.uses.get(identity(x.entry), ())
            )
            or any(overlap(x.head, seen) for seen in sequences)  # D₂ is an entry of D too
        }

    def _precedence(self, key: Hashable) -> tuple[int, int, str, bool]:
        named = self.uses[key][0]
        if not named.is_Symbol:
            return 1, hasattr(named, "definition"), "", False
        stage = 2 * (key in self.bound or named.is_Dummy)
        return stage, getattr(named, "dummy_index", -1), named.name, not named.is_integer

    def _preferred(self, uses: list[sp.Basic]) -> str:
        named = uses[0]
        written = repaired(getattr(named, "template", ""), len(named.args))
        if named.is_Symbol and "_" in named.name:  # under a sum over j, a_j reads as a sequence
            indices = (self.uses[key][0].name for key in self.bound if key in self.uses)
            if any(shows_index(named.name, index) for index in indices):
                return word(named.name)
        if not written:
            return _plain(named)
        parameters = named.definition.parameters if hasattr(named, "definition") else ()
        missing = []
        for k in range(len(named.args)):
            hole = f"#{k + 1}"
            if hole in written or (parameters and all(u.args[k] == parameters[k] for u in uses)):
                continue
            if parameters:  # λ_n, where λ_{#1} was meant
                own = re.escape(letter(parameters[k].name))
                written = re.sub(rf"_{own}(?![a-zA-Z])|_\{{{own}\}}", f"_{{{hole}}}", written)
            missing += [hole] * (hole not in written)
        dropped = ", ".join(missing)
        if not dropped:
            return written
        if re.fullmatch(r"[^()]+\([^()]*#\d\)", written):
            return f"{written[:-1]}, {dropped})"
        return f"{written}({dropped})"

    def _choose(self, key: Hashable) -> str:
        named, template = self.uses[key][0], self._wanted[key]
        if is_formula := key in self._misleading or self._is_formula(key):
            if hasattr(named, "definition") and _can_be_written_out(self.uses[key]):
                return ""
            template = _plain(named)
        candidates = markings(template, _plain(named))
        unchanged = template == self._wanted[key]
        if is_formula and (unchanged or set(outline(template).split()) <= _ARITHMETIC):
            next(candidates)  # its very name is a formula, a number or a known function
        return next(c for c in candidates if self._is_free(key, c))

    def _is_free(self, key: Hashable, template: str) -> bool:
        named, shape = self.uses[key][0], self.shape(key, template)
        views = (shape, self._taken), (_as_text(template), self._in_text)
        rivals = (by for seen, used in views for taken, by in used.items() if overlap(seen, taken))
        return all(self._is_alias(named, template, owner) for owner in rivals)

    def shape(self, key: Hashable, template: str) -> str:
        """Its outline. The definition of c_n seems to be one of c_0 too, if n is a variable."""
        seen = outline(template)
        if hasattr(self.uses[key][0], "definition"):
            for other, written in self._wanted.items():
                if self.uses[other][0].is_Symbol:
                    seen = seen.replace(f"_ {{{outline(written)}}}", "_ { # }")
        return seen

    def _is_formula(self, key: Hashable) -> bool:
        """Whether its template has a meaning already, as that of 1 - q has if q is in use."""
        seen = outline(self._wanted[key])
        head = re.sub(_ARGUMENTS, "", seen).split()
        if (len(head) == 1 and head[0] in _LETTERS) or re.search(r"\^ \{ [-+] \}", seen):
            return False
        if re.search(r"\\(sum|prod|int|lim|forall|exists) ", seen):
            return True
        root = sp.sqrt(self.uses[key][0])  # a norm may be defined through its square
        others = {
            outline(template)
            for other, template in self._wanted.items()
            if getattr(other, "body", None) != root
        }
        for other in sorted(others, key=lambda o: (-len(o), o)):
            wholes = seen, f" {' '.join(head)} "
            if _start(other) in seen and not any(overlap(other, whole) for whole in wholes):
                seen = _pattern(other).sub(" #", seen)
        if not _letters(self.uses[key][0]) and not self._has_a_matrix_letter(key):
            for other in sorted({x.head for x in self._matrices}, key=lambda o: (-len(o), o)):
                if other in seen:  # as in tr(A), which `trace` did not write
                    seen = _OF_MATRICES.sub("", _pattern(other).sub(" #", seen))
        tokens = set(seen.split())
        return tokens <= _ARITHMETIC | (set() if tokens.isdisjoint("+-/<>=") else _LETTERS)

    def _has_a_matrix_letter(self, key: Hashable) -> bool:
        return any(
            identity(x.entry) == key or x.head == _head(self._wanted[key]) for x in self._matrices
        )

    def _is_alias(self, named: sp.Basic, template: str, owner: sp.Basic | None) -> bool:
        """Whether the two are written alike and mean the same, whatever arguments they show."""
        if owner is None or self.templates[identity(owner)] != template:
            return False
        if hasattr(named, "definition") and len(owner.args) == len(named.args):
            parameters = named.definition.parameters
            fresh = [sp.Dummy(integer=True) if x.is_integer else sp.Dummy() for x in parameters]
            with suppress(Refused):
                return _meaning(named, template, fresh) == _meaning(owner, template, fresh)
        return False


def _letters(named: sp.Basic) -> frozenset[Letter]:
    return getattr(named, "printed_letters", frozenset())


def _same(a: Letter, b: Letter) -> bool:
    return a.size == b.size and (a.entry == b.entry or quote(a.entry) == quote(b.entry))


def _head(template: str) -> str:
    """Its outline without the indices or arguments."""
    return re.sub(r"(_ \{|\()[ #,]+[})] $", "", outline(template))


def _parts(definition: Definition) -> Iterator[Hashable]:
    """The functions, definitions and free variables in it."""
    for node in nodes([definition.body]):
        if not node.is_Symbol:
            yield identity(node)
        elif node not in definition.parameters:
            with suppress(Refused):
                if quote(node) in quote(definition.body).free:
                    yield identity(node)


def _meaning(named: sp.Basic, template: str, values: Sequence[sp.Expr]) -> Term:
    """With these values for the arguments that the template shows."""
    args = [values[k] if f"#{k + 1}" in template else own for k, own in enumerate(named.args)]
    return quote(named.func(*args) if args else named)


@cache
def _as_text(template: str) -> str:
    """Its outline in a terminal, which has fewer ways to tell things apart."""
    tokens = re.findall(r"[a-zA-Z]+|\S", plain(re.sub(r"#\d", "#", template)))
    return f" {' '.join(tokens)} "


def _plain(named: sp.Basic) -> str:
    holes = ", ".join(f"#{k + 1}" for k in range(len(named.args)))
    name = "xi" if re.fullmatch(r"Dummy_\d+", named.name) else named.name
    written = repaired(name, 0) if "\\" in name or "{" in name else ""  # SymPy's habit
    return (written or letter(name)) + (f"({holes})" if holes else "")


def _can_be_written_out(uses: list[sp.Basic]) -> bool:
    """Whether the arguments can stand in the body's print with nothing captured or missed."""
    definition = uses[0].definition
    if all(use.args == definition.parameters for use in uses):
        return True
    inside = list(nodes([definition.body]))
    named = (x for n in inside if hasattr(n, "definition") for x in nodes([n.definition.body]))
    reached = {identity(x) for x in named if x.is_Symbol}
    binds = any(isinstance(node, BINDERS) for node in inside)
    return not binds and reached.isdisjoint(map(identity, definition.parameters))


@cache
def _pattern(seen: str) -> re.Pattern[str]:
    """What an outline looks like with its holes filled. A word such as "odd" fills none."""
    one = r"(?:\\(?!infty)[a-zA-Z]+|[^\s,{}()])"
    filling = f"{one}(?: {one})*"
    tokens = (filling if token == "#" else re.escape(token) for token in seen.split())
    return re.compile(" " + " ".join(tokens) + "(?= )")


@cache
def _start(seen: str) -> str:
    """What comes before the first hole. Looking for it is quicker than compiling the pattern."""
    return " " + " ".join(takewhile(lambda token: token != "#", seen.split()))


@cache
def overlap(first: str, second: str) -> bool:
    """Whether one of two outlines is the other with its holes filled."""
    pairs = [(a, b) for a, b in ((first, second), (second, first)) if b.startswith(_start(a))]
    return any((m := _pattern(a).match(b)) and m.end() == len(b) - 1 for a, b in pairs)
