"""Corollary 2: the exponential kernel on a ring has a Lorentzian spectrum, and draws a circle."""

from collections.abc import Sequence

import sympy as sp

from theory import (
    Abs,
    All,
    And,
    Converges,
    Eq,
    Expr,
    Facts,
    ForAll,
    Is,
    Limit,
    Mod,
    Ne,
    Proof,
    Result,
    Sum,
    cos,
    define,
    exp,
    integers,
    oo,
    pi,
    reals,
    sin,
    sqrt,
    total,
    within,
)
from theory.lemmas.analysis.trigonometry import cos_decreasing
from theory.lemmas.fourier.characters import small_remainder, wave_cancels
from theory.lemmas.fourier.circulant import (
    FREQUENCIES,
    frequency,
    ring_columns,
    ring_coordinates,
    x,
)
from theory.lemmas.matrices.centring import centred, centred_eigenvector, constant_removed
from theory.lemmas.matrices.eigenvectors import multiple_is_eigenvector, ring_eigenvector
from theory.lemmas.matrices.pca import holds_pca
from theory.lemmas.sums.damped import image_sum, resonance, ring_sum
from theory.lemmas.sums.finite import constant_sum
from theory.paper.corollary_2.continuum import damping, lorentzian, over_L, q

result = Result(
    "corollary-2",
    "The exponential kernel on a ring",
    r"$L$ words sit at $x_j = (2j + 1 - L)/L$ on a ring of length 2, and $H_{ij} = m(x_i - x_j)$, "
    r"where $m$ adds $e^{-|\Delta|/\sigma}$ over all the images of $\Delta$. One step damps it by "
    r"$q = e^{-2/(\sigma L)}$. The wave with $k = \pi n$ has the eigenvalue $\Lambda(2k/L)$, which "
    r"falls as $|k|$ grows, so the top two principal components draw a circle. The squared "
    r"amplitude is $2/L$ times the eigenvalue, or $1/L$ times at $n = L/2$, "
    "and tends to a Lorentzian.",
    claims=("C2",),
    paper_name="Corollary 2",
)

i, j, a, b, n, t, image, L = integers("i j a b n t p L")
k, alpha, theta, phi, sigma, Delta = reals("k alpha theta phi sigma Delta")

bare = define("bare", Delta, value=exp(-Abs(Delta) / sigma), latex=r"e^{-|#1|/\sigma}")
m = define("m", Delta, value=Sum(bare(Delta + 2 * image), (image, -oo, oo)))
H = define("H", i, j, value=m(x(i) - x(j)), latex="H_{#1,#2}")
PHP = centred(H, L)

kernel = result.formula(
    "kernel",
    j,
    value=(q**j + q ** (L - j)) / (1 - q**L),
    latex="m_{#1}",
    meaning=r"The kernel at $j$ steps, for $0 \le j \le L$",
)
Lambda = result.formula(
    "Lambda",
    theta,
    value=(1 - q**2) / (1 - 2 * q * cos(theta) + q**2),
    latex=r"\Lambda(#1)",
    meaning=r"The kernel's transform, for a wave that turns by $\theta$ a step",
    headline=True,
)
eigenvalue = result.formula(
    "eigenvalue",
    n,
    value=Lambda(2 * pi * n / L),
    latex=r"\lambda_{#1}",
    meaning=r"The eigenvalue of the waves with $k = \pi n$",
)
squared_amplitude = result.formula(
    "squared_amplitude",
    n,
    value=2 * eigenvalue(n) / L,
    latex="A_{#1}",
    meaning="The squared amplitude $a_n^2$ of a sine and cosine pair",
    headline=True,
)
nyquist_squared_amplitude = result.formula(
    "nyquist_squared_amplitude",
    value=(1 - q) / (L * (1 + q)),
    latex=r"A_{\mathrm{Nyq}}",
    meaning=r"The squared amplitude at $n = L/2$, which is $\Lambda(\pi)/L$",
)
limit_squared_amplitude = result.formula(
    "limit_squared_amplitude",
    k,
    value=2 * sigma / (1 + sigma**2 * k**2),
    latex=r"A_\infty(#1)",
    meaning="The squared amplitude of a pair in the continuum",
    headline=True,
)
sine = result.formula(
    "sine",
    *(n, j),
    value=sqrt(squared_amplitude(n)) * sin(pi * n * x(j)),
    latex=r"w^{\mathrm{sin}}_{#1,#2}",
    meaning="The first PCA coordinate of a pair",
)
cosine = result.formula(
    "cosine",
    *(n, j),
    value=sqrt(squared_amplitude(n)) * cos(pi * n * x(j)),
    latex=r"w^{\mathrm{cos}}_{#1,#2}",
    meaning="The second PCA coordinate of a pair",
)
nyquist = result.formula(
    "nyquist",
    j,
    value=sqrt(nyquist_squared_amplitude) * cos(pi * j),
    latex=r"w^{\mathrm{Nyq}}_{#1}",
    meaning=r"The PCA coordinate at $n = L/2$, where $\cos \pi j = (-1)^j$",
)

EXAMPLE = {"sigma": 1, "L": 12, "n": 1, "i": 1, "j": 2, "t": 2, "theta": 0, "phi": 1}
COUNT = constant_sum(c=1, m=0, n=L - 1)


def over_sites(body: Expr) -> Expr:
    return total(body, j, size=L)


@result.theorem(
    "The images add up to a closed form",
    given=[sigma > 0, L >= 1, Abs(j) <= L],
    claim=Eq(m(2 * j / L), kernel(Abs(j))),
    example=EXAMPLE,
)
def closed_form(p: Proof) -> Facts:
    distance = p.have(Eq(Abs(2 * j / L), 2 * Abs(j) / L), "the distance")
    p.have(2 * Abs(j) / L <= 2, "it is at most a period")
    p.have(exp(-2 / sigma) < 1, "each period damps an image")
    return [image_sum, distance]


@result.theorem(
    "So $H$ is circulant",
    given=[sigma > 0, *within(i, j, size=L)],
    claim=Eq(H(i, j), kernel(Mod(i - j, L))),
    example=EXAMPLE,
)
def circulant(p: Proof) -> None:
    p.have(exp(-2 / sigma) < 1, "each period damps an image")
    steps = p.have(
        Eq(Mod(i - j, L), Abs(i - j)) | Eq(Mod(i - j, L), L - Abs(i - j)),
        "one way round or the other",
        by=small_remainder,
    )
    (
        p.calc(H(i, j))
        .eq(kernel(Abs(i - j)), "the closed form", by=closed_form)
        .eq(kernel(Mod(i - j, L)), "it is symmetric about $L/2$", by=steps)
    )


@result.theorem(
    r"The transform at $k = \pi n$ is $\Lambda(2k/L)$, and real",
    given=[sigma > 0, L >= 1],
    claim=Eq(over_sites(kernel(j) * cos(2 * pi * n * j / L + alpha)), eigenvalue(n) * cos(alpha)),
    example=EXAMPLE,
)
def transform(p: Proof) -> Facts:
    p.have(exp(-2 / sigma) < 1, "each period damps an image")
    return [damping, ring_sum]


def wave(j: Expr) -> Expr:
    return cos(pi * n * x(j) + alpha)


OFFSET = alpha + pi * n * x(0)


def defined(p: Proof, *entry: Expr, varying: Sequence[Expr]) -> None:
    """The lines that give an eigenvalue and the entries of H their meaning."""
    turn, term = 2 * pi * n / L, bare(x(entry[0]) - x(entry[1]) + 2 * image)
    p.have((exp(-2 / sigma) < 1) & (resonance(q, turn) > 0), "the denominators", damping)
    halves = And(*(Converges(Sum(term, (image, *ends))) for ends in ((-oo, -1), (0, oo))))
    p.have(
        ForAll(varying, within(*varying, size=L), halves),
        "the sum over the images converges",
        by=circulant,
    )


@result.theorem(
    "Waves are eigenvectors of $H$",
    given=[sigma > 0, *within(i, size=L)],
    claim=Eq(over_sites(H(i, j) * wave(j)), eigenvalue(n) * wave(i)),
    example=EXAMPLE,
)
def waves(p: Proof) -> None:
    defined(p, i, j, varying=[j])
    p.have(ForAll(j, within(j, size=L), Eq(H(i, j), kernel(Mod(i - j, L)))), "a row", circulant)
    p.have(
        Eq(over_sites(H(i, j) * wave(j)), eigenvalue(n) * wave(i)),
        "the eigenvalue of a circulant matrix is its transform",
        by=[transform(alpha=0), ring_eigenvector(alpha=OFFSET)],
    )


@result.theorem(
    "Centring keeps every wave but the constant",
    given=[sigma > 0, Ne(Mod(n, L), 0), *within(i, size=L)],
    claim=Eq(over_sites(PHP(i, j) * wave(j)), eigenvalue(n) * wave(i))
    & Eq(over_sites(PHP(i, j)), 0),
    example=EXAMPLE,
)
def centring(p: Proof) -> None:
    p.have(Eq(over_sites(wave(j)), 0), "the wave has mean zero", by=wave_cancels(alpha=OFFSET))
    p.have(
        ForAll(t, within(t, size=L), Eq(over_sites(H(t, j) * wave(j)), eigenvalue(n) * wave(t))),
        "it is an eigenvector of $H$",
        by=waves,
    )
    defined(p, a, b, varying=[a, b])
    p.have(
        Eq(over_sites(PHP(i, j) * wave(j)), eigenvalue(n) * wave(i)),
        "so it is one of $PHP$",
        by=centred_eigenvector,
    )
    p.have(Eq(over_sites(PHP(i, j)), 0), "$P$ removes a constant", constant_removed)


@result.theorem(
    r"$\Lambda$ is positive, and decreases strictly on $[0, \pi]$",
    given=[sigma > 0, L >= 1, theta >= 0, theta < phi, phi <= pi],
    claim=(Lambda(phi) > 0) & (Lambda(phi) < Lambda(theta)),
    example=EXAMPLE,
)
def decreasing(p: Proof) -> Facts:
    p.have((q > 0) & (1 - q**2 > 0) & (resonance(q, theta) > 0), "the signs", by=damping)
    return p.have(
        resonance(q, theta) < resonance(q, phi), "the cosine decreases", by=cos_decreasing * q
    )


@result.theorem(
    "So each PCA coordinate is an eigenvector of $PHP$",
    given=[sigma > 0, Ne(Mod(n, L), 0), *within(i, size=L)],
    claim=And(
        *(Eq(over_sites(PHP(i, j) * w(n, j)), eigenvalue(n) * w(n, i)) for w in (sine, cosine))
    ),
    example=EXAMPLE,
)
def coordinates(p: Proof) -> None:
    p.have(resonance(q, 2 * pi * n / L) > 0, "the denominator", by=damping)
    p.have(squared_amplitude(n) > 0, "the amplitude is real", by=damping)
    for w, phase in ((sine, -pi / 2), (cosine, 0)):
        p.have(
            Eq(over_sites(PHP(i, j) * w(n, j)), eigenvalue(n) * w(n, i)),
            "it is a multiple of a wave",
            by=[
                centring(alpha=phase),
                multiple_is_eigenvector,
            ],
        )
    defined(p, a, b, varying=[a, b])


@result.theorem(
    "A sine and its cosine are orthogonal, and the variance of each is their eigenvalue",
    given=[sigma > 0, L >= 1, Ne(Mod(2 * n, L), 0)],
    claim=Eq(over_sites(sine(n, j) ** 2), eigenvalue(n))
    & Eq(over_sites(cosine(n, j) ** 2), eigenvalue(n))
    & Eq(over_sites(sine(n, j) * cosine(n, j)), 0),
    example=EXAMPLE,
)
def pairs(p: Proof) -> None:
    double = 2 * pi * n * x(j)
    p.have(resonance(q, 2 * pi * n / L) > 0, "the denominator", by=damping)
    p.have(squared_amplitude(n) > 0, "the amplitude is real", by=damping)
    doubled = p.have(
        Eq(over_sites(cos(double)), 0) & Eq(over_sites(sin(double)), 0),
        "the wave $2k$ is not constant",
        by=[wave_cancels(n=2 * n, alpha=2 * pi * n * x(0) - shift) for shift in (0, pi / 2)],
    )
    for product, halved, value in (
        (sine(n, j) ** 2, 1 - cos(double), eigenvalue(n)),
        (cosine(n, j) ** 2, 1 + cos(double), eigenvalue(n)),
        (sine(n, j) * cosine(n, j), sin(double), 0),
    ):
        (
            p.calc(over_sites(product))
            .eq(eigenvalue(n) * over_sites(halved) / L, "double the angle")
            .eq(value, "the doubled wave cancels", by=[doubled, COUNT])
        )


@result.theorem(
    r"At $n = L/2$ there is one component, whose squared amplitude is half a pair's",
    given=[sigma > 0, Eq(L, 2 * n), *within(i, size=L)],
    claim=Eq(over_sites(PHP(i, j) * nyquist(j)), eigenvalue(n) * nyquist(i))
    & Eq(over_sites(nyquist(j) ** 2), eigenvalue(n))
    & Eq(nyquist_squared_amplitude, squared_amplitude(n) / 2),
    example={**EXAMPLE, "n": 6},
)
def nyquist_mode(p: Proof) -> None:
    p.have((q > 0) & (q < 1) & (resonance(q, 2 * pi * n / L) > 0), "the signs", damping)
    p.have(nyquist_squared_amplitude > 0, "the amplitude is real")
    half = p.have(Eq(2 * pi * n / L, pi), "a step is half a turn")
    value = (
        p.calc(eigenvalue(n))
        .eq((1 - q**2) / (1 + q) ** 2, "so the cosine is $-1$", by=half)
        .eq(L * nyquist_squared_amplitude, "cancel $1 + q$")
    )
    p.have(
        Eq(over_sites(nyquist(j) ** 2), eigenvalue(n)), "the entries are signs", by=[value, COUNT]
    )
    p.have(Ne(Mod(n, L), 0), "the wave is not constant", by=small_remainder)
    size, phase = sqrt(nyquist_squared_amplitude), -pi * n * x(0)
    alternating = sp.Lambda(j, cos(pi * n * x(j) + phase))
    p.have(ForAll(j, [], Eq(nyquist(j), size * alternating(j))), "it alternates", by=half)
    p.have(
        Eq(over_sites(PHP(i, j) * nyquist(j)), eigenvalue(n) * nyquist(i)),
        "so it is an eigenvector",
        by=[centring(alpha=phase), multiple_is_eigenvector],
    )
    p.have(Eq(nyquist_squared_amplitude, squared_amplitude(n) / 2), "half a pair's", by=value)
    defined(p, a, b, varying=[a, b])


@result.theorem(
    r"As $L \to \infty$ the squared amplitude tends to a Lorentzian",
    given=[sigma > 0],
    claim=Is(Limit(squared_amplitude(n), L, oo), limit_squared_amplitude(pi * n)),
    example=EXAMPLE,
)
def continuum(p: Proof) -> None:
    turn = 2 * pi * n / L
    p.have(ForAll(L, L >= 1, resonance(q, turn) > 0), "the denominator", by=damping)
    p.have(1 + sigma**2 * (pi * n) ** 2 > 0, "and the limit's")
    amplitude, limit = over_L(squared_amplitude(n)), limit_squared_amplitude(pi * n)
    p.have(
        Is(Limit(squared_amplitude(n), L, oo), limit),
        r"$L(1-q) \to 2/\sigma$ and $L \sin(k/L) \to k$",
        by=lorentzian(s=amplitude, v=limit, kappa=lambda L: pi * n, k=pi * n),
    )


@result.theorem(
    r"The pair $n = \pm 1$ has the largest eigenvalue, and its components lie on a circle",
    given=[sigma > 0, L >= 3],
    claim=ForAll(t, [t >= 2, t <= L - 2], eigenvalue(t) < eigenvalue(1))
    & Eq(sine(1, j) ** 2 + cosine(1, j) ** 2, squared_amplitude(1)),
    example=EXAMPLE,
)
def circle(p: Proof) -> Facts:
    first, turn = 2 * pi / L, 2 * pi * t / L
    p.have(resonance(q, first) > 0, "the denominator", by=damping)
    p.have(squared_amplitude(1) > 0, "the radius is real", by=damping)
    with p.show(ForAll(t, [t >= 2, t <= L - 2], eigenvalue(t) < eigenvalue(1)), "the other waves"):
        for case, angle in ((2 * t <= L, turn), (2 * t > L, 2 * pi - turn)):
            with p.show(case >> (eigenvalue(t) < eigenvalue(1)), "in one half of the range"):
                p.have((first > 0) & (first < angle) & (angle <= pi), "compare the angles")
                p.have(
                    eigenvalue(t) < eigenvalue(1), r"$\Lambda$ decreases", by=decreasing(phi=angle)
                )
    return damping


Y = ring_columns(eigenvalue)
PCA = holds_pca(Y, PHP, lambda a: eigenvalue(frequency(a)), size=L)
FALLING = ForAll([n, t], [n >= 1, n < t, 2 * t <= L], eigenvalue(t) < eigenvalue(n))
LIMIT = ForAll(n, [], continuum.claim)


@result.main(
    "The PCA coordinates of the exponential kernel on a ring",
    given=[L >= 2, sigma > 0],
    claim=All(*PCA, FALLING, LIMIT),
    example=EXAMPLE,
    worded=r"Let $L$ words lie evenly on a ring, with the periodised exponential kernel of width "
    r"$\sigma$. Their PCA coordinates are a sine and a cosine at each $k = \pi n$, so they trace a "
    r"closed loop. The squared amplitude is $(2/L)(1 - q^2)/(1 - 2q\cos(2k/L) + q^2)$, and tends "
    r"to $2\sigma/(1 + \sigma^2k^2)$ as $L$ grows.",
    symbols={
        "L": "the number of words",
        r"\sigma": "the width of the kernel, on a ring of length 2",
        "x_j": "the position of word $j$",
        "m": "the kernel: the exponential, added over all the images of a separation",
        "H": "the Gram matrix of the words' vectors",
        "P": "the projector that subtracts the mean",
        "Y_{j,a}": r"coordinate $a$ of word $j$. It is the PCA coordinate because $YY^\top = PHP$ "
        r"and $Y^\top Y$ is diagonal",
        "n_a": r"the frequency of component $a$, whose wavenumber is $k = \pi n_a$",
        r"\lambda_n": "the variance of a component of frequency $n$",
        "A_n": "the squared amplitude of the sine and the cosine of frequency $n$",
        "q": "the factor by which one step damps the kernel",
    },
    differences=[
        "For even $L$ the last component is the Nyquist mode. It has no partner, and its squared "
        "amplitude has $1/L$ where the paper's formula has $2/L$.",
        r"The kernel is that of the Gram matrix $H$. The paper starts from $M^*$, and the "
        "embedding theorem leads from there to $H$.",
        "That the variance falls strictly as the frequency grows is added.",
    ],
)
def main(p: Proof) -> None:
    turn = 2 * pi * n / L
    p.have(LIMIT, "the continuum limit", by=continuum)
    defined(p, a, b, varying=[a, b])
    p.have(
        ForAll(n, [], (resonance(q, turn) > 0) & (eigenvalue(n) > 0)),
        "every eigenvalue is positive",
        by=damping,
    )
    p.have(
        ForAll([i, j], within(i, j, size=L), Eq(H(i, j), kernel(Mod(i - j, L)))),
        "$H$ is circulant",
        by=circulant,
    )
    p.have(
        ForAll(n, FREQUENCIES, Eq(over_sites(kernel(j) * cos(turn * j)), eigenvalue(n))),
        r"and its transform is $\Lambda$",
        by=transform,
    )
    p.have(
        All(*PCA), "the PCA coordinates of a symmetric circulant are its waves", by=ring_coordinates
    )
    with p.show(FALLING, r"$\Lambda$ decreases", by=decreasing):
        p.have((turn > 0) & (turn < 2 * pi * t / L) & (2 * pi * t / L <= pi), "compare the angles")
