"""Reading a theorem file as text, for what its formulas no longer show."""
