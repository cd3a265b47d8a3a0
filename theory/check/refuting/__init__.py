"""The search for a counterexample, and the exact evaluation that confirms one."""
