"""Mutation: wrong formulas must fail the proof and, separately, the comparison."""
