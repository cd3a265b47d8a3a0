"""One test file a result: its replay, and its comparisons with the oracle."""
