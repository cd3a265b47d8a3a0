"""Guesses at antiderivatives and antidifferences. Nothing here is trusted."""

from collections.abc import Callable, Iterator

import sympy as sp
from sympy.concrete.gosper import gosper_term
from sympy.core.function import AppliedUndef
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint
from sympy.simplify.fu import TR8, TR9
from sympy.utilities.iterables import sift

from theory.notation import Expr
from theory.tactics.effort import suggest

_i = sp.Dummy("i")  # the imaginary unit


def antiderivatives(f: Expr, x: Expr) -> Iterator[Expr]:
    finders: list[Callable[[], Expr]] = [
        lambda: _termwise(f, x, _integrate_wave),
        lambda: _rational(f, x),
        lambda: _in_an_exponential(f, x),
        lambda: _under_a_bell(f, x),
        lambda: _with_a_root(f, x),
        lambda: _over_a_wave(f, x),
        lambda: _in_one_wave(f, x),
        lambda: _of_a_product(f, x),
        lambda: manualintegrate(f, x),
        lambda: sp.integrate(f, x, conds="none"),
        lambda: sp.integrate(sp.simplify(f), x, conds="none"),
    ]
    for finder in () if _is_arbitrary(f, x) else finders:
        found = suggest(finder)
        if found is not None and not found.has(sp.Integral):
            yield from (_continuous(branch, x) for branch in _branches(found))


def antidifferences(f: Expr, j: Expr) -> Iterator[Expr]:
    """S, with S(j + 1) - S(j) = f(j)."""
    finders: list[Callable[[], Expr]] = [
        lambda: _termwise(f, j, _sum_wave),
        lambda: _shifted_parts(f, j),
        lambda: _of_an_arctangent(f, j),
        lambda: _shifted_parts(sp.expand(sp.radsimp(_split_roots(f))), j) if _has_root(f) else None,
        lambda: sp.cancel(f * gosper_term(f, j)),
    ]
    for finder in () if _is_arbitrary(f, j) else finders:
        if (found := suggest(finder)) is not None:
            yield found


def _is_arbitrary(f: Expr, x: Expr) -> bool:
    return any(part.has(x) for part in f.atoms(AppliedUndef))


def _has_root(f: Expr) -> bool:
    return any(p.exp.is_Rational and not p.exp.is_Integer for p in f.atoms(sp.Pow))


def _split_roots(f: Expr) -> Expr:
    return f.replace(sp.Pow, lambda b, e: sp.expand_power_base(sp.factor(b) ** e, force=True))


def _of_an_arctangent(f: Expr, j: Expr) -> Expr:
    """atan u(j + h) − atan u(j) is the arctangent of c/(a quadratic), if u is linear."""
    c, arc = f.as_independent(j, as_Add=False)
    if not isinstance(arc, sp.atan):
        return None
    a, b = sp.Dummy(), sp.Dummy()
    for h in (1, 2):
        law = a * h - arc.args[0] * (1 + (a * j + b) * (a * (j + h) + b))
        for values in sp.solve(sp.Poly(sp.numer(sp.together(law)), j).coeffs(), [a, b], dict=True):
            if values.get(a, 0).is_real and values[a] != 0:
                return c * sum(sp.atan((a * (j + k) + b).subs(values)) for k in range(h))
    return None


def _branches(expr: Expr) -> list[Expr]:
    folded = sp.piecewise_fold(expr)
    return [pair.expr for pair in folded.args] if isinstance(folded, sp.Piecewise) else [expr]


def _continuous(expr: Expr, x: Expr) -> Expr:
    """Remove the jumps of atan(k·tan u + m), and the ends of an arcsine's domain."""

    def unwound(argument: Expr) -> Expr:
        tangents = [t for t in argument.atoms(sp.tan) if t.has(x)]
        line = argument.as_poly(*tangents) if len(tangents) == 1 else None
        if not line or line.degree() != 1 or any(c.has(x) for c in line.all_coeffs()):
            return sp.atan(argument)
        (k, m), u = line.all_coeffs(), tangents[0].args[0]
        if k.is_negative:
            return -unwound(-argument)
        s, c = sp.sin(2 * u), sp.cos(2 * u)
        return u + sp.atan(((k - 1) * s + m * (1 + c)) / (k + 1 + (1 - k) * c + m * s))

    expr = expr.replace(sp.erfc, lambda u: 1 - sp.erf(u)).replace(sp.erf, _bell_area)
    expr = expr.replace(sp.atan, unwound).replace(sp.acos, lambda u: sp.pi / 2 - sp.asin(u))
    return expr.replace(sp.asin, lambda u: 2 * sp.atan(u / (1 + sp.sqrt(1 - u**2))))


def _bell_area(u: Expr) -> Expr:
    t = sp.Symbol("t")
    while u.has(t):
        t = sp.Symbol(t.name + "'")
    return 2 / sp.sqrt(sp.pi) * sp.Integral(sp.exp(-(t**2)), (t, 0, u))


def _rational(f: Expr, x: Expr) -> Expr:
    """By partial fractions. SymPy's own method is slow on a power of a quadratic."""
    if not f.is_rational_function(x):
        return None
    return sp.Add(*(_simple_fraction(part, x) for part in sp.Add.make_args(sp.apart(f, x))))


def _simple_fraction(f: Expr, x: Expr) -> Expr:
    above, below = f.as_numer_denom()
    c, factors = sp.factor_list(below, x)
    factors, constants = sift(factors, lambda pair: pair[0].has(x), binary=True)
    if len(factors) != 1 or sp.degree(factors[0][0], x) != 2 or sp.degree(above, x) > 1:
        return ratint(f, x, real=True)
    ((q, n),), line = factors, sp.Poly(above / (c * sp.Mul(*(b**e for b, e in constants))), x)
    a, b, d = sp.Poly(q, x).all_coeffs()
    slope, spread = 2 * a * x + b, sp.factor(4 * a * d - b**2)
    if not spread.is_positive and (spread.is_number or spread.is_negative):
        return ratint(f, x, real=True)
    plain = 2 * sp.atan(sp.expand(slope / sp.sqrt(spread))) / sp.sqrt(spread)  # of 1/q
    for k in range(1, n):  # and then of 1/q^(k + 1)
        plain = (slope / q**k + 2 * a * (2 * k - 1) * plain) / (k * spread)
    share = line.coeff_monomial(x) / (2 * a)
    rest = line.coeff_monomial(1) - share * b
    return share * (sp.log(q) if n == 1 else q ** (1 - n) / (1 - n)) + rest * plain


def _in_an_exponential(f: Expr, x: Expr) -> Expr:
    """A rational function of exp(kx)."""
    rates = [e.args[0].diff(x) for e in f.atoms(sp.exp) if e.has(x)]
    if not rates or any(rate.has(x) for rate in rates):
        return None
    k, u = sp.gcd_list(rates), sp.Dummy(positive=True)
    g = f.replace(sp.exp, lambda e: sp.exp(e.subs(x, 0)) * u ** sp.cancel(e.diff(x) / k))
    found = None if g.has(x) else _rational(sp.cancel(g / (k * u)), u)
    return found and found.subs(sp.log(u), k * x).subs(u, sp.exp(k * x))


def _under_a_bell(f: Expr, x: Expr) -> Expr:
    """A polynomial times exp(−p x² + q x + c), by parts and by completing the square."""
    bells, others = sift(sp.Mul.make_args(f), lambda g: isinstance(g, sp.exp), binary=True)
    exponent = sp.Poly(sum(bell.args[0] for bell in bells), x)
    (a, q, c), rest = exponent.all_coeffs(), sp.Poly(sp.Mul(*others), x)
    if not a.is_negative:
        return None
    found = sp.S.Zero
    while rest.degree() > 0:
        part = rest.LC() * x ** (rest.degree() - 1) / (2 * a)
        found += part
        rest = sp.Poly(sp.expand(rest.as_expr() - part.diff(x) - part * (2 * a * x + q)), x)
    root = sp.sqrt(-a)
    area = sp.sqrt(sp.pi) / (2 * root) * sp.erf(root * x - q / (2 * root))
    return found * sp.exp(exponent.as_expr()) + rest.as_expr() * sp.exp(c - q**2 / (4 * a)) * area


def _with_a_root(f: Expr, x: Expr) -> Expr:
    """A rational function times √Q for a quadratic Q, by undetermined coefficients."""
    (Q,) = {p.base for p in f.atoms(sp.Pow) if p.has(x) and not p.exp.is_Integer}
    a, b, c = sp.Poly(Q, x).all_coeffs()
    root, weight = sp.Dummy(), sp.Dummy()
    g = f.replace(lambda p: p.is_Pow and p.base == Q, lambda p: root ** (2 * p.exp)) / root
    above, below = (sp.Poly(part, x) for part in sp.fraction(sp.cancel(g.subs(root**2, Q))))
    if above.has(root) or below.has(root):
        return None
    unknowns = [sp.Dummy() for _ in range(max(above.degree(), below.degree()) + 2)]
    part = sum(u * x**k for k, u in enumerate(unknowns)) / below.as_expr()
    gap = part.diff(x) + (part * Q.diff(x) / 2 + weight) / Q - above.as_expr() / below.as_expr()
    equations = sp.Poly(sp.numer(sp.together(gap)), x).coeffs()
    (values,) = sp.linsolve(equations, [*unknowns, weight])
    if a.is_negative:
        plain = sp.asin(-Q.diff(x) / sp.sqrt(b**2 - 4 * a * c)) / sp.sqrt(-a)  # of 1/√Q
    else:
        plain = sp.log(Q.diff(x) / (2 * sp.sqrt(a)) + sp.sqrt(Q)) / sp.sqrt(a)
    part = sp.factor(part.subs(dict(zip(unknowns, values, strict=False))))
    return part * sp.sqrt(Q) + values[-1] * plain


def _in_one_wave(f: Expr, x: Expr) -> Expr:
    """sin u times a function of cos u, or the other way round."""
    (u,) = {wave.args[0] for wave in f.atoms(sp.sin, sp.cos) if wave.has(x)}
    t, s = sp.Dummy(real=True), sp.Dummy()
    for wave, other in ((sp.cos(u), sp.sin(u)), (sp.sin(u), sp.cos(u))):
        g = (f / wave.diff(x)).subs({wave: t, other: s}).subs(s**2, 1 - t**2)
        if not g.has(x, s):
            found = _rational(g, t)
            return (manualintegrate(g, t) if found is None else found).subs(t, wave)
    return None


def _of_a_product(f: Expr, x: Expr) -> Expr:
    """Sums of waves may cancel once they are written as products."""
    if not f.has(sp.sin, sp.cos):
        return None
    above, below = map(TR9, f.as_numer_denom())
    return (
        manualintegrate(above / below, x) if sp.count_ops(above / below) < sp.count_ops(f) else None
    )


def _over_a_wave(f: Expr, x: Expr) -> Expr:
    """c/(A + B cos u + C sin u) has an antiderivative with no jumps when A > 0 dominates."""
    c, rest = f.as_independent(x, as_Add=False)
    below = sp.expand(TR8(sp.expand(1 / rest)))
    (u,) = {wave.args[0] for wave in below.atoms(sp.sin, sp.cos) if wave.has(x)}
    b, d = below.coeff(sp.cos(u)), below.coeff(sp.sin(u))
    a = sp.expand(below - b * sp.cos(u) - d * sp.sin(u))
    if any(part.has(x) for part in (a, b, d, u.diff(x))):
        return None
    if a.is_negative:
        a, b, d, c = -a, -b, -d, -c
    root = sp.sqrt(sp.factor(a**2 - b**2 - d**2))
    turn = sp.atan((d * sp.cos(u) - b * sp.sin(u)) / (a + root + b * sp.cos(u) + d * sp.sin(u)))
    return c * (u + 2 * turn) / (root * u.diff(x))


def _linear_in_waves(f: Expr) -> tuple[Expr, ...]:
    """The terms of f, once products of sines and cosines have become sums."""
    for _ in range(12):
        f, before = TR8(sp.expand(f, power_exp=False, power_base=False, log=False)), f
        if f == before:
            break
    return sp.Add.make_args(sp.expand_mul(f))


def sines(f: Expr, x: Expr) -> list[tuple[Expr, Expr]] | None:
    """The pairs (c, k), if f is a sum of terms c · sin(kx)."""
    parts = [summand.as_independent(x, as_Add=False) for summand in _linear_in_waves(f)]
    waves = [(c, sp.expand(wave.args[0] / x)) for c, wave in parts if isinstance(wave, sp.sin)]
    return waves if len(waves) == len(parts) and not any(k.has(x) for _, k in waves) else None


def _termwise(f: Expr, x: Expr, solve: Callable[..., Expr]) -> Expr:
    """Solve for a sum of terms c · x^k · (an exponential) · cos(a linear phase)."""
    total = 0
    for summand in _linear_in_waves(f):
        c, rest = summand.as_independent(x, as_Add=False)
        degree, growth, phase = 0, sp.S.One, sp.S.Zero
        for factor in sp.Mul.make_args(rest):
            base, exponent = factor.as_base_exp()
            if base == x and exponent.is_Integer and exponent > 0:
                degree = int(exponent)
            elif isinstance(factor, sp.sin | sp.cos) and phase == 0:
                phase = factor.args[0] - (sp.pi / 2 if isinstance(factor, sp.sin) else 0)
            elif base.has(x) or exponent.diff(x).has(x):
                return None
            else:
                growth *= factor
        if phase.diff(x).has(x):
            return None
        real, imaginary = solve(x, degree, growth, phase.diff(x))
        total += c * growth * (real * sp.cos(phase) - imaginary * sp.sin(phase))
    return total


def _complex_parts(expr: Expr) -> tuple[Expr, Expr]:
    reduced = sp.Poly(expr, _i).rem(sp.Poly(_i**2 + 1, _i)) if expr.has(_i) else sp.Poly(expr, _i)
    return reduced.coeff_monomial(1), reduced.coeff_monomial(_i)


def _integrate_wave(x: Expr, degree: int, growth: Expr, frequency: Expr) -> tuple[Expr, Expr]:
    rate = sp.Add(
        *(g.as_base_exp()[1].diff(x) * sp.log(g.as_base_exp()[0]) for g in sp.Mul.make_args(growth))
    )
    if rate == 0 and frequency == 0:
        return x ** (degree + 1) / (degree + 1), 0
    a, b = sp.Dummy(), sp.Dummy()  # 1/(rate + i·frequency) is a + ib
    terms = (
        sp.ff(degree, k) * x ** (degree - k) * (-1) ** k * (a + _i * b) ** (k + 1)
        for k in range(degree + 1)
    )
    size = rate**2 + frequency**2
    values = {a: rate / size, b: -frequency / size}
    real, imaginary = _complex_parts(sp.Add(*terms))
    return real.subs(values), imaginary.subs(values)


def _sum_wave(j: Expr, degree: int, growth: Expr, frequency: Expr) -> tuple[Expr, Expr]:
    ratio = sp.Mul(
        *(g.as_base_exp()[0] ** g.as_base_exp()[1].diff(j) for g in sp.Mul.make_args(growth))
    )
    cosine, sine = ratio * sp.cos(frequency), ratio * sp.sin(frequency)
    if cosine == 1 and sine == 0:
        return sp.expand(sp.bernoulli(degree + 1, j) / (degree + 1)), 0
    a, b = sp.Dummy(), sp.Dummy()  # 1/(z - 1) is a + ib, for the complex ratio z
    inverse, polynomial, difference = a + _i * b, 0, j**degree
    for k in range(degree + 1):  # invert (z - 1) + z·Δ as a series in Δ
        polynomial += inverse * (-1 - inverse) ** k * difference
        difference = sp.expand(difference.subs(j, j + 1) - difference)
    if sine == 0:
        values = {a: 1 / (cosine - 1), b: 0}
    elif ratio == 1:
        values = {a: -sp.S.Half, b: -sp.cos(frequency / 2) / (2 * sp.sin(frequency / 2))}
    else:
        size = ratio**2 - 2 * cosine + 1
        values = {a: (cosine - 1) / size, b: -sine / size}
    real, imaginary = _complex_parts(polynomial)
    return real.subs(values), imaginary.subs(values)


def _shifted_parts(f: Expr, j: Expr) -> Expr:
    """Terms that cancel once each is shifted, as in 1/j - 1/(j + 2) or log(j + 1) - log(j)."""
    if f.is_rational_function(j):
        f = sp.apart(f, j)
    else:
        f = f.replace(sp.log, lambda u: sp.expand_log(sp.log(sp.factor(u)), force=True))
    parts = [
        part.as_independent(j, as_Add=False)
        for part in sp.Add.make_args(sp.expand_mul(f, deep=False))
    ]
    families: dict[Expr, list[tuple[Expr, Expr]]] = {}
    total = 0
    for c, part in parts:
        if part.is_polynomial(j):
            total += c * _termwise(part, j, _sum_wave)
            continue
        for first, members in families.items():
            shift = next((k for k in range(-8, 9) if _agree(first.subs(j, j + k), part)), None)
            if shift is not None:
                members.append((c, shift))
                break
        else:
            families[part] = [(c, 0)]
    for first, members in families.items():
        if sp.simplify(sum(c for c, _ in members)) != 0:
            return None
        lowest = min(shift for _, shift in members)
        total += sum(c * first.subs(j, j + k) for c, shift in members for k in range(lowest, shift))
    return total


def _agree(one: Expr, other: Expr) -> bool:
    return bool(sp.expand(one - other) == 0)
