"""The proof search. It is untrusted: whatever it finds, the core has checked."""
