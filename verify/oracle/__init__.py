"""Matrices built from their definitions, and their certified diagonalisation."""

from verify.oracle.spectrum import Spectrum, eigh

__all__ = ["Spectrum", "eigh"]
