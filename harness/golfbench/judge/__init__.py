"""Decide whether an entry is right."""
