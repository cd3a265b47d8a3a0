"""Untrusted search. A mistake here can lose a proof, but cannot make one."""
