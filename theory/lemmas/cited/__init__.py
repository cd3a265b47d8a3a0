"""The textbook theorems that proofs may cite, one module a subject. Each is stated once."""
