"""Reading Stack Exchange posts and answers."""
