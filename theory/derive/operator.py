"""A kernel as an operator on [-1, 1]: its action on waves, and how they mix into modes.

If P(d/dx) kills the kernel, and Q(z²) = P(z)P(−z), then on a wave with w″ = s·w the operator gives
N(s)/Q(s) times the wave, and one boundary term for each order of P. In a mode those cancel.
SymPy finds all this, and nothing here is trusted: the core checks each step.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import sympy as sp

from theory.derive.direct import finished
from theory.derive.domain import Outside, proves
from theory.derive.kernel import x
from theory.derive.terms import CONSTANT, Shape, Terms, collected, poles, terms_of, written
from theory.errors import InputError
from theory.lemmas.analysis.convolution import (
    INSIDE,
    acts,
    both_sides,
    is_mode,
    one_wave,
    two_waves,
)
from theory.lemmas.analysis.derivatives import integrate
from theory.lemmas.analysis.integrals import area
from theory.notation import Claim, Eq, Expr, ForAll, Function, Gt, Is, Ne, define, reals
from theory.result import Statement, lemma
from theory.tactics.proof import Facts, Proof

k, rho, t = reals("k rho t")
s, _z, _value, _slope = sp.symbols("s z value slope", cls=sp.Dummy)  # w(1) and w′(1) are last
_WALK = Shape(degree=1)


class Wave(NamedTuple):
    shape: Callable[[Expr], Expr]  # sin, cos, sinh or cosh
    number: sp.Symbol

    @property
    def odd(self) -> bool:
        return self.shape in (sp.sin, sp.sinh)

    @property
    def square(self) -> Expr:
        """The s in w″ = s·w."""
        return self.number**2 * (-1 if self.shape in (sp.sin, sp.cos) else 1)

    @property
    def mean(self) -> Expr:
        return sp.S.Zero if self.odd else self.at_end(_slope / s)

    def __call__(self, y: Expr) -> Expr:
        return self.shape(self.number * y)

    def slope(self, y: Expr) -> Expr:
        return self(x).diff(x).subs(x, y)

    def centred(self, y: Expr) -> Expr:
        return self(y) - self.mean

    def primitive(self, y: Expr) -> Expr:
        return self.slope(y) / self.square - self.mean * y

    def at_end(self, expr: Expr) -> Expr:
        return expr.xreplace({s: self.square, _value: self(1), _slope: self.slope(1)})


class Mixture(NamedTuple):
    """A mode, the condition on its wavenumbers, and the factors that were cancelled from each."""

    mode: Expr
    condition: Expr
    from_mode: Expr
    from_condition: Expr


class Operator:
    """Raises Outside unless the kernel has order one or two."""

    def __init__(self, K: Function, given: Sequence[Claim], example: dict[str, Expr]) -> None:
        self.K, self.given, self.example = K, given, example
        self.terms = terms_of(K(x).definition.body)
        for shape in self.terms:
            if shape not in (CONSTANT, _WALK) and not proves(given, Gt(shape.rate, 0)):
                term = shape.at(x).replace(
                    lambda e: hasattr(e, "definition"), lambda e: e.definition.body
                )
                raise Outside(f"{term} is not known to decay, and is not a random walk's x")
        self.P = _annihilator(self.terms)
        self.order = sp.degree(self.P, _z)
        if self.order == 0:
            raise InputError("the kernel is a constant, which centring removes")
        if self.order > 2:
            raise Outside(f"the kernel has order {self.order}, and the method stops at order 2")
        self.varying = {shape: c for shape, c in self.terms.items() if shape != CONSTANT}
        self.Q, self.N, self.B = _green(self.varying)
        self.J = _primitive(self.varying)
        self.action = cache(self._action)

    @cached_property
    def exponential(self) -> tuple[Expr, Expr, Expr] | None:
        """The amplitude, the width and P(0) of a single exponential that cannot vanish."""
        (shape, amplitude), *others = self.varying.items()
        if others or shape != Shape(shape.rate) or not proves(self.given, Ne(amplitude, 0)):
            return None
        return amplitude, 1 / shape.rate, self.P.subs(_z, 0)

    @cached_property
    def eigenvalue(self) -> Expr:
        """The kernel's Fourier transform, pole by pole."""
        total = sp.S.Zero
        for pole in poles(self.varying):
            terms = {shape: c for shape, c in self.varying.items() if shape[:2] == pole}
            (Q, N, _), below = _green(terms), _positive_form(terms)
            total += _tidy(sp.cancel((N * below / Q).subs(s, -(k**2)))) / below
        return total

    @cached_property
    def _other_root(self) -> tuple[Expr, Expr]:
        """N/Q takes its value at s once more, where slope·z + intercept vanishes."""
        crossed = self.N.subs(s, _z) * self.Q - self.N * self.Q.subs(s, _z)
        line = sp.cancel(sp.expand(crossed) / (_z - s))
        return sp.factor(line.diff(_z)), line.subs(_z, 0)

    @cached_property
    def partner(self) -> Expr:
        slope, intercept = (part.subs(s, -(k**2)) for part in self._other_root)
        above, below = sp.fraction(sp.cancel(-intercept / slope))
        return _tidy(above) / _tidy(below)

    def rows(self, odd: bool) -> list[Expr]:
        """The boundary terms: P(d/dx)w and its slope at 1, or what centring makes of them."""
        ends = [
            sum(c * s ** (d // 2) * (_slope if d % 2 else _value) for (d,), c in power.terms())
            for power in (sp.Poly(self.P * _z**i, _z) for i in range(self.order))
        ]
        return ends if odd else [*ends[1:], self.Q * _slope / s - self.P.subs(_z, 0) * ends[0]]

    def leftover(self, odd: bool) -> tuple[list[Expr], Expr]:
        """The functions of x that the boundary terms multiply, and a constant."""
        mean, rows = 0 if odd else _slope / s, self.rows(odd)
        end = terms_of(self.B * _slope - self.B.diff(x) * _value - self.Q * mean * self.J)
        unknowns = sp.symbols(f"e:{self.order}", cls=sp.Dummy)
        functions, constant = (
            [sp.S.Zero] * self.order,
            mean * (self.N + 2 * self.Q * self.J.subs(x, 0)),
        )
        for shape, c in end.items():
            both = shape.at(1 - x) + (-1 if odd else 1) * shape.at(1 + x)
            if not both.has(x):
                constant += c * both
                continue
            gap = c - sum(e * row for e, row in zip(unknowns, rows, strict=True))
            equations = [sp.expand(gap.diff(part)) for part in (_value, _slope)]
            weights = sp.solve(equations, unknowns, simplify=False)
            for i, e in enumerate(unknowns):
                functions[i] += sp.factor(sp.cancel(weights[e])) * both
        return functions, constant

    def mixture(self, *waves: Wave) -> Mixture:
        rows = [[_stripped(wave, row) for row in self.rows(wave.odd)] for wave in waves]
        if self.order == 1:
            return Mixture(waves[0].centred(x), rows[0][0][1], sp.S.One, rows[0][0][0])
        (v, w), (((c1, r1), (d1, t1)), ((c2, r2), (d2, t2))) = waves, rows
        first, second = v.at_end(self.N) * c2, w.at_end(self.N) * c1
        A, B = map(_tidy, sp.fraction(sp.cancel(first / second)))
        C, D = sp.fraction(sp.cancel(c1 * d2 / (c2 * d1)))
        mode = A * r2 * v.centred(x) - B * r1 * w.centred(x)
        condition = C * r1 * t2 - D * r2 * t1
        up, over = _sign(mode), _sign(condition)
        return Mixture(up * mode, over * condition, up * sp.factor(A / first), over * c1 * d2 / C)

    def _action(self, shape: Callable[[Expr], Expr]) -> tuple[Statement, Function, Function]:
        """The lemma that the operator takes U, a multiple of a wave, to V."""
        wave = Wave(shape, k)
        (functions, constant), Q = self.leftovers[wave.odd], wave.at_end(self.Q)
        ends = (row * e for row, e in zip(self.rows(wave.odd), functions, strict=True))
        image = wave.at_end(self.N * wave.centred(x) + sum(ends) + constant)
        label = rf"^{{\{shape.__name__}}}_{{#1}}(#2)"
        U = define("U", k, x, value=Q * wave.centred(x), latex=f"U{label}")
        V = define("V", k, x, value=image, latex=f"V{label}")
        u = sp.Lambda(t, U(k, t))

        @lemma(
            rf"The operator on $\{shape.__name__} kx$",
            given=[*self.given, k > 0, *INSIDE],
            claim=Is(acts(self.K, u), V(k, x)),
            example={**self.example, "k": 1, "x": 0},
        )
        def on_a_wave(p: Proof) -> Facts:
            B, level = wave.at_end(self.B), self.terms.get(CONSTANT, 0) * Q * wave.primitive(t)
            turning = B.diff(x) * wave(t) + Q * wave.mean * self.J
            F = (B * wave.slope(t) + turning).subs(x, x - t) + level
            G = (B * wave.slope(t) - turning).subs(x, t - x) + level
            total = F.subs(t, x) - F.subs(t, -1) + G.subs(t, 1) - G.subs(t, x)
            parts = both_sides(K=self.K, u=u, F=sp.Lambda(t, F), G=sp.Lambda(t, G))
            p.have(Is(acts(self.K, u), total), "integrate by parts on each side of $x$", by=parts)
            return p.have(Eq(total, V(k, x)), "collect the boundary terms")

        return on_a_wave, U, V

    @cached_property
    def leftovers(self) -> dict[bool, tuple[list[Expr], Expr]]:
        return {odd: self.leftover(odd) for odd in (True, False)}

    def modes(
        self,
        name: str,
        title: str,
        *,
        conditions: Sequence[Claim],
        mode: Expr,
        eigenvalue: Expr,
        made_of: Sequence[Callable[[Expr], Expr]],
    ) -> Statement:
        """The theorem that `mode` is one, at all wavenumbers that meet the conditions."""
        waves = [Wave(*pair) for pair in zip(made_of, (k, rho), strict=False)]
        numbers = [wave.number for wave in waves]
        claim = ForAll(numbers, conditions, is_mode(self.K, sp.Lambda(x, mode), eigenvalue))

        def script(p: Proof) -> None:
            self._mix(p, claim, eigenvalue, mode, waves)
            finished(p, claim)

        return Statement(name, title, tuple(self.given), claim, self.example, script)

    def _mix(self, p: Proof, claim: Claim, eigenvalue: Expr, mode: Expr, waves: list[Wave]) -> None:
        mixture, conditions = self.mixture(*waves), claim.args[1]
        functions, constant = self.leftovers[waves[0].odd]
        u = sp.Lambda(x, mode)
        values = {"K": self.K, "lambda_": eigenvalue, "u": u}
        values |= {"z": mixture.from_condition, "Z": conditions[-1].lhs}
        values |= {name: sp.Lambda(x, e) for name, e in zip("ef", functions, strict=False)}
        with p.show(claim, "the boundary terms cancel"):
            for i, wave in enumerate(waves, 1):
                action, *sides = self.action(wave.shape)
                U, V = (sp.Lambda(x, side(wave.number, x)) for side in sides)
                Q, N = wave.at_end(self.Q), wave.at_end(self.N)
                p.have(
                    Is(area(wave.centred(x)), 0),
                    "the wave has mean zero",
                    by=integrate(area(wave.centred(x)), wave.primitive(x)),
                )
                p.have(
                    ForAll(x, INSIDE, Is(acts(self.K, U), V(x))),
                    "the operator stretches it, and leaves boundary terms",
                    by=action(k=wave.number),
                )
                shared = []
                if i == 2:
                    below = _positive_form(self.varying)
                    slope = sp.cancel(waves[0].at_end(self._other_root[0] * below / self.Q))
                    weight = (wave.square + k**2) * slope / below
                    shared = [p.hypothesis(conditions[-2]) * weight]
                p.have(Eq(N, eigenvalue * Q), "by this factor", by=shared)
                values |= {"vw"[i - 1]: sp.Lambda(x, wave.centred(x)), f"Q_{i}": Q, f"N_{i}": N}
                values |= {f"U_{i}": U, f"V_{i}": V, f"c_{i}": wave.at_end(constant)}
                for name, row in zip("rs", self.rows(wave.odd), strict=False):
                    values[f"{name}_{i}"] = wave.at_end(row)
            law = (
                one_wave(**values)
                if self.order == 1
                else two_waves(kappa=mixture.from_mode, **values)
            )
            p.have(is_mode(self.K, u, eigenvalue), "at a root they cancel", by=law)


def _tidy(polynomial: Expr) -> Expr:
    """The shorter of two ways to write a polynomial in the wavenumbers."""
    by_power = sp.factor_terms(sp.collect(sp.expand(polynomial), [k, rho], sp.factor))
    return min(by_power, sp.factor(polynomial), key=sp.count_ops)


def _stripped(wave: Wave, row: Expr) -> tuple[Expr, Expr]:
    """A boundary term as a number and a power of the wavenumber, times the rest."""
    partner = wave.slope(1) / wave.number
    parts = {wave(1): row.diff(_value), partner: row.diff(_slope) * wave.number}
    parts = {part: sp.expand(wave.at_end(c)) for part, c in parts.items() if c != 0}
    power = min(
        term.as_coeff_exponent(wave.number)[1]
        for c in parts.values()
        for term in sp.Add.make_args(c)
    )
    factor = wave.number**power
    rest = sum(_tidy(sp.expand(c / factor)) * part for part, c in parts.items())
    return _sign(rest) * factor, _sign(rest) * rest


def _sign(expr: Expr) -> int:
    """−1 if every term is written with a minus."""
    return -1 if all(term.as_coeff_Mul()[0] < 0 for term in sp.Add.make_args(expr)) else 1


def _annihilator(terms: Terms) -> Expr:
    """P, with no denominator. A constant needs no factor, since centring removes it."""
    P = _z if _WALK in terms else sp.S.One
    for (rate, frequency), order in poles(terms).items():
        if rate != 0:
            factor = _z + rate if frequency == 0 else (_z + rate) ** 2 + frequency**2
            P *= sp.numer(sp.together(factor)) ** order
    return P


def _positive_form(terms: Terms) -> Expr:
    """A multiple of Q(−k²), written so that it is plainly positive."""
    below = sp.S.One
    for (rate, frequency), order in poles(terms).items():
        above, under = sp.fraction(sp.together(rate))
        for shift in {frequency, -frequency}:
            below *= (above**2 + under**2 * (k + shift) ** 2) ** (order if rate != 0 else 1)
    return below


def _in_square(polynomial: Expr) -> Expr:
    return sp.Add(*(c * s ** (d // 2) for (d,), c in sp.Poly(polynomial, _z).terms()))


def _green(terms: Terms) -> tuple[Expr, Expr, Expr]:
    """Q(s), N(s), and the B(x) for which s·B − B″ = Q·K."""
    P = _annihilator(terms)
    Q = _in_square(P * P.subs(_z, -_z))
    quotient = sp.Poly(sp.cancel((Q - Q.subs(s, _z)) / (s - _z)), _z)
    B = sum(c * written(terms).diff(x, 2 * d) for (d,), c in quotient.terms())
    B = written({shape: sp.factor(c) for shape, c in terms_of(B).items()})
    return sp.factor(Q), sp.factor(2 * B.diff(x).subs(x, 0)), B


def _primitive(terms: Terms) -> Expr:
    """An antiderivative, by parts."""
    found, rest = [], terms
    while rest:
        shape = max(rest, key=lambda shape: shape.degree)
        (a, b, degree, sine), c = shape, rest[shape]
        if a == 0:
            part = [(shape._replace(degree=degree + 1), c / (degree + 1))]
        else:
            other, size = shape._replace(sine=not sine), a**2 + b**2
            part = [(shape, -a * c / size), (other, (-b if sine else b) * c / size)]
        found += part
        used = terms_of(-written(collected(part)).diff(x))
        left = collected([*rest.items(), *used.items()])
        rest = collected((shape, sp.factor(c)) for shape, c in left.items())
    return written({shape: sp.factor(c) for shape, c in collected(found).items()})
