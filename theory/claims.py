"""The summary's eight claims. Results, errata and measurements name the ones they bear on."""

CLAIMS = {
    "C1": "Translation symmetry on a ring or torus makes the principal components Fourier modes.",
    "C2": "The exponential kernel is solved exactly, for periodic and for open boundaries.",
    "C3": "A rank-$r$ linear probe decodes position with an error that falls as $r^{-1/D}$.",
    "C4": "Wikipedia's month and year statistics are nearly translation symmetric and exponential.",
    "C5": "Spectral embeddings follow the predicted curves in relative, not absolute, amplitude.",
    "C6": "Seasonal words carry the month circle when the months' own co-occurrences are deleted.",
    "C7": "A latent variable shared by many words makes the geometry stable under perturbation.",
    "C8": "The same mechanism shapes language models and text embedders.",
}
EMPIRICAL = ("C4", "C5", "C6", "C8")  # about real text or real models, so no proof settles them
