"""The paper's empirical claims as measurements. Importing this loads no numerical library."""

from verify.measure.claims.measurement import Finding, Measurement
from verify.measure.claims.rules import MEASUREMENTS

__all__ = ["MEASUREMENTS", "Finding", "Measurement"]
