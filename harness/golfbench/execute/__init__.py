"""Run an entry on inputs, within limits. Nothing here knows an expected output."""
