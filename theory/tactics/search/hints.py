"""Facts that let Z3 see related exponentials, powers and waves as polynomials in a few unknowns."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations
from math import floor, gcd, lcm, pi
from typing import Any

import sympy as sp

from theory.core import rules
from theory.core.arithmetic import MAX_DEGREE
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import PI, REAL, ZERO, Term, make, number, substitute, variable
from theory.lemmas.analysis.exponential import log_below_tangent
from theory.lemmas.analysis.inverse_trigonometry import atan_increasing
from theory.tactics import algebra, elementary, logic
from theory.tactics.logic import instance
from theory.tactics.search import laws, samples
from theory.tactics.search.building import as_term, eq, join, le, log, lt, mul, power, to_sympy
from theory.tactics.search.equations import given, right
from theory.tactics.syntax import is_algebraic, surface, surfaces

MAX_MULTIPLE, MAX_WAVES = 12, 4


@lru_cache(maxsize=1 << 12)
def generators(goal: Term) -> list[Theorem]:
    """exp(2x - y) = exp(x)²/exp(y), cos 2x = 2cos²x - 1 and so on, with what is known of each."""
    atoms = [
        t for t in surface(goal) if t.op in ("exp", "sin", "cos", "pow") and not is_algebraic(t)
    ]
    families: dict[Any, list[Term]] = {}
    for atom in atoms:
        families.setdefault(atom.args[0] if atom.op == "pow" else atom.op == "exp", []).append(atom)
    links = [link for family in families.values() for link in _links(family)]
    waves = {t for link in links for t in surface(right(link).args[1]) if t.op in ("sin", "cos")}
    if len(waves) > MAX_WAVES or not all(t.free for t in waves):  # Z3 would take very long
        links = [link for link in links if right(link).args[0].op not in ("sin", "cos")]
    logs = [t.args[0] for t in surface(goal) if t.op == "log"]
    pairs = permutations(logs, 2) if len(logs) <= 3 else ()
    tangents = [laws.law(log_below_tangent, x=u, y=v) for u, v in pairs]
    tangents += [
        logic.infer(make("implies", eq(u, v), eq(log(u), log(v))))
        for u, v in combinations(logs[:3], 2)
    ]
    tangents += [
        instance(_signs_of_power(), x=t.args[0], y=t.args[1])
        for t in surface(goal)
        if t.op == "pow" and t.args[1].op == "number" and abs(t.args[1].data) > MAX_DEGREE
    ]
    used = surfaces(link.conclusion.args[1].args[1] for link in links)
    return [*links, *tangents, *elementary.function_facts(used), *elementary.circle_facts(used)]


@cache
def _signs_of_power() -> Theorem:
    """Z3 does not expand a very high power, so it is told what holds for any exponent."""
    return next(elementary.function_facts([make("pow", variable("x", REAL), variable("y", REAL))]))


def _links(family: list[Term]) -> Iterator[Theorem]:
    arguments = [sp.expand_mul(to_sympy(t.args[-1])).as_coefficients_dict() for t in family]
    units: dict[Any, Any] = {}
    for part in {part for argument in arguments for part in argument}:
        sizes = [sp.S(argument[part]) for argument in arguments if part in argument]
        units[part] = sp.Rational(gcd(*(c.p for c in sizes)) or 1, lcm(*(c.q for c in sizes)))
        units[part] *= -1 if all(c < 0 for c in sizes) else 1
    for atom, argument in zip(family, arguments, strict=True):
        counts = {as_term(part * units[part]): int(c / units[part]) for part, c in argument.items()}
        multiples = [(unit, k) for unit, k in counts.items() if unit]
        if not 0 < sum(abs(k) for _, k in multiples) <= MAX_MULTIPLE:
            continue
        if atom.op in ("sin", "cos"):
            value = expanded_wave(atom.op, multiples)
        else:
            factors = [(make(atom.op, *atom.args[:-1], unit), k) for unit, k in multiples]
            value = join("mul", (g if k == 1 else power(g, k) for g, k in factors))
        if (
            value
            and value != atom
            and (link := algebra.conditional_identity(atom, value, frozenset()))
        ):
            yield link


def expanded_wave(op: str, multiples: list[tuple[Term, int]]) -> Term:
    """The sine or cosine of a whole combination of angles, in terms of theirs."""
    holes = [variable(f"angle {i}", REAL) for i in range(len(multiples))]
    total = sum(k * to_sympy(hole) for hole, (_, k) in zip(holes, multiples, strict=True))
    values = {hole: angle for hole, (angle, _) in zip(holes, multiples, strict=True)}
    return substitute(quote(sp.expand_trig(getattr(sp, op)(total))), values)


def arctangents(goal: Term) -> Iterator[Theorem]:
    """Their signs, and how they compare."""
    arguments = [t.args[0] for t in surface(goal) if t.op == "atan" and t.free][:MAX_WAVES]
    if arguments:
        yield _level_arctangent()
    for u, v in permutations([*arguments, ZERO], 2):
        yield laws.law(atan_increasing, x=u, y=v)


@cache
def _level_arctangent() -> Theorem:
    return given(rules.compute(eq(make("atan", ZERO), ZERO), {}, 64))


def half_turns(
    goal: Term, points: Sequence[samples.Point], prove: Callable[[Term], Theorem | None]
) -> Iterator[Theorem]:
    """The sign of each sine and cosine, on the half turn in which the samples put its angle."""
    for wave in (t for t in surface(goal) if t.op in ("sin", "cos") and t.free):
        (u,), shift = wave.args, Fraction(wave.op == "cos", 2)
        angles = [a / pi + shift for p in points if (a := samples.estimate(u, p)) is not None]
        if not angles or not max(map(abs, angles)) < 1e6:
            continue
        turn = floor((min(angles) + max(angles)) / 2)
        if not turn - 1e-9 < min(angles) <= max(angles) < turn + 1 + 1e-9:
            continue
        if turn:
            yield instance(laws.half_turn(wave.op, turn), x=u)
        if u.op != "variable":  # linear arithmetic may not see where the angle lies
            low, high = (mul(number(k - shift), PI) for k in (turn, turn + 1))
            for ends in ((low, u), (u, high)):
                yield from filter(None, [prove(lt(*ends)) or prove(le(*ends))])
