"""The proof checker that pytest runs, and the tools around it."""
