"""How the top modes of a symmetric matrix move when a block of it changes."""
