"""Edits for the languages that tree-sitter parses. All that is particular to one is in its TOML file.

`grammar` reads that file, and `source` parses a text and splices changes into it. `patterns` applies the
file's idioms, `rules` holds the rewrites that all of the languages share, and `editor` puts both in order.
"""
