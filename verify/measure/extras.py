"""Optional dependencies."""

from importlib.util import find_spec

from theory.errors import InputError

_PACKAGES = {"corpus": ("numba",), "models": ("torch", "transformers")}


def require(extra: str) -> None:
    """Say what to install if a package of this extra is missing."""
    missing = [package for package in _PACKAGES[extra] if find_spec(package) is None]
    if missing:
        raise InputError(
            f"this needs the optional extra '{extra}': pip install {' '.join(missing)}"
        )
