"""pytest --golf."""
