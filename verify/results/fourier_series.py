"""An even kernel given by finitely many Fourier coefficients, and its matrix."""

from flint import arb

from verify.oracle.matrices import ball, torus


def series(coefficients):
    first, *rest = map(ball, coefficients)
    return lambda t: first + 2 * sum(c * arb(2 * n * t).cos_pi() for n, c in enumerate(rest, 1))


def sampled(N, coefficients):
    kernel = series(coefficients)
    return torus(N, 1, lambda step: kernel(arb(step[0]) / N))


def tail(coefficients, F):
    return 2 * sum(map(abs, coefficients[F + 1 :]))
