"""From text to co-occurrence counts, M* and its spectral embedding."""
