"""What `from verify import ...` gives: everything that the test of a theorem needs."""

from flint import arb, arb_mat
from hypothesis import strategies as st

from verify.harness import comparison, either_sign, replay
from verify.oracle import eigh
from verify.oracle.matrices import ball, centred, open_exponential, periodised_exponential, torus
from verify.strategies import decimals, log_uniform, sigmas, sizes
