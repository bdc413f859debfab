"""Earlier versions of a workspace, from git and from `golf watch`."""
