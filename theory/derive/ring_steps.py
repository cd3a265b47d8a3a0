"""The routine steps of a derived proof on a ring. A written theorem file imports them."""

from collections.abc import Sequence

import sympy as sp

from theory.core.language import All, quote
from theory.derive.direct import applied
from theory.derive.kernel import x
from theory.derive.terms import terms_of
from theory.lemmas.fourier.wrapped import images_converge
from theory.lemmas.sums.damped import resonance, resonance_positive
from theory.lemmas.sums.images import (
    add_damped_wave,
    adds_images,
    exponential_decay,
    product_vanishes,
)
from theory.notation import Expr, ForAll, Function, Gt, integers
from theory.tactics.proof import Facts, Proof

a, b, n, L, N = integers("a b n L N")
Denominators = Sequence[tuple[Expr, Expr]]  # the q and the angle of each |1 − q·exp(i·angle)|²


def nonzero(p: Proof, denominators: Denominators, of: Expr, every: Sequence[Expr] = ()) -> None:
    """Write down that the denominators of a formula are positive."""
    for q, angle in denominators:
        if quote(q + angle).free <= quote(of).free:
            below = Gt(1 - q if angle == 0 else resonance(q, angle), 0)
            law: Facts = [] if angle == 0 else resonance_positive(q=q, theta=angle)
            varying = [index for index in every if sp.S(angle).has(index)]
            p.have(ForAll(varying, [], below) if varying else below, "a denominator", by=law)


def fading(p: Proof, function: Function, start: Expr, value: Expr | None = None) -> Facts:
    """An exponential polynomial vanishes along start + 2N. `value` is another form of it there."""
    y, terms = start + 2 * N, terms_of(function(x).definition.body)

    def sequence(term: Expr) -> Function:
        return sp.Lambda(N, term)

    def decay(rate: Expr, b: int, c: int) -> tuple[Expr, Facts]:
        term = (b + c * y) * sp.exp(-rate * y)
        return term, applied(p, exponential_decay(s=sequence(term), a=rate, x=start, b=b, c=c))

    total, so_far = decay(sp.S.One, 0, 0)
    shapes = list(dict.fromkeys(shape._replace(sine=False) for shape in terms))
    for shape in shapes:
        rate, frequency, degree, _ = shape
        factor, one = decay(rate / degree, 0, 1) if degree else decay(rate, 1, 0)
        envelope, vanishes = factor, one
        for _ in range(degree - 1):
            parts = map(sequence, (envelope, factor, envelope := envelope * factor))
            vanishes = applied(
                p, product_vanishes(**dict(zip("stu", parts, strict=True))), vanishes, one
            )
        along, across = terms.get(shape, 0), terms.get(shape._replace(sine=True), 0)
        more = total + envelope * (along * sp.cos(frequency * y) + across * sp.sin(frequency * y))
        if shape == shapes[-1]:
            more = function(y) if value is None else value
        law = add_damped_wave(
            s=sequence(total),
            t=sequence(envelope),
            u=sequence(more),
            phi=sequence(frequency * y),
            a=along,
            b=across,
        )
        total, so_far = more, applied(p, law, so_far, vanishes)
    return so_far


def ring_defined(
    p: Proof, K: Function, T: Function, denominators: Denominators, images: Facts, circulant: Facts
) -> None:
    """The lines that give the matrix and its eigenvalues their meaning."""
    everything = sp.Add(*(q + angle for q, angle in denominators), n)
    nonzero(p, denominators, of=everything, every=[n])
    p.have(All(*adds_images(T, K)), "the images add up", by=images)
    p.have(images_converge(K, a, b), "so their sum converges", by=circulant)
