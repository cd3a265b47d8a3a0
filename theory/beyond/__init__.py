"""Results that the paper lacks, one module each."""
