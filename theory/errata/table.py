"""Every erratum, in reading order."""

from theory.errata import decoding, embeddings, perturbation, spectra
from theory.errata.erratum import Erratum

ERRATA = {
    found.id: found
    for module in (perturbation, embeddings, spectra, decoding)
    for found in vars(module).values()
    if isinstance(found, Erratum)
}
