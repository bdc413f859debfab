"""Self-extracting files, in and out.

`packer` is the way in. `arranging` and `layouts` vary how a text is written, `stream` and `huffman` deflate
it, `tuning` chooses the codes, and `race` searches over all of these together. `escapes` counts what the
string literal adds, and `wrapper` is the file around it. `unpacking` reads such a file back.
"""
