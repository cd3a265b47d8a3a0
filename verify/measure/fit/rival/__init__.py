"""A kernel of the user's own, fitted and compared with the exponential."""
