"""The ledger, the proof book and its figures."""
