"""Terms as `lra` reads them: polynomials in atoms, with each monomial an unknown of its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm, prod
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from theory.core.arithmetic import MAX_DEGREE
from theory.core.terms import CONNECTIVES, INT, RELATIONS, ZERO, Term, make, number

Monomial = tuple[int, ...]  # the numbers of its atoms, sorted and with repeats


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[tuple[Monomial, Fraction], ...] = ()  # sorted, so the constant comes first

    def __hash__(self) -> int:  # a fraction is slow to hash
        return hash(tuple((m, c.numerator) for m, c in self.terms))

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return collect(self.terms + other.terms)

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def __neg__(self) -> "Polynomial":
        return Polynomial(tuple((m, -c) for m, c in self.terms))

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        pairs = ((tuple(sorted(m + n)), c * d) for m, c in self.terms for n, d in other.terms)
        return collect(pairs)

    @property
    def atoms(self) -> list[int]:
        return sorted({x for m, _ in self.terms for x in m})

    @property
    def constant(self) -> Fraction:
        return dict(self.terms[:1]).get((), Fraction(0))

    @property
    def content(self) -> Fraction:
        """The positive number that leaves coprime integers when it is divided out."""
        tops, bottoms = zip(*(c.as_integer_ratio() for _, c in self.terms), (0, 1), strict=True)
        return Fraction(gcd(*tops) or 1, lcm(*bottoms))

    def primitive(self) -> "Polynomial":
        return self if (content := self.content) == 1 else self * constant(1 / content)

    def degree(self, x: int | None = None) -> int:
        return max((len(m) if x is None else m.count(x) for m, _ in self.terms), default=0)

    def leading(self, x: int) -> "Polynomial":
        """The coefficient of the highest power of an atom."""
        top = self.degree(x)
        highest = ((m, c) for m, c in self.terms if m.count(x) == top)
        return collect((tuple(y for y in m if y != x), c) for m, c in highest)

    def derivative(self, x: int) -> "Polynomial":
        having = ((m, m.index(x), c) for m, c in self.terms if x in m)
        return collect((m[:i] + m[i + 1 :], c * m.count(x)) for m, i, c in having)

    def factors(self) -> list["Polynomial"]:
        """Irreducible and with repeats. Their product is the polynomial, unless it is constant."""
        if self.degree() < 2:
            return [self]
        atoms = self.atoms
        ring = fmpq_mpoly_ctx.get(("x", len(atoms)))
        terms = {tuple(map(m.count, atoms)): fmpq(*c.as_integer_ratio()) for m, c in self.terms}
        scale, powers = ring.from_dict(terms).factor()
        found = [
            collect(
                (tuple(x for x, n in zip(atoms, m, strict=True) for _ in range(n)), _fraction(c))
                for m, c in factor.terms()
            )
            for factor, times in powers
            for _ in range(times)
        ]
        *others, last = sorted(found, key=lambda f: (f.degree(), len(f.terms), f.terms))
        return [*others, last * constant(_fraction(scale))]


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: dict[Monomial, Fraction] = {}
    for m, c in terms:
        total[m] = total[m] + c if m in total else c
    return Polynomial(tuple(sorted(term for term in total.items() if term[1])))


def constant(value: int | Fraction) -> Polynomial:
    return collect([((), Fraction(value))])


def monomial(*atoms: int) -> Polynomial:
    return collect([(tuple(sorted(atoms)), Fraction(1))])


def product(factors: Iterable[Polynomial]) -> Polynomial:
    return prod(factors, start=constant(1))


class Sign(NamedTuple):
    """That 0 = p, 0 <> p, 0 < p or 0 <= p."""

    op: str
    p: Polynomial

    def opposite(self) -> "Sign":
        return Sign({"eq": "ne", "ne": "eq", "lt": "le", "le": "lt"}[self.op], -self.p)

    def normal(self) -> "Sign":
        p = self.p.primitive()
        return Sign(self.op, -p if self.op in ("eq", "ne") and p.terms and p.terms[0][1] < 0 else p)


def compared(op: str, value: Term) -> Term:
    return make("not", make("eq", ZERO, value)) if op == "ne" else make(op, ZERO, value)


class Reading:
    """The atoms of one step. Unless it is `expanded`, products and powers are atoms too."""

    def __init__(self, expanded: bool) -> None:
        self.expanded = expanded
        self.atoms: list[Term] = []
        self._polynomials: dict[Term, Polynomial] = {}

    def _unfolded(self, term: Term) -> Term | None:
        """The term as a sum or product of simpler ones, or None if it is an atom."""
        if term.op == "mul" and not self.expanded:
            varying = [a for a in term.args if a.op != "number"]
            if len(varying) == len(term.args) > 1:
                return None
            if len(varying) > 1:
                return make(
                    "mul", *(a for a in term.args if a.op == "number"), make("mul", *varying)
                )
        if self.expanded and (exponent := small_exponent(term)):
            (top, bottom), base = exponent.as_integer_ratio(), term.args[0]
            base = make("pow", base, number(Fraction(1, bottom))) if bottom > 1 else base
            base = make("pow", base, number(-1)) if top < 0 else base
            return None if base == term else make("mul", *[base] * abs(top))
        return term if term.op in ("add", "mul") else None

    def polynomial(self, term: Term) -> Polynomial:
        if term not in self._polynomials:
            if term.op == "number":
                found = constant(term.data)
            elif unfolded := self._unfolded(term):
                parts = [self.polynomial(a) for a in unfolded.args]
                found = sum(parts, Polynomial()) if unfolded.op == "add" else product(parts)
            else:
                found = monomial(len(self.atoms))
                self.atoms.append(term)
            self._polynomials[term] = found
        return self._polynomials[term]

    def sign(self, relation: Term) -> Sign:
        left, right = map(self.polynomial, relation.args)
        return Sign(relation.op, right - left)

    def term(self, p: Polynomial) -> Term:
        def joined(op: str, parts: list[Term]) -> Term:
            return make(op, *parts) if len(parts) > 1 else parts[0] if parts else ZERO

        scaled = ([number(c)] * (c != 1 or not m) + [self.atoms[x] for x in m] for m, c in p.terms)
        return joined("add", [joined("mul", factors) for factors in scaled])

    def formula(self, sign: Sign) -> Term:
        return compared(sign.op, self.term(sign.p))

    def is_whole(self, m: Monomial) -> bool:
        return all(self.atoms[x].sort == INT for x in m)

    def open(self, term: Term, opened: set[Term]) -> None:
        """Add the parts of a term that `lra` has to see."""
        if term.op in (*CONNECTIVES, *RELATIONS):
            parts = term.args
        elif unfolded := self._unfolded(term):
            parts = unfolded.args
            if unfolded is not term and (last := parts[-1]) not in term.args:
                # Coq finds this product, reciprocal or root by rewriting, so it has no other name.
                opened.add(last)
                if last.op == "pow" and last.args[0] != term.args[0]:
                    opened.add(last.args[0])
        else:
            return
        opened.add(term)
        for part in dict.fromkeys(parts):
            self.open(part, opened)


def small_exponent(term: Term) -> Fraction | None:
    """The exponent of a power that the core lets Z3 look into."""
    if term.op != "pow" or term.args[1].op != "number":
        return None
    exponent: Fraction = term.args[1].data
    return exponent if 0 < abs(exponent.numerator) <= MAX_DEGREE >= exponent.denominator else None
