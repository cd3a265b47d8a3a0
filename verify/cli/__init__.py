"""The `eigenproof` command: one module a subcommand."""
