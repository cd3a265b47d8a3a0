from fractions import Fraction

from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.beyond.product_lattice import result
from theory.predict.products import Side, top_modes, uncentred
from verify.harness import comparison, replay
from verify.oracle.matrices import centred, open_exponential, periodised_exponential
from verify.strategies import log_uniform

test_proof = replay(result)

BUILDERS = {"periodic": periodised_exponential, "open": open_exponential}
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
axes = st.tuples(st.sampled_from(["open", "periodic"]), log_uniform(-1, 1), st.integers(2, 4))
EDGES = [
    {"one": ["open", HALF, 3], "other": ["open", THIRD, 4]},
    {"one": ["open", HALF, 5], "other": ["open", HALF, 5]},
    {"one": ["periodic", HALF, 4], "other": ["open", THIRD, 5]},
    {"one": ["periodic", HALF, 3], "other": ["periodic", THIRD, 4]},
]


@comparison(result, edges=EDGES, one=axes.map(list), other=axes.map(list))
def test_spectrum(check, one, other):
    A, B = (BUILDERS[boundary](L, sigma).tolist() for boundary, sigma, L in (one, other))
    H = arb_mat([[a * b for a in along for b in across] for along in A for across in B])
    modes = top_modes([Side(*one), Side(*other)], H.nrows() - 1)
    check.eigenvalues([arb(0), *(mode.eigenvalue for mode in modes)], check.eigh(centred(H)))
    weights = (wave.weight or 0 for wave in uncentred(Side(*one), len(A)))
    check.equal(sum(weights), len(A), "the weights add up to the constant's squared length")
