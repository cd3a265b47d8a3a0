"""Parameters for comparisons. All are exact, so that both sides see the same numbers."""

from fractions import Fraction
from functools import lru_cache

from hypothesis import strategies as st

# A new strategy must be validated, and a composite one asks for its parts at every draw.
_shared = lru_cache(maxsize=1 << 8)


@_shared
def log_uniform(low: int, high: int) -> st.SearchStrategy[Fraction]:
    """Four-digit decimals from 10^low to 10^high, evenly spread in the exponent."""
    exponents = st.integers(1000 * low, 1000 * high)
    return exponents.map(lambda thousandths: Fraction(f"{10 ** (thousandths / 1000):.3e}"))


@_shared
def sizes(low: int, usual: int, high: int) -> st.SearchStrategy[int]:
    """Mostly up to `usual`, and now and then up to `high`, since the cost grows as the cube."""
    large = st.integers(0, 39).map(lambda die: die == 17)
    return large.flatmap(lambda rare: st.integers(low, high if rare else usual))


@_shared
def decimals(low: int | Fraction, high: int | Fraction) -> st.SearchStrategy[Fraction]:
    """Multiples of 1/1000 from low to high."""
    return st.integers(int(1000 * low), int(1000 * high)).map(lambda k: Fraction(k, 1000))


sigmas = log_uniform(-2, 2)
