"""The rules that propose rewrites; `groups` puts them in order.

Most take a `PythonProgram` and yield each `Rewrite` as changes to its tree, marked safe if it surely keeps
the meaning. Those that guess by the thousand (`replacements`, `chains`, `fitting`, `regexes`) yield finished
texts instead, since printing a tree for each would take too long.
"""
