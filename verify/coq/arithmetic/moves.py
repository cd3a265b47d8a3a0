"""Ways from contradictory signs of polynomials to simpler ones, by multiplying signs.

A move is a list of cases. The signs and the cases' products imply, linearly, one of the cases.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from verify.coq.arithmetic.polynomials import (
    Monomial,
    Polynomial,
    Sign,
    constant,
    monomial,
    product,
)


class Product(NamedTuple):
    """Signs multiplied by each other and by a square, or an equation multiplied by anything."""

    given: tuple[Sign, ...]
    factor: Polynomial | None = None  # what is squared, unless there is an equation

    @property
    def sign(self) -> Sign:
        ops, parts = {sign.op for sign in self.given}, [sign.p for sign in self.given]
        if self.factor:
            ops |= set() if "eq" in ops else {"le"}
            parts += [self.factor] * (1 if "eq" in ops else 2)
        return Sign("le" if "le" in ops else ops.pop(), product(parts))


class Case(NamedTuple):
    signs: list[Sign]
    products: list[Product]


Move = Iterator[Case]


def times(*signs: Sign) -> Product:
    return Product(signs)


def multiple(zero: Polynomial, factor: Polynomial) -> Product:
    return Product((Sign("eq", zero),), factor)


def square(p: Polynomial) -> Product:
    return Product((), p)


def atoms(signs: Sequence[Sign]) -> list[int]:
    return sorted({x for _, p in signs for x in p.atoms})


def _without(signs: Sequence[Sign], *dropped: Sign) -> list[Sign]:
    return [sign for sign in signs if sign not in dropped]


def _bounds(signs: Sequence[Sign], x: int) -> list[Sign]:
    """The inequalities that have x. An equation counts as two."""
    having = [sign for sign in signs if sign.p.degree(x)]
    halves = [Sign("le", side) for op, p in having if op == "eq" for side in (p, -p)]
    return [sign for sign in having if sign.op in ("lt", "le")] + halves


def _monomials(signs: Sequence[Sign]) -> list[Monomial]:
    return list(dict.fromkeys(m for _, p in signs for m, _ in p.terms))


def _quotient(m: Monomial, by: Monomial) -> Monomial:
    """Empty unless it is a proper one."""
    rest = list(m)
    for x in by:
        if x not in rest:
            return ()
        rest.remove(x)
    return tuple(rest)


def evident(signs: Sequence[Sign]) -> Iterator[Product]:
    """Signs of monomials, and multiples of equations, which bring in no new monomial."""
    monomials = dict.fromkeys(m for m in _monomials(signs) if len(m) > 1)
    bounds = (sign for sign in signs if sign.op in ("lt", "le"))
    of_atom = {s.p.atoms[0]: s for s in bounds if s.p.degree() == len(s.p.terms) == 1}
    for m in monomials:
        if (rest := [x for x in m if x not in of_atom])[::2] == rest[1::2]:
            signed = tuple(of_atom[x] for x in m if x in of_atom)
            yield Product(signed, monomial(*rest[::2]) if rest else None)
    for p in (p for op, p in signs if op == "eq" and p.atoms):
        for q in filter(None, (_quotient(m, p.terms[-1][0]) for m in monomials)):
            if all(len(m + q) < 2 or tuple(sorted(m + q)) in monomials for m, _ in p.terms):
                yield multiple(p, monomial(*q))


def guesses(signs: Sequence[Sign]) -> Iterator[Product]:
    """Products that often suffice without any move."""
    yield from evident(signs)
    for x, y in (map(monomial, m) for m in _monomials(signs) if len(m) == len(set(m)) == 2):
        yield from (square(x + y), square(x - y))
    bounds = [sign for sign in signs if sign.op in ("lt", "le")]
    for s, t in combinations_with_replacement(bounds, 2):
        if len(s.p.terms) * len(t.p.terms) <= 50:
            yield times(s, t)
    for x in map(monomial, atoms(signs)):
        yield square(x)
        yield from (multiple(p, x) for op, p in signs if op == "eq" and len(p.terms) < 9)


def _divide(p: Polynomial, by: Polynomial, x: int) -> tuple[int, Polynomial, Polynomial]:
    """n, q and r with a^n p = q by + r, where a leads `by`, and r has a lower degree in x."""
    a, n, quotient = by.leading(x), 0, Polynomial()
    while p.terms and (excess := p.degree(x) - by.degree(x)) >= 0:
        step = p.leading(x) * monomial(*[x] * excess)
        if a.atoms:
            n, quotient, p = n + 1, a * quotient, a * p
        else:
            step *= constant(1 / a.constant)
        quotient, p = quotient + step, p - step * by
    return n, quotient, p


def _scaled(sign: Sign, a: Polynomial, n: int = 1) -> list[Product]:
    """A sign times a^n. For an inequality a is positive, and otherwise it is not 0."""
    if not a.atoms or not n:
        return []
    if sign.op == "eq":
        return [multiple(sign.p, product([a] * n))]
    return [times(sign, *[Sign("ne" if sign.op == "ne" else "lt", a)] * n)]


def solved(signs: Sequence[Sign]) -> Case | None:
    """Without the atoms for which an equation can be solved with no division by an unknown."""
    # Each row is a sign, with the multiples of the given equations that have been added to it.
    rows: list[tuple[Sign, dict[Polynomial, Polynomial]]] = [
        (sign, {sign.p: constant(1)} if sign.op == "eq" else {}) for sign in signs
    ]
    while pivots := [
        (len(p.terms), i, x)
        for i, ((op, p), _) in enumerate(rows)
        for x in p.atoms
        if op == "eq" and p.degree(x) == 1 and not p.leading(x).atoms
    ]:
        _, i, x = min(pivots)
        equation, origins = rows.pop(i)
        for j, (sign, added) in enumerate(rows):
            _, quotient, remainder = _divide(sign.p, equation.p, x)
            for zero, factor in origins.items():
                added[zero] = added.get(zero, Polynomial()) - quotient * factor
            rows[j] = Sign(sign.op, remainder), added
    products = [multiple(e, m) for _, added in rows for e, m in added.items() if m.atoms]
    return Case([sign for sign, _ in rows], products) if len(rows) < len(signs) else None


def _factored(signs: Sequence[Sign], sign: Sign, factors: Sequence[Polynomial]) -> Move:
    others, f, g = _without(signs, sign), factors[0], product(factors[1:])
    nonzero = Sign("ne", f), Sign("ne", g)
    if sign.op == "ne":
        yield Case([*nonzero, *others], [multiple(f, g), multiple(g, f)])
        return
    if sign.op == "eq":
        yield Case([Sign("eq", g), *others], [times(*nonzero)])
    else:
        for first, second in ((f, g), (-f, -g)):
            known, rest = Sign("lt", first), Sign(sign.op, second)
            yield Case([known, rest, *others], [times(known, rest.opposite())])
    yield Case([Sign("eq", f), Sign(sign.op, Polynomial()), *others], [multiple(f, g)])


def _sides(signs: Sequence[Sign], nonzero: Sign) -> Move:
    for side in (nonzero.p, -nonzero.p):
        yield Case([Sign("lt", side), *_without(signs, nonzero)], [])


def _by_leading(
    signs: Sequence[Sign], chosen: Sequence[Sign], x: int, then: Callable[..., Move], op: str = "lt"
) -> Move:
    """Cases on the leading coefficients. `then` gets each, or its negative if that is positive."""

    def cases(known: list[Sign], leading: list[Polynomial]) -> Move:
        if len(leading) == len(chosen):
            yield from (Case(known + case.signs, case.products) for case in then(*leading))
            return
        sign = chosen[len(leading)]
        a, power = sign.p.leading(x), monomial(*[x] * sign.p.degree(x))
        sides = (a, -a) if op == "lt" else (a,)
        for side in sides:
            claim = Sign(op, side).normal()
            if claim in (*known, *signs) or claim == Sign(op, constant(1)):
                yield from cases([*known, claim], [*leading, side])
                return
        for side in sides:
            yield from cases([*known, Sign(op, side).normal()], [*leading, side])
        lower = [Sign("eq", a), Sign(sign.op, sign.p - a * power), *_without(signs, sign)]
        yield Case(known + lower, [multiple(a, power)])

    return cases([], [])


def _substituted(signs: Sequence[Sign], equation: Sign, x: int) -> Move:
    """The other signs, modulo an equation."""

    def then(a: Polynomial) -> Move:
        zero = equation.p if equation.p.leading(x) == a else -equation.p
        case = Case([equation] * (zero.degree(x) > 1), [])
        for sign in _without(signs, equation):
            n, quotient, remainder = _divide(sign.p, zero, x)
            case.signs.append(Sign(sign.op, remainder))
            case.products.extend(_scaled(sign, a, n) + [multiple(zero, quotient)])
        yield case

    ordered = any(op in ("lt", "le") and p.degree(x) for op, p in signs)
    return _by_leading(signs, [equation], x, then, "lt" if ordered else "ne")


def _projected(signs: Sequence[Sign], x: int, degree: int) -> Move:
    """Fourier and Motzkin's elimination of the only power of x that there is."""
    squares = [square(monomial(*[x] * (degree // 2)))] * (degree % 2 == 0)
    bounds = _bounds(signs, x) + [even.sign for even in squares]

    def then(*positive: Polynomial) -> Move:
        case = Case([sign for sign in signs if not sign.p.degree(x)], list(squares))
        sides = list(zip(bounds, positive, strict=True))
        for s, a in (side for side in sides if side[0].p.leading(x) == side[1]):
            for t, b in (side for side in sides if side[0].p.leading(x) != side[1]):
                case.signs.append(Sign("lt" if "lt" in (s.op, t.op) else "le", b * s.p + a * t.p))
                case.products.extend(_scaled(s, b) + _scaled(t, a))
        yield case

    return _by_leading(signs, bounds, x, then)


def _completed(signs: Sequence[Sign], sign: Sign, x: int) -> Move:
    """A quadratic that opens downwards is positive only if its discriminant is."""

    def then(a: Polynomial) -> Move:
        case, slope = Case(_without(signs, sign), []), sign.p.derivative(x)
        if sign.p.leading(x) != a:
            case.signs.append(Sign(sign.op, constant(4) * a * sign.p + slope * slope))
            case.products.extend([*_scaled(sign, a), square(slope)])
        yield case

    return _by_leading(signs, [sign], x, then)


def _divided(signs: Sequence[Sign], sign: Sign, bound: Sign, x: int, op: str) -> Move:
    """Where p = q b + r and b is not negative, either q is positive or r is at least p."""

    def then(a: Polynomial) -> Move:
        flipped = bound.p.leading(x) != a
        n, q, r = _divide(sign.p, -bound.p if flipped else bound.p, x)
        rising, others = Sign(op, -q if flipped else q), _without(signs, sign)
        yield Case([rising, *others], [])
        falling = times(bound, rising.opposite())
        rest = Sign("lt" if "lt" in (sign.op, falling.sign.op) else "le", r)
        yield Case([rising.opposite(), rest, *others], [*_scaled(sign, a, n), falling])

    return _by_leading(signs, [bound], x, then)


def exact(signs: Sequence[Sign]) -> list[Move]:
    """Moves whose cases are all contradictory, the most promising first."""
    ranked: list[tuple[tuple[int, int], Move]] = []
    for sign in signs:
        if len(factors := sign.p.factors()) > 1:
            ranked.append(((1 if sign.op == "ne" else 2, 0), _factored(signs, sign, factors)))
        elif sign.op == "ne":
            ranked.append(((9, 0), _sides(signs, sign)))
    for x in atoms(signs):
        having = [sign for sign in signs if sign.p.degree(x)]
        growth = sum(p.degree(x) * len(p.terms) for _, p in having)
        for e in (sign for sign in having if sign.op == "eq"):
            if (degree := e.p.degree(x)) == 1:
                ranked.append(((3, growth * len(e.p.terms)), _substituted(signs, e, x)))
            elif any(p.degree(x) >= degree for _, p in _without(having, e)):
                rank = 8 if e.p.leading(x).atoms else 5
                ranked.append(((rank, growth), _substituted(signs, e, x)))
        powers = {m.count(x) for _, p in having for m, _ in p.terms} - {0}
        if len(powers) == 1 and all(op != "ne" for op, _ in having):
            unknown = sum(bool(p.leading(x).atoms) for _, p in _bounds(having, x))
            ranked.append(((min(3 + unknown, 7), growth), _projected(signs, x, *powers)))
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def risky(signs: Sequence[Sign]) -> Iterator[Move]:
    """Moves that lower a degree, but may lose the contradiction."""
    by_atom = [(x, _bounds(signs, x)) for x in atoms(signs)]
    for x, bounds in by_atom:
        yield from (_completed(signs, sign, x) for sign in bounds if sign.p.degree(x) == 2)
    for x, bounds in by_atom:
        for sign in reversed(bounds):
            for bound in _without(bounds, sign):
                if bound.p.degree(x) <= sign.p.degree(x):
                    yield from (_divided(signs, sign, bound, x, op) for op in ("lt", "le"))
