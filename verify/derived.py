"""Comparing a derived theorem with the oracle, which is given only the kernel."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial, reduce

import sympy as sp
from flint import acb, arb
from hypothesis import strategies as st

from theory.core import balls
from theory.core.language import quote
from theory.core.terms import Term
from theory.derive import domain, ring
from theory.derive.domain import Point
from theory.derive.kernel import Kernel, x
from theory.derive.roots import LineMode, line_mode
from theory.derive.terms import CONSTANT, poles
from theory.notation import Claim, Expr
from theory.numerics.arrays import array_function
from theory.numerics.galerkin import continuum_modes
from theory.numerics.values import exact
from theory.result import Result
from verify.checks import Check
from verify.comparisons import Comparison
from verify.harness import comparison
from verify.oracle.interval import Entire, integral
from verify.oracle.kernels import convolved, image_sum
from verify.oracle.matrices import centred, torus
from verify.strategies import decimals, log_uniform

TOP_MODES = 4


def compare(
    result: Result, boundary: str, formula: Expr, given: Sequence[Claim]
) -> Callable[..., None]:
    """The test of a derived result. `formula` is its kernel, in x."""
    letters = formula.free_symbols.union(*(claim.free_symbols for claim in given)) - {x}
    kernel = Kernel(formula, tuple(sorted(letters, key=str)), tuple(given), formula)
    made = comparison_of(result, boundary, kernel)
    return comparison(result, made.cases, edges=made.edges, share=made.share)(made.body)


def comparison_of(result: Result, boundary: str, kernel: Kernel) -> Comparison:
    points, names = domain.samples(kernel), [a.name for a in kernel.parameters]

    def admitted(drawn: tuple[Point, list[Fraction]]) -> list[Fraction]:
        """Move each parameter of a sample in turn, if the assumptions let it."""
        point, wishes = drawn
        for name, wish in zip(names, wishes, strict=True):
            moves = ({**point, name: v} for v in (wish * point[name], Fraction(round(wish))))
            point = next((moved for moved in moves if domain.admits(kernel, moved)), point)
        return [point[name] for name in names]

    wishes = st.lists(log_uniform(-1, 1), min_size=len(names), max_size=len(names))
    values, first = st.tuples(st.sampled_from(points), wishes).map(admitted), [*points[0].values()]
    if boundary == "periodic":
        kind = ring.classify(kernel, points)

        def on_ring(check: Check, L: int, parameters: list[Fraction]) -> None:
            _ring(check, result, kernel, kind, L, dict(zip(names, parameters, strict=True)))

        cases = st.fixed_dictionaries({"L": st.integers(2, 14), "parameters": values})
        return Comparison(on_ring, cases, [{"L": L, "parameters": first} for L in (12, 7, 2)], 0.1)

    def on_line(check: Check, place: Fraction, parameters: list[Fraction]) -> None:
        _line(check, result, kernel, place, dict(zip(names, parameters, strict=True)))

    cases = st.fixed_dictionaries({"place": decimals(-1, Fraction(9, 10)), "parameters": values})
    return Comparison(on_line, cases, [{"place": Fraction(1, 3), "parameters": first}], 0.04)


def _ring(
    check: Check,
    result: Result,
    kernel: Kernel,
    kind: ring.Terms | ring.Reach,
    L: int,
    point: Point,
) -> None:
    def value(formula: Expr, **more: Fraction | int) -> arb:
        return check.formula(formula)(**point, **more)

    if isinstance(kind, ring.Reach):
        constant, waves, reach = value(kind.constant), [], math.ceil(float(value(kind.end))) + 1
    else:
        constant, reach = value(kind.get(CONSTANT, sp.S.Zero)), 0
        waves = [(value(a), value(b), order) for (a, b), order in poles(kind).items() if a != 0]

    @cache
    def images(steps: int) -> arb:
        at = Fraction(2 * steps, L)
        return image_sum(lambda d: value(kernel.formula, x=d) - constant, at, waves, reach)

    H = torus(L, 1, lambda step: constant + images(step[0]) + images(L - step[0]))
    size = sum((abs(images(steps)) for steps in range(L + 1)), abs(constant))
    scale, formulas = size if size > 0 else 1, result.formulas
    for steps in range(L + 1):
        tail = value(formulas["images"].expr, x=Fraction(2 * steps, L))
        check.equal(tail, images(steps), f"the images from {steps} steps on", scale)
        entry = value(formulas["kernel"].expr, j=steps, L=L)
        check.equal(entry, H[steps % L, 0], f"the kernel at {steps} steps", scale)
    predicted = [value(formulas["eigenvalue"].expr, n=n, L=L) for n in range(1, L)]
    check.eigenvalues([arb(0), *predicted], check.eigh(centred(H), scale), scale)


def _line(check: Check, result: Result, kernel: Kernel, place: Fraction, point: Point) -> None:
    """Each of the top modes, found numerically, is a derived one, and those are exact."""
    floats = partial(array_function(kernel.formula, "x"), **point)
    rough = continuum_modes(floats, TOP_MODES, 1e-9, by_modulus=True)
    K, families = _entire(kernel.formula, point), set()
    for guess, error, odd in zip(rough.eigenvalues, rough.errors, rough.odd, strict=True):
        if abs(guess) <= 1000 * error:
            check.equal(
                sum(K(acb(d) / 3).real - K(acb(0)).real for d in (1, 5)), 0, "the kernel", 1
            )
            continue  # these parameters leave a constant, which has no mode
        mode = line_mode(result, point, guess, odd)
        close = abs(float(mode.eigenvalue) - guess) <= 1e-7 * abs(guess) + error
        check.that(bool(close), f"a derived mode has the eigenvalue {guess}")
        if mode.family not in families:
            families.add(mode.family)
            _exact_mode(check, K, _entire(mode.shape, point | mode.numbers), mode, place)


def _exact_mode(check: Check, K: Entire, shape: Entire, mode: LineMode, place: Fraction) -> None:
    size = sum((abs(shape(acb(t) / 7).real) for t in (2, 5, 7)), arb(0))
    if not size > 0:
        raise ArithmeticError("the mode is not certainly different from zero")

    def u(t: acb) -> acb:
        return shape(t) / size.mid()

    check.equal(integral(u, check.precision), 0, f"the mean of the {mode.family} mode", 1)
    here, end = (
        convolved(K, u, at, check.precision) / mode.eigenvalue - u(acb(exact(at))).real
        for at in (place, 1)
    )
    check.equal(here, end, f"Ku/λ − u for the {mode.family} mode, at two points", 1)


def _entire(formula: Expr, values: Mapping[str, Fraction | arb]) -> Entire:
    """A formula in x over the complex numbers, with all that does not vary worked out once."""
    whole, moving = quote(formula), quote(x)
    point = {a: exact(values[a.hint]) for a in whole.free - {moving}}

    def compiled(term: Term) -> Entire:
        if moving not in term.free:
            constant = acb(balls.value(term, point))
            return lambda t: constant
        if term == moving:
            return lambda t: t
        parts = [compiled(part) for part in term.args]
        if len(parts) == 1:
            return lambda t: getattr(parts[0](t), term.op)()
        join = getattr(operator, term.op)
        return lambda t: reduce(join, [part(t) for part in parts])

    return compiled(whole)
