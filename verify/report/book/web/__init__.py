"""The book as one web page: its markup, style, script, font and dependency graph."""
