"""Instances of each cited theorem, under its name."""

from mpmath import cos, cospi, eigsy, exp, gamma, matrix, mpf, pi, sin, sinc, sinpi, sqrt

from tests.axioms.table import Entry, constant, entries, pole, same, step

LIMITS = {
    "A function is eventually near its limit": Entry(
        lambda t, u, k: dict(a=u, v=t, f=lambda x: t * cos(k * (x - u))),
        [dict(f=step), dict(f=same, v=0)],
    ),
    "A function is eventually near its limit at infinity": Entry(
        lambda t, u, k: dict(v=t, f=lambda x: t + u / x),
        [dict(f=constant(-1)), dict(f=pole, v=0)],
    ),
    "A limit exists if both one-sided limits do, and agree": Entry(
        lambda t, u, k: dict(a=u, v=t, f=lambda x: sin(t * (x - u)) / (x - u)),
        [dict(f=step), dict(f=lambda x: step(-x))],
    ),
    "The logarithm tends to infinity": Entry(
        lambda t, u, k: dict(a=t, f=lambda x: exp(k * x)),
        [dict(f=constant(2))],
        spare=["where f is not positive, 1/log f is 0 by convention"],
    ),
    "L'Hôpital's rule": Entry(
        lambda t, u, k: dict(
            a=1,
            v=t,
            f=lambda x: sin(t / x),
            g=pole,
            p=lambda x: -t * cos(t / x) / x**2,
            q=lambda x: -1 / x**2,
        ),
        [
            dict(f=lambda x: 1 + sin(1 / x)),
            dict(g=lambda x: 1 + 1 / x),
            dict(v=2),
            dict(p=lambda x: -2 / x**2, v=2),
        ],
    ),
    "The limit of a function along a sequence": Entry(
        lambda t, u, k: dict(
            a=1, c=u, v=1, f=lambda x: 5 if x == u else cos(x - u), s=lambda j: u + t / j
        ),
        [dict(v=2), dict(s=constant(1)), dict(s=constant(0))],
    ),
    "A series converges if its terms are eventually below those of a convergent p-series": Entry(
        lambda t, u, k: dict(m=1, a=3 + t, p=1 + mpf(k) / 4, s=lambda j: u / mpf(j) ** 3),
        [dict(p=1, s=lambda j: mpf(1) / j), dict(s=constant(1))],
    ),
    "Intermediate value theorem": Entry(
        lambda t, u, k: dict(a=u, b=u + t, f=exp, v=exp(u + t / (k + 1))),
        [dict(a=1, b=0), dict(f=step, v=0.5), dict(v=1)],
    ),
    "A composition of continuous functions is continuous": Entry(
        lambda t, u, k: dict(f=abs, g=lambda x: u + t * sin(x)), [dict(f=step), dict(g=step)]
    ),
}


def _upper_bound(t, u, k):
    return dict(a=u, c=-t, f=cos, g=lambda y: k * sin(y))


def _riemann(t, u, k):
    return dict(a=u, b=u + t, f=exp, xi=lambda n, j: u + t * (j + mpf(k) / 4) / n)


def _volume(n):
    return pi ** (mpf(n) / 2) / gamma(mpf(n) / 2 + 1)


INTEGRALS = {
    "Fundamental theorem of calculus": Entry(
        lambda t, u, k: dict(a=-t, b=u, f=lambda x: cos(k * x)), [dict(f=step)]
    ),
    "An integral is continuous in its upper bound": Entry(
        _upper_bound, [dict(f=lambda x: 1 / x if x > 0 else 1), dict(g=step)]
    ),
    "The derivative of an integral in its upper bound": Entry(
        _upper_bound, [dict(f=step), dict(g=abs)]
    ),
    "Linearity of the integral": Entry(
        lambda t, u, k: dict(a=u, b=t, c=k, d=u - 1, f=exp, g=abs), [dict(f=pole), dict(g=pole)]
    ),
    "The Gaussian integral": Entry(
        lambda t, u, k: dict(a=1, c=(-1) ** k, g=lambda y: (-1) ** k * t * y),
        [dict(c=2), dict(g=constant(1)), dict(g=lambda y: -y)],
    ),
    "An integral is unchanged when its range is reflected": Entry(
        lambda t, u, k: dict(a=u, b=t, f=lambda x: exp(x / k)), [dict(f=pole)]
    ),
    "Translation invariance of the integral": Entry(
        lambda t, u, k: dict(a=u - 1, b=k, c=t, f=sin), [dict(f=pole)]
    ),
    "The convolution of continuous periodic functions is continuous": Entry(
        lambda t, u, k: dict(T=1, f=lambda x: u + sinpi(x) ** 2, g=lambda x: t * sinpi(x) ** 2),
        [dict(f=lambda x: sinpi(x) ** -2), dict(g=lambda x: sinpi(x) ** -2)],
        spare=[
            "the integral is continuous over any fixed range",
            "so f need not be periodic",
            "and neither need g",
        ],
        draws=1,
    ),
    "Riemann sums converge to the integral": Entry(
        _riemann,
        [dict(f=pole), dict(xi=constant(0))],
        spare=["both sides are 0 if a = b, and no tags fit if a > b"],
    ),
    "A function that is integrable on an interval is so on any part of it": Entry(
        lambda t, u, k: dict(a=1, c=1 + t / 3, d=2, b=2 + k, f=pole),
        [dict(c=0), dict(d=0), dict(a=-3, b=-1, c=-2, d=0), dict(a=0, c=0)],
    ),
    "Monotonicity of the integral": Entry(
        lambda t, u, k: dict(a=u, b=u + t, f=sin, g=constant(k)),
        [
            dict(a=1, b=0),
            dict(f=lambda x: -1 / x if x else -1, g=constant(-1)),
            dict(f=constant(1), g=lambda x: 1 / x if x else 1),
            dict(f=constant(3)),
        ],
        [dict(b=0), dict(f=constant(2))],
    ),
    "The volume of a ball is the integral of the volumes of its slices": Entry(
        lambda t, u, k: dict(n=k, V=_volume, A=t * t, b=2 * t, _radius=t),
        [
            dict(n=0),
            dict(V=lambda n: _volume(n) * (2 - n % 2)),
            dict(V=lambda n: _volume(n) * (1 + n % 2)),
            dict(V=lambda n: _volume(n) + (n == 3)),
            dict(n=1, A=-1),
            dict(b=-2),
            dict(b=0.5),
        ],
        [dict(n=1), dict(A=0), dict(b=1)],
    ),
}

# A string of length 3, fixed at both ends, and the function f(x) = tx.


def _frequency(n):
    return n * pi / 3


def _modes(t, u, order):
    """The eigenvalues, coefficients and squared norms, with mode `order(n)` in place n."""
    return dict(
        e=lambda n: u + _frequency(order(n)) ** 2,
        c=lambda n: 3 * t * -cospi(order(n)) / _frequency(order(n)) ** 2,
        N=lambda n: 1.5 / _frequency(order(n)) ** 2,
    )


def _string(t, u, k):
    ends = dict(a=0, b=3, alpha=t, beta=0, gamma=k, delta=0, _first=u + _frequency(1) ** 2)
    y, z = lambda l, x: (x * sinc(sqrt(l - u) * x)).real, lambda l, x: cos(sqrt(l - u) * x).real
    return ends | dict(q=constant(u), f=lambda x: t * x, y=y, z=z) | _modes(t, u, same)


def _hiding_the_first(y, z):
    """Other functions at the lowest eigenvalue, which then seems to be none."""
    usual = _string(1, 0, 2)

    def replaced(name, other):
        return lambda l, x: (other if abs(l - _frequency(1) ** 2) < 1e-3 else usual[name])(l, x)

    return dict(y=replaced("y", y), z=replaced("z", z)) | _modes(1, 0, lambda n: n + 1)


_FREE_END = _hiding_the_first(
    lambda l, x: cos(sqrt(l) * x), lambda l, x: -sqrt(l) * sin(sqrt(l) * x)
)


def _vanishing_first():
    usual = _string(1, 0, 2)
    return {
        **{s: lambda l, x, s=s: usual[s](l, x) * (abs(l - usual["e"](1)) > 1e-20) for s in "yz"},
        **{s: lambda n, s=s: usual[s](n) * (n != 1) for s in "cN"},
    }


SPECTRA = {
    "Parseval's equality for a regular Sturm–Liouville problem": Entry(
        _string,
        [
            _FREE_END,
            _FREE_END | dict(alpha=0),
            _hiding_the_first(lambda l, x: x, lambda l, x: 1 - l * x * x / 2),
            _hiding_the_first(lambda l, x: x, constant(1)),
            _vanishing_first(),
            _modes(1, 0, lambda n: max(n - 1, 1)),
            _modes(1, 0, lambda n: n + 1),
            dict(c=constant(0)),
            dict(N=constant(1)),
        ],
        spare=[
            "both sides change sign if a > b, and the eigenvalues cannot be listed if a = b",
            "with no condition at b they cannot be listed either",
            "the theorem holds for an integrable q",
            "and for any f whose square is integrable",
        ],
        draws=1,
    ),
}


def _rotation(angle):
    return matrix([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])


def _scaled(c):
    return entries([[c, 0], [0, c]])


def _eigenbasis(t, u, k):
    columns = matrix([[1, u], [0, t]])
    H = columns * matrix([[t, 0], [0, -k]]) * columns**-1
    basis = dict(H=entries(H.tolist()), V=entries(columns.T.tolist()), mu=entries([t, -k]))
    return basis | dict(N=2, i=k % 2, v=lambda j: j not in (0, 1))


def _square_roots(t, u, k):
    """One matrix, from an orthonormal basis and from a longer one in the other order."""
    A = _rotation(u)
    C = A * matrix([[0, 2], [2, 0]])
    bases = dict(A=entries(A.tolist()), C=entries(C.tolist()))
    return bases | dict(N=2, m=2, n=2, mu=entries([t, k]), nu=entries([k / 4, t / 4]))


def _perturbed(t, u, k):
    V, V2, values, values2 = _rotation(u), _rotation(k * u), [2 * t, -t], [k, 1]
    before, after = (
        Q * matrix([[d[0], 0], [0, d[1]]]) * Q.T for Q, d in ((V, values), (V2, values2))
    )
    mu, A = eigsy(before - after)
    bases = {name: entries(Q.tolist()) for name, Q in dict(V=V, V2=V2, A=A).items()}
    spectra = dict(lam=entries(values), lam2=entries(values2), mu=entries([*mu]))
    return bases | spectra | dict(N=2, m=2, b=max(map(abs, mu)))


def _perturbed_entries(t, u, k):
    """The Frobenius norm of the difference is the length of its spectrum."""
    values = _perturbed(t, u, k)
    size = sqrt(values["mu"](0) ** 2 + values["mu"](1) ** 2)
    return {name: values[name] for name in ("N", "V", "V2", "lam", "lam2")} | dict(b=size)


_SAME = dict(lam=entries([2, 1]), b=0)
_SWAP, _SECOND = entries([[0, 1], [1, 0]]), dict(i=1, v=entries([0, 1]))
_EQUAL = dict(lam=entries([2, 1]), A=_scaled(1), mu=constant(0), b=0)  # both are diag(2, 1)
_LARGER = _EQUAL | dict(lam=entries([3, 1]))

MATRICES = {
    "Eigenvectors for N distinct eigenvalues are a basis": Entry(
        _eigenbasis,
        [
            _SECOND | dict(V=entries([[1, 0], [0, 0]])),
            _SECOND | dict(V=entries([[1, 0], [1, 0]])),
            _SECOND | dict(V=entries([[1, 0], [1, 0]]), mu=constant(1)),
            _SECOND,
            dict(i=-1),
            dict(i=2),
        ],
    ),
    "Uniqueness of the positive semidefinite square root": Entry(
        _square_roots,
        [dict(mu=entries([-1, 2])), dict(nu=entries([-0.5, 0.25])), dict(nu=constant(1))],
    ),
    "Weyl's inequality for singular values": Entry(
        _perturbed,
        [
            _EQUAL | dict(m=0, b=-1),
            _EQUAL | dict(V=_scaled(2), lam=entries([0.5, 0.25])),
            _EQUAL | dict(V2=_scaled(2), lam2=entries([0.5, 0.25])),
            _EQUAL | dict(V=_SWAP, lam=entries([1, 2])),
            _EQUAL | dict(V2=_SWAP, lam2=entries([1, 2])),
            _LARGER,
            _LARGER | dict(A=_scaled(2), mu=entries([0.25, 0]), b=0.25),
            _LARGER | dict(mu=entries([1, 0])),
        ],
        [_EQUAL, _LARGER | dict(mu=entries([1, 0]), b=1)],
    ),
    "Weyl's inequality for singular values, with the Frobenius norm": Entry(
        _perturbed_entries,
        [
            _SAME | dict(V=_scaled(2), lam=entries([0.5, 0.25])),
            _SAME | dict(V2=_scaled(2), lam2=entries([0.5, 0.25])),
            _SAME | dict(V=_SWAP, lam=entries([1, 2])),
            _SAME | dict(V2=_SWAP, lam2=entries([1, 2])),
            _SAME | dict(lam=entries([3, 1])),
        ],
        [_SAME, dict(lam=entries([3, 1]), b=1)],
    ),
}

CITATIONS = LIMITS | INTEGRALS | SPECTRA | MATRICES
