"""Values, arrays and roots of formulas."""
