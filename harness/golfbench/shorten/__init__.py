"""How to make code shorter.

An *editor* proposes edits and runs nothing. `python` and `tree` hold the editors that parse a language,
`text` the one for any language, and `languages` picks among them. `search` knows no language: it runs the
edited sources on cases, and keeps those that pass. `saving` then puts the result where the user asked.
"""
