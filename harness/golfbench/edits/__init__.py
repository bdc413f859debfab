"""Pure functions that propose changes to a source. Nothing here runs the source."""
