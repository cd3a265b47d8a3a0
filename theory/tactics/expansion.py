"""Normal forms read back as real terms, so that equal expressions come to be written alike."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import Any

from theory.core import normal_form as nf
from theory.core.terms import INT, ONE, ZERO, Refused, Term, make, number, variable
from theory.tactics.syntax import sort_key

# Products of real factors, and their coefficients.
Combination = dict[tuple[Term, ...], Fraction | int]
Complex = tuple[Combination, Combination]


def normal(term: Term, withheld: Collection[Term] = ()) -> tuple[nf.Polynomial, tuple[Term, ...]]:
    """A term's normal form, and the conditions that it needs."""
    return nf.normalise(term, frozenset(withheld))


@lru_cache(maxsize=1 << 15)
def fingerprint(term: Term) -> Any:
    """Terms that share it are equal wherever their conditions hold."""
    try:
        return nf.freeze(normal(term)[0])
    except Refused:
        return term


def real_part(p: nf.Polynomial, depth: int = 0) -> Term:
    """`depth` counts the binders around it, which are named by it."""
    return _write(_read(p, depth)[0])


def _write(combination: Combination) -> Term:
    summands = []
    for factors in sorted(combination, key=_order):
        c = combination[factors]
        if c:
            summands.append(
                _join("mul", [_join("mul", list(factors))] if c == 1 else _scaled(c, factors))
            )
    return _join("add", summands)


def _scaled(c: Fraction | int, factors: tuple[Term, ...]) -> list[Term]:
    return [number(c), *([_join("mul", list(factors))] if factors else [])]


def _order(factors: tuple[Term, ...]) -> tuple[bool, list[str]]:
    return not factors, [sort_key(factor) for factor in factors]


def _join(op: str, parts: list[Term]) -> Term:
    return (
        make(op, *parts) if len(parts) > 1 else parts[0] if parts else ONE if op == "mul" else ZERO
    )


def _accumulate(total: Combination, left: Combination, right: Combination, c: Any = 1) -> None:
    for f, a in left.items():
        for g, b in right.items():
            factors = tuple(sorted(f + g, key=sort_key)) if f and g else f or g
            product = nf.scaled(nf.scaled(a, b), c)
            total[factors] = total[factors] + product if factors in total else product


def _times(z: Complex, w: Complex) -> Complex:
    result: Complex = ({}, {})
    for part, i, j, sign in ((0, 0, 0, 1), (0, 1, 1, -1), (1, 0, 1, 1), (1, 1, 0, 1)):
        if z[i] and w[j]:
            _accumulate(result[part], z[i], w[j], sign)
    return result


def _real(term: Term | None = None) -> Complex:
    return {(term,) if term else (): 1}, {}


def _read(p: nf.Polynomial, depth: int) -> Complex:
    total: Complex = ({}, {})
    for monomial, c in p.items():
        for part, combination in zip(total, _read_monomial(monomial, depth), strict=True):
            _accumulate(part, combination, _real()[0], c)
    return total


@lru_cache(maxsize=1 << 15)
def _read_monomial(monomial: nf.Monomial, depth: int) -> Complex:
    result = _real()
    exponents: dict[Any, dict[nf.Monomial, Any]] = {}
    for atom, c in monomial:
        if atom[0] in ("exp", "cis", "power"):
            exponents.setdefault(atom[:-1], {})[atom[-1]] = c
        elif atom[0] == "sum" and c > 0:
            for _ in range(c):
                result = _times(result, _read_sum(atom, depth))
        else:
            factor = _read_atom(atom, depth)
            result = _times(result, _real(factor if c == 1 else make("pow", factor, number(c))))
    for (kind, _, *base), exponent in exponents.items():
        if kind == "cis":
            result = _times(result, _read_angle(exponent, depth))
        else:
            args = [real_part(dict(p), depth) for p in (*base, exponent)]
            result = _times(result, _real(make("pow" if base else "exp", *args)))
    return result


def _read_angle(angle: nf.Polynomial, depth: int) -> Complex:
    turn = _real()
    if angle.get(nf.HALF_TURN[2]) == Fraction(1, 2):
        turn, angle = turn[::-1], {m: c for m, c in angle.items() if m != nf.HALF_TURN[2]}
    parts = {factors: c for factors, c in _read(angle, depth)[0].items() if c}
    if not parts:
        return turn
    sign = 1 if parts[min(parts, key=_order)] > 0 else -1
    theta = _write({factors: c * sign for factors, c in parts.items()})
    rotation: Complex = (
        {(make("cos", theta),): 1},
        {(make("sin", theta),): sign},
    )
    return _times(turn, rotation)


def _function(body: Term, sort: str, depth: int) -> Term:
    return Term("lambda", (body,), sort, f"_{depth}")


def _read_sum(atom: Any, depth: int) -> Complex:
    bounds = [real_part(dict(end), depth) for end in atom[3:]]

    def summed(part: Combination) -> Combination:
        summands = ((_function(_join("mul", list(f)), INT, depth), c) for f, c in part.items())
        return {(make("sum", summand, *bounds),): c for summand, c in summands}

    real, imaginary = _read_monomial(atom[2][3], depth + 1)
    return summed(real), summed(imaginary)


@lru_cache(maxsize=1 << 15)
def _read_atom(atom: Any, depth: int) -> Term:
    kind = atom[0]
    if kind == "bound":
        return Term("bound", data=(atom[2], atom[1]))
    if kind == "variable":
        return variable(*atom[2])
    if kind == "base":
        return real_part(dict(atom[2]), depth)
    if kind == "sum":
        return _write(_read_sum(atom, depth)[0])
    if kind == "lambda":
        return _function(real_part(dict(atom[3]), depth + 1), atom[2], depth)
    return Term(kind, tuple(real_part(dict(arg), depth) for arg in atom[3:]), atom[2])
