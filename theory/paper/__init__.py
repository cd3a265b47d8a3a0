"""The paper's own results, one module each."""
