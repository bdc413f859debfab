"""`golf serve`: one golfer's workbench, or a contest, in a browser.

`web` is what both need of HTTP: the guard on every request, JSON in and out, and calls that leave the event
loop. `pages` renders the templates in its folder, which build on the report's. Both modes use one editor.

- The workbench's routes are in `workbench`. They leave the work to `desk`, and to `search` for finding bytes.
- A contest's routes are in `arena`. `turns` shares the machine among the players, `rates` limits them, and
  `queue` takes each stored submission to its verdict. The rest of a contest is in `golfbench.contest`.

The server renders all HTML, also the panels that a script swaps in. So no script builds markup from a user's
text.
"""
