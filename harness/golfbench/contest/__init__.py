"""A contest, without its web pages. `serve` puts it on the network.

`rules` reads contest.toml. `records` keeps the players and their submissions in SQLite, and `names` says what
a player may be called. The `referee` judges a submission, and alone decides what its player may see of that.
`board` ranks the players, and `export` writes their entries out as a workspace. `client` is the other end of
the network, for `golf submit`.
"""
