import math
from itertools import accumulate, product

from flint import acb
from hypothesis import strategies as st

from theory.beyond.lattice_count import result
from theory.lemmas.counting.ball import count
from theory.lemmas.counting.volume_bound import D, count_bound, rho, volume
from theory.paper.proposition_4 import bracket, r
from verify.harness import comparison, replay
from verify.oracle.lattice import ball_count, ball_volume, shell_counts

test_proof = replay(result)


@comparison(
    result,
    edges=[{"dimension": d} for d in (0, 1, 2, 3, 128)],
    share=0.2,
    dimension=st.integers(0, 200),
)
def test_volume(check, dimension):
    check.equal(check.value(volume(D), D=dimension), ball_volume(dimension), "V_D: theory, then Γ")


@st.composite
def balls(draw):
    dimension = draw(st.sampled_from([1, 2, 2, 2, 3, 3, 4, 5]) | st.integers(1, 60))
    return {
        "dimension": dimension,
        "radius": draw(st.integers(1, 3000 if dimension <= 2 else 100 // dimension + 2)),
    }


# Both sides of each border between the cases of the proof, and the line, where the bound is met.
BORDERS = [
    (1, 1),
    (1, 128),
    (2, 1),
    (2, 44),
    (2, 45),
    (3, 4),
    (3, 5),
    (4, 1),
    (4, 2),
    (5, 1),
    (6, 1),
]


@comparison(result, balls(), edges=[{"dimension": d, "radius": s} for d, s in BORDERS])
def test_count_against_its_bound(check, dimension, radius):
    others = ball_count(dimension, radius) - 1
    bound = check.value(count_bound(D, rho), D=dimension, rho=radius)
    if dimension == 1:
        check.equal(bound, others, "the bound, then the count, on a line")
    check.at_most(others, bound, "the count, then its bound")


@comparison(
    result,
    edges=[{"dimension": d, "radius": s} for d, s in [(2, 1), (2, 5), (3, 3), (4, 2), (5, 1)]],
)
def test_the_proof_counts_lattice_points(check, dimension, radius):
    cube = product(range(-radius, radius + 1), repeat=dimension)
    listed = sum(sum(x * x for x in point) <= radius**2 for point in cube)
    check.that(listed == ball_count(dimension, radius), "the oracle's count is the listed one")
    check.equal(
        check.value(count(D, rho**2), D=dimension, rho=radius), listed, "N_D: theory, then listed"
    )


@comparison(result, edges=[{"dimension": d} for d in range(1, 13)])
def test_bracket_at_every_shell(check, dimension):
    """Every shell that leaves an error on a torus with L ≤ 101 lies inside the radius 50."""
    sizes = shell_counts(dimension, 50, 50**2 - 1)
    shells = [
        (square, inside - 1)
        for square, inside in enumerate(accumulate(sizes))
        if square and sizes[square]
    ]
    brackets = check.vector(bracket(r), "r", [kept for _, kept in shells], D=dimension)
    for (square, _), value in zip(shells, brackets, strict=True):
        check.that(2 * value < 2 * math.isqrt(square) + 1, f"bracket < m + 1/2 at |n|² = {square}")


@comparison(result, edges=[{"dimension": d} for d in (1, 2, 3, 6)])
def test_cited_volume_by_slices(check, dimension):
    """The integral of (1 − x²)^(d/2), with x = sin θ, is V_(d+1)/V_d."""
    right = acb.pi() / 2
    integral = acb.integral(lambda theta, _: theta.cos() ** (dimension + 1), -right, right).real
    lower, upper = check.vector(volume(D), "D", [dimension, dimension + 1])
    check.equal(upper / lower, integral, "the ratio of volumes, then the integral")
