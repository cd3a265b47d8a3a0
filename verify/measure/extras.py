"""Optional dependencies."""

from importlib.util import find_spec

from theory.errors import InputError

_PACKAGES = {
    "corpus": ("numba",),
    "formats": ("gensim", "ml_dtypes", "pyarrow", "safetensors"),
    "models": ("torch", "transformers"),
    "training": ("gensim", "numba"),
}


def require(extra: str, *needed: str) -> None:
    """Say what to install if a package of this extra, or of those `needed`, is missing."""
    missing = [package for package in needed or _PACKAGES[extra] if find_spec(package) is None]
    if missing:
        raise InputError(
            f"this needs the optional extra '{extra}': pip install {' '.join(missing)}"
        )
