"""Finding a kernel's spectrum on a ring. Nothing here is trusted: `ring_theorem` proves it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import sympy as sp

from theory.derive import domain, ring_theorem
from theory.derive.domain import Outside, Point
from theory.derive.draft import Draft, Step, opening
from theory.derive.kernel import Kernel, x
from theory.derive.ring_theorem import L, n
from theory.derive.terms import (
    CONSTANT,
    Shape,
    Terms,
    collected,
    poles,
    terms_of,
    with_exponentials,
    written,
)
from theory.errors import InputError
from theory.lemmas.sums.damped import resonance
from theory.notation import Eq, Expr, Gt, define

# The theorem's variables, and the names that its prose uses.
LETTERS = {"L", "N", "n", "i", "j", "p", "Delta", "psi", "H", "K", "P", "T", "Y", "k"}
_CORNERS = (sp.Max, sp.Min, sp.Abs, sp.sign)


class Reach(NamedTuple):
    """Past `end` the kernel is `constant`, since each corner in it keeps to one branch."""

    end: Expr
    constant: Expr
    branches: list[tuple[Expr, Expr]]


def classify(kernel: Kernel, points: Sequence[Point]) -> Terms | Reach:
    """The terms of a decaying exponential polynomial, or a finite reach."""
    try:
        terms = terms_of(with_exponentials(kernel.formula))
    except Outside as outside:
        if reach := _reach(kernel, points[0]):
            return reach
        if all(domain.images_diverge(kernel, point) for point in points):
            raise domain.diverging({}) from None
        raise Outside(f"{outside}, and the kernel has no finite reach") from None
    for shape, c in terms.items():
        if shape != CONSTANT and not domain.proves(kernel.assumptions, Gt(shape.rate, 0)):
            for point in points:
                if domain.holds(Gt(shape.rate, 0), point) is False is domain.holds(Eq(c, 0), point):
                    raise domain.diverging(point if shape.rate != 0 else {})
            raise Outside(f"the rate of decay {shape.rate} could not be shown to be positive")
    return terms


def draft(name: str, kernel: Kernel, points: Sequence[Point]) -> Draft:
    kind = classify(kernel, points)
    if isinstance(kind, Reach):
        constant, formula = kind.constant, kernel.formula
        proof = Step(ring_theorem.finite_reach, {"end": kind.end, "corners": kind.branches})
    else:
        constant, formula = kind.get(CONSTANT, sp.S.Zero), with_exponentials(kernel.formula)
        terms = {shape: c for shape, c in kind.items() if shape != CONSTANT}
        if not terms:
            raise InputError("the kernel is a constant, which centring removes")
        proof = Step(ring_theorem.decaying, _closed_forms(terms))
    found = {"form": formula - constant, "level": constant}
    setting = Step(ring_theorem.setting, found | opening(name, kernel, points[0]))
    return Draft([setting, proof, Step(ring_theorem.conclusion, {})], complete=True)


def _closed_forms(terms: Terms) -> dict[str, object]:
    rates = list(dict.fromkeys(rate for rate, _ in poles(terms)))
    marks = [f"_{i + 1}" * (len(rates) > 1) for i in range(len(rates))]
    damping = {
        rate: define(f"q{mark}", value=sp.exp(-2 * rate / L), latex=f"q{mark}")
        for rate, mark in zip(rates, marks, strict=True)
    }
    turn = define("theta", n, value=2 * sp.pi * n / L, latex=r"\theta_{#1}")(n)
    images, cosines, sines = (list[tuple[Shape, Expr]]() for _ in range(3))
    eigenvalue, denominators = sp.S.Zero, []
    for shape, c in terms.items():
        period, q = (sp.exp(-2 * shape.rate), 2 * shape.frequency), damping[shape.rate]
        images += _tail(shape, c, 2, *period)
        denominators.append(period)
        ways = (1, -1) if shape.frequency != 0 else (1,)
        for way in ways:  # the kernel's wave beats against the ring's
            angle = 2 * shape.frequency / L + way * turn
            denominators.append((q, angle))
            tail = list(_tail(shape, c / len(ways), 2 / L, q, angle))
            cosines += tail
            sines += [(s._replace(sine=not s.sine), way * (d if s.sine else -d)) for s, d in tail]
            if shape.degree == 0 and not shape.sine:  # the term at 0 counts once, not twice
                eigenvalue += c * (1 - q**2) / resonance(q, angle) / len(ways)
            else:
                eigenvalue += 2 * written(collected(tail), sp.S.Zero)
    return {
        "images": written(collected(images)),
        "along_cosine": written(collected(cosines)),
        "along_sine": written(collected(sines)),
        "transform": eigenvalue,
        "denominators": list(dict.fromkeys(denominators)),
    }


def _tail(shape: Shape, c: Expr, step: Expr, q: Expr, angle: Expr) -> Iterator[tuple[Shape, Expr]]:
    """The sum of a term at x, x + step, …, where a step damps by q and turns by `angle`."""
    for power in range(shape.degree + 1):
        along, across = _moment(power, q, angle)
        weight = c * sp.binomial(shape.degree, power) * step**power
        lower = shape._replace(degree=shape.degree - power)
        yield lower, weight * along
        yield lower._replace(sine=not shape.sine), weight * (across if shape.sine else -across)


def _moment(power: int, q: Expr, angle: Expr) -> list[Expr]:
    """Σ t^power·q^t times cos(t·angle), and times sin, by differentiating the geometric series."""
    z, cosine, sine = sp.symbols("z cosine sine", cls=sp.Dummy)
    below = 1 - z if angle == 0 else 1 - 2 * z * cosine + z**2
    values, sums = {z: q, cosine: sp.cos(angle), sine: sp.sin(angle)}, []
    for above in (sp.S.One, sp.S.Zero) if angle == 0 else (1 - z * cosine, z * sine):
        for order in range(1, power + 1):
            above = sp.factor(z * (above.diff(z) * below - order * above * below.diff(z)))
        sums.append((above / below ** (power + 1)).xreplace(values))
    return sums


def _reach(kernel: Kernel, point: Point) -> Reach | None:
    """Follow each corner's branch for large x, and see whether a constant is left."""
    far, branches, ends = {"x": Fraction(10**30), **point}, [], list[Expr]()

    def resolved(expr: Expr) -> Expr:
        if not expr.has(x) or not expr.args:
            return expr
        parts = [resolved(part) for part in expr.args]
        if type(expr) not in _CORNERS:
            return expr.func(*parts)
        if len(parts) == 1:
            sign = 1 if domain.holds(Gt(parts[0], 0), far) else -1
            branch, rivals = sign * parts[0] if type(expr) is sp.Abs else sp.S(sign), parts
        else:
            branch, sign = parts[0], 1 if type(expr) is sp.Max else -1
            for part in parts[1:]:
                branch = part if domain.holds(Gt(sign * (part - branch), 0), far) else branch
            rivals = [part - branch for part in parts]
        ends.extend(end for gap in rivals if gap.is_polynomial(x) for end in sp.roots(gap, x))
        branches.append((expr, branch))
        return branch

    constant = sp.expand(resolved(kernel.formula))
    ends = [end for end in dict.fromkeys(ends) if domain.holds(Gt(end, 0), point)]
    return Reach(sp.Max(*ends), constant, branches) if ends and not constant.has(x) else None
