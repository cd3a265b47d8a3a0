"""The integer points in a disc or a ball."""
