"""Refutes signs of polynomials by multiplying them, so that what is left is linear.

Products of two signs often suffice. Otherwise a polynomial is factored or an atom is eliminated,
by cases on the signs of the coefficients. Z3 says which of the new signs the contradiction needs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, count
from typing import NamedTuple

from theory.core.terms import ZERO, Term, make
from verify.coq.arithmetic.cases import Proof
from verify.coq.arithmetic.facts import Fact, chain
from verify.coq.arithmetic.polynomials import Polynomial, Sign, monomial, product
from verify.coq.arithmetic.solver import NoCertificate, Solver

MAX_LEMMAS = 400
_LAWS = {
    ("lt", "lt"): "Rmult_lt_0_compat",
    ("lt", "le"): "positive_times",
    ("le", "le"): "Rmult_le_pos",
}


class Product(NamedTuple):
    """The sign of p * q, from those of p and q. With none it is a square, with one it is 0."""

    given: tuple[Sign, ...]
    p: Polynomial
    q: Polynomial

    @property
    def op(self) -> str:
        ops = {sign.op for sign in self.given}
        return ops.pop() if len(ops) == 1 else "le"


class Case(NamedTuple):
    """Signs that are still contradictory, and the products from which they follow."""

    signs: list[Sign]
    products: list[Product]


def times(s: Sign, t: Sign) -> Product:
    s, t = sorted((s, t), key=lambda sign: ("eq", "lt", "le").index(sign.op))
    return Product((s,) if s.op == "eq" else (s, t), s.p, t.p)


def multiple(zero: Polynomial, factor: Polynomial) -> Product:
    return Product((Sign("eq", zero),), zero, factor)


def square(p: Polynomial) -> Product:
    return Product((), p, p)


def _size(sign: Sign) -> tuple[int, int]:
    return sign.p.degree(), len(sign.p.terms)


def _atoms(signs: Sequence[Sign]) -> list[int]:
    return sorted({x for _, p in signs for x in p.atoms})


def _without(signs: Sequence[Sign], *dropped: Sign) -> list[Sign]:
    return [sign for sign in signs if sign not in dropped]


def _pairs(signs: Sequence[Sign]) -> list[Product]:
    """Small squares, products of two inequalities, and multiples of the equations."""
    atoms = [monomial(x) for x in _atoms(signs)]
    monomials = dict.fromkeys(m for _, p in signs for m, _ in p.terms)
    found = [square(x) for x in atoms]
    found += [square(monomial(*m[::2])) for m in monomials if m[2:] and m[::2] == m[1::2]]
    for x, y in (map(monomial, m) for m in monomials if len(m) == len(set(m)) == 2):
        found += [square(x + y), square(x - y)]
    bounds = [sign for sign in signs if sign.op != "eq"]
    found += [times(s, t) for s, t in combinations_with_replacement(bounds, 2)]
    return found + [multiple(p, x) for op, p in signs if op == "eq" for x in atoms]


def _divide(p: Polynomial, by: Polynomial, x: int) -> tuple[int, Polynomial, Polynomial]:
    """n, q and r of lower degree in x, with a^n p = q by + r, where a is by's leading coefficient."""
    a, n, quotient = by.leading(x), 0, Polynomial()
    while p.terms and (excess := p.degree(x) - by.degree(x)) >= 0:
        step = p.leading(x) * monomial(*[x] * excess)
        n, quotient, p = n + 1, a * quotient + step, a * p - step * by
    return n, quotient, p


def _scaled(sign: Sign, positive: Polynomial, n: int = 1) -> list[Product]:
    """The products that multiply a sign by a power of a positive polynomial."""
    if not positive.atoms or not n:
        return []
    powers = [Sign("lt", product([positive] * (i + 1))) for i in range(n)]
    return [times(powers[0], power) for power in powers[:-1]] + [times(powers[-1], sign)]


def _factored(signs: Sequence[Sign], sign: Sign, factors: Sequence[Polynomial]) -> Iterator[Case]:
    others, f, g = _without(signs, sign), factors[0], product(factors[1:])
    if sign.op != "eq":
        for first, second in ((f, g), (-f, -g)):
            known, rest = Sign("lt", first), Sign(sign.op, second)
            yield Case([known, rest, *others], [times(known, rest.opposite())])
    else:
        both = [times(Sign("lt", a), Sign("lt", b)) for a in (f, -f) for b in (g, -g)]
        yield Case([Sign("eq", g), *others], both)
    yield Case([Sign("eq", f), Sign(sign.op, Polynomial()), *others], [multiple(f, g)])


def _by_leading(
    signs: list[Sign], chosen: Sequence[Sign], x: int, then: Callable[..., Iterator[Case]]
) -> Iterator[Case]:
    """Cases on the signs of leading coefficients. `then` is told which are the positive ones."""

    def cases(known: list[Sign], positive: list[Polynomial]) -> Iterator[Case]:
        if len(positive) == len(chosen):
            for case in then(positive):
                yield Case(known + case.signs, case.products)
            return
        sign = chosen[len(positive)]
        a, power = sign.p.leading(x), monomial(*[x] * sign.p.degree(x))
        for side in (a, -a):
            if side.constant > 0 if not a.atoms else Sign("lt", -side) not in known:
                yield from cases([*known, Sign("lt", side)], [*positive, side])
        if a.atoms and not {Sign("lt", a), Sign("lt", -a)} & set(known):
            lower = [Sign("eq", a), Sign(sign.op, sign.p - a * power), *_without(signs, sign)]
            yield Case(known + lower, [multiple(a, power)])

    return cases([], [])


def _substituted(signs: list[Sign], equation: Sign, x: int) -> Iterator[Case]:
    """The other signs, modulo an equation."""

    def then(positive: list[Polynomial]) -> Iterator[Case]:
        zero = equation.p if equation.p.leading(x) == positive[0] else -equation.p
        case = Case([equation] * (zero.degree(x) > 1), [])
        for sign in _without(signs, equation):
            n, quotient, remainder = _divide(sign.p, zero, x)
            case.signs.append(Sign(sign.op, remainder))
            if n:
                factor = quotient if zero == equation.p else -quotient
                case.products.extend([*_scaled(sign, positive[0], n), multiple(equation.p, factor)])
        yield case

    return _by_leading(signs, [equation], x, then)


def _projected(signs: list[Sign], x: int, degree: int) -> Iterator[Case]:
    """Fourier and Motzkin's elimination of the only power of x that the inequalities have."""
    root = monomial(*[x] * (degree // 2))
    bounds = [sign for sign in signs if sign.p.degree(x)]
    others = _without(signs, *bounds)
    bounds += [Sign("le", root * root)] * (degree % 2 == 0)

    def then(positive: list[Polynomial]) -> Iterator[Case]:
        case = Case(list(others), [square(root)] * (degree % 2 == 0))
        sides = list(zip(bounds, positive, strict=True))
        for s, a in (side for side in sides if side[0].p.leading(x) == side[1]):
            for t, b in (side for side in sides if side[0].p.leading(x) != side[1]):
                case.signs.append(Sign("lt" if "lt" in (s.op, t.op) else "le", b * s.p + a * t.p))
                case.products.extend(_scaled(s, b) + _scaled(t, a))
        yield case

    return _by_leading(signs, bounds, x, then)


def _divided(signs: list[Sign], sign: Sign, bound: Sign, x: int) -> Iterator[Case]:
    """Where p = q b + r and b is not negative, either q is positive or r is at least p."""

    def then(positive: list[Polynomial]) -> Iterator[Case]:
        flipped = bound.p.leading(x) != positive[0]
        n, q, r = _divide(sign.p, -bound.p if flipped else bound.p, x)
        rising, others = Sign("lt", -q if flipped else q), _without(signs, sign)
        yield Case([rising, *others], [])
        products = [*_scaled(sign, positive[0], n), times(bound, rising.opposite())]
        yield Case([rising.opposite(), Sign(sign.op, r), *others], products)

    return _by_leading(signs, [bound], x, then)


def _moves(signs: list[Sign]) -> Iterator[Iterator[Case]]:
    """Ways to simpler signs, the most promising first. The last kinds may lose the contradiction."""
    ranked: list[tuple[tuple[int, int], Iterator[Case]]] = []
    for x in _atoms(signs):
        having = [sign for sign in signs if sign.p.degree(x)]
        growth = sum(sign.p.degree(x) * len(sign.p.terms) for sign in having)
        powers = {m.count(x) for _, p in having for m, _ in p.terms} - {0}
        equations = [sign for sign in having if sign.op == "eq"]
        for e in equations:
            splits, degree = bool(e.p.leading(x).atoms), e.p.degree(x)
            if degree == 1 or any(s.p.degree(x) >= degree for s in _without(having, e)):
                rank = 2 * splits if degree == 1 else 8 + splits
                ranked.append(((rank, growth), _substituted(signs, e, x)))
        if len(powers) == 1 and not equations:
            unknown = sum(bool(sign.p.leading(x).atoms) for sign in having)
            ranked.append(((min(2 + unknown, 7), growth), _projected(signs, x, *powers)))
    for sign in signs:
        if len(factors := sign.p.factors()) > 1:
            ranked.append(((1, 0), _factored(signs, sign, factors)))
    yield from (move for _, move in sorted(ranked, key=lambda pair: pair[0]))
    for x in _atoms(signs):
        bounds = [sign for sign in signs if sign.op != "eq" and sign.p.degree(x)]
        for sign in bounds:
            for bound in _without(bounds, sign):
                if bound.p.degree(x) <= sign.p.degree(x):
                    yield _divided(signs, sign, bound, x)


class Multiplier:
    """`learn` takes a fact, and `derive` proves a lemma from facts by linear arithmetic."""

    def __init__(
        self,
        linear: Solver,
        nonlinear: Solver,
        learn: Callable[[Fact], Term],
        derive: Callable[[Sequence[Term], Sequence[Term]], Term],
    ) -> None:
        self.linear, self.nonlinear, self.learn, self.derive = linear, nonlinear, learn, derive
        self._lemmas: dict[frozenset[Sign], list[Term] | None] = {}
        self._tried = count()

    def refute(self, signs: Sequence[Sign]) -> list[Term]:
        """A lemma that contradicts the signs, or none if they are linearly contradictory."""
        if self.linear.refutes(signs):
            return []
        for known, lemma in self._lemmas.items():
            if lemma and known <= set(signs):
                return lemma
        core = self.nonlinear.core(sorted(dict.fromkeys(signs), key=_size))
        if core is None or next(self._tried) > MAX_LEMMAS:
            raise NoCertificate
        if (key := frozenset(core)) not in self._lemmas:
            self._lemmas[key] = None  # so that the search neither circles nor fails twice
            conditions = [self.linear.reading.formula(sign) for sign in core]
            self._lemmas[key] = [self.derive(conditions, self._support(core))]
        if (lemma := self._lemmas[key]) is None:
            raise NoCertificate
        return lemma

    def _support(self, signs: list[Sign]) -> list[Term]:
        products = {Sign(pair.op, pair.p * pair.q): pair for pair in _pairs(signs)}
        if core := self.linear.core([*signs, *products]):
            return [self._fact(products[sign]) for sign in _without(core, *signs)]
        for move in _moves(signs):
            cases = list(move)
            if all(self.nonlinear.refutes(case.signs) for case in cases):
                try:
                    lemmas = [lemma for case in cases for lemma in self.refute(case.signs)]
                except NoCertificate:
                    continue
                return [self._fact(p) for case in cases for p in case.products] + lemmas
        raise NoCertificate

    def _fact(self, product: Product) -> Term:
        reading, ops = self.linear.reading, tuple(sign.op for sign in product.given)
        law = _LAWS[ops] if len(ops) == 2 else "zero_times" if ops else "square_nonnegative"
        value = make("mul", reading.term(product.p), reading.term(product.q))
        formula = chain([*map(reading.formula, product.given)], make(product.op, ZERO, value))
        return self.learn(Fact(formula, Proof(f"apply {law}")))
