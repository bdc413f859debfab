"""Starting a workspace or a challenge, from nothing or from files made elsewhere."""
