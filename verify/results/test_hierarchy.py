from fractions import Fraction

from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.beyond.hierarchy import H, eigenvalue, haar, i, j, k, l, multiplicity, n, result
from verify.harness import comparison, replay
from verify.oracle.matrices import centred, tree
from verify.strategies import decimals, sizes

test_proof = replay(result)

HEIGHTS = {2: sizes(1, 3, 5), 3: sizes(1, 2, 3), 4: sizes(1, 1, 2), 5: sizes(1, 1, 2)}


@st.composite
def trees(draw):
    """Any values at all: they need not be positive, or fall with the level."""
    b = draw(st.sampled_from([2, 2, 2, 3, 3, 4, 5]))
    h = draw(HEIGHTS[b])
    return {"b": b, "levels": draw(st.lists(decimals(-2, 2), min_size=h + 1, max_size=h + 1))}


def edge(b, *levels):
    return {"b": b, "levels": [Fraction(level, 7) for level in levels]}


EDGES = [edge(2, 5, 1), edge(3, 9, 4, 4, -2), edge(6, 1, 8, 3), edge(2, 9, 7, 6, 2, 3, -1, 0, 4)]


@comparison(result, trees(), edges=EDGES)
def test_spectrum_and_wavelets(check, b, levels):
    h = len(levels) - 1
    leaves, model = range(b**h), {"b": b, "h": h, "c": levels.__getitem__}
    gram = tree(b, h, levels)
    last_row = check.vector(H(i, j), "j", leaves, i=leaves[-1], **model)
    check.matrices(arb_mat([last_row]), arb_mat(gram.tolist()[-1:]), "H as it is defined", 1)

    spectrum, modes = check.eigh(centred(gram), 1), []
    for level in range(1, h + 1):
        value, length = check.value(eigenvalue(l), l=level, **model), (arb(b**level) / 2).sqrt()
        wavelets = [
            check.vector(haar(l, n, k, j), "j", leaves, l=level, n=node, k=harmonic, **model)
            for node in range(b ** (h - level))
            for harmonic in range(1, b)
        ]
        count = check.value(multiplicity(l), l=level, **model)
        check.equal(count, len(wavelets), f"the number of wavelets of level {level}")
        modes += [(value, [entry / length for entry in wavelet]) for wavelet in wavelets]
    check.eigenvalues([arb(0), *(value for value, _ in modes)], spectrum, scale=1)
    check.eigenvectors(modes, spectrum, check.eigh(gram, 1))
