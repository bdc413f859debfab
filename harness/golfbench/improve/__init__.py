"""Small edits put to the judge: to find bytes in an entry, and to find gaps in a challenge's cases."""
