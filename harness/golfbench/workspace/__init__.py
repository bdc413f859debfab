"""A workspace's files as typed values: challenges, entries and languages."""
