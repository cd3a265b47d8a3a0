"""The trusted core. Start with `rules`, the only module that can make a Theorem."""
