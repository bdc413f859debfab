"""Edits that know Python. Source that does not parse gets none.

`program` parses a source, and `analysis` says what is sure about it. Each of the `rules` proposes rewrites,
which `measuring` prints, with `printing`, to see what they save. `minifier` makes the safe ones in a row, and
`editor` hands all of them to the search. `packing` writes and reads self-extracting files.

`keep` holds the global names that must survive. "<last>" in it stands for the function that the
source defines last, whatever its name. With an empty `keep` the source is a whole program.

A safe rewrite keeps what a program prints and returns. It takes for granted that kept functions are called
by position, and that the program does not rest on an uncaught error, its wording, or the depth of the stack.
"""
