"""The μ-th mode of each of the four models, as balls at flint's precision."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import sympy as sp
from flint import arb, ctx

from theory.beyond import open_lattice
from theory.notation import Expr, integers, reals
from theory.numerics.roots import enclose_root
from theory.numerics.values import evaluator
from theory.paper import corollary_2, proposition_3

j, n = integers("j n")
k, x, theta = reals("k x theta")
_compiled = cache(evaluator)


@dataclass(frozen=True)
class Mode:
    wavenumber: arb
    eigenvalue: arb
    coordinate: Expr  # a formula in the site j, or in the position x
    values: dict[str, Any]  # of its other variables


def on_ring(mu: int, sigma: Fraction, L: int | None) -> Mode:
    harmonic, wave = (mu + 1) // 2, "sine" if mu % 2 else "cosine"
    values = {"sigma": sigma, "L": L, "n": harmonic, "k": (wavenumber := arb.pi() * harmonic)}
    if L is None:
        eigenvalue = corollary_2.limit_squared_amplitude(k)
        coordinate = sp.sqrt(eigenvalue) * (sp.sin if wave == "sine" else sp.cos)(k * x)
    else:
        eigenvalue, alone = corollary_2.eigenvalue(n), 2 * harmonic == L
        coordinate = corollary_2.nyquist(j) if alone else getattr(corollary_2, wave)(n, j)
    return Mode(wavenumber, _compiled(eigenvalue)(**values), coordinate, values)


def on_line(mu: int, sigma: Fraction, L: int | None) -> Mode:
    theory, root, place = (proposition_3, k, x) if L is None else (open_lattice, theta, j)
    parity = "odd" if mu % 2 else "even"
    values: dict[str, Any] = {"sigma": sigma, "L": L}
    condition = _compiled(getattr(theory, f"{parity}_condition")(root))
    spacing = arb.pi() / (L or 2)
    found = _root(
        lambda t: condition(**values, **{root.name: t}), mu * spacing, spacing, last=mu + 1 == L
    )
    values[root.name] = found
    eigenvalue = _compiled(theory.eigenvalue(root))(**values)
    coordinate = getattr(theory, f"{parity}_coordinate")(root, place)
    return Mode(found * (L or 2) / 2, eigenvalue, coordinate, values)


def open_errors(sigma: Fraction, modes: int) -> list[arb]:
    """The continuum's squared decoding error at each rank from 0 to `modes`."""
    from theory.beyond.open_decoding import weight  # slow to import, and seldom needed

    share, errors = _compiled(weight(k)), [arb(1)]
    for mu in range(1, modes + 1):
        gained = share(k=on_line(mu, sigma, None).wavenumber, sigma=sigma) if mu % 2 else 0
        errors.append(errors[-1] - gained)
    return errors


def _root(condition: Callable[[arb], arb], low: arb, width: arb, last: bool) -> arb:
    """The last interval ends at π, which can be a root that is no mode, so stop short of it."""
    gap = width / 2 if last else arb(0)
    for _ in range(ctx.prec if last else 0):
        if condition(low) * condition(low + width - gap) < 0:
            break
        gap /= 2
    return enclose_root(condition, low, low + width - gap)
